//! Ctrl-C, SIGTERM and SIGHUP. Each ends a command with 128 plus the signal's number: at once, unless the command has
//! asked to wind up first.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;
use tickscope::{Error, ErrorKind};

/// Launchers such as npm pass on a signal that the terminal has sent here too, so one Ctrl-C may come several times.
const ECHO_MS: u64 = 300;

static FIRST_AT_MS: AtomicU64 = AtomicU64::new(u64::MAX);
static STATUS: AtomicU8 = AtomicU8::new(0);
static WINDS_UP: AtomicBool = AtomicBool::new(false);

/// This acts inside the signal's handler, so that a worker's death from the same Ctrl-C isn't seen first.
pub fn listen() -> io::Result<()> {
    let began = Instant::now();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        let handler = move || {
            let now = began.elapsed().as_millis() as u64;
            let first = FIRST_AT_MS.fetch_min(now, SeqCst);
            STATUS.store(128 + signal as u8, SeqCst);
            if !WINDS_UP.load(SeqCst) || now.saturating_sub(first) > ECHO_MS {
                low_level::exit(128 + signal);
            }
        };
        // SAFETY: the handler uses only the clock, atomics and `_exit`, which are all safe in a signal's handler.
        unsafe { low_level::register(signal, handler) }?;
    }
    Ok(())
}

/// SIGHUP, unless `nohup` has had it ignored.
fn hangup() -> Option<c_int> {
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs no code.
    if unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) } != libc::SIG_IGN {
        return Some(libc::SIGHUP);
    }
    None
}

/// From now on the first signal only makes [`happened`] true. The second ends the process.
pub fn wind_up_first() {
    WINDS_UP.store(true, SeqCst);
}

/// Whether work is to stop: a signal has come, or the deadline of [`until`] has passed.
pub fn happened() -> bool {
    exit_status().is_some() || deadline().is_some_and(|deadline| Instant::now() > deadline)
}

/// Does `work`, which is interrupted at `limit` as it would be by a signal.
pub fn until<T>(limit: Option<Instant>, work: impl FnOnce() -> T) -> T {
    let outer = *deadline();
    *deadline() = outer.into_iter().chain(limit).min();
    let result = work();
    *deadline() = outer;
    result
}

fn deadline() -> MutexGuard<'static, Option<Instant>> {
    static DEADLINE: Mutex<Option<Instant>> = Mutex::new(None);
    DEADLINE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The status to exit with, once a signal has come.
pub fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst)).filter(|status| *status != 0)
}

/// Why a run that a signal cut short has no result.
pub(crate) fn error() -> Error {
    Error::new(ErrorKind::Engine, "the run was interrupted")
}
