//! The tasks that have run, and how a delay to one would have been passed on to others.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{AgentId, Task, TaskId};

#[derive(Debug, Default)]
pub(super) struct History {
    started: Vec<Started>,
    places: FxHashMap<TaskId, usize>,
    last_observable: FxHashMap<AgentId, usize>,
}

/// The task whose queueing fixed a due time, and what queued that.
type Origin = (TaskId, Option<TaskId>);

#[derive(Debug)]
struct Started {
    agent: AgentId,
    origin: Origin,
    at: Duration,
    /// The place of the observable task that its agent ran before it.
    follows: Option<usize>,
}

impl History {
    pub(super) fn note<T>(&mut self, agent: AgentId, task: &Task<T>, at: Duration) {
        let place = self.started.len();
        let follows = if task.spec.silent { None } else { self.last_observable.insert(agent, place) };
        self.places.insert(task.id, place);
        self.started.push(Started { agent, origin: self.origin_of(task), at, follows });
    }

    /// A timer that keeps to its grid counts from its first task, however late the others ran.
    fn origin_of<T>(&self, task: &Task<T>) -> Origin {
        let first = task.spec.repeats.and_then(|first| self.places.get(&first));
        first.map_or((task.id, task.queued_by), |place| self.started[*place].origin)
    }

    /// Whether setting `timer` later on `agent` would make `task` later too, by all but `spare`.
    ///
    /// A delay passes whole from a task to what it queues, and to its agent's next task less the time between their
    /// starts. This looks for such a path, backwards from `task`.
    pub(super) fn pushes_back<T>(
        &self,
        agent: AgentId,
        timer: &Task<T>,
        task: &Task<T>,
        spare: Duration,
    ) -> bool {
        // By place, the most that a path to `task` has left to spare.
        let mut open = BTreeMap::new();
        let ((mut id, mut cause), mut spare, mut before) = (self.origin_of(task), spare, None);
        loop {
            if id > timer.id && cause == timer.queued_by {
                return true;
            }
            let its_cause =
                cause.filter(|_| id > timer.id).and_then(|it| Some((*self.places.get(&it)?, spare)));
            for (place, left) in its_cause.into_iter().chain(before) {
                open.entry(place).and_modify(|most| *most = left.max(*most)).or_insert(left);
            }
            let Some((place, left)) = open.pop_last() else { return false };
            let started = &self.started[place];
            if started.agent == agent && started.at <= timer.queued_at + left {
                return true;
            }
            let left_at = |place: usize| left.checked_sub(started.at.saturating_sub(self.started[place].at));
            before = started.follows.and_then(|place| Some((place, left_at(place)?)));
            ((id, cause), spare) = (started.origin, left);
        }
    }
}
