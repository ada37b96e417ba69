//! Experiments that find out which two events decide how a run ends.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::partial_order::PartialOrder;
use super::plan::Plan;
use super::relay::relay_of;
use crate::EventId;
use crate::log::RunLog;

/// How many pairs are tried, of whole families and then of single tasks.
const MOST_PAIRS: usize = 12;

/// Two plans that differ only in the order of two events.
#[derive(Clone, Debug)]
pub struct Swap {
    /// In the run to explain, this one came first.
    pub first: EventId,
    pub second: EventId,
    /// Has `second` just before `first`.
    pub experiment: Plan,
    /// Has `first` just before `second`.
    pub control: Plan,
}

fn places(order: impl Iterator<Item = EventId>) -> FxHashMap<EventId, usize> {
    order.zip(0..).collect()
}

/// Whether `first` ran, and `second` only later or not at all.
fn precedes(places: &FxHashMap<EventId, usize>, first: EventId, second: EventId) -> bool {
    places.get(&first).is_some_and(|own| places.get(&second).is_none_or(|other| own < other))
}

impl Swap {
    /// The swaps that may explain the run of `log`, the likeliest first. `others` are orders that ended otherwise,
    /// the nearest first.
    pub fn explaining(log: Rc<RunLog>, others: &[Vec<EventId>]) -> impl Iterator<Item = Self> + use<> {
        let others: Rc<[_]> = others.iter().map(|order| places(order.iter().copied())).collect();
        [true, false].into_iter().flat_map(move |by_family| {
            let units = Units::new(log.clone(), by_family);
            let suspects = units.suspects(&others);
            suspects.into_iter().flat_map(move |(first, second)| units.swaps(first, second))
        })
    }

    /// Whether the two runs differ just in the order of the two events, and in what follows from those.
    pub fn is_all_that_parts(&self, control: &RunLog, experiment: &RunLog) -> bool {
        let (usual, swapped) = (places(control.order()), places(experiment.order()));
        let mut consequences = FxHashSet::default();
        for event in &control.events {
            let parent = event.parent.map(|parent| control.events[parent].name);
            let is_consequence =
                parent.is_some_and(|it| it == self.first || it == self.second || consequences.contains(&it));
            consequences.extend(is_consequence.then_some(event.name));
        }
        let keeps_order_without = |moved: EventId| {
            let others = control.order().filter(|task| *task != moved && !consequences.contains(task));
            others.filter_map(|task| swapped.get(&task)).is_sorted()
        };
        precedes(&usual, self.first, self.second)
            && precedes(&swapped, self.second, self.first)
            && keeps_order_without(self.first)
            && keeps_order_without(self.second)
    }
}

/// The way from one order to another, by swaps of neighbours. If its two ends have different outcomes, bisecting it
/// finds a swap that changes the outcome: Choi and Zeller, "Isolating Failure-Inducing Thread Schedules" (ISSTA 2002).
///
/// The latest events move first. So the start of the run, from which the others take their ids, stays as long as it can.
pub struct SwapPath {
    units: Units,
    target: Vec<usize>,
    /// How many swaps it has.
    length: usize,
}

impl SwapPath {
    /// From the run of `log` to `other`, unless the two are so near that [`Swap::explaining`] tries every swap between.
    pub fn between(log: Rc<RunLog>, other: &[EventId]) -> Option<Self> {
        let (units, places) = (Units::new(log, true), places(other.iter().copied()));
        // What `other` lacks goes last, and so does all that follows from it.
        let rank = |event: &usize| places.get(&units.log.events[*event].name).copied().unwrap_or(usize::MAX);
        let ranks: Vec<_> = units.ran.iter().map(rank).collect();
        let overtaking = |place: usize| ranks[place..].iter().filter(|later| **later < ranks[place]).count();
        let length = (0..ranks.len()).map(overtaking).sum();
        let mut target = units.ran.clone();
        target.sort_by_key(rank);
        (length > MOST_PAIRS).then_some(Self { units, target, length })
    }

    pub fn length(&self) -> usize {
        self.length
    }

    fn order_after(&self, mut swaps: usize) -> Vec<usize> {
        let mut order = self.units.ran.clone();
        for (wanted, event) in self.target.iter().enumerate().rev() {
            let place = order.iter().position(|other| other == event).expect("both have the same events");
            let moves = swaps.min(wanted - place);
            order[place..=place + moves].rotate_left(1);
            swaps -= moves;
            if swaps == 0 {
                break;
            }
        }
        order
    }

    /// The order after so many of its swaps, as far as that can be had.
    pub fn plan_after(&self, swaps: usize) -> Plan {
        let order = self.order_after(swaps);
        self.units.finish(self.units.keeping(&order), order)
    }

    /// The swap that follows so many others.
    pub fn swap_after(&self, swaps: usize) -> Swap {
        let mut places = self.order_after(swaps).into_iter().zip(self.order_after(swaps + 1));
        let (first, second) = places.find(|(one, other)| one != other).expect("a swap is left");
        let [first, second] = [first, second].map(|event| self.units.log.events[event].name);
        Swap { first, second, experiment: self.plan_after(swaps + 1), control: self.plan_after(swaps) }
    }
}

