//! The typed forms of the names that a trace's JSON has for queues and for ways to wait.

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Platform,
}

impl Via {
    const NAMES: [(Self, &'static str); 12] = [
        (Self::Await, "await"),
        (Self::Then, "then"),
        (Self::Catch, "catch"),
        (Self::Finally, "finally"),
        (Self::All, "all"),
        (Self::AllSettled, "allSettled"),
        (Self::Any, "any"),
        (Self::Race, "race"),
        (Self::Adopt, "adopt"),
        (Self::Generator, "generator"),
        (Self::Module, "module"),
        (Self::Platform, "platform"),
    ];

    /// The way with this [`name`](Self::name). An unknown one is the platform's.
    pub fn named(name: &str) -> Self {
        Self::NAMES.iter().find(|known| known.1 == name).map_or(Self::Platform, |known| known.0)
    }

    /// What [`Effect::Subscribe`](super::Effect::Subscribe) calls it. For a method, that is the method's name.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}
