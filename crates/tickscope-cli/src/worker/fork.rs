//! Copying the process, and measuring its time.

use std::process::ExitStatus;
use std::time::Duration;

use super::OUT_OF_MEMORY;

pub(crate) const IS_POSSIBLE: bool = cfg!(unix);

#[cfg_attr(not(unix), expect(dead_code))]
pub(crate) enum Forked {
    InTheCopy,
    CopyEnded(ExitStatus),
}

#[cfg(unix)]
pub(crate) fn fork_and_wait() -> Forked {
    use std::os::unix::process::ExitStatusExt;

    // SAFETY: the process's other threads only sleep or read, and hold no lock that the copy could wait for.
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
pub(crate) fn fork_and_wait() -> Forked {
    unreachable!("the supervisor asks for a fork only where there is one")
}

/// Has the system kill this process once it has used about this much processor time. A copy has no watchdog.
pub(super) fn limit_processor_time(time: Duration) {
    #[cfg(unix)]
    {
        let seconds = time.as_secs_f64().ceil() as libc::rlim_t;
        // SAFETY: the limit is a valid value, which the call only reads.
        unsafe { libc::setrlimit(libc::RLIMIT_CPU, &libc::rlimit { rlim_cur: seconds, rlim_max: seconds }) };
    }
    let _used_only_on_unix = time;
}

/// How long this process has worked. Where that isn't known, how long it has lived.
pub(crate) fn processor_time() -> Duration {
    #[cfg(unix)]
    {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is a valid place for the result.
        if unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut time) } == 0 {
            return Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
        }
    }
    real_time()
}

/// Since the first call.
pub(super) fn real_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}
