//! An order to try.

use std::fmt;
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::log::{Decision, RunLog};
use crate::schedule::DIGEST_MASK;
use crate::scheduler::best_ranked;
use crate::{EventId, Schedule};

/// An order to try. A run follows it as far as it fits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) wishes: Schedule,
    pub(super) purpose: Purpose,
}

/// Why a run was planned. It displays as a phrase, with events by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// To shrink or to explain an order that has been found.
    #[default]
    Experiment,
    Default,
    StartUp,
    /// To take the branch with this `path`, in which `task` goes where `rival` went.
    Branch {
        path: u64,
        task: EventId,
        rival: EventId,
    },
    /// To run these events in this order and, unless it is alone, as many others in a new one as can be.
    Cover {
        events: Vec<EventId>,
        is_alone: bool,
    },
    /// To have `task` go in this `turn`, after the order with the digest `prefix`.
    Late {
        prefix: u64,
        turn: usize,
        task: EventId,
    },
    Stall,
    /// To keep the order with this digest, and change only what the clock reads.
    Clock(u64),
    /// The same for the random numbers.
    Seed(u64),
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Experiment => f.write_str("shrinking or explaining an outcome"),
            Self::Default => f.write_str("the default order"),
            Self::StartUp => f.write_str("a slower start-up"),
            Self::Branch { task, rival, .. } if task == rival => {
                write!(f, "a branch: {task} falls due at another time")
            }
            Self::Branch { task, rival, .. } => write!(f, "a branch: {task} goes ahead of {rival}"),
            Self::Cover { events, is_alone } => {
                let names: Vec<_> = events.iter().map(EventId::to_string).collect();
                let others = if *is_alone { "" } else { ", with other unseen orders" };
                write!(f, "covering {}{others}", names.join(" before "))
            }
            Self::Late { turn, task, .. } => write!(f, "a slow machine: {task} goes in turn {}", turn + 1),
            Self::Stall => f.write_str("a stall, or an early tick of the clock"),
            Self::Clock(_) => f.write_str("the same order with other readings of the clock"),
            Self::Seed(_) => f.write_str("the same delays with other random numbers"),
        }
    }
}

impl Plan {
    /// A run like that of `log`, with these `lengths` for its first variable delays and this order among rivals.
    pub(super) fn after(log: &RunLog, lengths: &[i64], ranking: Vec<EventId>) -> Self {
        let is_variable_delay = |name: &EventId| log.delays.iter().any(|delay| delay.name == *name);
        let mut delays = log.schedule.delays.clone();
        delays.retain(|name, _| !is_variable_delay(name));
        let departures = log.delays.iter().zip(lengths).filter(|(delay, length)| delay.usual != **length);
        delays.extend(departures.map(|(delay, length)| (delay.name, Duration::from_micros(*length as u64))));
        Schedule { delays, picks: Vec::new(), ranking, ..log.schedule.clone() }.into()
    }

    pub(super) fn with_purpose(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    pub fn purpose(&self) -> &Purpose {
        &self.purpose
    }

    /// The plans that lack some of the departures of `schedule`: half of them at first, and at last only one.
    pub fn simpler_than(schedule: &Schedule) -> impl Iterator<Item = Self> + use<> {
        let (schedule, count) = (schedule.clone(), schedule.departures() - schedule.ranking.len());
        let sizes = std::iter::successors(Some(count.div_ceil(2).max(1)), |size| {
            (*size > 1).then(|| size.div_ceil(2))
        });
        let runs = sizes.flat_map(move |size| (0..count).step_by(size).map(move |start| start..start + size));
        runs.map(move |dropped| {
            let (mut wishes, mut places) = (schedule.clone(), 0..);
            let mut keep = || places.next().is_some_and(|place| !dropped.contains(&place));
            wishes.picks.retain(|_| keep());
            wishes.delays.retain(|_, _| keep());
            wishes.late.retain(|_, _| keep());
            wishes.stall.take_if(|_| !keep());
            wishes.tick.take_if(|_| !keep());
            wishes.seed.take_if(|_| !keep());
            wishes.into()
        })
    }

    /// The plan as a schedule for the program with this digest.
    pub fn schedule(&self, digest: u32) -> Schedule {
        Schedule { program: digest & DIGEST_MASK, ..self.wishes.clone() }
    }

    /// How many of the first decisions of the default run, whose log is `usual`, it makes in the same way.
    pub fn shared_decisions(&self, usual: &RunLog) -> usize {
        let Schedule { delays, picks, ranking, seed, late, stall, tick, .. } = &self.wishes;
        let ranks: FxHashMap<_, _> =
            ranking.iter().copied().enumerate().map(|(rank, task)| (task, rank)).rev().collect();
        let is_shared = |decision: &&Decision| match **decision {
            Decision::Length { name, usual } => delays.get(&name).is_none_or(|length| *length == usual),
            Decision::Pick(index) => {
                let candidates = &usual.choices[index].candidates;
                picks.iter().all(|(when, _)| *when != candidates[0].name)
                    && best_ranked(candidates, |task| ranks.get(&task).copied()) == 0
            }
            Decision::FirstDraw => seed.is_none(),
            Decision::Turn { after, usual } => {
                !late.contains_key(&usual)
                    && stall.is_none_or(|stall| stall.task != after || stall.reading.is_some())
            }
            Decision::FirstReading(task) => {
                tick.is_none_or(|(own, _)| own != task)
                    && stall.is_none_or(|stall| stall.task != task || stall.reading.is_none())
            }
        };
        usual.decisions.iter().take_while(is_shared).count()
    }
}

impl From<Schedule> for Plan {
    fn from(wishes: Schedule) -> Self {
        Self { wishes, ..Self::default() }
    }
}
