//! State that threads share and wait for. Every wait here ends soon after Ctrl-C.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tickscope_process::interrupt;

/// A signal can't wake a thread that waits, so the thread looks this often.
const INTERRUPT_POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(crate) struct Monitor<T> {
    state: Mutex<T>,
    changed: Condvar,
}

impl<T> Monitor<T> {
    pub(crate) fn new(state: T) -> Self {
        Self { state: state.into(), changed: Condvar::new() }
    }

    /// A change made through this wakes nobody.
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn update<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }

    /// Returns when `is_ready` holds, at the deadline, or after an interrupt.
    pub(crate) fn wait(&self, deadline: Instant, is_ready: impl Fn(&T) -> bool) -> MutexGuard<'_, T> {
        let mut state = self.lock();
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if is_ready(&state) || left.is_zero() || interrupt::happened() {
                return state;
            }
            let woken = self.changed.wait_timeout(state, left.min(INTERRUPT_POLL));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

pub(crate) fn sleep(time: Duration) {
    drop(Monitor::new(()).wait(after(time), |()| false));
}

/// A user's limit may be too long for the clock to add.
pub(crate) fn after(time: Duration) -> Instant {
    Instant::now() + time.min(Duration::from_secs(365 * 24 * 60 * 60))
}
