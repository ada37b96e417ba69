//! What a run tells the search: its tasks and choices, with times as offsets from the variable delays.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::policy::Phase;
use crate::{EventId, Schedule, WaitKind};

pub(crate) fn micros(time: Duration) -> i64 {
    // Leaves room for sums.
    time.as_micros().min(i64::MAX as u128 / 1024) as i64
}

/// `offset` microseconds after the end of variable delay number `anchor`, counted from 1. Anchor 0 is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(usize, i64)", into = "(usize, i64)")]
pub(crate) struct Point {
    pub(crate) anchor: usize,
    pub(crate) offset: i64,
}

impl Point {
    pub(crate) fn at_anchor(anchor: usize) -> Self {
        Self { anchor, offset: 0 }
    }
}

impl From<(usize, i64)> for Point {
    fn from((anchor, offset): (usize, i64)) -> Self {
        Self { anchor, offset }
    }
}

impl From<Point> for (usize, i64) {
    fn from(point: Point) -> Self {
        (point.anchor, point.offset)
    }
}

/// A [`Wait`](crate::Wait) that the run met, in microseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct VariableDelay {
    pub(crate) name: EventId,
    pub(crate) from: Point,
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) usual: i64,
    pub(crate) taken: i64,
    /// What `from` follows.
    pub(crate) base: Base,
    /// How many tasks had begun when it did.
    pub(crate) turns_before: usize,
}

/// What a moment moves with, if tasks begin late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Base {
    /// The start of the task that set it.
    StartOfCause,
    /// That task's due time, as for an interval that keeps to its grid.
    DueOfCause,
    /// Only the end of a variable delay, or the run's start.
    Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum EventKind {
    Response,
    Input,
    Timer,
    Other,
}

/// When a task ran, in microseconds on the run's clock.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TurnTimes {
    pub(crate) start: i64,
    pub(crate) end: i64,
    /// How often it read the clock.
    pub(crate) readings: u32,
}

/// A task that the program can observe.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Event {
    pub(crate) name: EventId,
    /// The event that queued it.
    pub(crate) parent: Option<usize>,
    pub(crate) kind: EventKind,
    /// Equal for responses that are likely to be about the same thing.
    pub(crate) endpoint: Option<u64>,
    pub(crate) agent: u32,
    pub(crate) due: Point,
    /// The same on the run's clock, and what that follows.
    pub(crate) due_at: i64,
    pub(crate) base: Base,
    /// How long after its queueing it was due. `None` if a variable delay decides that.
    pub(crate) wait: Option<i64>,
    /// Equal for the tasks of one agent, source, lane and priority.
    pub(crate) lane: Option<u64>,
    /// In which Node would run it.
    pub(crate) phase: Phase,
    /// Node reads a port until it is empty, so a message needn't be there when its phase begins.
    pub(crate) is_message: bool,
    pub(crate) fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fate {
    Pending,
    Ran,
    /// It ran, and did nothing that the program could notice but to queue the task that carries on.
    Relayed,
    Cancelled {
        by: Option<usize>,
    },
}

/// A task that no standard holds back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub(crate) name: EventId,
    pub(crate) agent: u32,
    pub(crate) due: Point,
    /// When its agent's last task ended.
    pub(crate) free: Point,
    /// It fell due well before `free`, so it would start then and not at its own time.
    pub(crate) overdue: bool,
    /// A timer with a delay. Even when several are overdue, they fire by deadline.
    pub(crate) has_deadline: bool,
    /// Whether it could go next with the delays of this run.
    pub(crate) legal: bool,
}

/// A turn that could have gone another way.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Choice {
    /// A digest of the turns before it: see [`path_after`].
    pub(crate) path: u64,
    /// How many tasks had run.
    pub(crate) turn: usize,
    /// How many variable delays had begun.
    pub(crate) delays: usize,
    /// The host's own pick comes first.
    pub(crate) candidates: Vec<Candidate>,
    /// An index into `candidates`.
    pub(crate) picked: usize,
}

/// Runs with equal paths have taken the same tasks in the same way.
pub(crate) fn path_after(path: u64, task: EventId, overdue: bool) -> u64 {
    crate::event_id::mix(path, task.0 << 1 | u64::from(overdue))
}

/// Runs with equal digests have taken the same tasks, overdue or not.
pub(crate) fn order_after(order: u64, task: EventId) -> u64 {
    crate::event_id::mix(order, task.0)
}

/// A point at which a plan has a say.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Decision {
    Length {
        name: EventId,
        usual: Duration,
    },
    /// An index into the choices.
    Pick(usize),
    FirstDraw,
    /// Whether the thread stalls `after` a task, and how late the next begins.
    Turn {
        after: EventId,
        usual: EventId,
    },
    /// Whether that task's readings of the clock are disturbed.
    FirstReading(EventId),
}

/// The choices of one run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunLog {
    pub(crate) delays: Vec<VariableDelay>,
    /// As they were queued.
    pub(crate) events: Vec<Event>,
    /// The events that ran, in that order.
    pub(crate) turns: Vec<usize>,
    /// For each of those.
    pub(crate) times: Vec<TurnTimes>,
    /// When the loop was first free.
    pub(crate) began: i64,
    /// How often the clock was read before the first turn.
    pub(crate) first_readings: u32,
    /// How long the start-up took.
    pub(crate) start_up: i64,
    pub(crate) choices: Vec<Choice>,
    pub(crate) decisions: Vec<Decision>,
    /// The lengths of the start-up that would find another task due.
    pub(crate) start_ups: Vec<(EventId, Duration)>,
    /// The anchors after which the program read the clock, in that order.
    pub(crate) readings: Vec<usize>,
    /// The tasks that drew a random number.
    pub(crate) draws: BTreeSet<EventId>,
    /// The microseconds of all tasks that took longer than the jitter. They can hold others up for so long.
    pub(crate) long_tasks: i64,
    pub(crate) assumed: Assumptions,
    /// The run had more freedom than a log holds.
    pub(crate) overflowed: bool,
    /// For each agent that is Node, the phase that it was in before its first turn.
    pub(crate) first_phases: BTreeMap<u32, Phase>,
    pub(crate) schedule: Schedule,
}

