use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::UnknownName;

/// How much of a program's orders a search has run. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Coverage {
    /// Less than [`Pairs`](Self::Pairs).
    #[default]
    None,
    /// Both orders of each two events that can race.
    Pairs,
    /// Each possible order of each three.
    Triples,
    /// Every order, up to swaps that can't change the outcome. No clock reading or random number could either.
    Complete,
}

impl Coverage {
    /// The word that reports have, and that `--require` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Pairs => "pairs",
            Self::Triples => "triples",
            Self::Complete => "complete",
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Coverage {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find(
            "level of coverage",
            name,
            &[Self::Pairs, Self::Triples, Self::Complete],
            Self::name,
        )
    }
}

/// How many pairs of events have run in both orders.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pairs {
    /// Those that ran both ways, or whose other order a run has ruled out.
    pub covered: usize,
    /// Those that can race, of the events that the runs met.
    pub known: usize,
    /// The kinds of pair of which all that were met are covered.
    #[serde(default)]
    pub whole: Vec<PairKind>,
}

/// The pairs that are likeliest to hold a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PairKind {
    /// Two responses.
    Responses,
    /// Any two of the responses and the user's inputs.
    ResponsesAndInputs,
}

impl Pairs {
    /// Adds the count of another shard. Both may lack the same pair, so the result errs low.
    #[doc(hidden)]
    pub fn include(&mut self, other: &Self) {
        let lacking = |pairs: &Self| pairs.known.saturating_sub(pairs.covered);
        let lacking = lacking(self).saturating_add(lacking(other));
        self.known = self.known.max(other.known);
        self.covered = self.known.saturating_sub(lacking);
        self.whole.retain(|kind| other.whole.contains(kind));
    }
}
