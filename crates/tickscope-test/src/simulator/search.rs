//! Tries a test in other orders.
//!
//! A test is searched where it stands in its file, so that it meets what earlier tests left behind. First its mocks
//! answer at once, as in the real runner. Then each kind of mock that answers twice takes time.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tickscope::explore::{Coverage, Cutoff, Explorer, Observation, Report, Trial};
use tickscope::testing::{Mock, Mocking, Selection, Stage, Step, Verdict};
use tickscope::{Error, ErrorKind};
use tickscope_process::{TestWorker, interrupt};

use super::project::TestFile;
use super::replay::command_line;
use crate::results::{Cause, Flake, Status, TestResult};

pub struct Searcher {
    pub explorer: Explorer,
    /// For each test. These two replace the explorer's.
    pub max_runs: usize,
    pub budget: Duration,
    /// What a replay's command line must repeat.
    pub options: Vec<String>,
}

/// One test, which a worker is about to run.
struct Subject<'s> {
    file: &'s TestFile,
    /// The tests that a replay runs. It is the last.
    tests: &'s [String],
    /// Its result in the default order.
    usual: &'s TestResult,
}

impl Searcher {
    /// Tells `done` of each of `tests`, with its place, and again as it learns more. `ran` are all the file's tests that ran, in turn.
    pub(super) fn search_all(
        &self,
        worker: &mut TestWorker,
        file: &TestFile,
        tests: &[(usize, TestResult)],
        ran: &[String],
        mut done: impl FnMut(usize, TestResult),
    ) {
        let up_to = |name: &str| &ran[..ran.iter().position(|it| it == name).map_or(0, |index| index + 1)];
        let mut results = vec![None; tests.len()];
        let _it_loaded_before = worker.with_collected(&file.job, &file.setup, &file.path, |worker, _| {
            let _the_rest_are_searched_alone = worker.branch(|worker| {
                let needed = tests.iter().map(|(_, test)| up_to(&test.name)).max_by_key(|it| it.len());
                let mut step = select(needed.unwrap_or_default());
                while let Some(name) = go_to_next_test(worker, step)? {
                    let index = tests.iter().position(|(_, test)| test.name == name);
                    if let Some(index) = index.filter(|index| results[*index].is_none()) {
                        let subject = Subject { file, tests: up_to(&name), usual: &tests[index].1 };
                        let result = self.search(worker, &subject)?;
                        done(tests[index].0, result.clone());
                        results[index] = Some(result);
                    }
                    step = Step::Resume;
                }
                Ok(())
            });
            for ((_, usual), result) in tests.iter().zip(&mut results) {
                *result =
                    self.narrow(worker, &Subject { file, tests: up_to(&usual.name), usual }, result.take());
            }
            Ok(())
        });
        for ((place, usual), result) in tests.iter().zip(results) {
            done(
                *place,
                result.unwrap_or_else(|| TestResult { cut_short: interrupt::happened(), ..usual.clone() }),
            );
        }
    }

    /// Finds out whether the test needs those before it: to pass, or to be flaky. A replay is quicker without them.
    fn narrow(
        &self,
        worker: &mut TestWorker,
        subject: &Subject,
        found: Option<TestResult>,
    ) -> Option<TestResult> {
        let Subject { file, tests, usual } = *subject;
        if (tests.len() <= 1 && found.is_some()) || usual.status != Status::Passed {
            return found;
        }
        let last = |count: usize| &tests[tests.len().saturating_sub(count)..];
        let passes = |worker: &mut TestWorker, tests: &[String]| {
            let run = before_last(worker, tests, |worker| run_once(worker, Step::Resume, &usual.name));
            run.flatten().is_some_and(|(verdict, _)| verdict.failure().is_none())
        };
        let search = |worker: &mut TestWorker, tests: &[String]| {
            before_last(worker, tests, |worker| self.search(worker, &Subject { file, tests, usual }))
        };
        let needs_earlier_tests = !passes(worker, last(1));
        let Some(found) = found else {
            return if needs_earlier_tests { None } else { search(worker, last(1)) };
        };
        let found =
            TestResult { needs_earlier_tests: needs_earlier_tests && !interrupt::happened(), ..found };
        let Some(flake) = &found.flake else { return Some(found) };
        let fewer = last(if flake.leak.is_some() || needs_earlier_tests { 2 } else { 1 });
        for tests in [last(1), fewer].into_iter().take(fewer.len()).filter(|it| it.len() < tests.len()) {
            if passes(worker, tests)
                && let Some(shorter) = search(worker, tests).filter(|result| result.flake.is_some())
            {
                return Some(TestResult { needs_earlier_tests, took: found.took + shorter.took, ..shorter });
            }
        }
        Some(found)
    }

