//! The process in which programs run. It answers the requests of `protocol.rs`.

mod clocks;
mod engine_thread;
mod fork;
mod outbox;
mod trials;
mod watchdog;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use tickscope::testing::Session;
use tickscope::{Builder, Error, Stop};

pub(crate) use engine_thread::STACK_SIZE;
use engine_thread::{evaluate, run, run_and_then};
pub(crate) use fork::CAN_FORK;
use fork::{Forked, fork_and_wait};
use outbox::Outbox;
use watchdog::Watchdog;

use crate::Job;
use crate::death;
use crate::protocol::{Message, Request, TestWork, TimeLimit};

pub(crate) const FLAG: &str = "--worker";

/// In a process that was started as a worker, this serves the supervisor and never returns.
pub fn serve_if_worker() {
    if std::env::args_os().nth(1).is_some_and(|first| first == FLAG) {
        serve();
    }
}

pub(crate) fn serve() -> ! {
    // The runtime catches Boa's panics, and reports them as errors.
    std::panic::set_hook(Box::new(|_| {}));
    engine_thread::spawn(Arc::new(read()), |job| {
        let _ends_the_process_on_a_panic = catch_unwind(AssertUnwindSafe(|| Server::new(job).serve()));
        death::exit(1)
    });
    loop {
        std::thread::park();
    }
}

/// Ends the process if the supervisor has gone.
fn read<T: DeserializeOwned>() -> T {
    let line = std::io::stdin().lines().next().and_then(Result::ok);
    line.and_then(|line| serde_json::from_str(&line).ok()).unwrap_or_else(|| death::exit(0))
}

#[derive(Clone)]
struct Server {
    job: Arc<Job>,
    outbox: Outbox,
    watchdog: Watchdog,
}

impl Server {
    fn new(job: Arc<Job>) -> Self {
        let outbox = Outbox::default();
        Self { job, watchdog: Watchdog::start(outbox.clone()), outbox }
    }

    fn serve(&self) -> ! {
        let mut session = None;
        loop {
            let answer = match read() {
                Request::Run { traced } => {
                    let builder = self.begin_run();
                    Message::Stopped(run(&self.job, if traced { builder.traced() } else { builder }))
                }
                Request::Ask { script } => self.run_and_ask(&script),
                Request::Try(attempt) => match &self.job.test {
                    Some(test) => match self.try_test(test, &attempt, &mut session) {
                        Some(answer) => answer,
                        None => continue,
                    },
                    None => self.try_order(attempt),
                },
                Request::Test(work) => self
                    .test(&work, &mut session)
                    .unwrap_or_else(|error| Message::Stopped(Stop::Halted(error))),
                Request::Fork => match self.fork() {
                    Forked::InTheChild | Forked::Left => Message::Done,
                    Forked::Died(Some(why)) => why,
                    Forked::Died(None) => continue,
                },
                Request::Leave => death::exit(0),
            };
            self.watchdog.end_run();
            self.outbox.send(&answer);
        }
    }

    fn fork(&self) -> Forked {
        fork_and_wait(&self.watchdog, self.job.settings.max_memory)
    }

    fn builder(&self) -> Builder {
        let outbox = self.outbox.clone();
        self.job.builder().on_event(move |event| outbox.send(&Message::Event(event)))
    }

    fn begin_run(&self) -> Builder {
        self.watchdog.begin_run(TimeLimit::Real(self.job.settings.timeout()), Some(self.job.clone()));
        self.builder()
    }

    fn run_and_ask(&self, script: &str) -> Message {
        Message::Stopped(run_and_then(&self.job, self.begin_run().traced(), |runtime| {
            if let Some(text) = evaluate(runtime, script) {
                self.outbox.send(&Message::Answered(text));
            }
        }))
    }

    fn test(&self, work: &TestWork, session: &mut Option<Session>) -> Result<Message, Error> {
        // Processor time, so that a busy machine changes no verdict.
        self.watchdog.begin_run(TimeLimit::Processor(self.job.settings.timeout()), None);
        let session = match session {
            Some(session) => session,
            None => session.insert(Session::new(self.builder(), &self.job.program)?),
        };
        Ok(match work {
            TestWork::Step(step) => Message::Paused(session.step(step)?),
            TestWork::Try(trial) => Message::Observed(session.try_order(trial).into()),
        })
    }
}
