//! What became of each test. Its serialised form is the JSON of `tickscope test --format json`.

use std::collections::HashSet;
use std::time::Duration;

use serde::Serialize;
use tickscope::explore::{Coverage, Race};
use tickscope::testing::{Delay, Verdict};
use tickscope::trace::Site;
use tickscope::{Error, Schedule};
use tickscope_real::node::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Failed,
    Flaky,
    Unsupported,
    Passed,
    Skipped,
}

impl Status {
    pub const ALL: [Self; 5] = [Self::Failed, Self::Flaky, Self::Unsupported, Self::Passed, Self::Skipped];

    pub fn is_fault(self) -> bool {
        self < Self::Passed
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Flaky => "flaky",
            Self::Unsupported => "unsupported",
            Self::Passed => "passed",
            Self::Skipped => "skipped",
        }
    }
}

/// What searched a test, or found its fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Engine {
    Simulator,
    Real,
}

/// What makes a test flaky.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cause {
    /// The thread stops for a moment, or a task is late.
    Stall,
    /// Answers come in another order.
    Answers,
    /// A test leaves work or state behind.
    Leak,
    /// Two readings of the clock differ.
    Clock,
    Chance,
    Io,
}

#[derive(Clone, Debug, Serialize)]
pub struct TestResult {
    pub file: String,
    /// Empty for a fault of the file's as a whole.
    pub name: String,
    pub status: Status,
    pub engine: Engine,
    pub coverage: Coverage,
    pub runs: usize,
    /// Why it isn't passed, the first reason first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Error>,
    #[serde(flatten)]
    pub flake: Option<Flake>,
    /// What a test that isn't passed printed.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub output: String,
    /// It passes only after the tests before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needs_earlier_tests: bool,
    /// A budget or an interrupt ended its search, so another run may find more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub cut_short: bool,
    #[serde(skip)]
    pub took: Duration,
    #[serde(skip)]
    pub assumes: Vec<String>,
}

/// The order in which a flaky test fails.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Flake {
    pub schedule: Schedule,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<Race>,
    pub delays: Vec<Delay>,
    /// The tests that the simulator ran before this one, to make it fail.
    #[serde(skip)]
    pub(crate) after: Vec<String>,
    /// The command lines for `explain` and `view`, if the simulator found it.
    pub replay: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// What the real runner delayed.
    #[serde(skip)]
    pub(crate) delayed: Option<Kind>,
    /// Of the two runs that were compared, the one that lost less time failed.
    #[serde(skip)]
    pub(crate) fails_if_quick: bool,
    /// The shortest stall that was seen to make it fail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stall_ms: Option<u32>,
    /// The line that began the work which a test left behind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leak: Option<Site>,
    /// It was seen to fail in the real runner.
    pub confirmed: bool,
    /// What the real runner did, in a sentence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// The command line that repeats it in the real runner.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirm: Option<String>,
    /// The baseline lists it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub known: bool,
}

impl TestResult {
    pub fn new(file: &str, name: &str, status: Status, errors: Vec<Error>) -> Self {
        Self {
            file: file.to_owned(),
            name: name.to_owned(),
            status,
            engine: Engine::Simulator,
            coverage: Coverage::None,
            runs: usize::from(status != Status::Skipped),
            errors,
            flake: None,
            output: String::new(),
            needs_earlier_tests: false,
            cut_short: false,
            took: Duration::ZERO,
            assumes: Vec::new(),
        }
    }

    pub fn of_default_order(file: &str, verdict: Verdict) -> Self {
        let Verdict { name, skipped, problems, lacks, .. } = verdict;
        let (status, errors) = match lacks {
            Some(lack) => (Status::Unsupported, vec![lack]),
            None if !problems.is_empty() => (Status::Failed, problems),
            None if skipped => (Status::Skipped, problems),
            None => (Status::Passed, problems),
        };
        Self::new(file, &name, status, errors)
    }

    /// The name for people.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "(the file itself)" } else { &self.name }
    }
}

/// What any of the searches took for granted.
pub fn assumptions(tests: &[TestResult]) -> Vec<&str> {
    let mut known = HashSet::new();
    tests.iter().flat_map(|test| &test.assumes).map(String::as_str).filter(|it| known.insert(*it)).collect()
}

#[derive(Serialize)]
pub struct Report<'r> {
    version: u32,
    assumes: Vec<&'r str>,
    tests: &'r [TestResult],
}

impl<'r> Report<'r> {
    pub fn new(tests: &'r [TestResult]) -> Self {
        Self { version: 1, assumes: assumptions(tests), tests }
    }
}
