use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Error;

/// Why a call that drives the loop returned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", tag = "reason", content = "detail")]
#[non_exhaustive]
pub enum Stop {
    /// [`Runtime::step`](crate::Runtime::step) ran a task.
    Stepped,
    /// Nothing is ready now, but a timer, a future or a sender may bring more.
    Idle,
    /// Nothing is left to run.
    Finished,
    /// The clock reached the time that was asked for.
    TimeReached,
    /// The promise settled.
    Settled,
    /// The promise is pending, and nothing is left that could settle it.
    Stalled,
    /// A Node program ended early with this exit code: by `process.exit`, or by an uncaught error.
    Exited(i32),
    /// A limit or a mistake ended the run. The runtime runs nothing more.
    Halted(Error),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stepped => f.write_str("a task ran"),
            Self::Idle => f.write_str("nothing is ready"),
            Self::Finished => f.write_str("nothing is left to run"),
            Self::TimeReached => f.write_str("the time asked for was reached"),
            Self::Settled => f.write_str("the promise settled"),
            Self::Stalled => f.write_str("the promise can never settle"),
            Self::Exited(code) => write!(f, "the process exited with code {code}"),
            Self::Halted(error) => f.write_str(&error.message),
        }
    }
}
