//! Running one test in another order than the default.

use std::time::Duration;

use serde_json::json;
use tickscope_core::{DelayRange, Scheduler};

use super::{Pause, Replay, Selection, Session, Stage, Step, Verdict};
use crate::explore::{Observation, Trial};
use crate::platform::bindings::milliseconds;
use crate::runtime::builder::Order;
use crate::runtime::digest::digest;
use crate::{Builder, Error, ErrorKind, Program, Schedule, Stop};

/// How long a mocked request may take, unless the builder says.
const LATENCY: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(400));

impl Session {
    /// Runs the test that is about to begin, in the order of `trial`.
    pub fn try_order(&mut self, trial: &Trial) -> Observation {
        self.runtime.begin_trial(trial, self.digest());
        let failure = match self.run_test() {
            Ok(pause) => pause.verdicts.last().and_then(Verdict::failure).cloned(),
            Err(error) => Some(error),
        };
        self.runtime.observe(failure)
    }

    pub(super) fn follow(&mut self, schedule: &Schedule) -> Result<Pause, Error> {
        let mut scheduler = Scheduler::replay(schedule.clone());
        scheduler.identify(self.digest())?;
        self.runtime.agent.run.tasks.event_loop.borrow_mut().hand_over(scheduler);
        let pause = self.run_test()?;
        self.runtime.agent.run.tasks.event_loop.borrow_mut().scheduler().finish()?;
        Ok(pause)
    }

    fn digest(&self) -> u32 {
        self.file.as_ref().map_or(0, |file| digest(&self.runtime.agent.run.settings, file))
    }

    /// From before a test to its end, with mocks taking time.
    fn run_test(&mut self) -> Result<Pause, Error> {
        let range = self.runtime.agent.run.settings.latency.unwrap_or(DelayRange::new(LATENCY.0, LATENCY.1));
        let latency = (!range.high().is_zero()).then(|| [range.low(), range.high()].map(milliseconds));
        self.go_on("beginTest", &json!({ "latency": latency }))
    }
}

impl Replay {
    /// Runs the tests, the last in the order of the builder's schedule. Its errors are the run's failures.
    pub fn run(&self, mut builder: Builder, project: &Program) -> Result<Stop, Error> {
        let last = match std::mem::take(&mut builder.order) {
            Order::Replay(schedule) => Step::Follow(schedule),
            _ => Step::Resume,
        };
        // The process is about to end, which is quicker than freeing a heap.
        let mut session = std::mem::ManuallyDrop::new(Session::new(builder, project)?);
        let verdicts = match self.run_up_to_last(&mut session)? {
            Some(failed) => failed,
            None => session.step(&last)?.verdicts,
        };
        let agent = &session.runtime.agent;
        agent.run.tracer.iter().for_each(|tracer| tracer.flush());
        let errors =
            verdicts.into_iter().flat_map(|it| it.lacks.into_iter().chain(it.problems).chain(it.strays));
        errors.for_each(|error| agent.run.output.fail(error));
        Ok(Stop::Finished)
    }

    /// A session that stands just before the last test, for [`Session::try_order`].
    pub fn session(&self, builder: Builder, project: &Program) -> Result<Session, Error> {
        let mut session = Session::new(builder, project)?;
        match self.run_up_to_last(&mut session)?.iter().flatten().find_map(Verdict::failure) {
            Some(error) => Err(Error { kind: ErrorKind::Load, ..error.clone() }),
            None => Ok(session),
        }
    }

    /// Gives the verdicts of a file that failed before it came to that test.
    fn run_up_to_last(&self, session: &mut Session) -> Result<Option<Vec<Verdict>>, Error> {
        let name = self.tests.last().cloned().unwrap_or_default();
        let mut step = Step::Prepare(self.setup.clone());
        loop {
            let Pause { stage, verdicts } = session.step(&step)?;
            step = match stage {
                Stage::Prepared => Step::Collect(self.file.clone()),
                Stage::Collected => {
                    Step::Select(Selection { only: Some(self.tests.clone()), ..Selection::default() })
                }
                Stage::BeforeTest(next) if next == name => return Ok(None),
                Stage::Ended if verdicts.iter().any(|it| it.failure().is_some()) => {
                    return Ok(Some(verdicts));
                }
                Stage::Ended => return Err(no_such_test(&name)),
                _ => Step::Resume,
            };
        }
    }
}

fn no_such_test(name: &str) -> Error {
    Error::new(ErrorKind::Settings, format!("the file runs no test named `{name}`"))
        .with_help("give the whole name, with its suites, as `tickscope test` shows it: `suite > test`")
}
