//! The record of a run. Its serialised form is the JSON of `tickscope explain --format json`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::report::{Frame, Site};
use crate::{Finding, Host, Stop, Stream};

/// Everything that happened in a run, and why.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trace {
    /// The version of the JSON format.
    pub version: u32,
    /// Whose scheduling the run followed.
    pub host: Host,
    /// The steps in the order they started. A step's id is its index.
    pub steps: Vec<Step>,
    /// The call stacks that [`Action::stack`] points at, innermost frame first.
    pub stacks: Vec<Vec<Frame>>,
    /// The program's files as written, the entry first. Packages have no text.
    pub files: Vec<SourceFile>,
    /// What is wrong with the program. A runtime leaves it empty: see `Trace::find_problems`.
    pub findings: Vec<Finding>,
    /// Why the run ended, once it has.
    pub stop: Option<Stop>,
}

/// One script, task, microtask or callback.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The step's index in [`Trace::steps`].
    pub id: usize,
    /// What sort of step this is.
    pub kind: StepKind,
    /// The name of a task's source, such as `timer`. Style, layout and paint are `rendering` tasks.
    pub source: Option<Arc<str>>,
    /// A short name, such as `setTimeout(…, 0)` or `resume after await`.
    pub label: Arc<str>,
    /// What is easy to miss about the step, such as `promise already fulfilled`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Arc<str>>,
    /// The virtual time at which it started.
    pub time_ms: f64,
    /// The virtual time at which it ended, before its microtasks.
    pub end_ms: f64,
    /// The turn of the loop: a task shares it with its listeners and microtasks.
    pub turn: usize,
    /// The step that put it in its queue.
    pub queued_by: Option<usize>,
    /// The queue entry that it ran, as numbered by [`Effect::Queue`]. A task's later listeners have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub job: Option<usize>,
    /// The promise reaction that it ran, as numbered by [`Effect::Subscribe`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reaction: Option<usize>,
    /// Its `setTimeout`, `.then`, `await` or `addEventListener`.
    pub site: Option<Site>,
    /// When `site` is inside a package: the program's own line that led there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub user_site: Option<Site>,
    /// Node's phase: `timers`, `poll`, `check` or `close`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Arc<str>>,
    /// The first few tasks that were ready too when this turn began, and why each lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overtook: Vec<Overtaken>,
    /// The lines that it printed on stdout.
    pub output: Vec<Line>,
    /// What it did, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<Action>,
}

/// The sorts of [`Step`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StepKind {
    /// A script's or module's body.
    #[default]
    Script,
    /// A task, or one more listener of a task.
    Task,
    /// A microtask.
    Microtask,
    /// An animation frame callback.
    Frame,
    /// An idle callback.
    Idle,
    /// A `process.nextTick` callback.
    NextTick,
}

/// A ready task that had to wait for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overtaken {
    /// The task, as numbered by [`Effect::Queue`].
    pub job: usize,
    /// The rule that made it wait. It displays as a sentence's second half.
    pub rule: crate::Rule,
}

/// A line on stdout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The text, without its line ending.
    pub text: String,
    /// The line of the program that printed it.
    pub line: Option<u32>,
}

/// Something that a step did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Action {
    /// What happened.
    pub effect: Effect,
    /// The virtual time.
    pub time_ms: f64,
    /// An index into [`Trace::stacks`], if the program's code was running.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack: Option<usize>,
}

/// The sorts of [`Action`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Text was printed.
    #[non_exhaustive]
    Print {
        /// Where it went.
        stream: Stream,
        /// One or more lines, without the last line ending.
        text: String,
    },
    /// Work joined a queue, or will when it is due.
    #[non_exhaustive]
    Queue {
        /// The entry's number, counted over all queues.
        job: usize,
        /// `microtask`, `next-tick`, `frame`, or the name of a task source.
        queue: Arc<str>,
        /// Its name. A promise job has none until it runs: see the step with this [`Step::job`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        label: Option<Arc<str>>,
        /// When it becomes ready, unless it is ready at once.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        due_ms: Option<f64>,
    },
    /// Queued work was withdrawn.
    #[non_exhaustive]
    Cancel {
        /// The entry's number.
        job: usize,
    },
    /// The program began to wait for a promise.
    #[non_exhaustive]
    Subscribe {
        /// The reaction's number.
        reaction: usize,
        /// `await`, `then`, `catch`, `finally`, `all`, `allSettled`, `any`, `race`, `adopt` or `generator`.
        via: Arc<str>,
    },
    /// A node of the document changed.
    #[non_exhaustive]
    Change {
        /// The node's number.
        node: usize,
        /// The node as a selector would name it.
        target: String,
        /// An attribute's name, `text`, or `parent` for an insertion or removal.
        property: String,
        /// The value before.
        from: Option<String>,
        /// The value after.
        to: Option<String>,
    },
    /// A promise was rejected while it had no handler.
    #[non_exhaustive]
    Reject {
        /// The rejection's number.
        rejection: usize,
    },
    /// The host gave up waiting for a rejection's handler.
    #[non_exhaustive]
    Unhandled {
        /// The rejection's number.
        rejection: usize,
        /// The reason, as the console shows it.
        reason: String,
        /// Where the reason was made, if it is an `Error`.
        thrown_at: Option<Site>,
    },
    /// A rejection got its first handler, in time or not.
    #[non_exhaustive]
    Handle {
        /// The rejection's number.
        rejection: usize,
    },
}

/// A file of the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceFile {
    /// The entry's path as it was given, and other files' paths in the same style.
    pub name: Arc<str>,
    /// The text, with `\n` line endings.
    pub text: Arc<str>,
}
