//! The process in which programs run. Some runaways can't be stopped from inside Boa, but a process can end.
//!
//! It reads a job and then requests from stdin, one JSON value a line, and writes messages to stdout.

mod memory;
mod outbox;
mod pacing;
mod watchdog;
pub(crate) mod wire;

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope::explore::{Observation, Trial};
use tickscope::{Builder, Error, Event, Stop};

pub(crate) use memory::OUT_OF_MEMORY;
use outbox::Outbox;
use watchdog::Watchdog;

use crate::job::Job;

pub(crate) const FLAG: &str = "--worker";
/// Boa's parser recurses without a limit. Only the part in use takes memory.
pub(crate) const STACK_SIZE: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Run { traced: bool },
    Try { trial: Trial, timeout: Duration },
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    Event(Event),
    Stopped(Stop),
    Observed(Box<Observation>),
    /// The worker is gone.
    Killed(Error),
}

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

/// A thread that is fit to run the job.
fn spawn(job: Arc<Job>, work: impl FnOnce(Arc<Job>) + Send + 'static) {
    let limited = move || {
        pacing::collect_less_often();
        memory::limit_this_thread(job.settings.max_memory);
        work(job);
    };
    if thread::Builder::new().stack_size(STACK_SIZE).spawn(limited).is_err() {
        std::process::exit(OUT_OF_MEMORY);
    }
}

fn answer(job: &Arc<Job>, requests: mpsc::Receiver<Request>) {
    let outbox = Outbox::default();
    let watchdog = Watchdog::start(job.clone(), outbox.clone());
    for request in requests {
        let sink = outbox.clone();
        let builder = job.builder().on_event(move |event| sink.send(&Message::Event(event)));
        let answer = match request {
            Request::Run { traced } => {
                watchdog.begin_run(job.settings.timeout());
                Message::Stopped(run(job, if traced { builder.traced() } else { builder }))
            }
            Request::Try { trial, timeout } => {
                watchdog.begin_run(timeout);
                Message::Observed(Box::new(trial.run(builder, &job.program)))
            }
        };
        watchdog.end_run();
        outbox.send(&answer);
    }
}

fn run(job: &Job, builder: Builder) -> Stop {
    let stop = builder.build().and_then(|runtime| {
        // The process is about to end, which is quicker than freeing a heap.
        let mut runtime = std::mem::ManuallyDrop::new(runtime);
        runtime.start(&job.program)?;
        Ok(runtime.run())
    });
    stop.unwrap_or_else(Stop::Halted)
}
