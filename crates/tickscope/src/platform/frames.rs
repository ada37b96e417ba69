//! Animation frames, and the rendering that follows them.
//!
//! A frame is queued only when something wants one. While no callback does, the program can't see it, so it is
//! silent: never part of a choice.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};
use tickscope_core::{Display, Moment, TaskId, TaskSpec};

use super::{callback_argument, milliseconds, text_argument};
use crate::builder::RenderHook;
use crate::engine::{Due, Note, State, Work};
use crate::trace::{Opening, StepKind};
use crate::{Host, TaskSource};

type Callback = (JsObject, Option<Box<Note>>);

#[derive(Default)]
pub(super) struct Frames {
    /// The standard's "map of animation frame callbacks".
    callbacks: RefCell<BTreeMap<u32, Callback>>,
    last_handle: Cell<u32>,
    /// The platform's own steps, for before and after the next frame's callbacks.
    event_steps: RefCell<Vec<JsObject>>,
    style_steps: RefCell<Vec<JsObject>>,
    next: Cell<Option<TaskId>>,
    /// The document has changed since the last paint.
    dirty: Cell<bool>,
    pub(super) display: RefCell<Display>,
    on_render: Option<RefCell<RenderHook>>,
}

impl Frames {
    pub(super) fn new(on_render: Option<RenderHook>) -> Self {
        Self { on_render: on_render.map(RefCell::new), ..Self::default() }
    }
}

/// <https://html.spec.whatwg.org/#dom-animationframeprovider-requestanimationframe>
pub(super) fn request(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    super::check_receiver(this, context)?;
    let (state, callback) = (State::of(context), callback_argument(args, 0, "requestAnimationFrame")?);
    let frames = &state.platform.frames;
    let mut note = state.note(context, None, || "requestAnimationFrame".into());
    let due = want_frame(&state, true, note.clone());
    if let (Some(tracer), Some(note)) = (&state.tracer, &mut note) {
        tracer.queue(note, "frame", due.saturating_sub(state.clock.now()));
    }
    frames.last_handle.set(frames.last_handle.get().wrapping_add(1));
    frames.callbacks.borrow_mut().insert(frames.last_handle.get(), (callback, note));
    Ok(frames.last_handle.get().into())
}

pub(super) fn cancel(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, handle) = (State::of(context), args.get_or_undefined(0).to_u32(context)?);
    let frames = &state.platform.frames;
    let removed = frames.callbacks.borrow_mut().remove(&handle);
    if let Some((_, Some(note))) = removed {
        state.trace_cancel(&note, context);
    }
    if let Some(task) = frames.next.get().filter(|_| frames.callbacks.borrow().is_empty()) {
        state.tasks.borrow_mut().update(task, |spec| spec.silent = true);
    }
    Ok(JsValue::undefined())
}

pub(super) fn invalidate(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    if !state.platform.frames.dirty.replace(true) && !state.platform.runs(TaskSource::Rendering) {
        want_frame(&state, false, None);
    }
    Ok(JsValue::undefined())
}

/// `inNextFrame` of `js/loop.d.ts`.
pub(super) fn add_steps(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, steps) = (State::of(context), callback_argument(args, 1, "inNextFrame")?);
    let frames = &state.platform.frames;
    let sends_events = text_argument(args, 0, context)? == "events";
    if sends_events { &frames.event_steps } else { &frames.style_steps }.borrow_mut().push(steps);
    if sends_events || !state.platform.runs(TaskSource::Rendering) {
        want_frame(&state, sends_events, None);
    }
    Ok(JsValue::undefined())
}

fn run_steps(steps: &RefCell<Vec<JsObject>>, context: &mut Context) -> JsResult<()> {
    steps.take().iter().try_for_each(|step| step.call(&JsValue::undefined(), &[], context).map(drop))
}

