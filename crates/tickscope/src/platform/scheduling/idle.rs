//! Idle periods.
//!
//! <https://w3c.github.io/requestidlecallback/#idle-periods>

use std::cell::Cell;
use std::time::Duration;

use tickscope_core::{DelayRange, Moment};

use super::frames::Frames;
use crate::TaskSource;
use crate::agent::Agent;

const LONGEST_PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Idle {
    /// When the period that new callbacks wait for begins.
    next: Cell<Option<Moment>>,
    /// When the present one began.
    began: Cell<Duration>,
}

/// When a callback that is requested now may run.
pub(super) fn next_period(agent: &Agent) -> Moment {
    let idle = agent.realm.unit::<Idle>();
    let in_idle_period = agent.run.tasks.runs(TaskSource::Idle);
    let end = in_idle_period.then(|| deadline(agent));
    let mut tasks = agent.run.tasks.event_loop.borrow_mut();
    let is_awaited =
        |next: &Moment| tasks.pending().any(|task| task.spec.source == TaskSource::Idle && task.due == *next);
    let next = idle.next.get().filter(is_awaited).unwrap_or_else(|| match end {
        Some(end) => {
            let now = tasks.now();
            let rest = end.saturating_sub(now.at);
            tasks.free_moment(now, DelayRange::new(Duration::ZERO, rest), rest)
        }
        None => agent
            .realm
            .unit::<Frames>()
            .display
            .borrow()
            .request_idle_period(&mut tasks, agent.run.tasks.runs(TaskSource::Rendering)),
    });
    idle.next.set(Some(next));
    next
}

/// The end of the period that the running idle task is in: 50 ms after it began, or the next timer or frame.
pub(super) fn deadline(agent: &Agent) -> Duration {
    let idle = agent.realm.unit::<Idle>();
    if agent
        .run
        .tasks
        .running
        .get()
        .is_some_and(|running| running.source == TaskSource::Idle && idle.next.get() == Some(running.due))
    {
        idle.next.take();
        idle.began.set(agent.run.clock.now());
    }
    let tasks = agent.run.tasks.event_loop.borrow();
    let next =
        tasks.pending().find(|task| matches!(task.spec.source, TaskSource::Timer | TaskSource::Rendering));
    next.map_or(Duration::MAX, |task| task.due.at).min(idle.began.get() + LONGEST_PERIOD)
}
