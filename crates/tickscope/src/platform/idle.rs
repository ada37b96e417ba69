//! Idle periods.
//!
//! <https://w3c.github.io/requestidlecallback/#idle-periods>

use std::cell::Cell;
use std::time::Duration;

use tickscope_core::{DelayRange, Moment};

use crate::TaskSource;
use crate::engine::State;

const LONGEST_PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Idle {
    /// When the period that new callbacks wait for begins.
    next: Cell<Option<Moment>>,
    /// When the present one began.
    began: Cell<Duration>,
}

/// When a callback that is requested now may run.
pub(super) fn next_period(state: &State) -> Moment {
    let platform = &state.platform;
    let in_idle_period = platform.runs(TaskSource::Idle);
    let end = in_idle_period.then(|| deadline(state));
    let mut tasks = state.tasks.borrow_mut();
    let is_awaited =
        |next: &Moment| tasks.pending().any(|task| task.spec.source == TaskSource::Idle && task.due == *next);
    let next = platform.idle.next.get().filter(is_awaited).unwrap_or_else(|| match end {
        Some(end) => {
            let now = tasks.now();
            let rest = end.saturating_sub(now.at);
            tasks.free_moment(now, DelayRange::new(Duration::ZERO, rest), rest)
        }
        None => platform
            .frames
            .display
            .borrow()
            .request_idle_period(&mut tasks, platform.runs(TaskSource::Rendering)),
    });
    platform.idle.next.set(Some(next));
    next
}

/// The end of the period that the running idle task is in: 50 ms after it began, or the next timer or frame.
pub(super) fn deadline(state: &State) -> Duration {
    let idle = &state.platform.idle;
    if state
        .platform
        .running
        .get()
        .is_some_and(|(source, due)| source == TaskSource::Idle && idle.next.get() == Some(due))
    {
        idle.next.take();
        idle.began.set(state.clock.now());
    }
    let tasks = state.tasks.borrow();
    let next =
        tasks.pending().find(|task| matches!(task.spec.source, TaskSource::Timer | TaskSource::Rendering));
    next.map_or(Duration::MAX, |task| task.due.at).min(idle.began.get() + LONGEST_PERIOD)
}
