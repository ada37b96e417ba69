//! The oldest ready task goes first, except that input and frames go ahead and idle callbacks go last.
//!
//! Step 2.1 of <https://html.spec.whatwg.org/#event-loop-processing-model> leaves this to the browser.

use std::collections::BTreeMap;

use crate::queues::Queues;
use crate::{Host, Priority, Rule, Task, TaskId, TaskSource};

/// How often `--priority` may pass over a ready source before it has a turn.
const MOST_TURNS_PASSED_OVER: u32 = 100;

#[derive(Debug)]
pub(crate) struct Browser {
    preferred: Vec<TaskSource>,
    passed_over: BTreeMap<TaskSource, u32>,
    /// Firefox runs the timers that are ready in one go.
    batches_timers: bool,
    /// While it does: the first task that is too new for the batch.
    batch_ends_at: Option<TaskId>,
}

/// The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    can_wait: bool,
    preference: usize,
    class: Class,
    ticket: Option<u64>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    /// A `scheduler.yield()` interrupts a batch of timers.
    Continuation,
    SameBatch,
    Input,
    Frame,
    Ordinary(Priority),
    Idle,
}

impl Browser {
    pub(super) fn new(host: Host, preferred: Vec<TaskSource>) -> Self {
        Self {
            preferred,
            passed_over: BTreeMap::new(),
            batches_timers: host.profile().batches_timers,
            batch_ends_at: None,
        }
    }

    pub(super) fn default_move<'q, T>(&self, queues: &'q Queues<T>) -> Option<&'q Task<T>> {
        queues.heads().min_by_key(|task| self.rank(task)).or_else(|| queues.waiting().next())
    }

    fn rank<T>(&self, task: &Task<T>) -> Rank {
        let source = task.spec.source;
        let class = match source {
            TaskSource::Timer if self.batch_ends_at.is_some_and(|end| task.id < end) => Class::SameBatch,
            TaskSource::Scheduler
                if self.batch_ends_at.is_some()
                    && task.spec.priority.is_continuation()
                    && task.spec.priority < Priority::default() =>
            {
                Class::Continuation
            }
            TaskSource::UserInteraction => Class::Input,
            TaskSource::Rendering if !task.spec.waits_in_line || !self.preferred.is_empty() => Class::Frame,
            TaskSource::Idle => Class::Idle,
            _ => Class::Ordinary(task.spec.priority),
        };
        let preference = match self.preferred.iter().position(|preferred| *preferred == source) {
            Some(place) => place + 1,
            None if class == Class::Frame && !self.preferred.is_empty() => 0,
            None => usize::MAX,
        };
        let can_wait = self.passed_over.get(&source).is_none_or(|turns| *turns < MOST_TURNS_PASSED_OVER);
        Rank { can_wait, preference, class, ticket: task.ticket }
    }

    pub(super) fn advance<T>(&mut self, task: &Task<T>, queues: &Queues<T>, next_id: u64) {
        let same_batch = self.batch_ends_at.filter(|end| task.id < *end);
        self.batch_ends_at = (self.batches_timers && task.spec.source == TaskSource::Timer)
            .then_some(same_batch.unwrap_or(TaskId(next_id)));
        if !self.preferred.is_empty() {
            self.passed_over = queues
                .heads()
                .map(|head| head.spec.source)
                .filter(|source| *source != task.spec.source)
                .map(|source| (source, self.passed_over.get(&source).map_or(1, |turns| turns + 1)))
                .collect();
        }
    }

    /// The rule that decides between the two, unless their age does.
    pub(super) fn rule<T>(&self, winner: &Task<T>, loser: &Task<T>) -> Option<Rule> {
        let (winner, loser) = (self.rank(winner), self.rank(loser));
        Some(match (&winner.class, &loser.class) {
            _ if winner.can_wait != loser.can_wait => Rule::Starved,
            (Class::Frame, _) if winner.preference == 0 => Rule::FrameFirst,
            _ if winner.preference != loser.preference => Rule::PreferredSource,
            (first, second) if first == second => return None,
            (_, Class::Idle) => Rule::IdleLast,
            (Class::SameBatch, _) => Rule::TimerBatch,
            (Class::Input, _) => Rule::InputFirst,
            (Class::Frame, _) => Rule::FrameFirst,
            _ => Rule::LowerPriority,
        })
    }
}

/// An idle period starts only when no other task is runnable.
pub(super) fn legal_moves<T>(mut free: Vec<&Task<T>>) -> Vec<&Task<T>> {
    let is_idle = |task: &Task<T>| task.spec.source == TaskSource::Idle;
    if free.iter().any(|task| !is_idle(task) && task.ticket.is_some()) {
        free.retain(|task| !is_idle(task));
    }
    free
}
