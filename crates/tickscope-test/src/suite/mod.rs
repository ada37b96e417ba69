//! One `tickscope test`: which engine does what, and in how much time.

mod judged;
mod playwright;
mod verdicts;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tickscope::explore::Explorer;
use tickscope_process::{Settings, interrupt};
use tickscope_real::node::{Allowance, Limits};

use crate::project::Project;
use crate::real::{RealRunner, advise};
use crate::results::{Status, TestResult};
use crate::simulator::project::{self, Overrides};
use crate::simulator::run;
use crate::simulator::search::Searcher;

/// How many runs of the real runner try new delays, unless the user gives it more time.
pub(crate) const ROUNDS: usize = 4;
pub const STALL: Duration = Duration::from_millis(50);
/// The longest that a mock's answer takes, unless `--latency` says.
const LATENCY: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Engines {
    /// The project's runner judges, and both search
    #[default]
    Auto,
    /// The simulator alone
    Simulator,
    /// The project's runner alone
    Real,
}

/// Shows how far the work has got.
pub trait Progress: Sync {
    fn begin(&self, stage: &str, files: usize);
    fn add(&self, files: usize);
    fn note(&self, text: &str);
}

/// What the user has asked for.
pub struct Suite<'a> {
    pub paths: &'a [PathBuf],
    pub include: &'a [String],
    pub pattern: Option<&'a str>,
    pub changed: Option<&'a str>,
    pub shard: Option<(u16, u16)>,
    pub overrides: &'a Overrides,
    pub settings: &'a Settings,
    pub engines: Engines,
    /// The simulator's search of one test. With none, only the default order runs.
    pub explorer: Option<Explorer>,
    /// The orders and the time for that search.
    pub max_runs: usize,
    pub budget: Duration,
    /// For the real search, if the user has given it more runs or more time.
    pub rounds: Option<usize>,
    pub stall: Duration,
    pub jitter: Duration,
    /// The time is in proportion to the runner's own, since the user has set no goal.
    pub is_frugal: bool,
    pub deadline: Option<Instant>,
    pub progress: &'a dyn Progress,
}

#[derive(Default)]
pub struct Outcome {
    /// By file, and in each file's order.
    pub tests: Vec<TestResult>,
    /// Such as `Vitest 4.1.0`, if the real runner ran.
    pub runner: Option<String>,
    /// Why the simulator didn't take a test, with how many such tests there are. The commonest is first.
    pub gaps: Vec<(String, usize)>,
    /// How many tests the preload doesn't reach or makes fail. They had no search in the real runner.
    pub unsearchable: usize,
    /// The files that have no verdict, since time ran out.
    pub not_run: usize,
}

pub fn limits(settings: &Settings, rounds: usize, stall: Duration, jitter: Duration) -> Limits {
    let ms = |time: Duration| u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
    Limits {
        rounds,
        is_thorough: false,
        stall_ms: ms(stall),
        jitter_ms: ms(jitter),
        latency_ms: ms(settings.latency.map_or(LATENCY, |range| range.high())),
        allowance: Allowance::default(),
    }
}

impl Suite<'_> {
    pub fn run(&self) -> Result<Outcome> {
        let mut outcome = interrupt::until(self.deadline, || {
            if let Some(playwright) = self.playwright()? {
                return self.in_playwright(&playwright);
            }
            let runner =
                RealRunner::new(self.paths, self.include, self.pattern, self.overrides, self.settings)?;
            let outcome = match self.engines {
                Engines::Simulator => self.simulated(&runner)?,
                Engines::Auto | Engines::Real => self.judged(&runner)?,
            };
            self.doubt_a_guessed_runner(&runner.project, outcome)
        })?;
        outcome.tests.iter_mut().for_each(advise);
        if let Some(pattern) = self.pattern {
            // Another shard, or a file that hasn't changed, may have the test.
            let is_partial = self.shard.is_some() || self.changed.is_some() || outcome.not_run > 0;
            let has_match = outcome.tests.iter().any(|test| test.status != Status::Skipped);
            ensure!(
                has_match || is_partial,
                "no test that runs has a name that matches `{pattern}`; check -t"
            );
        }
        Ok(outcome)
    }

    /// A script that we can't read may use another runner, or set up what the tests need. So a failure may be ours.
    fn doubt_a_guessed_runner(&self, project: &Project, outcome: Outcome) -> Result<Outcome> {
        let Some(failed) = outcome.tests.iter().find(|test| test.status == Status::Failed) else {
            return Ok(outcome);
        };
        let Project { runner, unread_script, .. } = project;
        let Some(script) = unread_script else { return Ok(outcome) };
        let guess = format!(
            "cannot tell how the `test` script ({script:?}) starts its runner, and tried {runner} alone"
        );
        let remedy =
            "give the runner's own command as a `test:unit` script, or its configuration with --config";
        let cause = failed.errors.first().map_or("", |error| &error.message);
        ensure!(
            outcome.tests.iter().any(|test| !test.name.is_empty()),
            "{guess}, which ran no test; {remedy}\n{}: {cause}",
            failed.file
        );
        self.progress.note(&format!("{guess}; if a failed test passes under `npm test`, {remedy}"));
        Ok(outcome)
    }

    fn share<T>(&self, files: Vec<T>) -> Result<Vec<T>> {
        match self.changed {
            Some(commit) if files.is_empty() => {
                self.progress.note(&format!("no test file imports anything that has changed since {commit}"));
            }
            _ => {
                ensure!(!files.is_empty(), "found no test files; name one, or give a pattern with --include")
            }
        }
        let (number, count) = self.shard.unwrap_or((1, 1));
        Ok(files.into_iter().skip(usize::from(number) - 1).step_by(count.into()).collect())
    }

    fn searcher(&self) -> Option<Searcher> {
        let options = [self.overrides.as_options(), self.settings.as_options()].concat();
        self.explorer.clone().map(|explorer| Searcher {
            explorer,
            max_runs: self.max_runs,
            budget: self.budget,
            options,
        })
    }

    fn simulated(&self, runner: &RealRunner) -> Result<Outcome> {
        let find = |paths| {
            let note = |text: &str| self.progress.note(text);
            project::find(&runner.project, paths, self.include, self.overrides, self.settings, note)
        };
        let changed = self.changed.map(|commit| runner.files(self.paths, Some(commit))).transpose()?;
        let files = self.share(match &changed {
            Some(changed) if changed.is_empty() => Vec::new(),
            Some(changed) => find(changed)?,
            None => find(self.paths)?,
        })?;
        self.progress.begin("in the simulator", files.len());
        let results = run::run(&files, self.pattern, self.searcher().as_ref(), &|_, _| true, &|it| {
            self.progress.add(it)
        });
        let not_run = results.iter().filter(|file| file.is_none()).count();
        Ok(Outcome {
            tests: results.into_iter().flatten().flatten().collect(),
            not_run,
            ..Outcome::default()
        })
    }
}
