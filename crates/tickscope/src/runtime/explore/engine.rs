//! What a search needs of whatever runs the program.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Observation, Trial};
use crate::Schedule;

/// Runs a program in the orders that a search plans: in this process, in one that can be killed, or in a real engine.
///
/// A [`Trial`] holds a plan: latencies, lateness, a stall and a seed. An [`Observation`] holds the outcome, and a log
/// of events that are named by their causes. The planners and the swap experiment know nothing else of a run.
pub trait Engine: Sync {
    /// Runs one order, or gives `None` to end the search. Several threads call it.
    fn run(&self, trial: &Trial) -> Option<Observation>;

    /// A search in a real engine is never complete, since it controls only some of the events.
    fn kind(&self) -> EngineKind {
        EngineKind::Simulator
    }

    /// What this engine's runs take for granted. A real engine's replace the simulator's; others are added to those.
    fn assumptions(&self) -> Vec<String> {
        Vec::new()
    }

    /// Hears of each order of the search in turn: why it was planned, and how it went.
    fn tried(&self, _why: &dyn fmt::Display, _schedule: &Schedule) {}

    /// Hears how many orders have been tried, and how many more are known so far.
    fn progress(&self, _tried: usize, _untried: usize) {}
}

impl<F: Fn(&Trial) -> Option<Observation> + Sync> Engine for F {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        self(trial)
    }
}

/// Where the runs of a search took place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineKind {
    /// tickscope's own event loop.
    #[default]
    Simulator,
    /// A browser, Node, or a test runner.
    Real,
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Simulator => "simulator",
            Self::Real => "real",
        })
    }
}
