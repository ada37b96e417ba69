use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::task::{DueKey, LEEWAY, nanos};
use crate::{Priority, Punctuality, Task, TaskId, TaskSource};

/// Every task that has yet to run: those that aren't due, and a queue of ready ones for each source.
///
/// <https://html.spec.whatwg.org/#task-queue>
#[derive(Debug)]
pub(crate) struct Queues<T> {
    // Never iterated: hash order would leak into schedules.
    tasks: FxHashMap<TaskId, Box<Task<T>>>,
    waiting: BTreeMap<DueKey, TaskId>,
    /// The keys of the precise tasks among the waiting.
    precise: BTreeSet<DueKey>,
    ready: BTreeMap<TaskSource, BTreeMap<(Priority, u64), TaskId>>,
    next_ticket: u64,
    keeping_alive: usize,
    silent: usize,
}

impl<T> Default for Queues<T> {
    fn default() -> Self {
        Self {
            tasks: FxHashMap::default(),
            waiting: BTreeMap::new(),
            ready: BTreeMap::new(),
            next_ticket: 0,
            keeping_alive: 0,
            silent: 0,
            precise: BTreeSet::new(),
        }
    }
}

impl<T> Queues<T> {
    /// Adds a task: in line if it holds a ticket, and otherwise among the waiting.
    pub(crate) fn insert(&mut self, task: Box<Task<T>>) {
        match task.ticket {
            Some(ticket) => {
                self.ready.entry(task.spec.source).or_default().insert((task.spec.priority, ticket), task.id)
            }
            None => self.waiting.insert(task.by_due_time(), task.id),
        };
        self.keeping_alive += usize::from(!task.spec.weak);
        self.silent += usize::from(task.spec.silent);
        if task.ticket.is_none() && task.spec.punctuality == Punctuality::Precise {
            self.precise.insert(task.by_due_time());
        }
        self.tasks.insert(task.id, task);
    }

    pub(crate) fn remove(&mut self, id: TaskId) -> Option<Box<Task<T>>> {
        let task = self.tasks.remove(&id)?;
        match task.ticket {
            Some(ticket) => self.ready.get_mut(&task.spec.source)?.remove(&(task.spec.priority, ticket)),
            None => self.waiting.remove(&task.by_due_time()),
        };
        self.keeping_alive -= usize::from(!task.spec.weak);
        self.silent -= usize::from(task.spec.silent);
        self.precise.remove(&task.by_due_time());
        Some(task)
    }

    pub(crate) fn take_ticket(&mut self) -> u64 {
        self.next_ticket += 1;
        self.next_ticket
    }

    /// Puts the tasks that are due by `now` in line, the earliest first.
    pub(crate) fn promote(&mut self, now: Duration) {
        while self.waiting.first_key_value().is_some_and(|(key, _)| key.0 <= nanos(now)) {
            if self.hold_back_the_first() {
                continue;
            }
            let Some((key, id)) = self.waiting.pop_first() else { break };
            self.precise.remove(&key);
            let ticket = self.take_ticket();
            let Some(task) = self.tasks.get_mut(&id) else { continue };
            task.ticket = Some(ticket);
            self.ready.entry(task.spec.source).or_default().insert((task.spec.priority, ticket), id);
        }
    }

    /// Lets a frame that was due by `time` go ahead.
    pub(crate) fn hurry_frame_due_by(&mut self, time: Duration) {
        let frame = self.queue(TaskSource::Rendering).next().filter(|frame| frame.due.at <= time);
        if let Some(frame) = frame.map(|frame| frame.id).and_then(|id| self.tasks.get_mut(&id)) {
            frame.spec.waits_in_line = false;
        }
    }

    /// If the first waiting task is lenient, moves it behind the next precise one within its leeway.
    pub(crate) fn hold_back_the_first(&mut self) -> bool {
        let Some(&(until, ..)) = self.precise.first() else { return false };
        let can_wait = |task: &&Task<T>| {
            task.spec.punctuality == Punctuality::Lenient && until < nanos(task.due.at.saturating_add(LEEWAY))
        };
        let Some(id) = self.waiting().next().filter(can_wait).map(|task| task.id) else { return false };
        self.waiting.pop_first();
        if let Some(task) = self.tasks.get_mut(&id) {
            task.held_until = until;
            self.waiting.insert(task.by_due_time(), id);
        }
        true
    }

    pub(crate) fn get(&self, id: TaskId) -> Option<&Task<T>> {
        self.tasks.get(&id).map(Box::as_ref)
    }

    /// The tasks that aren't in line yet, the earliest first.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = &Task<T>> {
        self.waiting.values().map(|id| &*self.tasks[id])
    }

    /// One source's queue.
    pub(crate) fn queue(&self, source: TaskSource) -> impl Iterator<Item = &Task<T>> {
        self.ready.get(&source).into_iter().flat_map(BTreeMap::values).map(|id| &*self.tasks[id])
    }

    /// The first task of each queue.
    pub(crate) fn heads(&self) -> impl Iterator<Item = &Task<T>> {
        self.ready.values().filter_map(|queue| queue.values().next()).map(|id| &*self.tasks[id])
    }

    pub(crate) fn ready(&self) -> impl Iterator<Item = &Task<T>> {
        self.ready.values().flat_map(BTreeMap::values).map(|id| &*self.tasks[id])
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Task<T>> {
        self.ready().chain(self.waiting())
    }

    pub(crate) fn keeps_alive(&self) -> bool {
        self.keeping_alive > 0
    }

    /// Whether the program would notice any of these tasks being held up.
    pub(crate) fn any_observable(&self) -> bool {
        self.tasks.len() > self.silent
    }
}
