//! `--timeout`, from a thread of its own, since the run may be stuck anywhere.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use tickscope::{Error, ErrorKind, Label, Limit, Stop};

use super::engine_thread::{run, spawn};
use super::fork::real_time;
use super::outbox::Outbox;
use super::protocol::Message;
use crate::job::Job;

const TICK: Duration = Duration::from_millis(20);
/// How long before the deadline the search for a line to blame begins, at most.
const SEARCH_TIME: Duration = Duration::from_millis(1500);

#[derive(Clone, Default)]
pub(super) struct Watchdog(Arc<Mutex<Option<Limited>>>);

/// A run under way: the clock that measures it, that clock's reading at its start, and the time that it has.
type Limited = (fn() -> Duration, Duration, Duration);

impl Watchdog {
    pub(super) fn start(job: Arc<Job>, outbox: Outbox) -> Self {
        let watchdog = Self::default();
        let run = watchdog.0.clone();
        thread::spawn(move || {
            let mut culprit = None;
            loop {
                thread::sleep(TICK);
                let Some((clock, began, timeout)) = *run.lock().unwrap_or_else(PoisonError::into_inner)
                else {
                    culprit = None;
                    continue;
                };
                let search_time = SEARCH_TIME.min(timeout / 2);
                if clock() - began + search_time >= timeout && !job.settings.allow_net {
                    culprit.get_or_insert_with(|| find_culprit(job.clone(), search_time / 2));
                }
                if clock() - began >= timeout {
                    outbox.send(&Message::Killed(timed_out(
                        timeout,
                        culprit.as_ref().and_then(|found| found.get().cloned()),
                    )));
                }
            }
        });
        watchdog
    }

    pub(super) fn begin_run(&self, timeout: Duration) {
        self.begin_run_on(real_time, timeout);
    }

    pub(super) fn begin_run_on(&self, clock: fn() -> Duration, timeout: Duration) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((clock, clock(), timeout));
    }

    pub(super) fn end_run(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

/// Boa can't be asked where it is. But runs repeat, so a second, slower one that watches itself finds the place.
fn find_culprit(job: Arc<Job>, time: Duration) -> Arc<OnceLock<Label>> {
    let found = Arc::new(OnceLock::new());
    let slot = found.clone();
    spawn(job, move |job| {
        if let Stop::Halted(error) = run(&job, job.builder().on_event(drop).traced().timeout(time))
            && error.kind == ErrorKind::Limit(Limit::Timeout)
            && let Some(label) = error.labels.into_iter().next()
        {
            slot.get_or_init(|| label);
        }
    });
    found
}

fn timed_out(timeout: Duration, culprit: Option<Label>) -> Error {
    let message =
        format!("the run was still going after {} of real time", humantime::format_duration(timeout));
    Error::new(ErrorKind::Limit(Limit::Timeout), message).with_label(culprit).with_help(
        "look for a loop that never ends; otherwise raise --timeout, or stop at a virtual time with --until",
    )
}
