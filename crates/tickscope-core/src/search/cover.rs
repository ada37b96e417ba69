//! Covers first: plans few runs that between them put every two racing events, and then every three, in each order.
//!
//! These are sequence covering arrays, built greedily. Each run with a new set of events adds its own to cover.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::branch::Branch;
use super::partial_order::{MOST_EVENTS, PartialOrder};
use super::plan::{Plan, Purpose};
use super::race_set::{RaceSet, Tuple};
use super::relay::sequels;
use super::seen::{MOST_EVENTS_IN_TRIPLES, Seen};
use super::{Coverage, Shard};
use crate::EventId;
use crate::event_id::mix;
use crate::log::RunLog;

/// An order is planned along with others, and then alone. If even that run misses it, the program rules it out.
const MOST_ATTEMPTS: u8 = 2;
/// How many orders one plan tries to fit in.
const MOST_ORDERS_TRIED: usize = 4_000;

#[derive(Debug)]
pub(super) struct Cover {
    seen: Seen,
    known_casts: FxHashSet<u64>,
    /// Those that may lack a pair, and those that may lack a triple.
    open: [VecDeque<RaceSet>; 2],
    /// Branches that reverse a pair. They know of long tasks and of the host's rules, which a order doesn't.
    witnesses: Vec<Branch>,
    witnessed: FxHashSet<(EventId, EventId)>,
    /// Pairs that a long task might reverse. Until a run has, only an exhausted tree settles them.
    doubts: FxHashSet<(EventId, EventId)>,
    attempts: FxHashMap<Vec<EventId>, u8>,
    /// The shard, and the events that all shards know of. They split the orders of those.
    share: Option<(Shard, FxHashSet<EventId>)>,
    /// The most that can be claimed.
    ceiling: Coverage,
    rng: fastrand::Rng,
}

impl Cover {
    pub(super) fn new(seed: u64) -> Self {
        let (seen, known_casts, open, witnesses, witnessed, doubts, attempts, share) = Default::default();
        let (ceiling, rng) = (Coverage::Triples, fastrand::Rng::with_seed(seed));
        Self { seen, known_casts, open, witnesses, witnessed, doubts, attempts, share, ceiling, rng }
    }

    pub(super) fn take_share(&mut self, shard: Shard, usual: &RunLog) {
        self.share = Some((shard, usual.events.iter().map(|event| event.name).collect()));
    }

    pub(super) fn note_attempt(&mut self, events: &[EventId], was_alone: bool) {
        let attempts = self.attempts.entry(events.to_vec()).or_default();
        *attempts = if was_alone { MOST_ATTEMPTS.max(*attempts + 1) } else { *attempts + 1 };
    }

    /// Whether a run like that of `log` has had the same events, with the same waits.
    pub(super) fn knows_cast_of(&self, log: &RunLog) -> bool {
        self.known_casts.contains(&RaceSet::digest(log))
    }

