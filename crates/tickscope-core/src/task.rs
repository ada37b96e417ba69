use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::{EventId, Host, Moment, UnknownName};

/// Where a task comes from. Each source has its own queue.
///
/// <https://html.spec.whatwg.org/#task-source>
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TaskSource {
    /// Real clicks and key presses.
    UserInteraction,
    /// `postMessage`, message ports and broadcast channels.
    Message,
    /// `setTimeout`, `setInterval` and `AbortSignal.timeout`.
    Timer,
    /// Responses, their bodies, and modules that `import()` loads.
    Network,
    /// Page load events, `unhandledrejection` and `rejectionhandled`.
    DomManipulation,
    /// The events and promises of media elements.
    Media,
    /// Animation frame callbacks, then style, layout and paint.
    Rendering,
    /// `requestIdleCallback`.
    Idle,
    /// `scheduler.postTask` and `scheduler.yield`.
    Scheduler,
    /// Node's `setImmediate`.
    Immediate,
    /// Node's file system calls.
    Io,
    /// Node's close callbacks.
    Close,
    /// A WebSocket's opening, messages and closing.
    WebSocket,
    /// The events of an `EventSource`.
    RemoteEvent,
    /// IndexedDB's requests and transactions.
    Database,
    /// A source of the embedding host's own, with the name that traces show.
    Custom(&'static str),
}

impl TaskSource {
    /// All but [`Self::Custom`].
    #[doc(hidden)]
    pub const BUILT_IN: [Self; 15] = [
        Self::UserInteraction,
        Self::Message,
        Self::Timer,
        Self::Network,
        Self::DomManipulation,
        Self::Media,
        Self::Rendering,
        Self::Idle,
        Self::Scheduler,
        Self::Immediate,
        Self::Io,
        Self::Close,
        Self::WebSocket,
        Self::RemoteEvent,
        Self::Database,
    ];

    /// The name that traces show and `--priority` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::UserInteraction => "user-interaction",
            Self::Message => "message",
            Self::Timer => "timer",
            Self::Network => "network",
            Self::DomManipulation => "dom-manipulation",
            Self::Media => "media",
            Self::Rendering => "rendering",
            Self::Idle => "idle",
            Self::Scheduler => "scheduler",
            Self::Immediate => "immediate",
            Self::Io => "io",
            Self::Close => "close",
            Self::WebSocket => "websocket",
            Self::RemoteEvent => "remote-event",
            Self::Database => "database",
            Self::Custom(name) => name,
        }
    }
}

impl fmt::Display for TaskSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for TaskSource {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find("task source", name, &Self::BUILT_IN, Self::name)
    }
}

/// A task's effective priority, the most urgent first.
///
/// <https://wicg.github.io/scheduling-apis/#scheduler-task-queue-effective-priority>
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    UserBlockingContinuation,
    UserBlocking,
    UserVisibleContinuation,
    #[default]
    UserVisible,
    BackgroundContinuation,
    Background,
}

impl Priority {
    /// Whether this is the priority of a `scheduler.yield()`.
    pub fn is_continuation(self) -> bool {
        matches!(
            self,
            Self::UserBlockingContinuation | Self::UserVisibleContinuation | Self::BackgroundContinuation
        )
    }
}

/// Tasks are numbered from 0 as they are queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(pub u64);

/// What the loop must know about a task in order to place it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TaskSpec {
    pub source: TaskSource,
    /// A lane is a part of a source whose tasks keep their order, as one port's messages do. A task without a lane is free, as a response is.
    pub lane: Option<u32>,
    pub priority: Priority,
    /// Does not keep the loop alive.
    pub weak: bool,
    /// The program can't tell when it runs, so it is never part of a choice.
    pub silent: bool,
    /// Schedules of version 1 don't count it, since the runs that they were made from had no such task.
    pub unnumbered: bool,
    /// The first task of a repeating timer that keeps to its grid, as Chromium's does. It breaks ties.
    pub repeats: Option<TaskId>,
    pub punctuality: Punctuality,
    /// A frame that has only just been asked of an idle display. It takes its turn as any task does.
    pub waits_in_line: bool,
}

/// Chromium sorts its delayed tasks by the latest time at which each may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Punctuality {
    /// It takes no part in that.
    #[default]
    Unranked,
    /// A timer of under 32 ms.
    Precise,
    /// It waits for the precise tasks that fall due within its leeway.
    Lenient,
}

pub(crate) const LEEWAY: Duration = Duration::from_millis(8);

impl Punctuality {
    pub fn of_timer(host: Host, timeout: Duration) -> Self {
        match host.profile().precise_timers_below {
            Some(limit) if timeout < limit => Self::Precise,
            Some(_) => Self::Lenient,
            None => Self::Unranked,
        }
    }
}

impl TaskSpec {
    pub fn new(source: TaskSource) -> Self {
        let lane = (!matches!(source, TaskSource::Network | TaskSource::Io)).then_some(0);
        Self {
            source,
            lane,
            priority: Priority::default(),
            weak: false,
            silent: false,
            unnumbered: false,
            repeats: None,
            punctuality: Punctuality::default(),
            waits_in_line: false,
        }
    }
}

/// A task that has yet to run.
#[derive(Debug)]
pub struct Task<T> {
    pub id: TaskId,
    pub spec: TaskSpec,
    pub queued_at: Duration,
    pub due: Moment,
    pub work: T,
    pub name: EventId,
    /// The task that was running when it was queued.
    pub(crate) queued_by: Option<TaskId>,
    /// What schedules of version 1 call it, or 0.
    pub(crate) number: u32,
    /// Its place in line, once it is ready.
    pub(crate) ticket: Option<u64>,
    /// A lenient task is waiting for a precise one that is due at this time, in nanoseconds.
    pub(crate) held_until: u64,
}

/// When a task may join its queue, and its place among those that may at the same time.
pub(crate) type DueKey = (u64, u64, TaskId);

/// Smaller than a `Duration`, and quicker to compare.
pub(crate) fn nanos(time: Duration) -> u64 {
    u64::try_from(time.as_nanos()).unwrap_or(u64::MAX)
}

impl<T> Task<T> {
    pub(crate) fn delay(&self) -> Duration {
        self.due.at.saturating_sub(self.queued_at)
    }

    pub(crate) fn by_due_time(&self) -> DueKey {
        let tie_break = self.spec.repeats.unwrap_or(self.id);
        let due = nanos(self.due.at);
        (
            due.max(self.held_until),
            if self.spec.punctuality == Punctuality::Precise { 0 } else { due },
            tie_break,
        )
    }
}
