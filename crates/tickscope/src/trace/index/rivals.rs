//! What else was ready as each step began.

use std::collections::{BTreeMap, BTreeSet};

use super::Entry;
use crate::trace::{Queue, Step};

/// The numbers of the entries that were ready in its agent when a step began, other than its own: the oldest of each kind.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Rivals {
    /// A task or a frame callback.
    pub task: Option<usize>,
    /// A microtask.
    pub microtask: Option<usize>,
    /// A `nextTick` callback.
    pub next_tick: Option<usize>,
}

/// The entries that have been queued, and have neither run nor been withdrawn.
#[derive(Default)]
pub(super) struct Waiting<'t>(BTreeMap<Option<&'t str>, Queues>);

/// Those of one agent.
#[derive(Default)]
struct Queues {
    tasks: BTreeSet<Key>,
    microtasks: BTreeSet<Key>,
    next_ticks: BTreeSet<Key>,
}

/// The bits of the time when an entry is ready, which sort as the times do, and its number.
type Key = (u64, usize);

impl<'t> Waiting<'t> {
    fn set_for(&mut self, entry: &Entry<'t>) -> &mut BTreeSet<Key> {
        let queues = self.0.entry(entry.agent).or_default();
        match entry.queue {
            Queue::Microtask => &mut queues.microtasks,
            Queue::NextTick => &mut queues.next_ticks,
            _ => &mut queues.tasks,
        }
    }

    pub(super) fn insert(&mut self, entry: &Entry<'t>) {
        self.set_for(entry).insert((entry.ready_ms.to_bits(), entry.number));
    }

    pub(super) fn remove(&mut self, entry: &Entry<'t>) {
        self.set_for(entry).remove(&(entry.ready_ms.to_bits(), entry.number));
    }

    pub(super) fn at(&self, step: &Step) -> Rivals {
        let Some(queues) = self.0.get(&step.agent.as_deref()) else { return Rivals::default() };
        let oldest = |set: &BTreeSet<Key>| {
            set.first().filter(|(ready, _)| f64::from_bits(*ready) <= step.time_ms).map(|&(_, number)| number)
        };
        Rivals {
            task: oldest(&queues.tasks),
            microtask: oldest(&queues.microtasks),
            next_tick: oldest(&queues.next_ticks),
        }
    }
}
