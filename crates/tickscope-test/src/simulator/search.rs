//! Tries a passing test in other orders.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use tickscope::explore::{Explorer, Outcome, Report, Trial};
use tickscope::testing::{Selection, Stage, Step, Verdict};
use tickscope::{Error, ErrorKind};
use tickscope_process::{TestWorker, interrupt};

use super::project::TestFile;
use super::replay::command_line;
use crate::results::{Flake, Status, TestResult};

pub struct Searcher {
    pub explorer: Explorer,
    /// What a replay's command line must repeat.
    pub options: Vec<String>,
}

impl Searcher {
    /// Tells `done` of each of `tests`, with its place. `ran` are all the file's tests that ran, in turn.
    pub(super) fn search_all(
        &self,
        worker: &mut TestWorker,
        file: &TestFile,
        tests: &[(usize, TestResult)],
        ran: &[String],
        mut done: impl FnMut(usize, TestResult),
    ) {
        let mut tests = tests.iter().cloned();
        let _it_loaded_before = worker.with_collected(&file.job, &file.setup, &file.path, |worker, _| {
            for (place, passed) in tests.by_ref() {
                done(place, self.search(worker, file, passed, ran));
            }
            Ok(())
        });
        tests.for_each(|(place, passed)| done(place, passed));
    }

    /// A test is searched alone, so that it is quick to replay. One that needs those before it gets them.
    fn search(
        &self,
        worker: &mut TestWorker,
        file: &TestFile,
        passed: TestResult,
        ran: &[String],
    ) -> TestResult {
        let began = Instant::now();
        let place = ran.iter().position(|name| *name == passed.name).unwrap_or_default();
        let searched = [&ran[place..=place], &ran[..=place]].into_iter().find_map(|tests| {
            worker.branch(|worker| self.search_last(worker, file, tests, &passed)).ok().flatten()
        });
        match searched.filter(|_| !interrupt::happened()) {
            Some(result) => TestResult { took: passed.took + began.elapsed(), ..result },
            None => passed,
        }
    }

    /// Searches the last of `tests`. Gives nothing if that doesn't pass after just the others.
    fn search_last(
        &self,
        worker: &mut TestWorker,
        file: &TestFile,
        tests: &[String],
        passed: &TestResult,
    ) -> Result<Option<TestResult>, Error> {
        let mut step = Step::Select(Selection { only: Some(tests.to_vec()), ..Selection::default() });
        loop {
            match worker.step(step)?.0.stage {
                Stage::BeforeTest(name) if name == passed.name => break,
                Stage::Ended => return Ok(None),
                _ => step = Step::Resume,
            }
        }
        let report = self.explore(worker, file)?;
        let mut result = TestResult {
            coverage: report.coverage,
            runs: report.runs,
            assumes: report.assumes.clone(),
            ..passed.clone()
        };
        let Some(failing) = report.failures().next() else { return Ok(Some(result)) };
        // A search's first order differs from the default one: its mocks take the least time, and not none.
        if report.outcomes[0].failed && run_once(worker, Step::Resume)?.0.failure().is_some() {
            return Ok(None);
        }
        let (errors, delays) = match run_once(worker, Step::Follow(failing.schedule.clone())) {
            Ok((Verdict { lacks: Some(lack), .. }, _)) => return Ok(Some(unsupported(result, lack))),
            Ok((Verdict { problems, strays, delays, .. }, output)) => {
                result.output = output;
                ([problems, strays].concat(), delays)
            }
            Err(error) if error.kind == ErrorKind::Engine => return Ok(Some(unsupported(result, error))),
            Err(runaway) => (vec![runaway], Vec::new()),
        };
        // A limit on time may strike only once. And a test may notice that its mocks are watched, though none waits.
        if errors.is_empty() || (failing.schedule.is_default() && delays.is_empty()) {
            return Ok(Some(passed.clone()));
        }
        let Outcome { schedule, race, .. } = failing.clone();
        let replay =
            ["explain", "view"].map(|command| command_line(command, file, tests, &self.options, &schedule));
        Ok(Some(TestResult {
            status: Status::Flaky,
            errors,
            flake: Some(Flake { schedule, race, delays, replay: replay.into(), ..Flake::default() }),
            ..result
        }))
    }

    fn explore(&self, worker: &mut TestWorker, file: &TestFile) -> Result<Report, Error> {
        let worker = Mutex::new(worker);
        self.explorer.explore_with(&|trial: &Trial| {
            let observed = worker.lock().unwrap_or_else(PoisonError::into_inner).try_order(trial);
            let killed = |error| trial.killed(&file.job.builder(), &file.program(), String::new(), error);
            (!interrupt::happened()).then(|| observed.unwrap_or_else(killed))
        })
    }
}

/// Runs the test that is about to begin, and stays before it. Also gives what it printed.
fn run_once(worker: &mut TestWorker, step: Step) -> Result<(Verdict, String), Error> {
    let (mut pause, output) = worker.branch(|worker| worker.step(step))?;
    let verdict =
        pause.verdicts.pop().ok_or_else(|| Error::new(ErrorKind::Engine, "the test has no verdict"))?;
    Ok((verdict, output))
}

fn unsupported(result: TestResult, why: Error) -> TestResult {
    TestResult { status: Status::Unsupported, errors: vec![why], ..result }
}
