//! libuv's phases, in a ring: timers, poll, check, close.
//!
//! <https://docs.libuv.org/en/v1.x/design.html#the-i-o-loop>

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::queues::Queues;
use crate::{Task, TaskId, TaskSource};

/// A port that keeps getting messages gives way after this many.
const MOST_MESSAGES_AT_ONCE: u32 = 1000;
/// Keeps a turn cheap when very many timers are overdue.
const MOST_TIMERS_SEARCHED: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub(crate) enum Phase {
    Timers,
    Poll,
    Check,
    /// The main script ends here, so timers come first.
    #[default]
    Close,
}

impl Phase {
    pub(crate) fn of<T>(task: &Task<T>) -> Self {
        match task.spec.source {
            TaskSource::Timer => Self::Timers,
            TaskSource::Immediate => Self::Check,
            TaskSource::Close | TaskSource::DomManipulation => Self::Close,
            _ => Self::Poll,
        }
    }

    /// How many phases the loop moves on from this one to `other`.
    pub(crate) fn steps_to(self, other: Self) -> usize {
        (other as usize + PHASES - self as usize) % PHASES
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Timers => "timers",
            Self::Poll => "poll",
            Self::Check => "check",
            Self::Close => "close",
        }
    }
}

const PHASES: usize = 4;

/// The phase in progress. It runs what was there when it began; anything newer waits a lap.
#[derive(Debug, Default)]
pub(crate) struct Node {
    pub(super) phase: Phase,
    began_at: Duration,
    /// After a stall, the phase may have looked for its tasks as early as this, before the thread stopped.
    may_have_begun_at: Duration,
    first_new_id: u64,
    /// The port being drained, and how many messages it has had.
    draining: Option<(Option<u32>, u32)>,
    /// The delay of the timer that ran last. Node keeps a list for each delay.
    timer_list: Option<Duration>,
    /// `began_at` and `first_new_id` for that timer's list. One that was barely due may have had a lap of its own.
    list_may_have_begun: (Duration, u64),
    /// When the thread stopped, if it has run no task since. The loop may have gone past any phase that was empty then.
    pub(super) stalled_at: Option<Duration>,
}

impl Node {
    pub(super) fn polling() -> Self {
        Self { phase: Phase::Poll, ..Self::default() }
    }

    /// How many phases the loop must move on to run `task`.
    fn distance<T>(&self, task: &Task<T>) -> usize {
        self.distance_if_begun_at(task, self.began_at)
    }

    fn distance_if_begun_at<T>(&self, task: &Task<T>, began_at: Duration) -> usize {
        let ahead = self.phase.steps_to(Phase::of(task));
        let belongs = match self.draining {
            // Ports are visited in the order they were made, and each is read until it is empty.
            Some((port, count)) if task.spec.source == TaskSource::Message => {
                let was_there = task.spec.lane.is_none_or(|lane| u64::from(lane) <= self.first_new_id);
                (task.spec.lane > port && was_there)
                    || (task.spec.lane == port && count < MOST_MESSAGES_AT_ONCE)
            }
            _ => task.id < TaskId(self.first_new_id) && task.due.at <= began_at,
        };
        if ahead == 0 && !belongs { PHASES } else { ahead }
    }

