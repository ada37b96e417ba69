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
