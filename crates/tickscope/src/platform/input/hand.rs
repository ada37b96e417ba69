//! The button or key that is down, and its release.

use std::cell::RefCell;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsObject, JsResult, JsValue};
use tickscope_core::{Moment, TaskId, Wait, WaitKind};

use super::{Obstacle, ask, note_at, unordered};
use crate::agent::{Agent, Due, Work};
use crate::platform::arrival::Arrival;
use crate::platform::bindings::{Ops, ops};
use crate::scenario::{Cue, ExternalEvent, ExternalKind, Span};

pub(super) const OPS: Ops = ops! {
    /// Keeps the gesture's button or key down, and calls `release` in a later task, or before the next gesture.
    /// Returns false, and doesn't, if that time has passed, or if the page can't tell and the scenario gives no `hold`.
    hold(label, release: "() => void", pageCanTell) = hold;
};

#[derive(Default)]
struct Hand {
    press: RefCell<Option<Press>>,
    held: RefCell<Option<Held>>,
}

/// The last gesture. Its release costs no task unless the page could tell.
struct Press {
    /// Its place among the scenario's cues, and in its text. An embedder's has none.
    place: Option<(usize, Span)>,
    began: Moment,
    hold: Wait,
}

struct Held {
    task: TaskId,
    due: Moment,
    arrival: Option<Arrival>,
    release: JsObject,
}

/// Makes a gesture, unless something is in its way. What is still down is let go first.
pub(super) fn make(
    agent: &Agent,
    cue: &Cue,
    index: Option<usize>,
    is_step: bool,
    context: &mut Context,
) -> JsResult<Option<Obstacle>> {
    let_go(agent, context)?;
    let press = Press {
        place: index.map(|index| (index, cue.span.clone())),
        began: agent.run.tasks.event_loop.borrow().now(),
        hold: cue.hold_time(),
    };
    agent.realm.unit::<Hand>().press.replace(Some(press));
    ask("make", &cue.gesture, is_step, context)
}

/// When what is down will be let go.
pub(super) fn free_at(agent: &Agent) -> Option<Moment> {
    agent.realm.unit::<Hand>().held.borrow().as_ref().map(|held| held.due)
}

pub(super) fn let_go(agent: &Agent, context: &mut Context) -> JsResult<()> {
    let Some(Held { task, arrival, release, .. }) = agent.realm.unit::<Hand>().held.take() else {
        return Ok(());
    };
    agent.run.tasks.cancel(task, context);
    arrival.inspect(|arrival| arrival.happen(agent));
    release.call(&JsValue::undefined(), &[], context).map(drop)
}

fn hold(label: String, release: JsFunction, page_can_tell: bool, context: &mut Context) -> bool {
    let agent = Agent::of(context);
    let hand = agent.realm.unit::<Hand>();
    let is_wanted = |press: &mut Press| press.hold.kind == WaitKind::Stated || page_can_tell;
    let Some(Press { place, began, hold }) = hand.press.borrow_mut().take_if(is_wanted) else {
        return false;
    };
    // The page began to listen only after the key had come up.
    let is_late = !agent.run.tasks.runs(crate::TaskSource::UserInteraction);
    if is_late && began.at + hold.range.high() <= agent.run.clock.now() {
        return false;
    }
    let arrival = place.as_ref().map(|(index, _)| {
        Arrival::after(&agent, (ExternalEvent::release_id(*index), ExternalKind::Input), began, hold)
    });
    let due = arrival.as_ref().map_or(began + hold.usual, |arrival| arrival.due);
    let note = match &place {
        Some((_, span)) => note_at(&agent, &label, span),
        None => agent.run.tasks.note(context, None, || label.into()),
    };
    let task = agent.run.tasks.queue_noted(unordered(), Due::At(due), note, Work::native(let_go));
    hand.held.replace(Some(Held { task, due, arrival, release: release.into() }));
    true
}
