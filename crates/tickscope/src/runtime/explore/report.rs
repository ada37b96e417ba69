//! What a search found.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::{Coverage, Ending, EngineKind, Pairs, Race};
use crate::trace::PrivateWords;
use crate::{Error, Schedule};

pub(super) const VERSION: u32 = 1;

/// What a search found. Its serialised form is the JSON of `tickscope explore --format json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON format.
    pub version: u32,
    /// Where the runs took place.
    #[serde(default)]
    pub engine: EngineKind,
    /// How much of the program's orders was run. In a shard's report, of that shard's share.
    #[serde(default)]
    pub coverage: Coverage,
    /// How many of the pairs of events that can race ran in both orders.
    #[serde(default)]
    pub pairs: Pairs,
    /// Every order was run, though other readings of the clock or other random numbers may not have been.
    #[serde(default)]
    pub exhausted: bool,
    /// What ended the search while it had more to try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_short_by: Option<Cutoff>,
    /// What the verdict takes for granted, each with the option that widens it.
    #[serde(default)]
    pub assumes: Vec<String>,
    /// This report's number, counted from 1, and how many there are to [`merge`](Self::merge).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<(usize, usize)>,
    #[serde(default, skip_serializing_if = "Inputs::is_empty")]
    pub(super) inputs: Inputs,
    /// How many orders were tried.
    pub runs: usize,
    /// The distinct outcomes as they were found, so the default order's first.
    pub outcomes: Vec<Outcome>,
}

/// What can end a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cutoff {
    /// It has tried as many orders as it may.
    MaxRuns,
    /// Its time ran out.
    Budget,
    /// The user ended it.
    Interrupt,
    /// It has the coverage or the failure at which it was to stop.
    Goal,
    /// The default order ran out of real time, so nothing is known of any. Its outcome has what it had printed.
    Timeout,
}

/// The orders that print the same, that leave the page the same, and that all pass or all fail.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(remote = "Self")]
#[non_exhaustive]
pub struct Outcome {
    /// What they print on stdout.
    pub lines: Vec<String>,
    /// What they print on stderr.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub error_lines: Vec<String>,
    /// The one with the fewest departures from the default order, for [`Builder::schedule`](crate::Builder::schedule).
    pub schedule: Schedule,
    /// How many of the orders tried ended this way.
    pub runs: usize,
    /// `document.body.innerText` at the end, trimmed, if the program has a document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<String>,
    /// How the page ends, unless it is blank or the run was stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// Why `schedule` fails, or which limit it exceeds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Error>,
    /// For the first few failures: a passing order, as like `schedule` as was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nearest_pass: Option<Schedule>,
    /// Two events whose order decides this outcome. It is looked for in the first few failures; if nothing fails, in
    /// the first few outcomes after the default order's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    #[serde(skip)]
    pub(super) private: PrivateWords,
}

impl Outcome {
    /// Whether these orders fail, or exceed a limit.
    pub fn failed(&self) -> bool {
        self.failure.is_some()
    }
}

impl Report {
    /// Whether the coverage is [`Complete`](Coverage::Complete). If not, "no failure found" isn't "no failure".
    pub fn is_complete(&self) -> bool {
        self.coverage == Coverage::Complete
    }

    /// Whether every legal order was tried, and none fails.
    pub fn all_pass(&self) -> bool {
        self.is_complete() && self.failures().next().is_none()
    }

    /// The outcomes that fail.
    pub fn failures(&self) -> impl Iterator<Item = &Outcome> {
        self.outcomes.iter().filter(|outcome| outcome.failed())
    }

    /// Of the outcomes that pass, the index of the first with each way in which the page ends.
    pub fn endings(&self) -> Vec<usize> {
        let mut known = HashSet::new();
        let passing = self.outcomes.iter().enumerate().filter(|(_, outcome)| !outcome.failed());
        passing.filter(|(_, outcome)| known.insert(&outcome.ending)).map(|(index, _)| index).collect()
    }
}
