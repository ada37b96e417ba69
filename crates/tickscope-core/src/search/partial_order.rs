//! A run in the making: the events of an earlier run, with some of them put in an order of the planner's.
//!
//! Unlike a branch it keeps no prefix, so it is a forecast: the program may do something else in that order.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use super::plan::Plan;
use super::relay::{relay_of, sequels};
use super::timing::{MARGINS, TOLERANCE};
use super::zone::{Bound, Zone, anchor_times};
use crate::EventId;
use crate::log::{Fate, RunLog};

/// Ordering takes cubic time, so a run's later events are left to themselves.
pub(super) const MOST_EVENTS: usize = 600;

/// The first event goes before the second. Events are indexes into the log.
type Edge = (usize, usize);

#[derive(Clone)]
pub(super) struct PartialOrder {
    log: Rc<RunLog>,
    /// For each event, all that must go before it.
    before: Vec<FixedBitSet>,
    zone: Zone,
    /// Those that the planner asked for.
    edges: Vec<Edge>,
}

impl PartialOrder {
    /// With no order but that each event follows the one that queues it.
    pub(super) fn new(log: Rc<RunLog>) -> Self {
        let count = log.events.len().min(MOST_EVENTS);
        let mut before: Vec<FixedBitSet> = Vec::new();
        for event in &log.events[..count] {
            let mut ancestors =
                event.parent.map_or_else(|| FixedBitSet::with_capacity(count), |it| before[it].clone());
            ancestors.extend(event.parent);
            before.push(ancestors);
        }
        Self { zone: Zone::new(&log.delays), log, before, edges: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.before.len()
    }

    pub(super) fn names_of(&self, events: &[usize]) -> Vec<EventId> {
        events.iter().map(|event| self.log.events[*event].name).collect()
    }

    /// How many turns lay between two events in the log. One that never ran counts as the last.
    pub(super) fn distance(&self, one: usize, other: usize) -> usize {
        let turn =
            |event| self.log.turns.iter().position(|ran| *ran == event).unwrap_or(self.log.turns.len());
        turn(one).abs_diff(turn(other))
    }

    pub(super) fn must_precede(&self, first: usize, second: usize) -> bool {
        self.before[second].contains(first)
    }

    /// `edge`, and those that it needs because a lane keeps its tasks in the order in which they were queued.
    fn with_causes(&self, mut edge: Edge) -> Option<Vec<Edge>> {
        let mut edges = Vec::new();
        loop {
            if edge.0 == edge.1 || self.must_precede(edge.1, edge.0) {
                return None;
            }
            edges.push(edge);
            let [first, second] = [edge.0, edge.1].map(|event| &self.log.events[event]);
            let keeps_order = first.lane.is_some() && first.lane == second.lane && second.wait <= first.wait;
            edge = match (first.parent, second.parent) {
                _ if !keeps_order => return Some(edges),
                (own, other) if own == other => return (edge.0 < edge.1).then_some(edges),
                (None, _) => return Some(edges),
                (Some(own), other) => (own, other?),
            };
        }
    }

    fn bound(&self, (first, second): Edge, lateness: i64) -> Bound {
        let lateness =
            if self.log.follows_the_setting_of(first, second) { lateness.min(0) } else { lateness };
        Bound::by(self.log.events[first].due, self.log.events[second].due, lateness)
    }

    /// What it takes to run two or three `events` in this order: the edges, and how late each may be.
    fn needs(&self, events: &[usize]) -> Option<(Vec<Edge>, i64)> {
        let steps: Vec<Edge> = events.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let ends = (events.len() > 2).then(|| (events[0], events[events.len() - 1]));
        let mut edges = Vec::new();
        // For another to follow it, an event that was cancelled must get to run.
        let rescues = steps.iter().filter_map(|(event, _)| match self.log.events[*event].fate {
            Fate::Cancelled { by: Some(by) } if by < self.len() => Some((*event, by)),
            _ => None,
        });
        for edge in steps.iter().copied().chain(ends).chain(rescues) {
            edges.extend(self.with_causes(edge)?);
        }
        edges.retain(|(first, second)| !self.must_precede(*first, *second));
        let fits = |lateness: &i64| {
            let open = steps.iter().filter(|step| edges.contains(step));
            self.zone.admits(&open.map(|step| self.bound(*step, *lateness)).collect::<Vec<_>>())
                && edges.iter().all(|edge| self.zone.admits(&[self.bound(*edge, *lateness)]))
        };
        let lateness = [-TOLERANCE, (self.log.jitter() - TOLERANCE).max(0)].into_iter().find(fits)?;
        Some((edges, lateness))
    }

    /// Whether two or three `events` can still run in this order.
    pub(super) fn allows(&self, events: &[usize]) -> bool {
        self.needs(events).is_some()
    }

    /// Whether the two can still run in either order.
    pub(super) fn can_race(&self, one: usize, other: usize) -> bool {
        let is_unordered = !self.must_precede(one, other) && !self.must_precede(other, one);
        is_unordered
            && self.allows(&[one.max(other), one.min(other)])
            && self.allows(&[one.min(other), one.max(other)])
    }

    /// Whether `first` could go before `second` only by both falling due while long tasks run.
    pub(super) fn allows_only_if_held_up(&self, first: usize, second: usize) -> bool {
        let lateness = self.log.jitter() + self.log.long_tasks;
        let fits =
            |edges: Vec<Edge>| edges.iter().all(|edge| self.zone.admits(&[self.bound(*edge, lateness)]));
        !self.allows(&[first, second]) && self.with_causes((first, second)).is_some_and(fits)
    }

    /// Puts two or three `events` in this order, if they can still run in it.
    pub(super) fn order(&mut self, events: &[usize]) -> bool {
        let Some((edges, lateness)) = self.needs(events) else { return false };
        for (first, second) in edges {
            if self.must_precede(second, first) {
                continue;
            }
            // Here lateness doesn't add up, so even an edge that follows from the others bounds the delays.
            self.zone.narrow(self.bound((first, second), lateness));
            if self.must_precede(first, second) {
                continue;
            }
            let mut earlier = self.before[first].clone();
            earlier.insert(first);
            let later = self
                .before
                .iter_mut()
                .enumerate()
                .filter(|(event, set)| *event == second || set.contains(second));
            later.for_each(|(_, set)| set.union_with(&earlier));
            self.edges.push((first, second));
        }
        true
    }

    /// The plan, and the place that it expects each event to have. What wasn't asked for stays as it was in the log.
    pub(super) fn finish(mut self) -> (Plan, Vec<usize>) {
        for margin in MARGINS {
            for edge in &self.edges {
                self.zone.narrow(self.bound(*edge, -margin));
            }
        }
        let lengths = self.zone.clone().solve(&self.log.delays, |delay| delay.taken);
        let order = self.in_order_of(&anchor_times(&self.log.delays, lengths.iter().copied()));
        let relays = sequels(&self.log);
        let with_relay = |event: &usize| relay_of(&self.log, *event).into_iter().chain([*event]);
        let ranked = order.iter().filter(|event| !relays.contains_key(event)).flat_map(with_relay);
        let ranking = ranked.map(|event| self.log.events[event].name).collect();
        let mut places = vec![0; order.len()];
        for (place, event) in order.iter().enumerate() {
            places[*event] = place;
        }
        (Plan::after(&self.log, &lengths, ranking), places)
    }

    /// The events by due time, as far as the edges let them be, when the anchors lie at `times`.
    fn in_order_of(&self, times: &[i64]) -> Vec<usize> {
        let mut left: Vec<_> = (0..self.len()).collect();
        left.sort_by_key(|event| {
            times[self.log.events[*event].due.anchor] + self.log.events[*event].due.offset
        });
        let (mut placed, mut order) = (FixedBitSet::with_capacity(self.len()), Vec::new());
        while let Some(next) = left.iter().position(|event| self.before[*event].is_subset(&placed)) {
            placed.insert(left[next]);
            order.push(left.remove(next));
        }
        order
    }
}
