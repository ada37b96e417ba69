//! The tasks that have run, and how a delay to one would have been passed on to others.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::{AgentId, Task, TaskId};

/// How many tasks a path may branch off from. Beyond them it follows causes alone, so that a turn stays cheap.
const MOST_BRANCHES: usize = 16;

#[derive(Debug, Default)]
pub(super) struct History {
    started: Vec<Started>,
    places: FxHashMap<TaskId, usize>,
    last_observable: FxHashMap<AgentId, usize>,
}

/// The task whose queueing fixed a due time.
#[derive(Clone, Copy, Debug)]
struct Origin {
    id: TaskId,
    queued_by: Option<TaskId>,
    /// The place of the task that queued it.
    cause: Option<usize>,
}

#[derive(Debug)]
struct Started {
    agent: AgentId,
    origin: Origin,
    at: Duration,
    /// The place of the observable task that its agent ran before it.
    follows: Option<usize>,
    /// How many causes it has, and the place of a distant one (Myers, "An applicative random-access stack", 1983).
    depth: usize,
    jump: usize,
}

impl History {
    pub(super) fn note<T>(&mut self, agent: AgentId, task: &Task<T>, at: Duration) {
        let (place, origin) = (self.started.len(), self.origin_of(task));
        let follows = if task.spec.silent { None } else { self.last_observable.insert(agent, place) };
        let (depth, jump) = origin.cause.map_or((0, place), |cause| {
            let near = &self.started[cause];
            let far = &self.started[near.jump];
            let is_even = near.depth - far.depth == far.depth - self.started[far.jump].depth;
            (near.depth + 1, if is_even { far.jump } else { cause })
        });
        self.places.insert(task.id, place);
        self.started.push(Started { agent, origin, at, follows, depth, jump });
    }

    /// A timer that keeps to its grid counts from its first task, however late the others ran.
    fn origin_of<T>(&self, task: &Task<T>) -> Origin {
        let place = |id: Option<TaskId>| self.places.get(&id?).copied();
        match place(task.spec.repeats) {
            Some(first) => self.started[first].origin,
            None => Origin { id: task.id, queued_by: task.queued_by, cause: place(task.queued_by) },
        }
    }

    /// Of `link` and its causes, the first that was queued after the task `id`.
    fn first_after(&self, id: TaskId, mut link: Origin) -> Option<Origin> {
        while let Some(near) = link.cause.map(|it| &self.started[it]).filter(|it| it.origin.id > id) {
            let far = self.started[near.jump].origin;
            link = if far.id > id { far } else { near.origin };
        }
        (link.id > id).then_some(link)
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
        let is_close = |place: usize, spare| {
            self.started[place].agent == agent && self.started[place].at <= timer.queued_at + spare
        };
        // By place, the most that a path to `task` has left to spare.
        let mut open = BTreeMap::new();
        let (mut link, mut spare, mut before) = (self.origin_of(task), spare, None);
        for _ in 0..MOST_BRANCHES {
            let first = self.first_after(timer.id, link);
            if first.is_some_and(|it| {
                it.queued_by == timer.queued_by || it.cause.is_some_and(|it| is_close(it, spare))
            }) {
                return true;
            }
            for (place, left) in first.and(link.cause).map(|it| (it, spare)).into_iter().chain(before) {
                open.entry(place).and_modify(|most| *most = left.max(*most)).or_insert(left);
            }
            let Some((place, left)) = open.pop_last() else { break };
            if is_close(place, left) {
                return true;
            }
            let started = &self.started[place];
            let left_at = |place: usize| left.checked_sub(started.at.saturating_sub(self.started[place].at));
            before = started.follows.and_then(|place| Some((place, left_at(place)?)));
            (link, spare) = (started.origin, left);
        }
        false
    }
}
