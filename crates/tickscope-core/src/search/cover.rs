//! Plans few runs that between them put every two racing events, and then every three, in each order.
//!
//! The runs are a sequence covering array, built greedily: Kuhn, Higdon, Lawrence, Kacker and Lei, "Combinatorial
//! methods for event sequence testing", 2012. Unlike there, the events aren't known ahead. Each run with a new set of
//! them adds its own orders to cover, and only those that its causes and delays allow.
//!
//! Invariant: coverage is counted from logs, never from plans. Each order of a [`RaceSet`] is in one of these states,
//! and a level is claimed only when all of its orders are in the first three.
//!
//! | State | Where |
//! |---|---|
//! | A run had it | `seen` |
//! | A run that was planned for it alone showed why it can't come about | `ruled_out` |
//! | Another shard has it | `share` |
//! | It has yet to be planned | a set in `open`, or `reversals` |
//! | Its plans missed it, or none can be made | `missed` |

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::branch::Branch;
use super::coverage::{PairKind, Pairs};
use super::miss::is_ruled_out;
use super::partial_order::{MOST_EVENTS, PartialOrder};
use super::plan::{Plan, Purpose};
use super::race_set::{Goal, RaceSet, Tuple};
use super::relay::sequels;
use super::seen::{MOST_EVENTS_IN_TRIPLES, Seen};
use super::{Coverage, Shard};
use crate::EventId;
use crate::event_id::mix;
use crate::log::{EventKind, RunLog};

/// How many orders one plan tries to fit in.
const MOST_ORDERS_TRIED: usize = 4_000;

/// Two or three events, in an order.
type Order = Vec<EventId>;

/// A set that may lack some orders of one goal.
#[derive(Debug)]
struct Open {
    set: Rc<RaceSet>,
    /// Runs have been planned for it.
    is_begun: bool,
}

#[derive(Debug)]
pub(super) struct Cover {
    seen: Seen,
    sets: Vec<Rc<RaceSet>>,
    set_digests: FxHashSet<u64>,
    /// For each [`Goal`].
    open: [VecDeque<Open>; Goal::ALL.len()],
    /// Branches that reverse a pair. They know of long tasks and of the host's rules, which a partial order doesn't.
    reversals: Vec<Branch>,
    /// The pairs that have had such a branch.
    reversible: FxHashSet<[EventId; 2]>,
    /// The orders that were the target of a plan which had room for others too.
    tried_with_others: FxHashSet<Order>,
    tried_alone: FxHashSet<Order>,
    /// The orders that are being tried alone, each with the run that it was taken from.
    under_way: FxHashMap<Order, Rc<RunLog>>,
    ruled_out: FxHashSet<Order>,
    /// Some may have been seen or ruled out since.
    missed: FxHashSet<Order>,
    /// The shard, and the events that all shards know of. They split the orders of those.
    share: Option<(Shard, FxHashSet<EventId>)>,
    /// The first goal that has orders which aren't counted, because a run was too large or had a long task.
    out_of_reach: Option<Goal>,
    rng: fastrand::Rng,
}

impl Cover {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seen: Seen::default(),
            sets: Vec::new(),
            set_digests: FxHashSet::default(),
            open: Default::default(),
            reversals: Vec::new(),
            reversible: FxHashSet::default(),
            tried_with_others: FxHashSet::default(),
            tried_alone: FxHashSet::default(),
            under_way: FxHashMap::default(),
            ruled_out: FxHashSet::default(),
            missed: FxHashSet::default(),
            share: None,
            out_of_reach: None,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    pub(super) fn take_share(&mut self, shard: Shard, usual: &RunLog) {
        self.share = Some((shard, usual.events.iter().map(|event| event.name).collect()));
    }

    /// Whether a run has had the same events as `log`, with the same waits.
    pub(super) fn knows_events_of(&self, log: &RunLog) -> bool {
        self.set_digests.contains(&RaceSet::digest(log))
    }

    /// Takes in what became of the plan whose target was `order`. A run that was killed has no log.
    pub(super) fn settle(&mut self, order: &[EventId], was_alone: bool, log: Option<&RunLog>) {
        if !was_alone {
            self.tried_with_others.insert(order.to_vec());
            return;
        }
        self.tried_alone.insert(order.to_vec());
        let origin = self.under_way.remove(order);
        if origin.zip(log).is_some_and(|(origin, log)| is_ruled_out(order, &origin, log)) {
            self.ruled_out.insert(order.to_vec());
        } else {
            self.missed.insert(order.to_vec());
        }
    }

