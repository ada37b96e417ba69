//! A browser's `setTimeout` and `setInterval`. Node's are in `js/node/timers.js`.
//!
//! <https://html.spec.whatwg.org/#timers>

use std::cell::{Cell, RefCell};
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_error};
use rustc_hash::FxHashMap;
use tickscope_core::{Moment, Punctuality, TaskId, TaskSpec};

use super::{check_receiver, scripts};
use crate::engine::{Due, Note, State, Work};
use crate::{Host, TaskSource};

#[derive(Default)]
pub(super) struct Timers {
    /// The standard's "map of setTimeout and setInterval IDs".
    active: RefCell<FxHashMap<u32, TaskId>>,
    last_id: Cell<u32>,
    /// The running task's timer nesting level. Its microtasks share it.
    nesting: Cell<u32>,
}

impl Timers {
    pub(super) fn begin_turn(&self) {
        self.nesting.set(0);
    }
}

#[derive(Clone)]
pub(crate) struct Timer {
    /// A function, or a string of code.
    handler: JsValue,
    args: Box<[JsValue]>,
    id: u32,
    nesting: u32,
    timeout_ms: u32,
    repeats: bool,
}

impl Timer {
    /// Step 5 of the timer initialisation steps.
    fn delay(&self, host: Host) -> Duration {
        host.clamp_timeout(Duration::from_millis(self.timeout_ms.into()), self.nesting)
    }
}

pub(super) fn set_timeout(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    check_receiver(this, context)?;
    timer_initialisation_steps(args, false, context)
}

pub(super) fn set_interval(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    check_receiver(this, context)?;
    timer_initialisation_steps(args, true, context)
}

/// <https://html.spec.whatwg.org/#timer-initialisation-steps>
fn timer_initialisation_steps(args: &[JsValue], repeats: bool, context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let handler = args.first().ok_or_else(|| js_error!(TypeError: "A timer needs a callback."))?;
    let handler = if handler.is_callable() { handler.clone() } else { handler.to_string(context)?.into() };
    let timeout_ms = args.get_or_undefined(1).to_i32(context)?.max(0).unsigned_abs();
    let timers = &state.platform.timers;
    let id = timers.last_id.get().wrapping_add(1);
    timers.last_id.set(id);
    let args = args.get(2..).unwrap_or_default().into();
    let timer = Timer { handler, args, id, nesting: timers.nesting.get(), timeout_ms, repeats };
    let delay = timer.delay(state.host());
    let note = state.note(context, None, || {
        let api = if repeats { "setInterval" } else { "setTimeout" };
        let clamped = if delay.as_millis() > timeout_ms.into() { ", clamped to 4 ms" } else { "" };
        format!("{api}(…, {timeout_ms}){clamped}").into()
    });
    arm(&state, timer, spec(&state, delay), Due::After(delay), note);
    Ok(id.into())
}

fn spec(state: &State, delay: Duration) -> TaskSpec {
    TaskSpec { punctuality: Punctuality::of_timer(state.host(), delay), ..TaskSpec::new(TaskSource::Timer) }
}

fn arm(state: &State, timer: Timer, spec: TaskSpec, due: Due, note: Option<Box<Note>>) {
    let id = timer.id;
    let task = state.queue_noted(spec, due, note, Work::Timer(timer));
    state.platform.timers.active.borrow_mut().insert(id, task);
}

pub(super) fn clear(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, id) = (State::of(context), args.get_or_undefined(0).to_u32(context)?);
    let task = state.platform.timers.active.borrow_mut().remove(&id);
    task.into_iter().for_each(|task| state.cancel_task(task, context));
    Ok(JsValue::undefined())
}

/// Step 9 of the timer initialisation steps. `first` is the first task of the same timer.
///
/// DEVIATION: Chromium sets an interval again before its callback, on the grid that it began on. Firefox does so
/// after the microtasks, counting from the callback's start.
pub(crate) fn fire(
    state: &State,
    mut timer: Timer,
    (first, due): (TaskId, Moment),
    note: Option<Box<Note>>,
    context: &mut Context,
) -> JsResult<()> {
    let timers = &state.platform.timers;
    timer.nesting = timer.nesting.saturating_add(1);
    timers.nesting.set(timer.nesting);
    let (period, started) = (timer.delay(state.host()), state.tasks.borrow().now());
    let spec = spec(state, period);
    if !timer.repeats {
        timers.active.borrow_mut().remove(&timer.id);
    } else if state.host() == Host::Chromium {
        let missed = (started.at - due.at).as_micros().checked_div(period.as_micros()).unwrap_or(0);
        let next = if period.is_zero() { started } else { due + period * (missed as u32 + 1) };
        arm(state, timer.clone(), TaskSpec { repeats: Some(first), ..spec }, Due::At(next), note.clone());
    }
    match timer.handler.as_callable() {
        Some(callback) => {
            _ = state
                .run_reporting(context, |cx| callback.call(&cx.global_object().into(), &timer.args, cx))?
        }
        None => scripts::run_text(
            state,
            "timer",
            &timer.handler.to_string(context)?.to_std_string_lossy(),
            context,
        )?,
    }
    if timer.repeats && state.host() != Host::Chromium {
        state.checkpoint(context);
        if timers.active.borrow().contains_key(&timer.id) {
            arm(state, timer, spec, Due::At(started + period), note);
        }
    }
    Ok(())
}
