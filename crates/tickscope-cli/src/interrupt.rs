//! Ctrl-C. It ends any command with the status 130: at once, unless the command has asked to wind up first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) const STATUS: u8 = 130;

static HAPPENED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static ENDS_THE_PROCESS: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// All of this acts inside the signal's handler, so that a worker's death from the same Ctrl-C isn't seen first.
pub(crate) fn listen() -> io::Result<()> {
    flag::register_conditional_shutdown(SIGINT, STATUS.into(), ENDS_THE_PROCESS.clone())?;
    flag::register(SIGINT, ENDS_THE_PROCESS.clone())?;
    flag::register(SIGINT, HAPPENED.clone()).map(drop)
}

/// From now on the first Ctrl-C only makes [`happened`] true. The second ends the process.
pub(crate) fn wind_up_first() {
    ENDS_THE_PROCESS.store(happened(), Ordering::SeqCst);
}

pub(crate) fn happened() -> bool {
    HAPPENED.load(Ordering::SeqCst)
}
