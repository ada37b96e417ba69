//! `--timeout` and the heartbeat, from a thread of their own, since the run may be stuck anywhere.

use std::sync::{Arc, Barrier, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use tickscope::{Error, ErrorKind, Label, Limit, Stop};

use super::clocks::{processor_time, real_time};
use super::engine_thread::{run, spawn};
use super::outbox::Outbox;
use crate::Job;
use crate::protocol::{Message, TimeLimit};

const TICK: Duration = Duration::from_millis(50);
/// How long before the deadline the search for a line to blame begins, at most.
const SEARCH_TIME: Duration = Duration::from_millis(1500);

#[derive(Clone)]
pub(super) struct Watchdog {
    run: Arc<Mutex<Option<Watched>>>,
    outbox: Outbox,
}

/// A run under way.
struct Watched {
    limit: TimeLimit,
    began: Duration,
    /// The job to run again in search of a line to blame, until that search has begun.
    suspect: Option<Arc<Job>>,
    culprit: Arc<OnceLock<Label>>,
}

impl TimeLimit {
    fn now(self) -> Duration {
        match self {
            Self::Real(_) => real_time(),
            Self::Processor(_) => processor_time(),
        }
    }
}

impl Watchdog {
    pub(super) fn start(outbox: Outbox) -> Self {
        let watchdog = Self { run: Arc::default(), outbox };
        watchdog.spawn_thread();
        watchdog
    }

    /// A fork has none of the other threads, so it calls this again.
    pub(super) fn spawn_thread(&self) {
        let watchdog = self.clone();
        // A thread holds a lock of the standard library's while it starts. A fork made then could never take it.
        let started = Arc::new(Barrier::new(2));
        let has_started = started.clone();
        thread::spawn(move || {
            has_started.wait();
            loop {
                thread::sleep(TICK);
                if let Some(run) = &mut *watchdog.lock() {
                    run.check(&watchdog.outbox);
                }
            }
        });
        started.wait();
    }

    pub(super) fn begin_run(&self, limit: TimeLimit, suspect: Option<Arc<Job>>) {
        *self.lock() = Some(Watched { limit, began: limit.now(), suspect, culprit: Arc::default() });
    }

    pub(super) fn end_run(&self) {
        self.lock().take();
    }

    /// Keeps the thread from doing anything during `work`.
    #[cfg(unix)]
    pub(super) fn hold<T>(&self, work: impl FnOnce() -> T) -> T {
        let _held = self.lock();
        work()
    }

    fn lock(&self) -> MutexGuard<'_, Option<Watched>> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watched {
    fn check(&mut self, outbox: &Outbox) {
        let (TimeLimit::Real(timeout) | TimeLimit::Processor(timeout)) = self.limit;
        let used = self.limit.now().saturating_sub(self.began);
        if used >= timeout {
            outbox.send_and_exit(&Message::Killed(timed_out(self.limit, self.culprit.get().cloned())));
        }
        let search_time = SEARCH_TIME.min(timeout / 2);
        if used + search_time >= timeout
            && let Some(job) = self.suspect.take()
        {
            find_culprit(job, search_time / 2, self.culprit.clone());
        }
        outbox.send(&Message::Heartbeat);
    }
}

/// Boa can't be asked where it is. But runs repeat, so a second, slower one that watches itself finds the line.
fn find_culprit(job: Arc<Job>, time: Duration, found: Arc<OnceLock<Label>>) {
    if job.settings.allow_net {
        return;
    }
    spawn(job, move |job| {
        if let Stop::Halted(error) = run(&job, job.builder().on_event(drop).traced().timeout(time))
            && error.kind == ErrorKind::Limit(Limit::Timeout)
            && let Some(label) = error.labels.into_iter().next()
        {
            found.get_or_init(|| label);
        }
    });
}

fn timed_out(limit: TimeLimit, culprit: Option<Label>) -> Error {
    let (time, clock, remedy) = match limit {
        TimeLimit::Real(time) => (time, "real", ", or stop at a virtual time with --until"),
        TimeLimit::Processor(time) => (time, "processor", ""),
    };
    let message =
        format!("the run was still going after {} of {clock} time", humantime::format_duration(time));
    Error::new(ErrorKind::Limit(Limit::Timeout), message)
        .with_label(culprit)
        .with_help(format!("look for a loop that never ends; otherwise raise --timeout{remedy}"))
}
