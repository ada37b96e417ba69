//! Ends a copy of the worker that runs away, and tells why one has gone.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use tickscope::{Error, ErrorKind, Limit};

use crate::job::Settings;
use crate::worker::OUT_OF_MEMORY;
use crate::worker::fork::processor_time;

/// The exit code of a process that has passed `--timeout`.
const TIMED_OUT: i32 = 87;
const TICK: Duration = Duration::from_millis(100);

/// The milliseconds of processor time at which the process must end, so that a busy machine changes no verdict.
/// It takes no lock, which a fork could find held.
static ENDS_AT: AtomicU64 = AtomicU64::new(u64::MAX);

/// A copy has none of the other threads, so it calls this again.
pub(super) fn watch_the_time() {
    std::thread::spawn(|| {
        while processor_time().as_millis() < ENDS_AT.load(Ordering::Relaxed).into() {
            std::thread::sleep(TICK);
        }
        std::process::exit(TIMED_OUT)
    });
}

pub(super) fn within<T>(time: Duration, work: impl FnOnce() -> T) -> T {
    let end = processor_time().saturating_add(time).as_millis();
    ENDS_AT.store(end.try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
    let result = work();
    ENDS_AT.store(u64::MAX, Ordering::Relaxed);
    result
}

pub(super) fn cause_of_death(status: ExitStatus, settings: &Settings) -> Error {
    match status.code() {
        Some(TIMED_OUT) => {
            let time = humantime::format_duration(settings.timeout());
            Error::new(
                ErrorKind::Limit(Limit::Timeout),
                format!("it was still going after {time} of processor time"),
            )
            .with_help("look for a loop that never ends; otherwise raise --timeout")
        }
        Some(OUT_OF_MEMORY) => {
            let size = ByteSize(settings.max_memory);
            Error::new(ErrorKind::Limit(Limit::Memory), format!("it needed more than {size} of memory"))
                .with_help("something may be growing without end; if not, raise --max-memory")
        }
        _ => Error::new(ErrorKind::Engine, format!("the worker process ended ({status})"))
            .with_help("endless recursion or a huge allocation can do that"),
    }
}
