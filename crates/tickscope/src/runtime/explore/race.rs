//! A reason is an experiment: two events are named only after the run with just those two swapped has passed.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tickscope_core::{EventId, Plan, RunLog, Swap, SwapPath, endpoint};

use super::pool::Pool;
use super::{Observation, Racer};
use crate::Schedule;
use crate::trace::PrivateWords;

/// Towards how many other orders a bisection is tried.
const MOST_PATHS: usize = 3;

/// Two events whose order decides an outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// The one that comes first in the outcome.
    pub first: Racer,
    /// It comes later in the outcome, or never.
    pub second: Racer,
    /// An order with `second` just before `first`. It was run, and it passed. If the outcome passes too, it had another.
    pub passes: Schedule,
    /// The same order but for those two. It was run, and it failed or ended as the outcome does.
    pub control: Schedule,
    /// What kind of race it seems to be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[serde(skip)]
    pub(super) private: PrivateWords,
}

/// A well-known kind of [`Race`]. It is a guess from what the two events are, and no experiment has shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shape {
    /// The response to an earlier request came after that to a later one for the same thing.
    StaleResponse,
    /// A read was answered before a write that had been sent earlier.
    ReadBeforeWrite,
    /// An event came before the end of an `await`, after which a listener is added.
    LateListener,
}

/// What is to be explained of a run: that it fails, how its page ends, or else what it prints.
pub(super) struct Contrast<'o> {
    run: &'o Observation,
    is_of_ending: bool,
}

impl<'o> Contrast<'o> {
    pub(super) fn between(run: &'o Observation, usual: &Observation) -> Self {
        Self { run, is_of_ending: run.ending != usual.ending }
    }

    fn is_shared_by(&self, other: &Observation) -> bool {
        match (&self.run.failure, self.is_of_ending) {
            (Some(_), _) => other.failure.is_some(),
            (None, true) => other.failure.is_none() && other.ending == self.run.ending,
            (None, false) => other.key() == self.run.key(),
        }
    }

    pub(super) fn sets_apart(&self, other: &Observation) -> bool {
        other.failure.is_none() && !self.is_shared_by(other)
    }
}

/// `others` are orders that the contrast sets apart.
pub(super) fn find(contrast: &Contrast, others: &[Vec<EventId>], pool: &Pool) -> Option<Race> {
    let Observation { log, tasks, schedule, private, .. } =
        pool.describe(contrast.run.schedule.clone().into())?;
    let log = Rc::new(log?);
    let paths = others.iter().take(MOST_PATHS).filter_map(|other| SwapPath::between(log.clone(), other));
    let bisected = paths.filter_map(|path| bisect(&path, contrast, pool));
    for swap in bisected.chain(Swap::explaining(log.clone(), others)) {
        let experiment = pool.run(std::slice::from_ref(&swap.experiment)).pop()?;
        // After a runaway, the next experiment might take as long.
        let swapped = experiment.log.as_ref()?;
        if !contrast.sets_apart(&experiment) {
            continue;
        }
        let control = if swap.is_all_that_parts(&log, swapped) {
            schedule.clone()
        } else {
            let control = pool.run(std::slice::from_ref(&swap.control)).pop()?;
            if !contrast.is_shared_by(&control) || !swap.is_all_that_parts(control.log.as_ref()?, swapped) {
                continue;
            }
            control.schedule
        };
        let [first, second] = [swap.first, swap.second].map(|task| Racer::of(task, &tasks, &log));
        let shape = shape(&swap, &tasks, &log);
        return Some(Race { first, second, passes: experiment.schedule, control, shape, private });
    }
    None
}

/// A swap of `path` before which a run has the contrast's outcome, and after which it doesn't.
fn bisect(path: &SwapPath, contrast: &Contrast, pool: &Pool) -> Option<Swap> {
    let is_apart = |plan: Plan| {
        let run = pool.run(&[plan]).pop()?;
        run.log.is_some().then(|| contrast.sets_apart(&run))
    };
    let (mut alike, mut apart) = (0, path.length());
    if !is_apart(path.plan_after(apart))? {
        return None;
    }
    while alike + 1 < apart {
        let middle = alike.midpoint(apart);
        if is_apart(path.plan_after(middle))? {
            apart = middle;
        } else {
            alike = middle;
        }
    }
    Some(path.swap_after(alike))
}

/// The method and the URL, if `racer` is a response.
fn request(racer: &Racer) -> Option<(&str, &str)> {
    racer.label.strip_prefix("response to ")?.split_once(' ')
}

/// `swap.first` came first in the outcome. `tasks` are in the order in which they were queued.
fn shape(swap: &Swap, tasks: &[(EventId, Racer)], log: &RunLog) -> Option<Shape> {
    let place = |task| {
        let head = log.prompt_cause_of(task).unwrap_or(task);
        tasks.iter().position(|(id, _)| *id == head)
    };
    let (first_place, second_place) = (place(swap.first)?, place(swap.second)?);
    let (first, second) = (&tasks[first_place].1, &tasks[second_place].1);
    let Some(((first_method, first_url), (second_method, second_url))) = request(first).zip(request(second))
    else {
        let can_be_missed = request(first).is_none();
        return (can_be_missed && second.listener_line.is_some()).then_some(Shape::LateListener);
    };
    let was_overtaken = second_place < first_place;
    let are_alike = endpoint(first_url) == endpoint(second_url);
    match (first_method, second_method) {
        (_, "GET") if was_overtaken && are_alike => Some(Shape::StaleResponse),
        ("GET", "POST" | "PUT" | "PATCH" | "DELETE") if was_overtaken => Some(Shape::ReadBeforeWrite),
        _ => None,
    }
}
