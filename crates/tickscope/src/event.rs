use serde::{Deserialize, Serialize};

use crate::Error;
use crate::trace::TraceEvent;

/// Where the console writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    /// `console.log`, `info` and `debug`.
    Stdout,
    /// `console.warn`, `console.error` and dialogs.
    Stderr,
}

/// Something that a run reports as it happens. See [`Builder::on_event`](crate::Builder::on_event).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// The program printed this text, line endings included.
    Print(Stream, String),
    /// The program failed. In a browser the loop goes on.
    Failure(Error),
    /// A remark for the user, such as the route that a request lacked.
    Notice(String),
    /// The next piece of the trace, for [`Trace::apply`](crate::trace::Trace::apply).
    Trace(TraceEvent),
}
