//! The process in which programs run. Some runaways can't be stopped from inside Boa, but a process can end.
//!
//! It reads a job and then requests from stdin, one JSON value a line, and writes messages to stdout.

mod engine_thread;
pub(crate) mod fork;
mod memory;
mod outbox;
pub(crate) mod protocol;
pub(crate) mod trials;
mod watchdog;

use std::rc::Rc;
use std::sync::{Arc, mpsc};

pub(crate) use engine_thread::{STACK_SIZE, spawn};
use engine_thread::{evaluate, run, run_and_then};
pub(crate) use memory::OUT_OF_MEMORY;
use outbox::Outbox;
pub(crate) use protocol::{Message, Request};
use trials::Trials;
use watchdog::Watchdog;

use crate::job::Job;

pub(crate) const FLAG: &str = "--worker";

/// Returns only by ending the process, which it does as soon as the supervisor closes stdin or dies.
pub(crate) fn serve() -> ! {
    // The runtime catches Boa's panics, and reports them as errors.
    std::panic::set_hook(Box::new(|_| {}));
    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    if let Some(job) = lines.next().and_then(|line| serde_json::from_str::<Job>(&line).ok()) {
        let (requests, inbox) = mpsc::channel();
        spawn(Arc::new(job), move |job| {
            let _ends_the_process_on_a_panic =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| answer(&job, inbox)));
            std::process::exit(1)
        });
        let _supervisor_is_gone =
            lines.map_while(|line| serde_json::from_str(&line).ok()).try_for_each(|it| requests.send(it));
    }
    std::process::exit(0)
}

fn answer(job: &Arc<Job>, requests: mpsc::Receiver<Request>) {
    let outbox = Outbox::default();
    let watchdog = Watchdog::start(job.clone(), outbox.clone());
    let requests = Rc::new(requests);
    for request in requests.iter() {
        let sink = outbox.clone();
        let builder = job.builder().on_event(move |event| sink.send(&Message::Event(event)));
        let answer =
            match request {
                Request::Run { traced } => {
                    watchdog.begin_run(job.settings.timeout());
                    Message::Stopped(run(job, if traced { builder.traced() } else { builder }))
                }
                Request::Ask { script } => {
                    watchdog.begin_run(job.settings.timeout());
                    Message::Stopped(run_and_then(job, builder.traced(), |runtime| {
                        evaluate(runtime, &script)
                            .into_iter()
                            .for_each(|text| outbox.send(&Message::Answered(text)));
                    }))
                }
                Request::Try(attempt) => {
                    Trials { requests: requests.clone(), outbox: outbox.clone(), watchdog: watchdog.clone() }
                        .run(attempt, builder, &job.program)
                }
            };
        watchdog.end_run();
        outbox.send(&answer);
    }
}
