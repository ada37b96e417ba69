//! The worker's side: it reads a job and then requests from stdin, one JSON value a line, and answers each.

use std::cell::RefCell;
use std::io::Write;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use tickscope::testing::Session;
use tickscope::{Error, Event};

use super::{Reply, Request, Work, limits};
use crate::job::Job;
use crate::worker::fork::{Forked, fork_and_wait};

/// How much of what one step prints is kept.
const MOST_OUTPUT: usize = 8 << 10;

/// Returns only by ending the process, which it does as soon as the supervisor closes stdin or dies.
pub(crate) fn serve() -> ! {
    // The runtime catches Boa's panics, and reports them as errors.
    std::panic::set_hook(Box::new(|_| {}));
    let Some(job) = read::<Job>() else { std::process::exit(1) };
    crate::worker::spawn(job.into(), |job| {
        let _ends_the_process_on_a_panic = std::panic::catch_unwind(AssertUnwindSafe(|| answer(&job)));
        std::process::exit(1)
    });
    loop {
        std::thread::park();
    }
}

/// The supervisor sends nothing until it has had its answer, so no copy of the process buffers another's request.
fn read<T: DeserializeOwned>() -> Option<T> {
    serde_json::from_str(&std::io::stdin().lines().next()?.ok()?).ok()
}

fn answer(job: &Job) {
    let output = Rc::new(RefCell::new(String::new()));
    let kept = output.clone();
    let mut session =
        Session::new(job.builder().on_event(move |event| keep(event, &mut kept.borrow_mut())), &job.program);
    limits::watch_the_time();
    while let Some(request) = read() {
        let reply = match (request, &mut session) {
            (Request::Leave, _) => break,
            (Request::Fork, _) => fork(job),
            (_, Err(error)) => Reply::Halted(error.clone()),
            (Request::Do(work), Ok(session)) => {
                limits::within(job.settings.timeout(), || perform(&work, session, &output))
                    .unwrap_or_else(Reply::Halted)
            }
        };
        let line = serde_json::to_string(&reply).unwrap_or_default() + "\n";
        let mut stdout = std::io::stdout().lock();
        if stdout.write_all(line.as_bytes()).and_then(|()| stdout.flush()).is_err() {
            break;
        }
    }
    std::process::exit(0)
}

fn perform(work: &Work, session: &mut Session, output: &RefCell<String>) -> Result<Reply, Error> {
    Ok(match work {
        Work::Discover(project) => Reply::Discovered(session.discover(project)?),
        Work::Step(step) => Reply::Paused(session.step(step)?, output.take()),
        Work::Try(trial) => Reply::Observed(session.try_order(trial).into()),
    })
}

/// The copy answers at once, and the original when the copy has gone.
fn fork(job: &Job) -> Reply {
    match fork_and_wait() {
        Forked::InTheCopy => {
            limits::watch_the_time();
            Reply::Done
        }
        Forked::CopyEnded(status) if status.success() => Reply::Done,
        Forked::CopyEnded(status) => Reply::Died(limits::cause_of_death(status, &job.settings)),
    }
}

fn keep(event: Event, output: &mut String) {
    let text = match event {
        Event::Print(_, text) => text,
        Event::Notice(text) => format!("note: {text}\n"),
        _ => return,
    };
    *output += &text[..text.floor_char_boundary(MOST_OUTPUT.saturating_sub(output.len()))];
}