    fn search(&self, worker: &mut TestWorker, subject: &Subject) -> Result<TestResult, Error> {
        let began = Instant::now();
        let mut kinds = vec![None];
        if subject.usual.status == Status::Passed {
            let watched = run_once(worker, Step::WatchMocks, &subject.usual.name).ok().flatten();
            kinds.extend(watched.into_iter().flat_map(|(verdict, _)| verdict.contested).map(Some));
        }
        let mut result = TestResult { coverage: Coverage::Complete, runs: 0, ..subject.usual.clone() };
        for (index, delayed) in kinds.iter().copied().enumerate() {
            let shares = kinds.len() - index;
            let explorer = (self.explorer.clone())
                .max_runs(self.max_runs.saturating_sub(result.runs).div_ceil(shares).max(1))
                .budget(self.budget.saturating_sub(began.elapsed()) / shares as u32);
            // Stalls have been tried while the mocks answered at once.
            let explorer = if delayed.is_some() { explorer.stall(Duration::ZERO) } else { explorer };
            let report = explore(&explorer, worker, subject, delayed)?;
            result.runs += report.runs;
            result.coverage = result.coverage.min(report.coverage);
            result.cut_short |= matches!(report.cut_short_by, Some(Cutoff::Budget | Cutoff::Interrupt));
            let holds = |it: &&String| delayed.is_none() || !it.contains("--stall");
            result.assumes.extend(report.assumes.iter().filter(holds).cloned());
            if delayed.is_some() {
                result.assumes.push("the thread doesn't stall while mocks take time".to_owned());
            }
            if !interrupt::happened() {
                self.record(worker, subject, &report, delayed, &mut result);
            }
            if result.status != subject.usual.status {
                break;
            }
        }
        Ok(TestResult { took: result.took + began.elapsed(), ..result })
    }

    /// Runs the order that the search found again. If the test then ends otherwise than usual, that changes `result`.
    fn record(
        &self,
        worker: &mut TestWorker,
        subject: &Subject,
        report: &Report,
        delayed: Option<Mock>,
        result: &mut TestResult,
    ) {
        let Subject { file, tests, usual } = *subject;
        let Some(outcome) = report.failures().next() else { return };
        let mut flake =
            Flake { schedule: outcome.schedule.clone(), race: outcome.race.clone(), ..Flake::default() };
        // The default order has already been judged, and under it an error after the last test fails the file.
        if flake.schedule.is_default() && delayed.is_none() {
            return;
        }
        let (errors, output) = match run_once(worker, Step::Follow(flake.schedule.clone()), &usual.name) {
            Ok(Some((Verdict { lacks: Some(lack), .. }, _))) => return give_up(result, lack),
            Ok(Some((verdict, output))) => {
                (flake.delays, flake.leak) = (verdict.delays, verdict.leak);
                ([verdict.problems, verdict.strays].concat(), output)
            }
            Ok(None) => return,
            Err(error)
                if matches!(error.kind, ErrorKind::Engine | ErrorKind::Settings | ErrorKind::Schedule) =>
            {
                return give_up(result, error);
            }
            Err(runaway) => (vec![runaway], String::new()),
        };
        // A limit on real time may strike only once.
        if errors.is_empty() == (usual.status == Status::Passed) {
            return;
        }
        flake.cause = Some(cause_of(&flake, report, delayed));
        flake.stall_ms = flake.schedule.stall().map(|stall| stall.length.as_millis() as u32);
        flake.leak.take_if(|_| flake.cause != Some(Cause::Leak));
        if usual.status == Status::Passed {
            (result.errors, result.output) = (errors, output);
        } else {
            // The search was for an order that passes.
            (flake.schedule, flake.stall_ms) = (report.outcomes[0].schedule.clone(), None);
            if let Some(race) = &mut flake.race {
                std::mem::swap(&mut race.first, &mut race.second);
                std::mem::swap(&mut race.passes, &mut race.control);
            }
        }
        let replay = |command| command_line(command, file, tests, &self.options, &flake.schedule);
        flake.replay = ["explain", "view"].map(replay).into();
        flake.after = tests.iter().filter(|name| **name != usual.name).cloned().collect();
        (result.status, result.flake) = (Status::Flaky, Some(flake));
    }
}

