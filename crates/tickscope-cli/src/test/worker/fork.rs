//! Copying the worker's process, and ending a copy that runs away.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use tickscope::{Error, ErrorKind, Limit};

use crate::job::Settings;
use crate::worker::OUT_OF_MEMORY;

pub(super) const IS_POSSIBLE: bool = cfg!(unix);
/// The exit code of a process that has passed `--timeout`.
const TIMED_OUT: i32 = 87;
const TICK: Duration = Duration::from_millis(100);

/// When the process must end, in milliseconds from its start. It takes no lock, which a fork could find held.
static ENDS_AT: AtomicU64 = AtomicU64::new(u64::MAX);

#[cfg_attr(not(unix), expect(dead_code))]
pub(super) enum Forked {
    InTheCopy,
    CopyEnded(ExitStatus),
}

#[cfg(unix)]
pub(super) fn fork_and_wait() -> Forked {
    use std::os::unix::process::ExitStatusExt;

    // SAFETY: the process's other threads only sleep, and hold no lock that the copy could wait for.
    let copy = unsafe { libc::fork() };
    if copy == 0 {
        return Forked::InTheCopy;
    }
    let mut status = OUT_OF_MEMORY << 8;
    // SAFETY: `status` is a valid place for the result.
    while copy > 0 && unsafe { libc::waitpid(copy, &mut status, 0) } < 0 {
        if std::io::Error::last_os_error().kind() != std::io::ErrorKind::Interrupted {
            break;
        }
    }
    Forked::CopyEnded(ExitStatus::from_raw(status))
}

#[cfg(not(unix))]
pub(super) fn fork_and_wait() -> Forked {
    unreachable!("the supervisor asks for a fork only where there is one")
}

#[derive(Clone, Copy)]
pub(super) struct Deadline(Instant);

impl Deadline {
    pub(super) fn start() -> Self {
        let deadline = Self(Instant::now());
        deadline.watch();
        deadline
    }

    /// A copy has none of the other threads, so it calls this again.
    pub(super) fn watch(self) {
        std::thread::spawn(move || {
            while (self.0.elapsed().as_millis() as u64) < ENDS_AT.load(Ordering::Relaxed) {
                std::thread::sleep(TICK);
            }
            std::process::exit(TIMED_OUT)
        });
    }

    pub(super) fn within<T>(self, time: Duration, work: impl FnOnce() -> T) -> T {
        let end = self.0.elapsed().saturating_add(time).as_millis();
        ENDS_AT.store(end.try_into().unwrap_or(u64::MAX), Ordering::Relaxed);
        let result = work();
        ENDS_AT.store(u64::MAX, Ordering::Relaxed);
        result
    }
}

pub(super) fn cause_of_death(status: ExitStatus, settings: &Settings) -> Error {
    match status.code() {
        Some(TIMED_OUT) => {
            let time = humantime::format_duration(settings.timeout());
            Error::new(
                ErrorKind::Limit(Limit::Timeout),
                format!("it was still going after {time} of real time"),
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
