//! Running one test in another order than the default.

use std::time::Duration;

use serde_json::json;
use tickscope_core::{DelayRange, Scheduler};

use super::{Pause, Replay, Selection, Session, Stage, Step};
use crate::platform::bindings::milliseconds;
use crate::runtime::builder::Order;
use crate::runtime::digest::digest;
use crate::{Builder, Error, ErrorKind, Program, Schedule, Stop};

/// How long a mocked request may take, unless the builder says.
const LATENCY: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(400));

impl Session {
    /// From before a test to its end, with `scheduler` making the choices and mocks taking time.
    fn run_test(&mut self, mut scheduler: Scheduler) -> Result<Pause, Error> {
        let agent = &self.runtime.agent;
        self.file.iter().try_for_each(|file| scheduler.identify(digest(&agent.settings, file)))?;
        *agent.tasks.event_loop.borrow_mut().scheduler() = scheduler;
        let range = DelayRange::new(LATENCY.0, LATENCY.1);
        let latency = (!range.high().is_zero()).then(|| [range.low(), range.high()].map(milliseconds));
        self.go_on("beginTest", &json!({ "latency": latency }))
    }

    pub(super) fn follow(&mut self, schedule: &Schedule) -> Result<Pause, Error> {
        let pause = self.run_test(Scheduler::replay(schedule.clone()))?;
        self.runtime.agent.tasks.event_loop.borrow_mut().scheduler().finish()?;
        Ok(pause)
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
        let name = self.tests.last().cloned().unwrap_or_default();
        let mut step = Step::Prepare(self.setup.clone());
        let verdicts = loop {
            let Pause { stage, verdicts } = session.step(&step)?;
            step = match stage {
                Stage::Prepared => Step::Collect(self.file.clone()),
                Stage::Collected => {
                    Step::Select(Selection { only: Some(self.tests.clone()), ..Selection::default() })
                }
                Stage::BeforeTest(next) if next == name => last.clone(),
                Stage::AfterTest(ended) if ended == name => break verdicts,
                Stage::Ended if verdicts.iter().any(|verdict| verdict.failure().is_some()) => break verdicts,
                Stage::Ended => return Err(no_such_test(&name)),
                _ => Step::Resume,
            };
        };
        let agent = &session.runtime.agent;
        agent.tracer.iter().for_each(|tracer| tracer.flush());
        let errors =
            verdicts.into_iter().flat_map(|it| it.lacks.into_iter().chain(it.problems).chain(it.strays));
        errors.for_each(|error| agent.output.fail(error));
        Ok(Stop::Finished)
    }
}

fn no_such_test(name: &str) -> Error {
    Error::new(ErrorKind::Settings, format!("the file runs no test named `{name}`"))
        .with_help("give the whole name, with its suites, as `tickscope test` shows it: `suite > test`")
}
