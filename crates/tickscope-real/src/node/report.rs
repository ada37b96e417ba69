//! What a run's processes wrote to their log.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::Point;
use super::process::FOLDER_PREFIX;

/// An error, as its runner words it.
#[derive(Clone, Debug, Deserialize)]
pub struct Problem {
    pub message: String,
    pub stack: String,
}

/// From the worst to the least telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestStatus {
    Failed,
    Passed,
    Skipped,
}

#[derive(Clone, Debug, Deserialize)]
pub struct TestRun {
    /// Empty for the file as a whole.
    pub name: String,
    pub status: TestStatus,
    pub errors: Vec<Problem>,
    pub ms: f64,
    pub output: Option<String>,
}

impl TestRun {
    /// It passed the runner's own limit on a test, which the load of our runs can use up.
    pub(super) fn is_time_out(&self) -> bool {
        let words = ["timed out in", "timed out after", "Exceeded timeout of", "Timeout of"];
        self.errors.iter().any(|error| words.iter().any(|it| error.message.contains(it)))
    }

    /// A runner that dies of an error prints it among other text.
    pub(super) fn shares_an_error_with(&self, other: &Self) -> bool {
        let quotes = |long: &Problem, short: &Problem| {
            short.message.lines().next().is_some_and(|line| long.message.lines().any(|it| it == line))
        };
        self.errors.iter().any(|one| other.errors.iter().any(|two| quotes(one, two) || quotes(two, one)))
    }
}

/// One run of one file.
#[derive(Clone, Debug)]
pub struct FileRun {
    /// In the file's order. The last stands for the file as a whole.
    pub tests: Vec<TestRun>,
    /// By test.
    pub points: HashMap<String, Vec<Point>>,
}

impl Default for FileRun {
    fn default() -> Self {
        let (name, errors, ms, output) = Default::default();
        let whole = TestRun { name, status: TestStatus::Passed, errors, ms, output };
        Self { tests: vec![whole], points: HashMap::new() }
    }
}

impl FileRun {
    pub fn test(&self, name: &str) -> Option<&TestRun> {
        self.tests.iter().find(|test| test.name == name)
    }

    pub fn status(&self, name: &str) -> TestStatus {
        self.test(name).map_or(TestStatus::Skipped, |test| test.status)
    }

    pub fn points_of(&self, name: &str) -> &[Point] {
        self.points.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn has_failure(&self) -> bool {
        self.tests.iter().any(|test| test.status == TestStatus::Failed)
    }

    /// Whether the preload's own code threw. Such a run says nothing of the tests.
    pub fn is_spoilt(&self) -> bool {
        let mut errors = self.tests.iter().flat_map(|test| &test.errors);
        errors.any(|error| {
            let top = error.stack.lines().find(|line| line.trim_start().starts_with("at "));
            error.message.starts_with("TypeError") && top.is_some_and(|line| line.contains(FOLDER_PREFIX))
        })
    }

    /// Blames an error on the file as a whole.
    pub fn fail(&mut self, problem: Problem) {
        let Some(whole) = self.tests.last_mut() else { return };
        whole.status = TestStatus::Failed;
        if whole.errors.iter().all(|known| known.message != problem.message) {
            whole.errors.push(problem);
        }
    }

    /// A file that several projects share runs in each. A test's worst result counts.
    pub(super) fn add(&mut self, tests: Vec<TestRun>) {
        let known: HashMap<_, _> = self.tests.iter().map(|test| test.name.clone()).zip(0..).collect();
        for test in tests {
            match known.get(&test.name) {
                Some(&index) if test.status < self.tests[index].status => self.tests[index] = test,
                Some(_) => {}
                None => self.tests.insert(self.tests.len() - 1, test),
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub(super) enum Event {
    Listed { files: Vec<PathBuf> },
    Started,
    Alive,
    Shuffles,
    Points { file: PathBuf, test: String, points: Vec<Point> },
    File { file: PathBuf, tests: Vec<TestRun>, errors: Vec<Problem> },
    Stray { file: Option<PathBuf>, error: Problem },
    Ended,
}

/// One run of a runner.
#[derive(Debug, Default)]
pub struct Report {
    /// The files that it would run, if it was asked only for those.
    pub listed: Option<Vec<PathBuf>>,
    /// The files that ran to their end.
    pub files: BTreeMap<PathBuf, FileRun>,
    /// Errors that the runner blames on no file.
    pub strays: Vec<Problem>,
    /// It read its configuration, and began a file.
    pub has_started: bool,
    pub has_ended: bool,
    /// It runs a file's tests in a random order.
    pub shuffles: bool,
    unfinished: HashMap<PathBuf, FileRun>,
}

impl Report {
    pub(super) fn hear(&mut self, event: Event) {
        match event {
            Event::Listed { files } => self.listed = Some(files),
            Event::Started => self.has_started = true,
            Event::Alive => {}
            Event::Shuffles => self.shuffles = true,
            Event::Points { file, test, points } => _ = self.file(file).points.insert(test, points),
            Event::File { file, tests, errors } => {
                self.has_started = true;
                let begun = self.unfinished.remove(&file).unwrap_or_default();
                let run = self.files.entry(file).or_insert(begun);
                run.add(tests);
                errors.into_iter().for_each(|error| run.fail(error));
            }
            Event::Stray { file: Some(file), error } => self.file(file).fail(error),
            Event::Stray { file: None, error } => self.strays.push(error),
            Event::Ended => {
                self.has_ended = true;
                let failed = self.unfinished.drain().flat_map(|(_, run)| run.tests);
                self.strays.extend(failed.flat_map(|test| test.errors));
            }
        }
    }

    /// The runner ended while it ran `file`, and no other.
    pub fn crash(&mut self, file: &Path, problem: Problem) {
        let mut run = self.unfinished.remove(file).unwrap_or_default();
        run.fail(problem);
        self.files.insert(file.to_owned(), run);
    }

    fn file(&mut self, file: PathBuf) -> &mut FileRun {
        match self.files.get_mut(&file) {
            Some(run) => run,
            None => self.unfinished.entry(file).or_default(),
        }
    }
}
