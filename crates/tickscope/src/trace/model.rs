//! The record of a run. Its serialised form is the JSON of `tickscope explain --format json`.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::action::{Action, Effect};
use super::queue::Queue;
use super::redaction::PrivateText;
use super::role::{Remark, Role, StepLabel};
use crate::report::{Frame, Site};
use crate::{Finding, Host, Stop, TaskSource};

/// Everything that happened in a run, and why.
///
/// Its serialised form is that of the [`redacted`](Self::redacted) trace.
#[derive(Clone, Debug, Deserialize)]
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
    #[serde(skip)]
    pub(super) private: PrivateText,
}

impl Trace {
    /// Whether the run ended because nothing was left to run. Node may then still exit with a code, as it does when
    /// a top-level `await` never resumes.
    pub fn ran_dry(&self) -> bool {
        let is_ending = |effect: &Effect| matches!(effect, Effect::Exit { .. } | Effect::Fail { .. });
        let mut actions = self.steps.iter().flat_map(|step| &step.actions);
        match self.stop {
            Some(Stop::Finished) => true,
            Some(Stop::Exited(_)) => !actions.any(|action| is_ending(&action.effect)),
            _ => false,
        }
    }
}

/// One script, task, microtask or callback.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Step {
    /// The step's index in [`Trace::steps`].
    pub id: usize,
    /// What sort of step this is.
    pub kind: StepKind,
    /// The name of a task's source, such as `timer`. Style, layout and paint are `rendering` tasks.
    pub source: Option<Arc<str>>,
    /// A short name, such as `setTimeout(…, 0)` or `resume after await`.
    pub label: StepLabel,
    /// What is easy to miss about the step, such as that its promise was already fulfilled.
    pub remark: Option<Remark>,
    /// The virtual time at which it started.
    pub time_ms: f64,
    /// The virtual time at which it ended, before its microtasks.
    pub end_ms: f64,
    /// The turn of the loop: a task shares it with its listeners and microtasks.
    pub turn: usize,
    /// The step that put it in its queue.
    pub queued_by: Option<usize>,
    /// For a listener or an observer: the step that added it.
    pub added_by: Option<usize>,
    /// The queue entry that it ran, as numbered by [`Effect::Queue`](super::Effect::Queue). A task's later listeners have none.
    pub job: Option<usize>,
    /// The promise reaction that it ran, as numbered by [`Effect::Subscribe`](super::Effect::Subscribe).
    pub reaction: Option<usize>,
    /// Its `setTimeout`, `.then`, `await` or `addEventListener`.
    pub site: Option<Site>,
    /// When `site` is inside a package: the program's own line that led there.
    pub user_site: Option<Site>,
    /// The worker that ran it, such as `worker 1 (sum.js)`. The page and Node's main thread have no name.
    pub agent: Option<Arc<str>>,
    /// Node's phase: `timers`, `poll`, `check` or `close`.
    pub phase: Option<Arc<str>>,
    /// The first few tasks that were ready too when this turn began, and why each lost.
    pub overtook: Vec<Overtaken>,
    /// The first few tasks, by their `job`, that could legally have had this turn instead.
    pub races: Vec<usize>,
    /// The lines that it printed on stdout. Where agents' steps overlap, the times of the actions give the order.
    pub output: Vec<Line>,
    /// What it did, in order.
    pub actions: Vec<Action>,
}

impl Step {
    /// The meaning of its label, unless that names a call or an event of the program's.
    pub fn role(&self) -> Option<Role> {
        match self.label {
            StepLabel::Role(role) => Some(role),
            StepLabel::Text(_) => None,
        }
    }

    /// The queue that it came from.
    pub fn queue(&self) -> Queue<'_> {
        match self.kind {
            StepKind::Script => Queue::Script,
            StepKind::Microtask => Queue::Microtask,
            StepKind::NextTick => Queue::NextTick,
            StepKind::Frame => Queue::Frame,
            StepKind::Idle => Queue::Task(TaskSource::Idle),
            StepKind::Task => Queue::named(self.source.as_deref().unwrap_or("task")),
        }
    }

    /// Whether it runs in the checkpoint after a callback, instead of having a turn of the loop.
    pub fn in_checkpoint(&self) -> bool {
        matches!(self.kind, StepKind::Microtask | StepKind::NextTick)
    }

    /// Its `user_site`, or else its `site`.
    pub fn nearest_site(&self) -> Option<&Site> {
        self.user_site.as_ref().or(self.site.as_ref())
    }

    /// The line of the program's own that it comes from.
    pub fn own_site(&self) -> Option<&Site> {
        self.nearest_site().filter(|site| !site.in_package())
    }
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
    /// The task, as numbered by [`Effect::Queue`](super::Effect::Queue).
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

/// A file of the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceFile {
    /// The entry's path as it was given, and other files' paths in the same style.
    pub name: Arc<str>,
    /// The text, with `\n` line endings.
    pub text: Arc<str>,
}