/// Makes sure that a frame is coming, and says when.
fn want_frame(state: &State, seen: bool, note: Option<Box<Note>>) -> Duration {
    let frames = &state.platform.frames;
    if state.settings.manual_frames {
        return Duration::ZERO;
    }
    let coming = frames
        .next
        .get()
        .and_then(|id| state.tasks.borrow().task(id).map(|task| (task.due, task.spec.silent)));
    if let Some((due, _)) = coming.filter(|(_, silent)| !seen || !silent) {
        return due.at;
    }
    let due = {
        let (mut tasks, display) = (state.tasks.borrow_mut(), frames.display.borrow());
        frames.next.take().and_then(|silent| tasks.cancel(silent));
        // Chromium delivers input at the start of a frame.
        let after_input = state.host() == Host::Chromium && state.platform.runs(TaskSource::UserInteraction);
        let usual = if after_input {
            tasks.now()
        } else {
            coming.map_or_else(|| display.next_frame(&tasks), |(due, _)| due)
        };
        if seen { display.request_frame(&mut tasks, usual.at) } else { usual }
    };
    let spec = TaskSpec { silent: !seen, ..TaskSpec::new(TaskSource::Rendering) };
    frames.next.set(Some(state.queue_noted(spec, Due::At(due), note, Work::Frame)));
    due.at
}

/// The trace's number for the next frame's first callback.
pub(crate) fn first_job(state: &State) -> Option<usize> {
    state.platform.frames.callbacks.borrow().values().next()?.1.as_ref()?.job
}

/// A frame that the embedder asks for.
pub(crate) fn render_now(state: &State, context: &mut Context) {
    let now = {
        let mut tasks = state.tasks.borrow_mut();
        state.platform.frames.next.take().and_then(|task| tasks.cancel(task));
        tasks.now()
    };
    state.checkpoint(context);
    state.begin_turn(Opening::default);
    state.platform.running.set(Some((TaskSource::Rendering, now)));
    let result = update_the_rendering(state, now, context);
    state.end_turn(result, context);
}

/// <https://html.spec.whatwg.org/#update-the-rendering>
pub(crate) fn update_the_rendering(state: &State, due: Moment, context: &mut Context) -> JsResult<()> {
    let frames = &state.platform.frames;
    frames.next.take();
    let seen = !frames.callbacks.borrow().is_empty();
    let time = frames.display.borrow_mut().render(due, state.tasks.borrow().now(), seen);
    run_steps(&frames.event_steps, context)?;
    run_the_animation_frame_callbacks(state, time, context)?;
    announce_rendering_step(state, "update animations and focus");
    run_steps(&frames.style_steps, context)?;
    // A listener that those steps called may have changed styles again.
    if !frames.style_steps.borrow().is_empty() {
        want_frame(state, false, None);
    }
    if frames.dirty.take() || seen {
        ["style", "layout", "paint"].into_iter().for_each(|label| show_rendering_step(state, label));
    }
    if let Some(hook) = &frames.on_render {
        show_rendering_step(state, "the host's rendering hook");
        state.run_program(context, |context| hook.borrow_mut()(time, context))?;
    }
    // What changes from here on is for the next frame.
    state.platform.running.take();
    Ok(())
}

/// <https://html.spec.whatwg.org/#run-the-animation-frame-callbacks>
fn run_the_animation_frame_callbacks(state: &State, time: Duration, context: &mut Context) -> JsResult<()> {
    let frames = &state.platform.frames;
    let newest = frames.last_handle.get();
    let take_next =
        || Some(frames.callbacks.borrow_mut().first_entry().filter(|first| *first.key() <= newest)?.remove());
    while let Some((callback, note)) = take_next() {
        if let (Some(tracer), Some(note)) = (&state.tracer, note) {
            tracer.begin_part(Opening { kind: StepKind::Frame, ..Opening::new(*note) }, &state.stacks);
        }
        state.run_reporting(context, |cx| {
            callback.call(&JsValue::undefined(), &[milliseconds(time).into()], cx)
        })?;
        state.checkpoint(context);
    }
    Ok(())
}

/// The step joins the trace only if something happens in it.
fn announce_rendering_step(state: &State, label: &str) {
    let Some(tracer) = &state.tracer else { return };
    let opening = Opening::new(Note { label: label.into(), ..Note::default() });
    let source = Some(TaskSource::Rendering.name());
    tracer.begin_part(Opening { kind: StepKind::Task, source, ..opening }, &state.stacks);
}

fn show_rendering_step(state: &State, label: &str) {
    announce_rendering_step(state, label);
    state.tracer.iter().for_each(|tracer| tracer.show_step());
}
