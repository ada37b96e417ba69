//! What a run shows when it was planned for one order of two or three events, and didn't have that order.

use super::timing::{Timing, Way};
use crate::EventId;
use crate::log::RunLog;

/// Whether `log` shows why `order`, which was taken from the events of `origin`, can't come about.
/// A run that merely went another way shows nothing.
pub(super) fn is_ruled_out(order: &[EventId], origin: &RunLog, log: &RunLog) -> bool {
    order.windows(2).any(|pair| {
        let (first, second) = (pair[0], pair[1]);
        leaves_no_second(first, second, log)
            || comes_only_later(first, second, origin, log)
            || is_forbidden(first, second, log)
    })
}

fn turn_of(task: EventId, log: &RunLog) -> Option<usize> {
    log.order().position(|ran| ran == task)
}

/// With `first` ahead, there is no `second` to follow it.
fn leaves_no_second(first: EventId, second: EventId, log: &RunLog) -> bool {
    turn_of(first, log).is_some() && turn_of(second, log).is_none()
}

/// With `second` held back, what causes `first` ran ahead of it, and didn't go on to cause `first`.
fn comes_only_later(first: EventId, second: EventId, origin: &RunLog, log: &RunLog) -> bool {
    let own = origin.events.iter().position(|event| event.name == first);
    let mut chain =
        std::iter::successors(own, |event| origin.events[*event].parent).map(|it| origin.events[it].name);
    let nearest = chain.find(|link| log.events.iter().any(|event| event.name == *link));
    let Some(cause) = nearest.and_then(|cause| turn_of(cause, log)) else { return false };
    nearest != Some(first) && turn_of(second, log).is_none_or(|turn| cause < turn)
}

/// The timing let `first` go when `second` went, and the host's rules didn't.
/// After a long task, those rules depend on more of the timing than a plan knows.
fn is_forbidden(first: EventId, second: EventId, log: &RunLog) -> bool {
    let Some(choice) = log.choices.iter().find(|choice| choice.winner().name == second) else { return false };
    let task = choice.candidates.iter().find(|task| task.name == first);
    log.long_tasks == 0
        && log.was_in_time(first, choice.turn)
        && task.is_some_and(|task| !task.legal && Timing::of(log).allows(choice, task, Way::Earliest))
}