fn cause_of(flake: &Flake, report: &Report, delayed: Option<Mock>) -> Cause {
    let has_io = report.assumes.iter().any(|it| it.contains("thread pool"));
    if delayed.is_some() {
        Cause::Answers
    } else if flake.schedule.is_reseeded() {
        Cause::Chance
    } else if flake.leak.is_some() {
        Cause::Leak
    } else if flake.schedule.ticks_early() {
        Cause::Clock
    } else if has_io && flake.schedule.has_other_delays() && flake.schedule.stall().is_none() {
        Cause::Io
    } else {
        Cause::Stall
    }
}

/// Searches for an order in which the test ends otherwise than usual. The report calls those failures.
fn explore(
    explorer: &Explorer,
    worker: &mut TestWorker,
    subject: &Subject,
    delayed: Option<Mock>,
) -> Result<Report, Error> {
    let Subject { file, usual, .. } = *subject;
    let run = |worker: &mut TestWorker, trial: &Trial| -> Result<Observation, Error> {
        let mut observed = worker.try_order(trial)?;
        if usual.status != Status::Passed {
            let passed = Error::new(ErrorKind::Assertion, "the test passed");
            observed.failure = observed.failure.is_none().then_some(passed);
        } else if observed.failure.is_some() && delayed.is_some() {
            // Slow answers alone are no flake: the same delays must pass in the original order.
            let in_order = worker.branch(|worker| {
                worker.step(Step::Mock(Mocking { delayed, in_order: true }))?;
                worker.try_order(trial)
            });
            observed.failure.take_if(|_| !in_order.is_ok_and(|it| it.failure.is_none()));
        }
        Ok(observed)
    };
    worker.branch(|worker| {
        worker.step(Step::Mock(Mocking { delayed, in_order: false }))?;
        let worker = Mutex::new(worker);
        explorer.explore_with(&|trial: &Trial| {
            let observed = run(&mut worker.lock().unwrap_or_else(PoisonError::into_inner), trial);
            let killed = |error| trial.killed(&file.job.builder(), &file.program(), String::new(), error);
            (!interrupt::happened()).then(|| observed.unwrap_or_else(killed))
        })
    })
}

fn select(tests: &[String]) -> Step {
    Step::Select(Selection { only: Some(tests.to_vec()), ..Selection::default() })
}

/// Takes `step`, and goes on until a test is about to begin. Gives its name.
fn go_to_next_test(worker: &mut TestWorker, mut step: Step) -> Result<Option<String>, Error> {
    loop {
        match worker.step(step)?.0.stage {
            Stage::BeforeTest(name) => return Ok(Some(name)),
            Stage::Ended => return Ok(None),
            _ => step = Step::Resume,
        }
    }
}

/// Does `work` before the last of `tests`, in a run of those alone.
fn before_last<T>(
    worker: &mut TestWorker,
    tests: &[String],
    work: impl FnOnce(&mut TestWorker) -> Result<T, Error>,
) -> Option<T> {
    let done = worker.branch(|worker| {
        let mut step = select(tests);
        while let Some(name) = go_to_next_test(worker, step)? {
            if Some(&name) == tests.last() {
                return work(worker).map(Some);
            }
            step = Step::Resume;
        }
        Ok(None)
    });
    done.ok().flatten()
}

/// Runs the test that is about to begin, and stays before it. Also gives what it printed.
///
/// A test that its runner will try again has no verdict yet.
fn run_once(worker: &mut TestWorker, step: Step, name: &str) -> Result<Option<(Verdict, String)>, Error> {
    let (pause, output) = worker.branch(|worker| worker.step(step))?;
    Ok(pause.verdicts.into_iter().find(|verdict| verdict.name == name).map(|verdict| (verdict, output)))
}

fn give_up(result: &mut TestResult, why: Error) {
    (result.status, result.errors) = (Status::Unsupported, vec![why]);
}
