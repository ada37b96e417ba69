use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Frame, Site};

/// What went wrong, where, and what to try. It holds nothing of the engine's, so it can cross threads.
///
/// ```
/// let error = tickscope::Runtime::builder().build()?.eval("\nnull.x").unwrap_err();
/// assert_eq!(error.kind, tickscope::ErrorKind::Uncaught);
/// assert_eq!(error.site().map(|site| site.line), Some(2));
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    /// The sort of error.
    pub kind: ErrorKind,
    /// What went wrong.
    pub message: String,
    /// The places involved, the main one first.
    pub labels: Vec<Label>,
    /// What to try.
    pub help: Option<String>,
    /// The calls that led to it, innermost first.
    pub stack: Vec<Frame>,
}

/// The sorts of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or module can't be found, read or decoded.
    Load,
    /// The source does not parse.
    Syntax,
    /// The scenario is wrong.
    Scenario,
    /// The schedule does not fit the program.
    Schedule,
    /// The settings don't go together, or need a Cargo feature that is off.
    Settings,
    /// The program threw, and nothing caught it.
    Uncaught,
    /// A promise was rejected, and got no handler in time.
    UnhandledRejection,
    /// A `console.assert`, or an `assert` of the scenario, was false.
    Assertion,
    /// The program went past a limit.
    Limit(Limit),
    /// The JavaScript engine failed.
    Engine,
}

/// The limits that can stop a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// Microtasks kept other work waiting for too long.
    Microtasks,
    /// New tasks were still being queued after ten virtual minutes and a thousand tasks.
    Endless,
    /// Calls were nested too deeply.
    CallDepth,
    /// One function's loops went round too often.
    LoopIterations,
    /// Real time ran out.
    Timeout,
    /// Memory ran out. Only a supervising process can report this.
    Memory,
    /// The native stack ran out. Only a supervising process can report this.
    Stack,
}

/// A place that an [`Error`] points at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// The place.
    pub site: Site,
    /// What it has to do with the error; may be empty.
    pub text: String,
    /// The line of source that it is on.
    pub source_line: String,
}

impl Label {
    /// A label for `site`, which lies in the file that holds `source`.
    pub fn new(site: Site, text: impl Into<String>, source: &str) -> Self {
        let line = source.lines().nth(site.line.saturating_sub(1) as usize).unwrap_or_default();
        Self { site, text: text.into(), source_line: line.to_owned() }
    }
}

impl Error {
    /// An error with no place and no advice yet.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), labels: Vec::new(), help: None, stack: Vec::new() }
    }

    /// Adds a place, if there is one.
    #[must_use]
    pub fn with_label(mut self, label: impl Into<Option<Label>>) -> Self {
        self.labels.extend(label.into());
        self
    }

    /// Sets what to try.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// The main place.
    pub fn site(&self) -> Option<&Site> {
        self.labels.first().map(|label| &label.site)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(site) = self.site() {
            write!(f, "{site}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}

impl From<crate::ScheduleError> for Error {
    fn from(error: crate::ScheduleError) -> Self {
        Self::new(ErrorKind::Schedule, error.to_string())
    }
}
