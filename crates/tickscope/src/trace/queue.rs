//! Queues, and ways to wait for a promise.

use serde::{Deserialize, Serialize};

use crate::TaskSource;

/// Where a step waited for its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Queue<'t> {
    /// Nowhere: a script runs as the program loads.
    Script,
    /// The microtask queue.
    Microtask,
    /// Node's `process.nextTick` queue.
    NextTick,
    /// The callbacks of the next animation frame.
    Frame,
    /// The queue of a task source.
    Task(TaskSource),
    /// The queue of a source that is known only by its name, such as an embedder's.
    Other(&'t str),
}

impl<'t> Queue<'t> {
    /// The queue with this [`name`](Self::name).
    pub fn named(name: &'t str) -> Self {
        let mut own = [Self::Microtask, Self::NextTick, Self::Frame, Self::Script].into_iter();
        own.find(|queue| queue.name() == name)
            .unwrap_or_else(|| name.parse().map_or(Self::Other(name), Self::Task))
    }

    /// What [`Effect::Queue`](super::Effect::Queue) calls it.
    pub fn name(self) -> &'t str {
        match self {
            Self::Script => "script",
            Self::Microtask => "microtask",
            Self::NextTick => "next-tick",
            Self::Frame => "frame",
            Self::Task(source) => source.name(),
            Self::Other(name) => name,
        }
    }

    /// Whether it is emptied after every callback, instead of waiting for a turn of the loop.
    pub fn is_checkpoint(self) -> bool {
        matches!(self, Self::Microtask | Self::NextTick)
    }

    /// Whether it is the queue of `source`.
    pub fn is(self, source: TaskSource) -> bool {
        self == Self::Task(source)
    }
}

/// How a wait for a promise began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Via {
    /// `await` or `for await`.
    Await,
    /// `.then`.
    Then,
    /// `.catch`.
    Catch,
    /// `.finally`.
    Finally,
    /// `Promise.all`.
    All,
    /// `Promise.allSettled`.
    AllSettled,
    /// `Promise.any`.
    Any,
    /// `Promise.race`.
    Race,
    /// One promise was resolved with another.
    Adopt,
    /// An async generator or iterator waits.
    Generator,
    /// A module waits for another.
    Module,
    /// A function of the host's waits.
    #[serde(other)]
    Platform,
}

impl Via {
    /// The name of the method that began the wait, if one did.
    pub fn method(self) -> Option<&'static str> {
        match self {
            Self::Then => Some("then"),
            Self::Catch => Some("catch"),
            Self::Finally => Some("finally"),
            Self::All => Some("all"),
            Self::AllSettled => Some("allSettled"),
            Self::Any => Some("any"),
            Self::Race => Some("race"),
            Self::Await | Self::Adopt | Self::Generator | Self::Module | Self::Platform => None,
        }
    }

    /// Whether it is `Promise.all` or one of its kin.
    pub fn is_combinator(self) -> bool {
        matches!(self, Self::All | Self::AllSettled | Self::Any | Self::Race)
    }
}
