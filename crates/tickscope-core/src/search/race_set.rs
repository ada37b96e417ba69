//! The events of one run that can race, and the orders of them that no run has had.

use std::rc::Rc;

use super::partial_order::PartialOrder;
use super::relay::sequels;
use super::seen::Seen;
use crate::EventId;
use crate::event_id::mix;
use crate::log::{Event, RunLog};

/// Two or three events of a run, in an order.
pub(super) type Tuple = Vec<usize>;

#[derive(Clone, Debug)]
pub(super) struct RaceSet {
    log: Rc<RunLog>,
    /// Each event's index in the log, and its number in [`Seen`].
    racers: Vec<(usize, usize)>,
    /// Runs have been planned for its pairs.
    pub(super) is_planned: bool,
}

impl RaceSet {
    /// Equal for runs that have the same events, with the same waits.
    pub(super) fn digest(log: &RunLog) -> u64 {
        let of_event = |event: &Event| {
            let anchor = event.due.anchor.checked_sub(1).map_or(0, |delay| log.delays[delay].name.0);
            mix(mix(event.name.0, anchor), event.wait.map_or(0, |wait| (wait as u64 + 500) / 1000))
        };
        log.events.iter().map(of_event).fold(log.long_tasks as u64 / 1000, u64::wrapping_add)
    }

    /// A relay and its sequel count as one event.
    pub(super) fn new(log: Rc<RunLog>, seen: &mut Seen) -> Self {
        let (causal, relays) = (PartialOrder::new(log.clone()), sequels(&log));
        let events: Vec<_> = (0..causal.len()).filter(|event| !relays.contains_key(event)).collect();
        let races = |event: &&usize| {
            events.iter().any(|other| causal.allows(&[**event, *other]) && causal.allows(&[*other, **event]))
        };
        let racers =
            events.iter().filter(races).map(|event| (*event, seen.watch(log.events[*event].name))).collect();
        Self { log, racers, is_planned: false }
    }

    /// The orders of two events that long tasks might bring about, and that no order can plan.
    pub(super) fn held_up_pairs(&self) -> Vec<(EventId, EventId)> {
        if !self.has_long_tasks() {
            return Vec::new();
        }
        let (causal, relays) = (self.order(), sequels(&self.log));
        let events = || (0..causal.len()).filter(|event| !relays.contains_key(event));
        let pairs = events().flat_map(|first| events().map(move |second| (first, second)));
        let name = |event: usize| self.log.events[event].name;
        pairs
            .filter(|(first, second)| causal.allows_only_if_held_up(*first, *second))
            .map(|(first, second)| (name(first), name(second)))
            .collect()
    }

    pub(super) fn has_long_tasks(&self) -> bool {
        self.log.long_tasks > 0
    }

    pub(super) fn len(&self) -> usize {
        self.racers.len()
    }

    pub(super) fn order(&self) -> PartialOrder {
        PartialOrder::new(self.log.clone())
    }

    /// The orders of two or three racers that haven't been `seen`, though `causal` allows each pair in them.
    pub(super) fn unseen(&self, seen: &Seen, causal: &PartialOrder, size: usize) -> Vec<Tuple> {
        // Once one event has cancelled another, nothing can follow the two.
        let can_follow = |(first, own): (usize, usize), (second, other): (usize, usize)| {
            (size == 2 || !seen.cancels(own, other)) && causal.allows(&[first, second])
        };
        let followers =
            |first: &(usize, usize)| self.racers.iter().map(|second| can_follow(*first, *second)).collect();
        let follows: Vec<Vec<bool>> = self.racers.iter().map(followers).collect();
        let places = || 0..self.racers.len();
        let heads: Vec<Vec<usize>> = match size {
            2 => places().map(|first| vec![first]).collect(),
            _ => places()
                .flat_map(|first| places().map(move |second| vec![first, second]))
                .filter(|head| follows[head[0]][head[1]])
                .collect(),
        };
        let mut unseen = Vec::new();
        for head in heads {
            let after = seen.after(&head.iter().map(|place| self.racers[*place].1).collect::<Vec<_>>());
            let is_unseen = |last: &usize| after.is_none_or(|after| !after.contains(self.racers[*last].1));
            for last in
                places().filter(is_unseen).filter(|last| head.iter().all(|place| follows[*place][*last]))
            {
                unseen.push(head.iter().chain([&last]).map(|place| self.racers[*place].0).collect());
            }
        }
        unseen
    }
}
