//! Animation frames, and the rendering that follows them.
//!
//! A frame is queued only when something wants one. While no callback or observer does, the program can't see it, so it is
//! silent: never part of a choice.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use tickscope_core::{Display, Moment, TaskId, TaskSpec};

use super::frame_steps::{FramePhase, FrameSteps};
use crate::TaskSource;
use crate::agent::{Agent, Due, Running, Work};
use crate::boa::function;
use crate::platform::bindings::{Ops, callback_argument, check_receiver, milliseconds, ops};
use crate::trace::{Note, Opening, Queue, Role, StepKind};

pub(super) const OPS: Ops = ops! {
    /// The document changed, so the next frame paints.
    invalidate() = invalidate;
    /// Runs platform code when a frame next reaches that phase.
    inNextFrame(phase, steps: "() => void") = add_steps;
    /// This task has forced a layout, which is slow: on an idle display, a frame that it asks for joins the line at once.
    hurryFrame() = hurry;
    /// Cancels every callback of `requestAnimationFrame`.
    cancelFrames() = cancel_all;
    /// A hidden tab gets no frames, and its timers are throttled.
    setHidden(hidden) = set_hidden;
    /// Holds frames back until the function returned is called, which must be once.
    holdRendering() -> "() => void" = hold;
};

pub(crate) type RenderHook = Box<dyn FnMut(Duration, &mut Context) -> JsResult<()>>;
type Callback = (JsObject, Option<Box<Note>>);

/// A frame that is due this soon joins the line behind all that the running task queues: `scheduling/frame-in-line.js`.
const END_OF_TASK: Duration = Duration::from_micros(1);

#[derive(Default)]
pub(super) struct Frames {
    /// The standard's "map of animation frame callbacks".
    callbacks: RefCell<BTreeMap<u32, Callback>>,
    last_handle: Cell<u32>,
    steps: FrameSteps,
    /// The latest task that moved the focus.
    hurried_by: Cell<Option<TaskId>>,
    /// The tab is behind another, so no frame comes.
    pub(super) hidden: Cell<bool>,
    next: Cell<Option<TaskId>>,
    /// The document has changed since the last paint.
    dirty: Cell<bool>,
    /// <https://html.spec.whatwg.org/#render-blocked>
    holds: Cell<u32>,
    pub(super) display: RefCell<Display>,
    on_render: RefCell<Option<RenderHook>>,
}

impl Frames {
    /// Whether the next frame runs any of the program's code.
    fn is_seen(&self) -> bool {
        !self.callbacks.borrow().is_empty() || self.steps.are_seen()
    }
}

pub(crate) fn set_render_hook(agent: &Agent, hook: Option<RenderHook>) {
    agent.realm.unit::<Frames>().on_render.replace(hook);
}

/// <https://html.spec.whatwg.org/#dom-animationframeprovider-requestanimationframe>
pub(super) fn request(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    check_receiver(this, context)?;
    let (agent, callback) = (Agent::of(context), callback_argument(args, 0, "requestAnimationFrame")?);
    let frames = agent.realm.unit::<Frames>();
    let mut note = agent.run.tasks.note(context, None, || "requestAnimationFrame".into());
    let due = want_frame(&agent, true, note.clone());
    if let (Some(tracer), Some(note)) = (&agent.run.tracer, &mut note) {
        note.event = Some(agent.run.tasks.event_loop.borrow_mut().new_frame_callback());
        tracer.queue(note, Queue::Frame, due.saturating_sub(agent.run.clock.now()));
    }
    frames.last_handle.set(frames.last_handle.get().wrapping_add(1));
    frames.callbacks.borrow_mut().insert(frames.last_handle.get(), (callback, note));
    Ok(frames.last_handle.get().into())
}

pub(super) fn cancel(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, handle) = (Agent::of(context), args.get_or_undefined(0).to_u32(context)?);
    let frames = agent.realm.unit::<Frames>();
    let removed = frames.callbacks.borrow_mut().remove(&handle);
    if let Some((_, Some(note))) = removed {
        agent.run.tasks.trace_cancel(&note, context);
    }
    if let Some(task) = frames.next.get().filter(|_| !frames.is_seen()) {
        agent.run.tasks.event_loop.borrow_mut().update(task, |spec| spec.silent = true);
    }
    Ok(JsValue::undefined())
}

