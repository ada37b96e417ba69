//! Ctrl-C. It ends any command with the status 130: at once, unless the command has asked to wind up first.

use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use signal_hook::consts::SIGINT;
use signal_hook::low_level;

pub(crate) const STATUS: u8 = 130;
/// Launchers such as npm pass on a signal that the terminal has sent here too, so one Ctrl-C may come several times.
const ECHO_MS: u64 = 300;
const NEVER: u64 = u64::MAX;

static FIRST_AT_MS: AtomicU64 = AtomicU64::new(NEVER);
static WINDS_UP: AtomicBool = AtomicBool::new(false);

/// This acts inside the signal's handler, so that a worker's death from the same Ctrl-C isn't seen first.
pub(crate) fn listen() -> io::Result<()> {
    let began = Instant::now();
    let handler = move || {
        let now = began.elapsed().as_millis() as u64;
        let first = FIRST_AT_MS.fetch_min(now, SeqCst);
        if !WINDS_UP.load(SeqCst) || now.saturating_sub(first) > ECHO_MS {
            low_level::exit(STATUS.into());
        }
    };
    // SAFETY: the handler uses only the clock, atomics and `_exit`, which are all safe in a signal's handler.
    unsafe { low_level::register(SIGINT, handler) }.map(drop)
}

/// From now on the first Ctrl-C only makes [`happened`] true. The second ends the process.
pub(crate) fn wind_up_first() {
    WINDS_UP.store(true, SeqCst);
}

pub(crate) fn happened() -> bool {
    FIRST_AT_MS.load(SeqCst) != NEVER
}
