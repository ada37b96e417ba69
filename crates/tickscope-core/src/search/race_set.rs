//! The events of one run that can race, and the orders of them that no run has had.

use std::rc::Rc;

use super::partial_order::PartialOrder;
use super::relay::{relay_of, sequels};
use super::seen::Seen;
use crate::EventId;
use crate::event_id::mix;
use crate::log::{Event, EventKind, Fate, RunLog};

/// Two or three events of a run, in an order. They are indexes into its log.
pub(super) type Tuple = Vec<usize>;

/// Which orders to cover. The likeliest to hold a race come first, and each kind of pair includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// Two responses from one endpoint.
    Conflicts,
    Responses,
    /// Two of the responses and the user's inputs.
    ResponsesAndInputs,
    Pairs,
    Triples,
}

impl Goal {
    pub(super) const ALL: [Self; 5] =
        [Self::Conflicts, Self::Responses, Self::ResponsesAndInputs, Self::Pairs, Self::Triples];

    /// The first that includes the pair of these two.
    pub(super) fn of_pair(one: &Event, other: &Event) -> Self {
        match (one.kind, other.kind) {
            (EventKind::Response, EventKind::Response)
                if one.endpoint.is_some() && one.endpoint == other.endpoint =>
            {
                Self::Conflicts
            }
            (EventKind::Response, EventKind::Response) => Self::Responses,
            (EventKind::Response | EventKind::Input, EventKind::Response | EventKind::Input) => {
                Self::ResponsesAndInputs
            }
            _ => Self::Pairs,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Racer {
    /// Its index in the log.
    event: usize,
    /// The event that tells what it is: its relay, or else itself.
    head: usize,
    /// Its number in [`Seen`].
    number: usize,
}

#[derive(Debug)]
pub(super) struct RaceSet {
    pub(super) log: Rc<RunLog>,
    racers: Vec<Racer>,
}

impl RaceSet {
    /// Equal for runs that have the same events, with the same waits, and that cancel the same.
    pub(super) fn digest(log: &RunLog) -> u64 {
        let of_event = |event: &Event| {
            let anchor = event.due.anchor.checked_sub(1).map_or(0, |delay| log.delays[delay].name.0);
            let wait = event.wait.map_or(0, |wait| (wait as u64 + 500) / 1000);
            mix(
                mix(event.name.0, anchor),
                wait << 1 | u64::from(matches!(event.fate, Fate::Cancelled { .. })),
            )
        };
        log.events.iter().map(of_event).fold(log.long_tasks as u64 / 1000, u64::wrapping_add)
    }

    /// A relay and its sequel count as one event.
    pub(super) fn new(log: Rc<RunLog>, seen: &mut Seen) -> Self {
        let (causal, relays) = (PartialOrder::new(log.clone()), sequels(&log));
        let events: Vec<_> = (0..causal.len()).filter(|event| !relays.contains_key(event)).collect();
        let mut racers = Vec::new();
        for &event in &events {
            if events.iter().any(|other| causal.can_race(event, *other)) {
                let head = relay_of(&log, event).unwrap_or(event);
                racers.push(Racer { event, head, number: seen.watch(log.events[event].name) });
            }
        }
        Self { log, racers }
    }

    /// The orders of two events that long tasks might bring about, and that no partial order can plan.
    pub(super) fn held_up_pairs(&self) -> Vec<[EventId; 2]> {
        if self.log.long_tasks == 0 {
            return Vec::new();
        }
        let (causal, relays) = (self.causal_order(), sequels(&self.log));
        let events = || (0..causal.len()).filter(|event| !relays.contains_key(event));
        let pairs = events().flat_map(|first| events().map(move |second| [first, second]));
        pairs
            .filter(|[first, second]| causal.allows_only_if_held_up(*first, *second))
            .map(|pair| pair.map(|event| self.log.events[event].name))
            .collect()
    }

    pub(super) fn len(&self) -> usize {
        self.racers.len()
    }

    pub(super) fn causal_order(&self) -> PartialOrder {
        PartialOrder::new(self.log.clone())
    }

    /// Each two racers, once, with the first goal that includes them.
    pub(super) fn pairs(&self) -> impl Iterator<Item = ([usize; 2], Goal)> {
        self.racer_pairs().map(|(one, other, goal)| ([one.event, other.event], goal))
    }

    fn racer_pairs(&self) -> impl Iterator<Item = (Racer, Racer, Goal)> {
        let events = &self.log.events;
        self.racers.iter().enumerate().flat_map(move |(place, one)| {
            let with =
                move |other: &Racer| (*one, *other, Goal::of_pair(&events[one.head], &events[other.head]));
            self.racers[place + 1..].iter().map(with)
        })
    }

    /// The orders of two racers that `goal` includes and that haven't been `seen`. Some may be impossible.
    pub(super) fn unseen_pairs(&self, seen: &Seen, goal: Goal) -> Vec<Tuple> {
        let mut unseen = Vec::new();
        for (one, other, _) in self.racer_pairs().filter(|(.., own)| *own <= goal) {
            for (first, second) in [(one, other), (other, one)] {
                if seen.after(&[first.number]).is_none_or(|after| !after.contains(second.number)) {
                    unseen.push(vec![first.event, second.event]);
                }
            }
        }
        unseen.sort();
        unseen
    }

    /// The orders of three racers that haven't been `seen`, though `causal` allows each pair in them.
    pub(super) fn unseen_triples(&self, seen: &Seen, causal: &PartialOrder) -> Vec<Tuple> {
        // Once one event has cancelled another, nothing can follow the two.
        let can_follow = |first: &Racer, second: &Racer| {
            !seen.cancels(first.number, second.number) && causal.allows(&[first.event, second.event])
        };
        let follows: Vec<Vec<bool>> = self
            .racers
            .iter()
            .map(|first| self.racers.iter().map(|it| can_follow(first, it)).collect())
            .collect();
        let mut unseen = Vec::new();
        for (a, first) in self.racers.iter().enumerate() {
            for (b, second) in self.racers.iter().enumerate().filter(|(b, _)| follows[a][*b]) {
                let after = seen.after(&[first.number, second.number]);
                for (c, third) in self.racers.iter().enumerate() {
                    if follows[a][c]
                        && follows[b][c]
                        && after.is_none_or(|after| !after.contains(third.number))
                    {
                        unseen.push(vec![first.event, second.event, third.event]);
                    }
                }
            }
        }
        unseen
    }
}