    pub(super) fn default_move<'q, T>(&self, queues: &'q Queues<T>) -> Option<&'q Task<T>> {
        let is_in_list = |task: &&Task<T>| Some(task.delay()) == self.timer_list && self.distance(task) == 0;
        if let Some(timer) = self
            .timer_list
            .and_then(|_| queues.queue(TaskSource::Timer).take(MOST_TIMERS_SEARCHED).find(is_in_list))
        {
            return Some(timer);
        }
        let is_message = |task: &Task<T>| task.spec.source == TaskSource::Message;
        queues
            .heads()
            .filter(|task| !is_message(task))
            .chain(queues.queue(TaskSource::Message))
            .min_by_key(|task| {
                let port = is_message(task).then_some(task.spec.lane);
                (self.distance(task), port, task.ticket)
            })
            .or_else(|| queues.waiting().next())
    }

    /// A lap that has begun ends with the timers that are due, and only then does libuv ask whether to go on.
    /// Measured by `node/unref-timer-due-in-last-turn.js`.
    pub(super) fn ends_the_lap_with<T>(&self, task: &Task<T>) -> bool {
        let has_begun = self.first_new_id > 0;
        let is_due_timer = task.spec.source == TaskSource::Timer && task.ticket.is_some();
        has_begun && is_due_timer && self.distance(task) < PHASES
    }

    pub(super) fn phase_goes_on<T>(&self, queues: &Queues<T>) -> bool {
        self.default_move(queues).is_some_and(|task| self.distance(task) == 0)
    }

    /// The loop may pass over a timer or a completion that is barely due, and nothing else.
    pub(super) fn legal_moves<'q, T>(
        &self,
        mut free: Vec<&'q Task<T>>,
        now: Duration,
        jitter: Duration,
    ) -> Vec<&'q Task<T>> {
        let furthest = free
            .iter()
            .filter(|task| self.is_surely_due(task, now, jitter))
            .map(|task| self.distance_if_begun_at(task, self.may_have_begun_at))
            .min()
            .unwrap_or(PHASES);
        free.retain(|task| {
            self.distance_if_begun_at(task, self.began_at + jitter) <= furthest
                || self.may_go_on_to(task, jitter)
        });
        free
    }

    /// Whether `task` is a message, and another is waiting at a port that the loop visits earlier.
    pub(super) fn reads_another_port_first<T>(&self, task: &Task<T>, queues: &Queues<T>) -> bool {
        let place = |message: &Task<T>| (self.distance(message), message.spec.lane);
        // The first lane is no port's.
        let is_at_a_port =
            |it: &Task<T>| it.spec.source == TaskSource::Message && it.spec.lane > Some(0) && !it.spec.silent;
        let goes_first =
            |other: &Task<T>| is_at_a_port(other) && other.delay().is_zero() && place(other) < place(task);
        is_at_a_port(task) && queues.queue(TaskSource::Message).any(goes_first)
    }

    /// Whether `task` is in the list of the timer that ran last, and would have been due had the phase begun late.
    pub(super) fn may_go_on_to<T>(&self, task: &Task<T>, jitter: Duration) -> bool {
        let (began_at, first_new_id) = self.list_may_have_begun;
        task.spec.source == TaskSource::Timer
            && self.timer_list == Some(task.delay())
            && task.id < TaskId(first_new_id)
            && task.due.at <= began_at.saturating_add(jitter)
    }

    fn is_surely_due<T>(&self, task: &Task<T>, now: Duration, jitter: Duration) -> bool {
        task.delay().is_zero() || task.due.at.saturating_add(jitter) <= self.stalled_at.unwrap_or(now)
    }

    pub(super) fn advance<T>(
        &mut self,
        task: &Task<T>,
        queues: &Queues<T>,
        now: Duration,
        jitter: Duration,
        next_id: u64,
    ) {
        // A new lap would first have run the other phases, so a task that overtakes one of theirs has joined this one.
        let is_waiting = |other: &Task<T>| {
            !other.spec.silent && Phase::of(other) != self.phase && self.is_surely_due(other, now, jitter)
        };
        let distance = self.distance(task);
        let joins = distance == PHASES && queues.heads().any(is_waiting);
        let may_begin_a_lap = task.spec.source == TaskSource::Timer
            && task.due.at.saturating_add(jitter) > self.began_at
            && !queues.heads().any(is_waiting);
        if !joins && distance > 0 {
            *self = Self {
                phase: Phase::of(task),
                began_at: now.max(task.due.at),
                may_have_begun_at: self.stalled_at.unwrap_or(now),
                first_new_id: next_id,
                ..Self::default()
            };
        }
        self.may_have_begun_at = self.may_have_begun_at.max(task.due.at.min(self.began_at));
        self.stalled_at = None;
        self.timer_list = (task.spec.source == TaskSource::Timer).then(|| task.delay());
        self.list_may_have_begun =
            if may_begin_a_lap { (now, next_id) } else { (self.began_at, self.first_new_id) };
        if task.spec.source == TaskSource::Message {
            let so_far =
                self.draining.filter(|(port, _)| *port == task.spec.lane).map_or(0, |(_, count)| count);
            self.draining = Some((task.spec.lane, so_far + 1));
        }
    }
}
