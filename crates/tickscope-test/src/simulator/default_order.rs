//! Runs a file from top to bottom, as its framework would.

use std::time::Instant;

use tickscope::testing::{Pause, Selection, Stage, Step};
use tickscope::{Error, ErrorKind, Limit};
use tickscope_process::TestWorker;

use super::project::TestFile;
use crate::results::{Status, TestResult};

/// A file's results in the default order.
#[derive(Default)]
pub(super) struct FirstRun {
    pub(super) results: Vec<TestResult>,
    /// The tests that ran to their end, in turn.
    pub(super) ran: Vec<String>,
    /// Those during which an uncaught error already fails the file.
    pub(super) with_strays: Vec<String>,
    /// The test that is running.
    current: Option<String>,
}

impl FirstRun {
    fn record(&mut self, file: &TestFile, pause: Pause, output: &str, began: Instant) -> Stage {
        for verdict in pause.verdicts {
            if !verdict.strays.is_empty() {
                let during = |error: &Error| {
                    error.clone().with_help(format!("nothing caught this while `{}` ran", verdict.name))
                };
                self.fail_file(file, verdict.strays.iter().map(during).collect());
                self.with_strays.push(verdict.name.clone());
            }
            let mut result = TestResult::of_default_order(&file.name, verdict);
            result.output = if result.status.is_fault() { output.to_owned() } else { String::new() };
            if self.current.take_if(|name| *name == result.name).is_some() {
                self.ran.push(result.name.clone());
                result.took = began.elapsed();
            }
            self.results.push(result);
        }
        if let Stage::BeforeTest(name) = &pause.stage {
            self.current = Some(name.clone());
        }
        pause.stage
    }

    fn fail_file(&mut self, file: &TestFile, errors: Vec<Error>) {
        match self.results.iter_mut().find(|result| result.name.is_empty()) {
            Some(result) => result.errors.extend(errors),
            None => self.results.push(stopped(file, "", errors)),
        }
    }

    /// Takes `step`, and those after it until `is_far_enough` or the end.
    fn go(&mut self, worker: &mut TestWorker, file: &TestFile, mut step: Step) -> Result<Stage, Error> {
        loop {
            let began = Instant::now();
            let (pause, output) = worker.step(step)?;
            match self.record(file, pause, &output, began) {
                Stage::BeforeTest(_) | Stage::AfterTest(_) if !tickscope_process::interrupt::happened() => {
                    step = Step::Resume
                }
                stage => return Ok(stage),
            }
        }
    }
}

/// A failure of the engine's is not the test's. Nor is a limit that Node lacks, or at which it throws an error.
fn stopped(file: &TestFile, name: &str, errors: Vec<Error>) -> TestResult {
    let is_ours = errors.iter().any(|error| match error.kind {
        ErrorKind::Limit(limit) => limit != Limit::Endless,
        kind => kind == ErrorKind::Engine,
    });
    TestResult::new(&file.name, name, if is_ours { Status::Unsupported } else { Status::Failed }, errors)
}

pub(super) fn run(worker: &mut TestWorker, file: &TestFile, pattern: Option<&str>) -> FirstRun {
    let mut first = FirstRun::default();
    if let Some(what) = &file.lacks {
        let error = Error::new(ErrorKind::Settings, format!("tickscope doesn't supply {what}"));
        first.results.push(TestResult::new(&file.name, "", Status::Unsupported, vec![error]));
        return first;
    }
    let outcome = worker.with_collected(&file.job, &file.setup, &file.path, |worker, pause| {
        if first.record(file, pause, "", Instant::now()) == Stage::Collected {
            first = run_around_runaways(worker, file, pattern);
        }
        Ok(())
    });
    outcome.unwrap_or_else(|error| first.fail_file(file, vec![error]));
    first
}

/// A runaway takes its process with it, so the file runs again without it.
fn run_around_runaways(worker: &mut TestWorker, file: &TestFile, pattern: Option<&str>) -> FirstRun {
    let mut runaways: Vec<TestResult> = Vec::new();
    loop {
        let mut first = FirstRun::default();
        let except = runaways.iter().map(|result| result.name.clone()).collect();
        let selection = Selection { only: None, except, pattern: pattern.map(str::to_owned) };
        match (worker.branch(|worker| first.go(worker, file, Step::Select(selection))), first.current.take())
        {
            (Err(error), Some(name)) => {
                runaways.push(stopped(file, &name, vec![error]));
                continue;
            }
            (Err(error), None) => first.fail_file(file, vec![error]),
            (Ok(_), _) => {}
        }
        for runaway in runaways {
            match first.results.iter_mut().find(|result| result.name == runaway.name) {
                Some(result) => *result = runaway,
                None => first.results.push(runaway),
            }
        }
        return first;
    }
}
