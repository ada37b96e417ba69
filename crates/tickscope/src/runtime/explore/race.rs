//! A reason is an experiment: two events are named only after the run with just those two swapped has passed.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tickscope_core::{EventId, RunLog, Swap};

use super::Observation;
use super::pool::Pool;
use crate::Schedule;
use crate::trace::{PrivateWords, Site};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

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
    #[serde(skip)]
    pub(super) private: PrivateWords,
}

/// One of the events of a [`Race`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// Such as `response to GET /api/cart`, or `second response to GET /api/cart` where there are several.
    pub label: String,
    /// The line that began it.
    pub site: Option<Site>,
}

impl Racer {
    /// An event with this label, which the line at `site` began.
    pub fn new(label: impl Into<String>, site: Option<Site>) -> Self {
        Self { label: label.into(), site }
    }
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
    for swap in Swap::explaining(log.clone(), others) {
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
        let [first, second] = [swap.first, swap.second].map(|task| describe(task, &tasks, &log));
        return Some(Race { first, second, passes: experiment.schedule, control, private });
    }
    None
}

fn describe(task: EventId, tasks: &[(EventId, Racer)], log: &RunLog) -> Racer {
    let Some((_, own)) = tasks.iter().find(|(name, _)| *name == task) else {
        return Racer { label: "a task of the host's".to_owned(), site: None };
    };
    // A body, or a framework's message, is known by what it follows from.
    if let Some(cause) = log.prompt_cause_of(task).map(|cause| describe(cause, tasks, log)) {
        return Racer {
            label: format!("{}, after {}", own.label, cause.label),
            site: own.site.clone().or(cause.site),
        };
    }
    let alike: Vec<_> =
        tasks.iter().filter(|(_, other)| other.label == own.label).map(|(name, _)| *name).collect();
    let label = match alike.iter().position(|name| *name == task).filter(|_| alike.len() > 1) {
        None => own.label.clone(),
        Some(place) if place < ORDINALS.len() => format!("{} {}", ORDINALS[place], own.label),
        Some(place) => format!("{}, number {}", own.label, place + 1),
    };
    Racer { label, site: own.site.clone() }
}
