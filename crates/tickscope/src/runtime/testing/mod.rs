//! Runs the files of Vitest, Jest, Mocha and `node:test`. It serves `tickscope test`, and may change in any release.
//!
//! The runner itself is in `js/test`. It pauses at each [`Stage`], where a process can fork to try other orders.

#![allow(missing_docs)]

mod orders;
mod session;
mod verdict;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use crate::platform::testing::{Fault, Tools};
pub use session::Session;
pub use verdict::{Delay, Verdict};

/// Whose tests a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Vitest,
    Jest,
    Mocha,
    Node,
}

/// What must be in place before a test file loads. `js/test/types.d.ts` describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub folder: PathBuf,
    pub framework: Framework,
    /// The Node process that answers for the project's tools. `node:test` has none.
    pub tools: Option<Tools>,
    /// Which of that process's configurations applies.
    pub configuration: usize,
    /// Those that the configuration doesn't name.
    pub setup_files: Vec<PathBuf>,
    /// For Mocha: the project's test files in its order, if this one needs the others to be loaded.
    pub all_files: Vec<PathBuf>,
    pub aliases: Vec<(String, String)>,
    /// Beside this process's own, where there are no tools.
    pub env: Vec<(String, String)>,
    /// The machine's, where there are no tools and no `TZ`.
    pub time_zone: Option<String>,
}

/// Which of a file's tests run, by their full names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Selection {
    /// If given, these and no others.
    pub only: Option<Vec<String>>,
    pub except: Vec<String>,
    /// Part of a name, or a regular expression.
    pub pattern: Option<String>,
}

/// Some tests of one file, to be run as a program is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Replay {
    pub setup: Setup,
    pub file: PathBuf,
    pub tests: Vec<String>,
    /// The order that is being replayed or explained. It says which mocks take time.
    pub schedule: Option<crate::Schedule>,
}

/// Where a run pauses, in this order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The setup files have run.
    Prepared,
    /// The test file has declared its tests.
    Collected,
    BeforeTest(String),
    AfterTest(String),
    /// It may come at any point, if something fails.
    Ended,
}

/// How to go on from a [`Stage`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Step {
    /// The first step.
    Prepare(Setup),
    /// From [`Stage::Prepared`].
    Collect(PathBuf),
    /// From [`Stage::Collected`].
    Select(Selection),
    /// From before or after a test.
    Resume,
    /// From before a test: it runs in this order.
    Follow(crate::Schedule),
    /// From before a test: it runs as usual, and its verdict says which kinds of mock [could race](Verdict::contested).
    WatchMocks,
    /// From before a test, where it stays: how mocks answer in the trials that follow.
    Mock(Mocking),
}

/// How mocks answer in a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mocking {
    /// These take time. The others answer at once, as in the real runner.
    pub delayed: Option<Mock>,
    /// An answer also waits for those that were asked for before it.
    pub in_order: bool,
}

/// A kind of mock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mock {
    /// A replaced `fetch`, or a handler of MSW's.
    Request,
    /// A mocked module's function that returns a promise.
    Function,
}

/// A [`Stage`], with the verdicts reached on the way to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pause {
    pub stage: Stage,
    pub verdicts: Vec<Verdict>,
}
