//! One event loop: a page's, a worker's or Node's.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::log::Candidate;
use crate::policy::{Policy, first_in_their_lanes};
use crate::queues::Queues;
use crate::{Host, Moment, Rule, Task, TaskId, TaskSource};

/// How many tasks of each queue a turn reports as overtaken.
const MOST_OVERTAKEN_PER_SOURCE: usize = 3;

/// One of a world's event loops.
///
/// <https://html.spec.whatwg.org/#agents-and-agent-clusters>
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub u32);

impl AgentId {
    /// The one that a world begins with.
    pub const MAIN: Self = Self(0);
}

#[derive(Debug)]
pub(crate) struct Agent<T> {
    pub(crate) id: AgentId,
    pub(crate) host: Host,
    pub(crate) policy: Policy,
    pub(crate) queues: Queues<T>,
    /// Its own time, as of the last time that the world looked. It is busy until then.
    pub(crate) time: Duration,
    /// When its thread went on after a stall between two tasks, or else zero.
    pub(crate) stall_end: Duration,
    /// The start of its last observable task.
    base: Moment,
    /// When that task ended, once a silent one has followed it.
    idle_since: Option<Moment>,
}

impl<T> Agent<T> {
    pub(crate) fn new(id: AgentId, host: Host, preferred: Vec<TaskSource>, born: Moment) -> Self {
        let policy = Policy::new(host, preferred);
        Self {
            id,
            host,
            policy,
            queues: Queues::default(),
            time: born.at,
            stall_end: Duration::ZERO,
            base: born,
            idle_since: None,
        }
    }

    /// `time` on its own clock, counted from the variable delay that its last task followed.
    pub(crate) fn moment(&self, time: Duration) -> Moment {
        self.base + time.saturating_sub(self.base.at)
    }

    /// When its last observable task ended.
    fn free(&self) -> Moment {
        self.idle_since.unwrap_or_else(|| self.moment(self.time))
    }

    /// A place in line for a task that is ready as soon as it is queued, at `now`.
    pub(crate) fn take_ticket(&mut self, now: Duration) -> u64 {
        if self.host.profile().has_timer_thread {
            self.queues.promote(now);
        }
        self.queues.take_ticket()
    }

    /// Puts in line what has fallen due.
    pub(crate) fn catch_up(&mut self) {
        self.queues.promote(self.time);
        self.queues.hurry_frame_due_by(self.time.saturating_sub(self.host.profile().frame_from_idle));
        while self.queues.heads().next().is_none() && self.queues.hold_back_the_first() {}
    }

    /// The task that its host runs next.
    pub(crate) fn usual(&self) -> Option<&Task<T>> {
        self.policy.default_move(&self.queues)
    }

    pub(crate) fn start_of(&self, task: &Task<T>) -> Duration {
        task.due.at.max(self.time)
    }

    /// The tasks that it could legally run next.
    pub(crate) fn legal_moves(&self, jitter: Duration) -> Vec<&Task<T>> {
        self.policy.legal_moves(&self.queues, self.time, self.stall_end, jitter)
    }

    /// The tasks that other lengths of the variable delays could bring to the front.
    pub(crate) fn earliest_of_each_anchor(&self, jitter: Duration) -> Vec<&Task<T>> {
        let mut free = first_in_their_lanes(self.queues.all().filter(|task| !task.spec.silent).collect());
        // Any number of them may fall due during a long task.
        if self.free().at > self.base.at.saturating_add(jitter) {
            return free;
        }
        let mut deadlines = BTreeMap::new();
        for task in &free {
            let deadline = task.due.at + jitter;
            let earliest = deadlines.entry(task.due.point.anchor).or_insert(deadline);
            *earliest = deadline.min(*earliest);
        }
        free.retain(|task| task.due.at <= deadlines[&task.due.point.anchor]);
        free
    }

    pub(crate) fn candidate(&self, task: &Task<T>, legal: bool, jitter: Duration) -> Candidate {
        let (due, free, overdue) = (task.due.point, self.free().point, self.is_overdue(task, jitter));
        let has_deadline = task.spec.source == TaskSource::Timer && !task.delay().is_zero();
        Candidate { name: task.name, agent: self.id.0, due, free, overdue, has_deadline, legal }
    }

    pub(crate) fn is_overdue(&self, task: &Task<T>, jitter: Duration) -> bool {
        task.due.at.saturating_add(jitter) < self.free().at
    }

    /// Moves its time to the start of task `id`, which is no earlier than `earliest`.
    pub(crate) fn wake_for(&mut self, id: TaskId, earliest: Duration, jitter: Duration) -> Option<()> {
        let (task, free) = (self.queues.get(id)?, self.free());
        let (due, silent) = (task.due, task.spec.silent);
        let starts_own_time = due.at >= free.at
            || (due.point.anchor != self.base.point.anchor && !self.is_overdue(task, jitter));
        let has_slept = due.at > self.time;
        self.time = self.time.max(due.at).max(earliest);
        if let Some(wake_up) = self.host.profile().wake_up.filter(|_| has_slept) {
            self.queues.promote(self.time.saturating_add(wake_up));
        }
        self.idle_since = silent.then_some(free);
        if starts_own_time && !silent {
            self.base = Moment { at: self.time, point: due.point };
        }
        Some(())
    }

    /// Takes task `id` out of its queue, to run it. `next_id` is the next task's that will be queued.
    pub(crate) fn start(&mut self, id: TaskId, jitter: Duration, next_id: u64) -> Option<Box<Task<T>>> {
        self.policy.advance(self.queues.get(id)?, &self.queues, self.time, jitter, next_id);
        self.queues.remove(id)
    }

    /// The ready tasks that task `id` goes ahead of. `departs` says that a schedule picked it.
    pub(crate) fn overtaken_by(&self, id: TaskId, departs: bool) -> Vec<(TaskId, Rule)> {
        let Some(winner) = self.queues.get(id) else { return Vec::new() };
        let ready = self.queues.heads().flat_map(|head| {
            let others = self.queues.queue(head.spec.source).filter(|task| task.id != id);
            others.take(MOST_OVERTAKEN_PER_SOURCE)
        });
        let just_due =
            self.queues.waiting().filter(|task| task.id != id).take_while(|task| task.due.at <= self.time);
        ready
            .chain(just_due.take(MOST_OVERTAKEN_PER_SOURCE))
            .filter(|loser| !loser.spec.silent)
            .map(|loser| (loser.id, if departs { Rule::Schedule } else { self.policy.rule(winner, loser) }))
            .collect()
    }
}
