use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::DelayRange;

/// A wait of no fixed length: a plain run takes `usual`, and a search all of `range`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    pub kind: WaitKind,
    pub usual: Duration,
    pub range: DelayRange,
}

/// What is waited for. A report names the bound that it assumed for each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WaitKind {
    /// The user gave the range: a latency, or an input's time.
    Stated,
    Frame,
    /// The frame that brings a run of frames into the display's phase.
    SecondFrame,
    Idle,
    /// Node's way from the main script to its loop.
    StartUp,
    /// A script, a module or another file of the page.
    Load,
    /// The parser's pause between two scripts.
    Parser,
    /// From a button's press to its release.
    Press,
    /// A worker's start.
    Worker,
    /// A job of Node's thread pool, such as a call of the file system.
    Io,
    /// Reading a blob.
    Blob,
    /// An answer from another of the browser's processes: a lock, a broadcast, a step through the history.
    Browser,
    /// A connection, or its bytes, on the way between two sockets of the run.
    Socket,
    /// Any other work of the host's.
    Platform,
}

impl Wait {
    pub fn new(kind: WaitKind, usual: Duration, range: DelayRange) -> Self {
        Self { kind, usual, range }
    }

    /// A range that the user gave, of which a plain run takes the middle.
    pub fn stated(range: DelayRange) -> Self {
        Self::new(WaitKind::Stated, range.middle(), range)
    }

    /// The same, with a range that holds the usual length.
    pub(crate) fn widened(self) -> Self {
        let range = DelayRange::new(self.range.low().min(self.usual), self.range.high().max(self.usual));
        Self { range, usual: DelayRange::new(self.usual, self.usual).low(), ..self }
    }
}

impl WaitKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stated => "stated",
            Self::Frame => "frame phase",
            Self::SecondFrame => "second frame",
            Self::Idle => "idle period",
            Self::StartUp => "start-up",
            Self::Load => "load",
            Self::Parser => "parser",
            Self::Press => "press",
            Self::Worker => "worker start-up",
            Self::Io => "i/o",
            Self::Blob => "blob",
            Self::Browser => "browser",
            Self::Socket => "socket",
            Self::Platform => "platform",
        }
    }
}
