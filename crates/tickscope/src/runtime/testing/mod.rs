//! Runs the files of Vitest, Jest and `node:test`. It serves `tickscope test`, and may change in any release.
//!
//! The runner itself is in `js/test`. It pauses at each [`Stage`], where a process can fork to try other orders.

#![allow(missing_docs)]

mod orders;
mod session;
mod verdict;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use session::Session;
pub use verdict::{Delay, Verdict};

/// Whose tests a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Framework {
    Vitest,
    Jest,
    Node,
}

/// What must be in place before a test file loads. `js/test/types.d.ts` describes the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Setup {
    pub folder: PathBuf,
    pub framework: Framework,
    pub globals: bool,
    pub setup_files: Vec<PathBuf>,
    aliases: serde_json::Value,
    options: serde_json::Value,
}

/// Where to look for tests.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub folder: PathBuf,
    /// The configuration, unless it is to be found in the folder.
    pub file: Option<PathBuf>,
    /// The files that may hold tests.
    pub candidates: Vec<PathBuf>,
    /// In place of the configuration's, unless empty.
    pub include: Vec<String>,
    pub setup_files: Vec<PathBuf>,
    /// Ahead of the configuration's.
    pub aliases: Vec<(String, String)>,
}

/// What a project's configuration says.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Discovery {
    pub setup: Setup,
    pub environment: String,
    /// The candidates that hold tests.
    pub files: Vec<PathBuf>,
    /// The configuration, and those of its keys that had no effect.
    pub file: Option<PathBuf>,
    pub ignored: Vec<String>,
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
}

/// A [`Stage`], with the verdicts reached on the way to it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pause {
    pub stage: Stage,
    pub verdicts: Vec<Verdict>,
}
