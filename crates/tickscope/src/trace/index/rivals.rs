//! What else was ready as each step began.

use std::collections::BTreeSet;

use super::Entry;
use crate::trace::Queue;

/// The numbers of the entries that were ready when a step began, other than its own: the oldest of each kind.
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
pub(super) struct Waiting {
    tasks: BTreeSet<Key>,
    microtasks: BTreeSet<Key>,
    next_ticks: BTreeSet<Key>,
}

/// The bits of the time when an entry is ready, which sort as the times do, and its number.
type Key = (u64, usize);

impl Waiting {
    fn set_for(&mut self, entry: &Entry) -> &mut BTreeSet<Key> {
        match entry.queue {
            Queue::Microtask => &mut self.microtasks,
            Queue::NextTick => &mut self.next_ticks,
            _ => &mut self.tasks,
        }
    }

    pub(super) fn insert(&mut self, entry: &Entry) {
        self.set_for(entry).insert((entry.ready_ms.to_bits(), entry.number));
    }

    pub(super) fn remove(&mut self, entry: &Entry) {
        self.set_for(entry).remove(&(entry.ready_ms.to_bits(), entry.number));
    }

    pub(super) fn at(&self, time_ms: f64) -> Rivals {
        let oldest = |set: &BTreeSet<Key>| {
            set.first().filter(|(ready, _)| f64::from_bits(*ready) <= time_ms).map(|&(_, number)| number)
        };
        Rivals {
            task: oldest(&self.tasks),
            microtask: oldest(&self.microtasks),
            next_tick: oldest(&self.next_ticks),
        }
    }
}
