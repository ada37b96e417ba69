//! Which pairs and triples of events the runs have had in which order. It reads logs, never plans.

use fixedbitset::FixedBitSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::EventId;
use crate::log::{Fate, RunLog};

/// A run with more racing events than this has too many triples to count.
pub(super) const MOST_EVENTS_IN_TRIPLES: usize = 128;

#[derive(Debug, Default)]
pub(super) struct Seen {
    /// A number for each event that can race.
    numbers: FxHashMap<EventId, usize>,
    /// For each event, those that came after it.
    pairs: Vec<FixedBitSet>,
    /// For two events, those that came after them when they ran in this order.
    triples: FxHashMap<(usize, usize), FixedBitSet>,
    /// The first has cancelled the second.
    cancels: FxHashSet<(usize, usize)>,
}

impl Seen {
    /// Starts counting for `event`, and gives its number.
    pub(super) fn watch(&mut self, event: EventId) -> usize {
        let next = self.numbers.len();
        self.pairs.resize(next + 1, FixedBitSet::new());
        *self.numbers.entry(event).or_insert(next)
    }

    pub(super) fn number(&self, event: EventId) -> Option<usize> {
        self.numbers.get(&event).copied()
    }

    /// An event that never ran counts as coming after those that ran until it was cancelled, and before none.
    pub(super) fn record(&mut self, log: &RunLog) {
        let numbers: Vec<_> = log.events.iter().map(|event| self.number(event.name)).collect();
        let mut later = FixedBitSet::with_capacity(self.numbers.len());
        let mut cancelled_by: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (event, number) in log.events.iter().zip(&numbers) {
            match event.fate {
                Fate::Pending => later.extend(*number),
                Fate::Cancelled { by: Some(by) } => cancelled_by.entry(by).or_default().extend(*number),
                _ => {}
            }
        }
        // From the last to the first, each with all that came after it.
        let mut ran = Vec::new();
        for event in log.turns.iter().rev() {
            let cancelled = cancelled_by.remove(event).unwrap_or_default();
            later.extend(cancelled.iter().copied());
            let Some(number) = numbers[*event] else { continue };
            self.cancels.extend(cancelled.into_iter().map(|other| (number, other)));
            self.pairs[number].union_with(&later);
            ran.push((number, later.clone()));
            later.insert(number);
        }
        if ran.len() > 2 * MOST_EVENTS_IN_TRIPLES {
            return;
        }
        for (place, (second, later)) in ran.iter().enumerate() {
            for (first, _) in &ran[place + 1..] {
                self.triples.entry((*first, *second)).or_default().union_with(later);
            }
        }
    }

    /// The events that have come after these one or two, when they ran in this order.
    pub(super) fn after(&self, events: &[usize]) -> Option<&FixedBitSet> {
        match *events {
            [first] => self.pairs.get(first),
            [first, second] => self.triples.get(&(first, second)),
            _ => None,
        }
    }

    /// Whether a run has had these two or three events in this order.
    pub(super) fn has(&self, order: &[EventId]) -> bool {
        let numbers: Option<Vec<_>> = order.iter().map(|event| self.number(*event)).collect();
        let Some((last, earlier)) = numbers.as_deref().and_then(<[_]>::split_last) else { return false };
        self.after(earlier).is_some_and(|after| after.contains(*last))
    }

    pub(super) fn cancels(&self, first: usize, second: usize) -> bool {
        self.cancels.contains(&(first, second))
    }
}