    /// Counts the orders of a run whose own events aren't to be covered.
    pub(super) fn count(&mut self, log: &RunLog) {
        self.seen.record(log);
    }

    /// Takes in a run, and the new `branches` that part from it.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, branches: Vec<Branch>) {
        if log.overflowed || log.events.len() > MOST_EVENTS {
            let uncounted = log.events.get(MOST_EVENTS..).unwrap_or_default();
            let has_response =
                log.overflowed || uncounted.iter().any(|event| event.kind == EventKind::Response);
            self.give_up(if has_response { Goal::Conflicts } else { Goal::ResponsesAndInputs });
        }
        if self.set_digests.insert(RaceSet::digest(log)) {
            let set = RaceSet::new(log.clone(), &mut self.seen);
            self.add_set(Rc::new(set));
        }
        let relays: Vec<_> = sequels(log).into_keys().map(|relay| log.events[relay].name).collect();
        for branch in branches {
            let pair = branch.reversed_pair();
            let is_pair = pair[0] != pair[1] && !pair.iter().any(|event| relays.contains(event));
            if is_pair && self.reversible.insert(pair) {
                self.watch(pair);
                self.reversals.push(branch);
            }
        }
        self.seen.record(log);
    }

    fn add_set(&mut self, set: Rc<RaceSet>) {
        for pair in set.held_up_pairs() {
            self.watch(pair);
            self.missed.insert(pair.to_vec());
        }
        // A long task lets those that it holds up go in orders that a partial order can't foresee.
        let has_triples =
            set.len() <= MOST_EVENTS_IN_TRIPLES && (set.log.long_tasks == 0 || set.log.events.len() <= 2);
        for goal in Goal::ALL {
            if goal < Goal::Triples || has_triples {
                self.open[goal as usize].push_back(Open { set: set.clone(), is_begun: false });
            } else {
                self.give_up(goal);
            }
        }
        self.sets.push(set);
    }

    fn watch(&mut self, pair: [EventId; 2]) {
        for event in pair {
            self.seen.watch(event);
        }
    }

    fn give_up(&mut self, goal: Goal) {
        self.out_of_reach = Some(self.out_of_reach.map_or(goal, |known| known.min(goal)));
    }

    fn is_in_reach(&self, goal: Goal) -> bool {
        self.out_of_reach.is_none_or(|first| goal < first)
    }

    fn is_foreign(&self, order: &[EventId]) -> bool {
        let Some((shard, common)) = &self.share else { return false };
        order.iter().all(|event| common.contains(event))
            && !shard.owns(order.iter().fold(0, |sum, event| mix(sum, event.0)))
    }

    fn is_covered(&self, order: &[EventId]) -> bool {
        self.seen.has(order) || self.ruled_out.contains(order) || self.is_foreign(order)
    }

    /// Forgets the reversals and the misses that later runs have covered.
    fn tidy(&mut self) {
        let (mut reversals, mut missed) =
            (std::mem::take(&mut self.reversals), std::mem::take(&mut self.missed));
        reversals.retain(|branch| {
            let pair = branch.reversed_pair();
            !self.seen.has(&pair) && !self.ruled_out.contains(&pair[..])
        });
        missed.retain(|order| !self.is_covered(order));
        self.reversals = reversals;
        self.missed = missed;
    }

    /// How much the runs so far cover.
    pub(super) fn coverage(&mut self) -> Coverage {
        self.tidy();
        if !self.reversals.is_empty() || !self.has_all(Goal::Pairs, 2) {
            Coverage::None
        } else if self.has_all(Goal::Triples, 3) {
            Coverage::Triples
        } else {
            Coverage::Pairs
        }
    }

    fn has_all(&mut self, goal: Goal, size: usize) -> bool {
        self.is_in_reach(goal)
            && self.missed.iter().all(|order| order.len() != size)
            && self.first_gap(goal).is_none()
    }

    /// How many pairs of events can race, and how many of those have run both ways. `is_whole` says that all have.
    pub(super) fn pairs(&mut self, is_whole: bool) -> Pairs {
        self.tidy();
        let mut goals: FxHashMap<[EventId; 2], Goal> = FxHashMap::default();
        for set in &self.sets {
            let causal = set.causal_order();
            for ([one, other], goal) in set.pairs() {
                let pair = sorted([one, other].map(|event| set.log.events[event].name));
                if !goals.contains_key(&pair) && causal.can_race(one, other) {
                    goals.insert(pair, goal);
                }
            }
        }
        let missed = self.missed.iter().filter_map(|order| order[..].try_into().ok());
        for pair in self.reversals.iter().map(Branch::reversed_pair).chain(missed) {
            goals.entry(sorted(pair)).or_insert(Goal::Pairs);
        }
        let mut lacking = BTreeSet::new();
        let mut covered = 0;
        for (&[one, other], &goal) in &goals {
            if is_whole || (self.is_covered(&[one, other]) && self.is_covered(&[other, one])) {
                covered += 1;
            } else {
                lacking.insert(goal);
            }
        }
        let is_done =
            |goal: Goal| (is_whole || self.is_in_reach(goal)) && lacking.iter().all(|it| *it > goal);
        let kinds = [
            (Goal::Responses, PairKind::Responses),
            (Goal::ResponsesAndInputs, PairKind::ResponsesAndInputs),
        ];
        let whole = kinds.into_iter().filter(|(goal, _)| !self.sets.is_empty() && is_done(*goal));
        Pairs { covered, known: goals.len(), whole: whole.map(|(_, kind)| kind).collect() }
    }

    /// Up to `most` plans towards `goal`. None are left once each of its orders is covered or missed.
    pub(super) fn plans(&mut self, goal: Goal, most: usize) -> Vec<Plan> {
        let Some((causal, mut lacking)) = self.first_gap(goal) else {
            return if goal == Goal::Pairs { self.plan_reversals(most) } else { Vec::new() };
        };
        if goal == Goal::Triples {
            self.rng.shuffle(&mut lacking);
        } else {
            // Reversing two events that lie far apart reverses many pairs between them.
            lacking.sort_by_cached_key(|pair| causal.distance(pair[0], pair[1]));
        }
        let open = &mut self.open[goal as usize][0];
        // Pairs that the first plans missed are of events that exist only in some orders, which a crowd would undo.
        let has_room_for_others = goal == Goal::Triples || !open.is_begun;
        open.is_begun = true;
        let origin = open.set.log.clone();

        let mut plans = Vec::new();
        while plans.len() < most
            && let Some(target) = lacking.pop()
        {
            let (mut planned, events) = (causal.clone(), causal.names_of(&target));
            let fits = planned.order(&target);
            debug_assert!(fits, "`first_gap` gives only orders that are allowed");
            let is_alone = !has_room_for_others || self.tried_with_others.contains(&events);
            if is_alone {
                self.under_way.insert(events.clone(), origin.clone());
            } else {
                for other in lacking.iter().rev().take(MOST_ORDERS_TRIED) {
                    planned.order(other);
                }
            }
            let (plan, places) = planned.finish();
            lacking.retain(|tuple| !tuple.is_sorted_by_key(|event| places[*event]));
            plans.push(plan.with_purpose(Purpose::Cover { events, is_alone }));
        }
        plans
    }

    /// Each reversal gets one run. Its pair is then covered, or missed.
    fn plan_reversals(&mut self, most: usize) -> Vec<Plan> {
        self.tidy();
        let mut plans = Vec::new();
        for branch in self.reversals.drain(..most.min(self.reversals.len())) {
            let events = branch.reversed_pair().to_vec();
            self.missed.insert(events.clone());
            self.under_way.insert(events.clone(), branch.log().clone());
            plans.push(branch.plan().with_purpose(Purpose::Cover { events, is_alone: true }));
        }
        plans
    }

    /// The first set with possible orders of `goal` that are still to be planned, and those orders.
    fn first_gap(&mut self, goal: Goal) -> Option<(PartialOrder, Vec<Tuple>)> {
        loop {
            let set = &self.open[goal as usize].front()?.set;
            let causal = set.causal_order();
            let mut lacking = match goal {
                Goal::Triples => set.unseen_triples(&self.seen, &causal),
                _ => set.unseen_pairs(&self.seen, goal),
            };
            lacking.retain(|tuple| {
                let order = causal.names_of(tuple);
                !self.is_foreign(&order) && !self.tried_alone.contains(&order) && causal.allows(tuple)
            });
            if !lacking.is_empty() {
                return Some((causal, lacking));
            }
            self.open[goal as usize].pop_front();
        }
    }
}

fn sorted(mut pair: [EventId; 2]) -> [EventId; 2] {
    pair.sort();
    pair
}
