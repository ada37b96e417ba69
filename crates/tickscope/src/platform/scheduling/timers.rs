//! A browser's `setTimeout` and `setInterval`. Node's are in `js/node/timers.js`.
//!
//! <https://html.spec.whatwg.org/#timers>

use std::cell::{Cell, RefCell};
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_error};
use rustc_hash::FxHashMap;
use tickscope_core::{Punctuality, TaskId, TaskSpec};

use super::frames::Frames;
use crate::agent::{Agent, Due, Running, Work};
use crate::platform::bindings::check_receiver;
use crate::platform::modules::scripts;
use crate::trace::Note;
use crate::{Host, TaskSource};

#[derive(Default)]
pub(super) struct Timers {
    /// The standard's "map of setTimeout and setInterval IDs".
    active: RefCell<FxHashMap<u32, TaskId>>,
    last_id: Cell<u32>,
    /// The latest timer task, and its timer nesting level. Its microtasks share it.
    nesting: Cell<(Option<TaskId>, u32)>,
}

impl Timers {
    fn nesting_in(&self, running: Option<Running>) -> u32 {
        let (task, level) = self.nesting.get();
        if running.is_some_and(|running| running.id == task) { level } else { 0 }
    }
}

#[derive(Clone)]
struct Timer {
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
    let agent = Agent::of(context);
    let handler = args.first().ok_or_else(|| js_error!(TypeError: "A timer needs a callback."))?;
    let handler = if handler.is_callable() { handler.clone() } else { handler.to_string(context)?.into() };
    let timeout_ms = args.get_or_undefined(1).to_i32(context)?.max(0).unsigned_abs();
    let timers = agent.realm.unit::<Timers>();
    let id = timers.last_id.get().wrapping_add(1);
    timers.last_id.set(id);
    let args = args.get(2..).unwrap_or_default().into();
    let timer = Timer {
        handler,
        args,
        id,
        nesting: timers.nesting_in(agent.run.tasks.running.get()),
        timeout_ms,
        repeats,
    };
    let delay = timer.delay(agent.host);
    let note = agent.run.tasks.note(context, None, || {
        let api = if repeats { "setInterval" } else { "setTimeout" };
        let clamped = if delay.as_millis() > timeout_ms.into() { ", clamped to 4 ms" } else { "" };
        format!("{api}(…, {timeout_ms}){clamped}").into()
    });
    arm(&agent, timer, spec(&agent, delay), Due::After(delay), note);
    Ok(id.into())
}

fn spec(agent: &Agent, delay: Duration) -> TaskSpec {
    TaskSpec { punctuality: Punctuality::of_timer(agent.host, delay), ..TaskSpec::new(TaskSource::Timer) }
}

/// A hidden tab runs its timers about once a second. UNSUPPORTED: those that were set before it was hidden.
fn throttled(agent: &Agent, due: Due) -> Due {
    const SECOND: Duration = Duration::from_secs(1);
    if !agent.realm.unit::<Frames>().hidden.get() {
        return due;
    }
    let now = agent.run.tasks.event_loop.borrow().now().at;
    let delay = match due {
        Due::After(delay) => delay,
        Due::At(moment) => moment.at.saturating_sub(now),
        Due::Within(_) => return due,
    };
    if !agent.profile().hidden_timers_share_a_wake_up {
        // Shorter ones still come first.
        return Due::After(delay.max(SECOND + delay / 1000));
    }
    let wake_up = Duration::from_secs((now + delay).as_secs() + 1);
    // Those that share it keep the order in which they fell due.
    let place = Duration::from_micros((now + delay).subsec_millis().into());
    if delay.is_zero() { due } else { Due::After(wake_up + place - now) }
}

fn arm(agent: &Agent, timer: Timer, spec: TaskSpec, due: Due, note: Option<Box<Note>>) {
    let due = throttled(agent, due);
    let (id, first, again) = (timer.id, spec.repeats, note.as_ref().filter(|_| timer.repeats).cloned());
    let work = Work::native(move |agent, context| fire(agent, timer, first, again, context));
    let task = agent.run.tasks.queue_noted(spec, due, note, work);
    agent.realm.unit::<Timers>().active.borrow_mut().insert(id, task);
}

pub(super) fn clear(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, id) = (Agent::of(context), args.get_or_undefined(0).to_u32(context)?);
    let task = agent.realm.unit::<Timers>().active.borrow_mut().remove(&id);
    task.into_iter().for_each(|task| agent.run.tasks.cancel(task, context));
    Ok(JsValue::undefined())
}

/// Step 9 of the timer initialisation steps. `first` is the first task of the same timer.
///
/// DEVIATION: when an interval is set again depends on the host's profile.
fn fire(
    agent: &Agent,
    mut timer: Timer,
    first: Option<TaskId>,
    note: Option<Box<Note>>,
    context: &mut Context,
) -> JsResult<()> {
    let timers = agent.realm.unit::<Timers>();
    let Some(Running { id, due, .. }) = agent.run.tasks.running.get() else { return Ok(()) };
    timer.nesting = timer.nesting.saturating_add(1);
    timers.nesting.set((id, timer.nesting));
    let (period, started) = (timer.delay(agent.host), agent.run.tasks.event_loop.borrow().now());
    let spec = spec(agent, period);
    if !timer.repeats {
        timers.active.borrow_mut().remove(&timer.id);
    } else if agent.profile().intervals_keep_their_grid {
        let missed = (started.at - due.at).as_micros().checked_div(period.as_micros()).unwrap_or(0);
        let next = if period.is_zero() { started } else { due + period * (missed as u32 + 1) };
        arm(agent, timer.clone(), TaskSpec { repeats: first.or(id), ..spec }, Due::At(next), note.clone());
    }
    match timer.handler.as_callable() {
        Some(callback) => {
            _ = agent
                .run_reporting(context, |cx| callback.call(&cx.global_object().into(), &timer.args, cx))?
        }
        None => scripts::run_text(
            agent,
            "timer",
            &timer.handler.to_string(context)?.to_std_string_lossy(),
            context,
        )?,
    }
    if timer.repeats && !agent.profile().intervals_keep_their_grid {
        agent.checkpoint(context);
        if timers.active.borrow().contains_key(&timer.id) {
            arm(agent, timer, spec, Due::At(started + period), note);
        }
    }
    Ok(())
}