    /// Takes in a run, and the new `branches` that part from it.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, branches: Vec<Branch>) {
        if log.overflowed || log.events.len() > MOST_EVENTS {
            self.ceiling = Coverage::None;
        }
        if self.known_casts.insert(RaceSet::digest(log)) {
            let cast = RaceSet::new(log.clone(), &mut self.seen);
            for (first, second) in cast.held_up_pairs() {
                self.seen.watch(first);
                self.seen.watch(second);
                self.doubts.insert((first, second));
            }
            self.open[0].push_back(cast.clone());
            // A long task lets those that it holds up go in orders that a order can't foresee.
            match cast.len() > MOST_EVENTS_IN_TRIPLES || (log.long_tasks > 0 && log.events.len() > 2) {
                true => self.ceiling = self.ceiling.min(Coverage::Pairs),
                false => self.open[1].push_back(cast),
            }
        }
        let relays: Vec<_> = sequels(log).into_keys().map(|relay| log.events[relay].name).collect();
        for branch in branches {
            let pair = (branch.task().name, branch.rival());
            if pair.0 != pair.1
                && !relays.contains(&pair.0)
                && !relays.contains(&pair.1)
                && self.witnessed.insert(pair)
            {
                self.seen.watch(pair.0);
                self.seen.watch(pair.1);
                self.witnesses.push(branch);
            }
        }
        self.seen.record(log);
    }

    /// How much the runs so far cover.
    pub(super) fn coverage(&mut self) -> Coverage {
        self.drop_needless_witnesses();
        let lacks_a_pair = self.first_lack(2).is_some() || !self.witnesses.is_empty();
        self.doubts.retain(|(first, second)| !self.seen.has_pair(*first, *second));
        if lacks_a_pair || self.ceiling == Coverage::None || !self.doubts.is_empty() {
            Coverage::None
        } else if self.ceiling == Coverage::Pairs || self.first_lack(3).is_some() {
            Coverage::Pairs
        } else {
            Coverage::Triples
        }
    }

    fn drop_needless_witnesses(&mut self) {
        let mut witnesses = std::mem::take(&mut self.witnesses);
        witnesses.retain(|branch| {
            let pair = [branch.task().name, branch.rival()];
            !self.seen.has_pair(pair[0], pair[1]) && self.attempts_at(&pair) <= MOST_ATTEMPTS
        });
        self.witnesses = witnesses;
    }

    fn attempts_at(&self, events: &[EventId]) -> u8 {
        self.attempts.get(events).copied().unwrap_or(0)
    }

    /// Up to `most` plans towards covering the orders of `size` events. None are left once those are covered.
    pub(super) fn plans(&mut self, size: usize, most: usize) -> Vec<Plan> {
        let Some((causal, mut lacking)) = self.first_lack(size) else {
            self.drop_needless_witnesses();
            let purpose = |branch: &Branch| Purpose::Cover {
                events: vec![branch.task().name, branch.rival()],
                is_alone: true,
            };
            return self
                .witnesses
                .iter()
                .take(most)
                .map(|branch| branch.plan().with_purpose(purpose(branch)))
                .collect();
        };
        // Reversing two events that lie far apart reverses many pairs between them.
        match size {
            2 => lacking.sort_by_cached_key(|pair| causal.distance(pair[0], pair[1])),
            _ => self.rng.shuffle(&mut lacking),
        }
        // Pairs that the first plans missed are of events that exist only in some orders, which a crowd would undo.
        let takes_riders = size > 2
            || self.open[0].front_mut().is_some_and(|cast| !std::mem::replace(&mut cast.is_planned, true));
        let mut plans = Vec::new();
        while let Some(target) = lacking.pop().filter(|_| plans.len() < most) {
            let (mut order, names) = (causal.clone(), causal.names_of(&target));
            order.order(&target);
            let is_alone = !takes_riders || self.attempts_at(&names) > 0;
            if !is_alone {
                lacking.iter().rev().take(MOST_ORDERS_TRIED).for_each(|tuple| _ = order.order(tuple));
            }
            let (plan, order) = order.finish();
            let mut places = vec![0; order.len()];
            order.into_iter().enumerate().for_each(|(place, event)| places[event] = place);
            lacking.retain(|tuple| !tuple.is_sorted_by_key(|event| places[*event]));
            plans.push(plan.with_purpose(Purpose::Cover { events: names, is_alone }));
        }
        plans
    }

    /// The first run among whose events some possible orders of `size` are unseen, and those orders.
    fn first_lack(&mut self, size: usize) -> Option<(PartialOrder, Vec<Tuple>)> {
        loop {
            let cast = self.open[size - 2].front()?;
            let causal = cast.order();
            let mut lacking = cast.unseen(&self.seen, &causal, size);
            lacking.retain(|tuple| causal.allows(tuple));
            // Around a long task, a plan that misses doesn't show that the order is impossible.
            for names in lacking.iter().filter(|_| cast.has_long_tasks()).map(|tuple| causal.names_of(tuple))
            {
                if self.attempts_at(&names) >= MOST_ATTEMPTS {
                    self.doubts.insert((names[0], names[1]));
                }
            }
            lacking.retain(|tuple| self.is_wanted(&causal.names_of(tuple)));
            if !lacking.is_empty() {
                return Some((causal, lacking));
            }
            self.open[size - 2].pop_front();
        }
    }

    fn is_wanted(&self, events: &[EventId]) -> bool {
        let is_foreign = self.share.as_ref().is_some_and(|(shard, common)| {
            events.iter().all(|event| common.contains(event))
                && !shard.owns(events.iter().fold(0, |sum, event| mix(sum, event.0)))
        });
        !is_foreign && self.attempts_at(events) < MOST_ATTEMPTS
    }
}