fn cancel_all(context: &mut Context) -> JsResult<()> {
    let handles: Vec<_> =
        Agent::of(context).realm.unit::<Frames>().callbacks.borrow().keys().copied().collect();
    handles
        .into_iter()
        .try_for_each(|handle| cancel(&JsValue::undefined(), &[handle.into()], context).map(drop))
}

fn invalidate(agent: &Agent) {
    if let Some(watcher) = agent.realm.unit::<ChangeWatcher>().0.take() {
        watcher(agent);
    }
    if !agent.realm.unit::<Frames>().dirty.replace(true) && !agent.run.tasks.runs(TaskSource::Rendering) {
        want_frame(agent, false, None);
    }
}

type Watcher = Box<dyn FnOnce(&Agent)>;

#[derive(Default)]
struct ChangeWatcher(Cell<Option<Watcher>>);

/// Calls `watcher` once, in the middle of the page's next change.
#[cfg(feature = "dom")]
pub(crate) fn on_next_change(agent: &Agent, watcher: impl FnOnce(&Agent) + 'static) {
    agent.realm.unit::<ChangeWatcher>().0.set(Some(Box::new(watcher)));
}

fn add_steps(phase: FramePhase, steps: JsFunction, context: &mut Context) {
    let agent = Agent::of(context);
    let cause =
        agent.run.tracer.as_ref().filter(|_| phase.is_seen()).and_then(|tracer| tracer.running_step());
    if !agent.realm.unit::<Frames>().steps.add(phase, steps.into(), cause) {
        let note = phase.is_seen().then(|| agent.run.tasks.note(context, None, || "the next frame".into()));
        want_frame(&agent, phase.is_seen(), note.flatten());
    }
}

fn hurry(agent: &Agent) {
    agent.realm.unit::<Frames>().hurried_by.set(agent.run.tasks.running.get().and_then(|running| running.id));
}

fn set_hidden(agent: &Agent, hidden: bool) {
    let frames = agent.realm.unit::<Frames>();
    frames.hidden.set(hidden);
    if hidden {
        frames.next.take().and_then(|task| agent.run.tasks.event_loop.borrow_mut().cancel(task));
    } else if frames.is_seen() || frames.dirty.get() || !frames.steps.is_empty() {
        want_frame(agent, frames.is_seen(), None);
    }
}

fn hold(context: &mut Context) -> JsObject {
    Agent::of(context).realm.unit::<Frames>().holds.update(|holds| holds + 1);
    let release = NativeFunction::from_fn_ptr(|_, _, context| {
        let agent = Agent::of(context);
        let frames = agent.realm.unit::<Frames>();
        frames.holds.update(|holds| holds - 1);
        want_frame(&agent, frames.is_seen(), None);
        Ok(JsValue::undefined())
    });
    function("release", release, context)
}

/// Makes sure that a frame is coming, and says when.
fn want_frame(agent: &Agent, seen: bool, note: Option<Box<Note>>) -> Duration {
    let frames = agent.realm.unit::<Frames>();
    if agent.run.settings.manual_frames || frames.hidden.get() {
        return Duration::ZERO;
    }
    let coming = frames
        .next
        .get()
        .and_then(|id| agent.run.tasks.event_loop.borrow().task(id).map(|task| (task.due, task.spec.silent)));
    if let Some((due, _)) = coming.filter(|(_, silent)| !seen || !silent) {
        return due.at;
    }
    let (due, waits_in_line) = {
        let (mut tasks, display) = (agent.run.tasks.event_loop.borrow_mut(), frames.display.borrow());
        frames.next.take().and_then(|silent| tasks.cancel(silent));
        let after_input =
            agent.profile().input_starts_a_frame && agent.run.tasks.runs(TaskSource::UserInteraction);
        let next = coming.map_or_else(|| display.next_frame(&tasks), |(due, _)| due);
        let running = agent.run.tasks.running.get().and_then(|running| running.id);
        let is_idle = seen && next.at <= tasks.now().at + agent.profile().frame_from_idle;
        let is_hurried = running.is_some() && frames.hurried_by.get() == running;
        let usual = match (after_input, is_idle) {
            (true, _) => tasks.now(),
            (_, true) if is_hurried => tasks.now(),
            (_, true) => tasks.now() + END_OF_TASK.min(agent.profile().frame_from_idle),
            _ => next,
        };
        (if seen { display.request_frame(&mut tasks, usual.at) } else { usual }, is_idle && !after_input)
    };
    let spec = TaskSpec { silent: !seen, waits_in_line, ..TaskSpec::new(TaskSource::Rendering) };
    let work = Work::native(move |agent, context| update_the_rendering(agent, due, context));
    frames.next.set(Some(agent.run.tasks.queue_noted(spec, Due::At(due), note, work)));
    due.at
}