/// What a verdict on some runs takes for granted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assumptions {
    /// The longest that each kind of wait could be.
    pub longest: BTreeMap<WaitKind, Duration>,
    /// The most requests in one run whose latency was not a range.
    pub fixed_requests: usize,
    /// The program read the clock after its first task, when the reading could have been another.
    pub reads_clock: bool,
    pub draws_random: bool,
    /// The longest stall that was tried.
    pub stall: Duration,
}

impl Assumptions {
    pub(crate) fn note_wait(&mut self, kind: WaitKind, length: Duration) {
        let longest = self.longest.entry(kind).or_default();
        *longest = length.max(*longest);
    }

    pub(crate) fn include(&mut self, other: &Self) {
        other.longest.iter().for_each(|(kind, length)| self.note_wait(*kind, *length));
        self.fixed_requests = self.fixed_requests.max(other.fixed_requests);
        self.reads_clock |= other.reads_clock;
        self.draws_random |= other.draws_random;
    }
}

impl RunLog {
    /// The departures from the default order that this run really took.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The observable tasks, as they ran.
    pub fn order(&self) -> impl Iterator<Item = EventId> {
        self.turns.iter().map(|event| self.events[*event].name)
    }

    /// The earliest task from which `task` follows with next to no wait.
    pub fn prompt_cause_of(&self, task: EventId) -> Option<EventId> {
        let event = self.events.iter().find(|event| event.name == task && event.is_prompt())?;
        let causes = std::iter::successors(event.parent, |cause| {
            self.events[*cause].parent.filter(|_| self.events[*cause].is_prompt())
        });
        Some(self.events[causes.last()?].name)
    }

    /// The events that may tell what `task` is for, the likeliest first. For each of its causes in turn, those are the
    /// timers that the cause cancelled, as a wait's time limit is when the wait ends, and then the cause itself.
    pub fn leads_of(&self, task: EventId) -> impl Iterator<Item = EventId> {
        let parent = self.events.iter().find(|event| event.name == task).and_then(|event| event.parent);
        // The first script, or the start of a test, is the last cause, and no event.
        let causes =
            std::iter::successors(parent, |cause| self.events[*cause].parent).map(Some).chain([None]);
        causes.flat_map(move |by| {
            let is_ended =
                move |event: &&Event| event.kind == EventKind::Timer && event.fate == Fate::Cancelled { by };
            self.events
                .iter()
                .filter(is_ended)
                .chain(by.map(|cause| &self.events[cause]))
                .map(|event| event.name)
        })
    }

    /// Equal for runs that have the same tasks in the same order.
    pub fn order_digest(&self) -> u64 {
        self.order().fold(self.start_up as u64, order_after)
    }

    /// The digest of the order before each turn, and then that of the whole.
    pub(crate) fn prefixes(&self) -> Vec<u64> {
        let mut prefixes = vec![self.start_up as u64];
        for task in self.order() {
            prefixes.push(order_after(prefixes[prefixes.len() - 1], task));
        }
        prefixes
    }

    /// Whether the timer `event` can go before the timer `other` only if it is due first. It comes of something that
    /// the task which set `other` began after that, so lateness only moves it further behind.
    pub(crate) fn follows_the_setting_of(&self, event: usize, other: usize) -> bool {
        let links = std::iter::successors(Some(event), |link| self.events[*link].parent);
        self.events[event].fires_by_deadline_with(&self.events[other])
            && links
                .take_while(|link| *link > other)
                .any(|link| self.events[link].parent == self.events[other].parent)
    }

    /// Whether `task` was due in time to go in `turn`, by the run's clock. A zone leaves out how late its cause began.
    pub(crate) fn was_in_time(&self, task: EventId, turn: usize) -> bool {
        let Some((winner, times)) = self.turns.get(turn).zip(self.times.get(turn)) else { return false };
        let latest = times.start.max(self.events[*winner].due_at + self.jitter());
        self.events.iter().any(|event| event.name == task && event.due_at <= latest)
    }

    pub(crate) fn has_phases(&self) -> bool {
        !self.first_phases.is_empty()
    }

    pub(crate) fn jitter(&self) -> i64 {
        micros(self.schedule.jitter())
    }
}

impl Event {
    pub(crate) fn has_run(&self) -> bool {
        matches!(self.fate, Fate::Ran | Fate::Relayed)
    }

    /// Whether both are timers of one agent, and this one has a delay.
    pub(crate) fn fires_by_deadline_with(&self, other: &Self) -> bool {
        self.kind == EventKind::Timer
            && other.kind == EventKind::Timer
            && self.agent == other.agent
            && self.wait != Some(0)
    }

    /// Whether it was due within a millisecond of being queued.
    pub(crate) fn is_prompt(&self) -> bool {
        self.wait.is_some_and(|wait| wait < 1_000)
    }
}

impl Choice {
    pub(crate) fn winner(&self) -> &Candidate {
        &self.candidates[self.picked]
    }
}
