use serde::{Deserialize, Serialize};

use super::TraceEvent;
use crate::{Error, Stream};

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
    /// What the outside world did in a traced run, for the `tickscope` command.
    #[doc(hidden)]
    Outside(super::external_event::ExternalEvent),
}
