//! What a search found.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Observation;
use crate::{Error, Schedule};

const VERSION: u32 = 1;

/// What a search found. Its serialised form is the JSON of `tickscope explore --format json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON format.
    pub version: u32,
    /// Whether every legal order was tried. If not, "no failure found" isn't "no failure".
    pub complete: bool,
    /// How many orders were tried.
    pub runs: usize,
    /// The distinct outcomes as they were found, so the default order's first.
    pub outcomes: Vec<Outcome>,
}

/// The orders that print the same lines, and that all pass or all fail.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// What they print on stdout.
    pub lines: Vec<String>,
    /// Whether they fail, or pass a limit.
    pub failed: bool,
    /// The one with the fewest departures from the default order, for [`Builder::schedule`](crate::Builder::schedule).
    pub schedule: Schedule,
    /// How many of the orders tried ended this way.
    pub runs: usize,
    /// Why `schedule` fails.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Error>,
    /// For the first few failures: the passing order that parts from `schedule` last, if one was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearest_pass: Option<Schedule>,
}

impl Report {
    /// Whether every legal order was tried, and none fails.
    pub fn all_pass(&self) -> bool {
        self.complete && self.failures().next().is_none()
    }

    /// The outcomes that fail.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.failed)
    }
}

impl Outcome {
    /// Takes the order of `seen`, which ended the same way, if that is a simpler one.
    pub(super) fn simplify(&mut self, seen: Observation) -> bool {
        let is_simpler = seen.schedule.departures() < self.schedule.departures();
        if is_simpler {
            (self.schedule, self.failure) = (seen.schedule, seen.failure);
        }
        is_simpler
    }

    pub(super) fn is_that_of(&self, seen: &Observation) -> bool {
        self.failed == seen.failure.is_some() && seen.lines().eq(&self.lines)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) runs: usize,
    pub(super) killed: usize,
    outcomes: Vec<Outcome>,
    known: HashMap<(Vec<String>, bool), usize>,
}

impl Tally {
    pub(super) fn add(&mut self, seen: Observation) {
        self.runs += 1;
        let key = (seen.lines().map(str::to_owned).collect(), seen.failure.is_some());
        let index = *self.known.entry(key).or_insert_with_key(|(lines, failed)| {
            let (schedule, failure) = (seen.schedule.clone(), seen.failure.clone());
            let lines = lines.clone();
            self.outcomes.push(Outcome {
                lines,
                failed: *failed,
                schedule,
                runs: 0,
                failure,
                nearest_pass: None,
            });
            self.outcomes.len() - 1
        });
        self.outcomes[index].runs += 1;
        self.outcomes[index].simplify(seen);
    }

    pub(super) fn into_report(self, complete: bool) -> Report {
        Report { version: VERSION, complete, runs: self.runs, outcomes: self.outcomes }
    }
}
