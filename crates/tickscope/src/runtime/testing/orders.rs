//! Running one test in another order than the default.

use std::time::Duration;

use serde_json::json;
use tickscope_core::{DelayRange, Scheduler};

use super::{Mock, Mocking, Pause, Replay, Selection, Session, Stage, Step, Verdict};
use crate::explore::{Observation, Trial};
use crate::platform::bindings::milliseconds;
use crate::runtime::digest::digest;
use crate::{Builder, Error, ErrorKind, Program, Schedule, Stop};

/// How long a mocked request may take, unless the builder says.
const LATENCY: (Duration, Duration) = (Duration::from_millis(5), Duration::from_millis(400));

impl Session {
    /// Runs the test that is about to begin, in the order of `trial`.
    pub fn try_order(&mut self, trial: &Trial) -> Observation {
        // A trial says for itself whether it wants them.
        self.runtime.agent.run.tasks.take_descriptions();
        self.runtime.begin_trial(trial, self.digest(self.mocking.delayed));
        let name = self.next_test.clone();
        // A mock that answers at once can't be slow in the real runner, so only the order of its answers counts.
        let needs_overtaking = self.mocking.delayed.is_some() && !self.mocking.in_order;
        let failure = match self.run_test(self.mocking) {
            Ok(pause) => (pause.verdicts.iter())
                .find(|verdict| {
                    verdict.name == name
                        && (verdict.overtaken || verdict.delays.is_empty() || !needs_overtaking)
                })
                .and_then(Verdict::failure)
                .cloned(),
            Err(error) => Some(error),
        };
        self.runtime.observe(trial, failure)
    }

    pub(super) fn follow(&mut self, schedule: &Schedule) -> Result<Pause, Error> {
        let delayed = self.delayed_in(schedule);
        let mut scheduler = Scheduler::replay(schedule.clone());
        scheduler.identify(self.digest(delayed))?;
        self.runtime.agent.run.tasks.event_loop.borrow_mut().hand_over(scheduler);
        let pause = self.run_test(Mocking { delayed, in_order: false })?;
        self.runtime.agent.run.tasks.event_loop.borrow_mut().scheduler().finish()?;
        Ok(pause)
    }

    fn delayed_in(&self, schedule: &Schedule) -> Option<Mock> {
        let mut kinds = [None, Some(Mock::Function)].into_iter();
        kinds.find(|kind| schedule.is_for(self.digest(*kind))).unwrap_or(Some(Mock::Request))
    }

    /// A token's digest also says which mocks take time. Stored tokens depend on these numbers.
    fn digest(&self, delayed: Option<Mock>) -> u32 {
        let kind = match delayed {
            Some(Mock::Request) => 0,
            None => 1,
            Some(Mock::Function) => 2,
        };
        kind ^ self.file.as_ref().map_or(0, |file| digest(&self.runtime.agent.run.settings, file))
    }

    /// How long a mock may take, in milliseconds, unless it may take none.
    fn latency(&self) -> Option<[f64; 2]> {
        let range = self.runtime.agent.run.settings.latency.unwrap_or(DelayRange::new(LATENCY.0, LATENCY.1));
        (!range.high().is_zero()).then(|| [range.low(), range.high()].map(milliseconds))
    }

    pub(super) fn watch_mocks(&mut self) -> Result<Pause, Error> {
        let watched = if self.latency().is_some() { &[Mock::Request, Mock::Function][..] } else { &[] };
        self.go_on("beginTest", &json!({ "watched": watched }))
    }

    /// From before a test to its end.
    fn run_test(&mut self, Mocking { delayed, in_order }: Mocking) -> Result<Pause, Error> {
        let latency = self.latency();
        let watched = Vec::from_iter(latency.and(delayed));
        let options = json!({ "watched": watched, "latency": latency, "inOrder": in_order, "toTheEnd": delayed.is_none() });
        self.go_on("beginTest", &options)
    }
}

impl Replay {
    /// Runs the tests, the last in the order of the builder's schedule. Its errors are the run's failures.
    pub fn run(&self, mut builder: Builder, project: &Program) -> Result<Stop, Error> {
        let last = builder.schedule.take().map_or(Step::Resume, Step::Follow);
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
            None => {
                let delayed = self.schedule.as_ref().map(|schedule| session.delayed_in(schedule));
                session.mocking.delayed = delayed.unwrap_or(Some(Mock::Request));
                Ok(session)
            }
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
