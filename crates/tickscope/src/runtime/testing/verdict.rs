//! How a test ended, with its errors placed in the user's files.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Mock;
use crate::agent::Agent;
use crate::platform::testing::Leftovers;
use crate::source::Sources;
use crate::trace::{Frame, Site};
use crate::{Error, ErrorKind};

/// How one run of a test ended. `E` is an error.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Verdict<E = Error> {
    /// Empty for the file as a whole.
    pub name: String,
    pub skipped: bool,
    pub problems: Vec<E>,
    /// Uncaught errors that the framework blames on the file, and not on the test.
    pub strays: Vec<E>,
    /// What the test used and tickscope lacks.
    pub lacks: Option<E>,
    pub delays: Vec<Delay>,
    /// The kinds of mock that gave two answers which could come in either order.
    pub contested: Vec<Mock>,
    /// An answer came before one that was asked for earlier.
    pub overtaken: bool,
    /// The line that began work which an earlier test left behind and which ran in this one, or which ran after the
    /// last test's environment was gone.
    #[serde(default)]
    pub leak: Option<Site>,
}

/// The time that a mocked request was made to take.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delay {
    pub request: String,
    /// How long it took, or had been waiting when the test ended.
    pub ms: f64,
    pub arrived: bool,
}

impl Verdict {
    /// What makes an order count as failing.
    pub fn failure(&self) -> Option<&Error> {
        self.lacks.as_ref().or(self.problems.first()).or(self.strays.first())
    }
}

/// An error as the runner's JavaScript has it.
#[derive(Deserialize)]
pub(super) struct Problem {
    message: String,
    /// Libraries edit this text to point at their caller, so it is the only source of a place.
    stack: String,
}

impl Verdict<Problem> {
    pub(super) fn placed(self, agent: &Agent, test_file: Option<&str>) -> Verdict {
        let place = |problem: Problem| problem.placed(&agent.run.sources, test_file);
        Verdict {
            name: self.name,
            skipped: self.skipped,
            problems: self.problems.into_iter().map(place).collect(),
            strays: self.strays.into_iter().map(place).collect(),
            lacks: self.lacks.map(place),
            delays: self.delays,
            contested: self.contested,
            overtaken: self.overtaken,
            leak: agent.realm.unit::<Leftovers>().first_that_ran(agent),
        }
    }
}

impl Problem {
    fn placed(self, sources: &Sources, test_file: Option<&str>) -> Error {
        let is_own = |frame: &Frame| !frame.site.in_package() && sources.file(&frame.site.file).is_some();
        let stack: Vec<_> = self.stack.lines().filter_map(frame).filter(is_own).collect();
        let in_test = stack.iter().find(|frame| Some(&*frame.site.file) == test_file);
        let label = in_test.or(stack.first()).map(|frame| sources.label(frame.site.clone(), ""));
        let mut error = Error::new(ErrorKind::Assertion, self.message).with_label(label);
        error.stack = stack;
        error
    }
}

/// Reads `at NAME (FILE:LINE:COLUMN)` or `at FILE:LINE:COLUMN`.
fn frame(line: &str) -> Option<Frame> {
    let call = line.trim().strip_prefix("at ")?;
    let (function, place) = call.strip_suffix(')').and_then(|it| it.split_once(" (")).unwrap_or(("", call));
    let mut parts = place.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Frame { function: function.into(), site: Site::new(Arc::<str>::from(parts.next()?), line, column) })
}
