//! What the outside world did in a run, for a real browser to be put through the same.

#![expect(missing_docs, reason = "hidden from the documentation")]

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope_core::DelayRange;

/// Something that comes to the page from outside.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExternalEvent {
    pub what: Occurrence,
    /// The virtual time at which its task began. It is first reported with none, when it is planned.
    pub at: Option<Duration>,
    pub waited: Waited,
}

/// The delay that led up to an [`ExternalEvent`]: a latency, a pause or a hold.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Waited {
    pub range: DelayRange,
    pub taken: Duration,
    /// The schedule chose it.
    pub departs: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occurrence {
    /// Part 0 is the headers, and the body's pieces follow. `earlier` requests had the same method and URL.
    Reply { method: String, url: String, earlier: usize, part: usize },
    /// By its place in the scenario: the inputs' cues, then the steps'.
    Cue(usize),
    /// That cue's button or key is let go.
    Release(usize),
}
