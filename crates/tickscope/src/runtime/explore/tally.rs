//! Groups runs by their outcomes.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use tickscope_core::{EventId, RunLog};

use super::noise::Noise;
use super::{Observation, Outcome};
use crate::trace::PrivateWords;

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
    /// For the digest of each order, the group of its first run with the usual seed.
    by_order: HashMap<u64, usize>,
    noise: Noise,
    /// A run was ended because its page had settled.
    pub(super) has_settled_run: bool,
}

impl Tally {
    pub(super) fn add(&mut self, mut seen: Observation, log: Option<&RunLog>) {
        self.runs += 1;
        self.has_settled_run |= seen.schedule.until().is_some();
        let order = log.map(RunLog::order_digest);
        let (passes, is_reseeded) = (seen.failure.is_none(), seen.schedule.is_reseeded());
        if let Some(order) = order {
            self.compare_with_its_twin(order, &mut seen);
        }
        let index = self.include(Group { simplest: seen, runs: 1, was_killed: log.is_none() });
        if let Some(order) = order
            && !is_reseeded
        {
            self.by_order.entry(order).or_insert(index);
        }
        if passes && self.passing_orders.len() < MOST_ORDERS_KEPT {
            self.passing_orders.extend(log.map(|log| (index, log.order().collect())));
        }
    }

    /// An earlier run with the same `order` can differ from `seen` only by the seed or the clock.
    fn compare_with_its_twin(&mut self, order: u64, seen: &mut Observation) {
        let Some(twin) = self.by_order.get(&order).map(|group| &self.groups[*group].simplest) else { return };
        let (Some(usual), Some(own)) = (&twin.ending, &mut seen.ending) else { return };
        if usual == own || twin.failure.is_some() != seen.failure.is_some() {
            return;
        }
        self.noise.learn(order, usual, own, seen.schedule.is_reseeded());
        if seen.schedule.is_reseeded() && seen.failure.is_none() {
            own.clone_from(usual);
            seen.private.include(&twin.private);
        }
    }

    /// Adds `new` to the group with its outcome, and gives the index of that.
    fn include(&mut self, new: Group) -> usize {
        let key = new.simplest.key();
        let alike = self.by_hash.entry(self.hasher.hash_one(key)).or_default();
        let Some(index) = alike.iter().copied().find(|group| self.groups[*group].simplest.key() == key)
        else {
            alike.push(self.groups.len());
            self.groups.push(new);
            return self.groups.len() - 1;
        };
        self.groups[index].runs += new.runs;
        if !new.was_killed {
            self.groups[index].simplify(new.simplest);
        }
        index
    }

    /// Joins the groups whose endings differ only by noise, and gives that noise. No run may be added afterwards.
    pub(super) fn remove_noise(&mut self) -> Noise {
        let noise = std::mem::take(&mut self.noise);
        let mut private = PrivateWords::default();
        self.groups.iter().for_each(|group| private.include(&group.simplest.private));
        self.by_hash.clear();
        let mut new_indexes = Vec::new();
        for mut group in std::mem::take(&mut self.groups) {
            let own = group.simplest.ending.clone();
            group.simplest.ending.iter_mut().for_each(|ending| noise.remove_from(ending));
            if group.simplest.ending != own {
                // It now has words of another run's.
                group.simplest.private.include(&private);
            }
            new_indexes.push(self.include(group));
        }
        self.passing_orders.iter_mut().for_each(|(group, _)| *group = new_indexes[*group]);
        noise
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
            self.adopt(seen);
        }
        is_simpler
    }

    /// Takes the order of `seen`, which ended the same way.
    pub(super) fn adopt(&mut self, mut seen: Observation) {
        seen.private.include(&self.simplest.private);
        self.simplest = Observation { log: None, ..seen };
    }

    pub(super) fn outcome(&self) -> Outcome {
        let Observation { output, error_output, failure, page, ending, schedule, .. } = self.simplest.clone();
        let [lines, error_lines] =
            [output, error_output].map(|text| text.split_terminator('\n').map(String::from).collect());
        Outcome {
            lines,
            error_lines,
            schedule,
            runs: self.runs,
            page,
            ending,
            failure,
            nearest_pass: None,
            race: None,
            private: self.simplest.private.clone(),
        }
    }
}
