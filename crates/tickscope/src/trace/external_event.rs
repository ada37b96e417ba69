//! What the outside world did in a run, for a real browser to be put through the same.

#![expect(missing_docs, reason = "hidden from the documentation")]

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope_core::{DelayRange, EventId};

/// Something that comes to the page from outside.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExternalEvent {
    /// A real browser can't tell which task made a request, so both engines take the outside world for its cause.
    pub id: EventId,
    pub kind: ExternalKind,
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
pub enum ExternalKind {
    /// The head of a reply, or a socket's opening.
    Reply {
        method: String,
        url: String,
    },
    /// A piece of its body, or a socket's message.
    ReplyPart,
    Input,
}

impl ExternalEvent {
    /// Part 0 is the head, and the body's pieces follow. `earlier` requests had the same method and URL.
    pub fn reply_id(method: &str, url: &str, earlier: usize, part: usize) -> EventId {
        EventId::default().began(&format!("{method} {url}"), earlier).began("part", part)
    }

    /// By its place in the scenario: the inputs' cues, then the steps'.
    pub fn cue_id(index: usize) -> EventId {
        EventId::default().began("cue", index)
    }

    /// That cue's button or key is let go.
    pub fn release_id(index: usize) -> EventId {
        Self::cue_id(index).began("release", 0)
    }
}