/// A run's events in groups that move as one.
struct Units {
    log: Rc<RunLog>,
    causal: PartialOrder,
    /// For each event, the first of its group.
    heads: Vec<usize>,
    /// The heads that ran, in that order.
    ran: Vec<usize>,
}

impl Units {
    /// A relay always moves with its sequel, and a family is a task with all that promptly follows from it.
    fn new(log: Rc<RunLog>, by_family: bool) -> Self {
        let (causal, mut heads) = (PartialOrder::new(log.clone()), Vec::new());
        for (index, event) in log.events.iter().enumerate().take(causal.len()) {
            let is_prompt = by_family && event.is_prompt();
            let leader = event.parent.filter(|_| is_prompt).or(relay_of(&log, index));
            heads.push(leader.map_or(index, |leader| heads[leader]));
        }
        let ran = log.turns.iter().copied().filter(|event| heads.get(*event) == Some(event)).collect();
        Self { log, causal, heads, ran }
    }

    /// The pairs that can be reversed: those that the first of the `others` reverses, that most do, and that lie nearest.
    fn suspects(&self, others: &[FxHashMap<EventId, usize>]) -> Vec<(usize, usize)> {
        let never_ran =
            (0..self.heads.len()).filter(|event| self.heads[*event] == *event && !self.ran.contains(event));
        let all: Vec<_> = self.ran.iter().copied().chain(never_ran).collect();
        let mut suspects = Vec::new();
        for (place, first) in self.ran.iter().enumerate() {
            for (distance, second) in
                all[place + 1..].iter().enumerate().filter(|(_, it)| self.causal.allows(&[**it, *first]))
            {
                let [own, other] = [first, second].map(|event| self.log.events[*event].name);
                let reversals = others.iter().filter(|order| precedes(order, other, own)).count();
                let is_a_departure = others.first().is_some_and(|order| precedes(order, other, own));
                suspects.push((Reverse((is_a_departure, reversals)), distance, *first, *second));
            }
        }
        suspects.sort();
        suspects.into_iter().take(MOST_PAIRS).map(|(.., first, second)| (first, second)).collect()
    }

    /// The two side by side, at the earliest and at the latest place between them where both orders are possible.
    fn swaps(&self, first: usize, second: usize) -> Vec<Swap> {
        let rest: Vec<_> =
            self.ran.iter().copied().filter(|event| ![first, second].contains(event)).collect();
        let place = |event| self.ran.iter().position(|other| *other == event).unwrap_or(self.ran.len());
        let kept = self.keeping(&rest);
        let swap_at = |gap| self.swap(&kept, &rest, gap, [first, second]);
        let mut gaps = place(first)..place(second);
        let earliest = gaps.find_map(swap_at);
        let mut swaps: Vec<_> = earliest.into_iter().chain(gaps.rev().find_map(swap_at)).collect();
        if swaps.is_empty() {
            // Two chains are interleaved. What follows from `first` is put off until after the two.
            let (before, after) = rest.split_at(place(second) - 1);
            let (put_off, mut untangled): (Vec<usize>, Vec<usize>) =
                before.iter().partition(|event| self.causal.must_precede(first, **event));
            let gap = untangled.len();
            untangled.extend(put_off.iter().chain(after));
            swaps.extend(self.swap(&self.keeping(&untangled), &untangled, gap, [first, second]));
        }
        swaps
    }

    /// As much of `order` as can be had.
    fn keeping(&self, order: &[usize]) -> PartialOrder {
        let mut kept = self.causal.clone();
        for pair in order.windows(2) {
            kept.order(pair);
        }
        kept
    }

    fn swap(&self, kept: &PartialOrder, rest: &[usize], gap: usize, pair: [usize; 2]) -> Option<Swap> {
        let experiment = self.plan(kept, rest, gap, [pair[1], pair[0]])?;
        let control = self.plan(kept, rest, gap, pair)?;
        let [first, second] = pair.map(|event| self.log.events[event].name);
        Some(Swap { first, second, experiment, control })
    }

    /// The order of `rest`, which `kept` has, with `pair` put in at `gap`.
    fn plan(&self, kept: &PartialOrder, rest: &[usize], gap: usize, pair: [usize; 2]) -> Option<Plan> {
        let (before, after) = rest.split_at(gap);
        let around: Vec<_> = before.last().into_iter().chain(&pair).chain(after.first()).copied().collect();
        let mut planned = kept.clone();
        (planned.order(&pair) && around.windows(2).all(|edge| planned.order(edge))).then_some(())?;
        Some(self.finish(planned, [before, &pair, after].concat()))
    }

    fn finish(&self, planned: PartialOrder, heads: Vec<usize>) -> Plan {
        let members = |head: usize| (head..self.heads.len()).filter(move |event| self.heads[*event] == head);
        let order: Vec<_> = heads.into_iter().flat_map(members).collect();
        let mut plan = planned.finish().0;
        plan.wishes.ranking = self.causal.names_of(&order);
        plan
    }
}
