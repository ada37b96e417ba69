//! Groups runs by their outcomes.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use tickscope_core::{EventId, RunLog};

use super::{Observation, Outcome};

/// How many passing orders are kept, to tell which pairs are worth swapping.
const MOST_ORDERS_KEPT: usize = 64;

/// The runs with one outcome.
pub(super) struct Group {
    /// The one with the fewest departures, without its log.
    pub(super) simplest: Observation,
    pub(super) runs: usize,
    pub(super) was_killed: bool,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) runs: usize,
    pub(super) groups: Vec<Group>,
    /// The first few orders that passed, each with the index of its group.
    pub(super) passing_orders: Vec<(usize, Vec<EventId>)>,
    by_hash: HashMap<u64, Vec<usize>>,
    hasher: RandomState,
}

impl Tally {
    pub(super) fn add(&mut self, seen: Observation, log: Option<&RunLog>) {
        self.runs += 1;
        let alike = self.by_hash.entry(self.hasher.hash_one(seen.key())).or_default();
        let known = alike.iter().copied().find(|group| self.groups[*group].simplest.key() == seen.key());
        let index = known.unwrap_or(self.groups.len());
        if seen.failure.is_none() && self.passing_orders.len() < MOST_ORDERS_KEPT {
            self.passing_orders.extend(log.map(|log| (index, log.order().collect())));
        }
        let Some(group) = self.groups.get_mut(index) else {
            alike.push(index);
            return self.groups.push(Group { simplest: seen, runs: 1, was_killed: log.is_none() });
        };
        group.runs += 1;
        if log.is_some() {
            group.simplify(seen);
        }
    }

    pub(super) fn has_failure(&self) -> bool {
        self.groups.iter().any(|group| group.simplest.failure.is_some())
    }
}

impl Group {
    /// Takes the order of `seen`, if that ended the same way with fewer departures.
    pub(super) fn simplify(&mut self, seen: Observation) -> bool {
        let is_simpler = seen.key() == self.simplest.key()
            && seen.schedule.departures() < self.simplest.schedule.departures();
        if is_simpler {
            self.simplest = Observation { log: None, ..seen };
        }
        is_simpler
    }

    pub(super) fn outcome(&self) -> Outcome {
        let Observation { output, error_output, failure, page, ending, schedule, .. } = self.simplest.clone();
        let [lines, error_lines] =
            [output, error_output].map(|text| text.split_terminator('\n').map(String::from).collect());
        let (failed, runs) = (failure.is_some(), self.runs);
        Outcome {
            lines,
            error_lines,
            failed,
            schedule,
            runs,
            page,
            ending,
            failure,
            nearest_pass: None,
            race: None,
            private: self.simplest.private.clone(),
        }
    }
}