/// The trace's number for the next frame's first callback.
pub(crate) fn first_job(agent: &Agent) -> Option<usize> {
    agent.realm.unit::<Frames>().callbacks.borrow().values().next()?.1.as_ref()?.job
}

/// A frame that the embedder asks for.
pub(crate) fn render_now(agent: &Agent, context: &mut Context) {
    let now = {
        let mut tasks = agent.run.tasks.event_loop.borrow_mut();
        agent.realm.unit::<Frames>().next.take().and_then(|task| tasks.cancel(task));
        tasks.now()
    };
    agent.checkpoint(context);
    agent.begin_turn(Opening::default);
    agent.run.tasks.running.set(Some(Running { id: None, source: TaskSource::Rendering, due: now }));
    let result = update_the_rendering(agent, now, context);
    agent.end_turn(result, context);
}

/// <https://html.spec.whatwg.org/#update-the-rendering>
fn update_the_rendering(agent: &Agent, due: Moment, context: &mut Context) -> JsResult<()> {
    let frames = agent.realm.unit::<Frames>();
    frames.next.take();
    if frames.holds.get() > 0 {
        return Ok(());
    }
    let seen = !frames.callbacks.borrow().is_empty();
    let time = frames.display.borrow_mut().render(due, agent.run.tasks.event_loop.borrow().now(), seen);
    frames.steps.run(FramePhase::Autofocus, FramePhase::Events, context)?;
    run_the_animation_frame_callbacks(agent, time, context)?;
    announce_rendering_step(agent, Role::Animations);
    frames.steps.run(FramePhase::ResizeObservers, FramePhase::Intersections, context)?;
    frames.steps.end_frame();
    if frames.dirty.take() || seen {
        [Role::Style, Role::Layout, Role::Paint]
            .into_iter()
            .for_each(|role| show_rendering_step(agent, role));
    }
    if let Some(hook) = &mut *frames.on_render.borrow_mut() {
        show_rendering_step(agent, Role::RenderingHook);
        agent.run_program(context, |context| hook(time, context))?;
    }
    // What changes from here on is for the next frame.
    agent.run.tasks.running.take();
    Ok(())
}

/// <https://html.spec.whatwg.org/#run-the-animation-frame-callbacks>
fn run_the_animation_frame_callbacks(agent: &Agent, time: Duration, context: &mut Context) -> JsResult<()> {
    let frames = agent.realm.unit::<Frames>();
    let newest = frames.last_handle.get();
    let take_next =
        || Some(frames.callbacks.borrow_mut().first_entry().filter(|first| *first.key() <= newest)?.remove());
    while let Some((callback, note)) = take_next() {
        if let (Some(tracer), Some(note)) = (&agent.run.tracer, note) {
            tracer.begin_part(Opening { kind: StepKind::Frame, ..Opening::new(*note) });
        }
        if takes_an_argument(&callback) {
            agent.run.tasks.event_loop.borrow_mut().observe_clock();
        }
        agent.run_reporting(context, |cx| {
            callback.call(&JsValue::undefined(), &[milliseconds(time).into()], cx)
        })?;
        agent.checkpoint(context);
    }
    Ok(())
}

/// Whether a frame's callback may use its timestamp. It calls no getter to find out.
fn takes_an_argument(callback: &JsObject) -> bool {
    let length = callback.borrow().properties().get(&boa_engine::js_string!("length").into());
    length.and_then(|length| length.value()?.as_number()) != Some(0.0)
}

/// The step joins the trace only if something happens in it.
fn announce_rendering_step(agent: &Agent, role: Role) {
    let Some(tracer) = &agent.run.tracer else { return };
    let opening = Opening::new(role.into());
    let source = Some(TaskSource::Rendering.name());
    tracer.begin_part(Opening { kind: StepKind::Task, source, ..opening });
}

fn show_rendering_step(agent: &Agent, role: Role) {
    announce_rendering_step(agent, role);
    agent.run.tracer.iter().for_each(|tracer| tracer.show_step());
}
