//! Tasks, microtasks and callbacks in `native:loop`, as `js/loop.d.ts` declares it.

use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsResult, JsString, JsValue, js_string};
use tickscope_core::{AgentId, DelayRange, Priority, Punctuality, TaskId, TaskSpec, Wait, WaitKind};

use super::{frames, idle, loading};
use crate::agent::{Agent, Due, MicrotaskWork, Work, exceptions};
use crate::boa::limits::unwind;
use crate::boa::text_argument;
use crate::platform::bindings::{Ops, callback_argument, done, from_milliseconds, milliseconds};
use crate::trace::{Effect, Origin};
use crate::{Error, ErrorKind, Stop, TaskSource};

pub(super) const OPS: Ops = &[
    ("queueTask", queue_task),
    ("cancelTask", |_, args, cx| with_task(args, cx, |agent, task, cx| agent.run.tasks.cancel(task, cx))),
    ("newLane", |_, _, cx| Ok(Agent::of(cx).run.tasks.event_loop.borrow_mut().new_lane().into())),
    ("setTaskPriority", set_task_priority),
    ("setTaskWeak", set_task_weak),
    ("queueMicrotask", queue_microtask),
    ("nextTick", next_tick),
    ("call", |_, args, cx| call(args, true, cx)),
    ("invoke", |_, args, cx| call(args, false, cx)),
    ("reportException", report_exception),
    ("origin", origin),
    ("continuation", |_, _, cx| {
        Ok(Agent::of(cx).continuation.borrow().clone().map(JsValue::from).unwrap_or_default())
    }),
    ("setContinuation", |_, args, cx| {
        done(Agent::of(cx).continuation.replace(args.get_or_undefined(0).as_object()))
    }),
    ("now", |_, _, cx| Ok(milliseconds(Agent::of(cx).run.clock.read()).into())),
    ("observeClock", |_, _, cx| {
        Agent::of(cx).run.tasks.event_loop.borrow_mut().observe_clock();
        done(())
    }),
    ("spend", spend),
    ("idleDeadline", |_, _, cx| Ok(milliseconds(idle::deadline(&Agent::of(cx))).into())),
    ("setHooks", |_, args, cx| {
        done(Agent::of(cx).realm.hooks.set(&args.get_or_undefined(0).to_object(cx)?, cx)?)
    }),
    ("observeLoading", loading::observe),
    ("readyState", loading::ready_state),
    ("finishParsing", loading::finish_parsing_page),
    ("holdLoading", loading::hold),
    ("holdRendering", frames::hold),
    ("exit", exit),
    ("fail", fail),
    ("invalidate", frames::invalidate),
    ("inNextFrame", frames::add_steps),
    ("hurryFrame", frames::hurry),
    ("setHidden", frames::set_hidden),
];

fn priority(name: &JsValue, is_continuation: bool) -> Priority {
    match (name.as_string().map(|name| name.to_std_string_lossy()).as_deref(), is_continuation) {
        (Some("user-blocking"), true) => Priority::UserBlockingContinuation,
        (Some("user-blocking"), false) => Priority::UserBlocking,
        (Some("background"), true) => Priority::BackgroundContinuation,
        (Some("background"), false) => Priority::Background,
        (_, true) => Priority::UserVisibleContinuation,
        (_, false) => Priority::UserVisible,
    }
}

fn wait_kind(name: &str) -> WaitKind {
    match name {
        "stated" => WaitKind::Stated,
        "load" => WaitKind::Load,
        "parser" => WaitKind::Parser,
        "press" => WaitKind::Press,
        _ => WaitKind::Platform,
    }
}

fn queue_task(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, options) = (Agent::of(context), args.get_or_undefined(0).to_object(context)?);
    let mut option = |key: JsString| options.get(key, context);
    let text = |value: JsValue| value.as_string().unwrap_or_default().to_std_string_lossy();
    let source = text(option(js_string!("source"))?).parse::<TaskSource>();
    let source = source.map_err(|unknown| JsNativeError::typ().with_message(unknown.to_string()))?;
    let mut spec = TaskSpec::new(source);
    spec.lane = option(js_string!("lane"))?.as_number().map(|lane| lane as u32).or(spec.lane);
    spec.weak = option(js_string!("weak"))?.to_boolean();
    spec.priority =
        priority(&option(js_string!("priority"))?, option(js_string!("continuation"))?.to_boolean());
    let delay = from_milliseconds(option(js_string!("delay"))?.as_number().unwrap_or(0.0));
    if agent.profile().precise_timers_below.is_some()
        && matches!(source, TaskSource::Timer | TaskSource::Scheduler)
    {
        spec.punctuality = Punctuality::Lenient;
    }
    spec.unnumbered = option(js_string!("unnumbered"))?.to_boolean();
    let due = match option(js_string!("maxDelay"))?.as_number() {
        _ if source == TaskSource::Idle => Due::At(idle::next_period(&agent)),
        Some(most) => {
            let least = option(js_string!("minDelay"))?.as_number().map_or(delay, from_milliseconds);
            let kind = wait_kind(&text(option(js_string!("wait"))?));
            let wait = Wait::new(kind, delay, DelayRange::new(least, from_milliseconds(most)));
            let after = option(js_string!("after"))?.as_number();
            let mut tasks = agent.run.tasks.event_loop.borrow_mut();
            match after.and_then(|task| tasks.task(TaskId(task as u64))).map(|task| task.due) {
                Some(from) => Due::At(tasks.after(from, wait)),
                None => Due::Within(wait),
            }
        }
        None => Due::After(delay),
    };
    let (origin, label) = (Origin::from_value(&option(js_string!("origin"))?), option(js_string!("label"))?);
    let owner = option(js_string!("agent"))?.as_number().map_or(agent.id, |id| AgentId(id as u32));
    let note = agent.run.tasks.note(context, origin, || text(label).into());
    Ok(agent
        .run
        .tasks
        .queue_on(owner, spec, due, note, Work::Platform(callback_argument(args, 1, "queueTask")?))
        .0
        .into())
}

fn with_task(
    args: &[JsValue],
    context: &mut Context,
    work: impl FnOnce(&Agent, TaskId, &mut Context),
) -> JsResult<JsValue> {
    let task = args.get_or_undefined(0).as_number().filter(|task| *task >= 0.0);
    done(task.map(|task| work(&Agent::of(context), TaskId(task as u64), context)))
}

fn set_task_priority(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let change = |spec: &mut TaskSpec| {
        spec.priority = priority(args.get_or_undefined(1), spec.priority.is_continuation())
    };
    with_task(args, context, |agent, task, _| agent.run.tasks.event_loop.borrow_mut().update(task, change))
}

fn set_task_weak(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let change = |spec: &mut TaskSpec| spec.weak = args.get_or_undefined(1).to_boolean();
    with_task(args, context, |agent, task, _| agent.run.tasks.event_loop.borrow_mut().update(task, change))
}

fn queue_microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, steps) = (Agent::of(context), callback_argument(args, 1, "queueMicrotask")?);
    let note = agent.microtasks.note(
        text_argument(args, 0, context)?,
        Origin::from_value(args.get_or_undefined(2)),
        context,
    );
    agent.microtasks.queue(MicrotaskWork::Callback(steps, None), note);
    done(())
}

fn next_tick(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, callback) = (Agent::of(context), callback_argument(args, 0, "process.nextTick")?);
    let arguments = Vec::<JsValue>::try_from_js(args.get_or_undefined(1), context)?;
    let note = agent.microtasks.note("process.nextTick callback", None, context);
    agent.microtasks.queue(MicrotaskWork::Tick(callback, arguments.into()), note);
    done(())
}

/// <https://webidl.spec.whatwg.org/#invoke-a-callback-function>
fn call(args: &[JsValue], reports: bool, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let arguments = Vec::<JsValue>::try_from_js(args.get_or_undefined(2), context)?;
    let label = || args.get_or_undefined(3).as_string().map(|label| label.to_std_string_lossy().into());
    agent.name_callback(label, Origin::from_value(args.get_or_undefined(4)));
    let code = |context: &mut Context| {
        callback_argument(args, 0, "this call")?.call(args.get_or_undefined(1), &arguments, context)
    };
    let result = if reports { agent.run_reporting(context, code) } else { agent.run_program(context, code) };
    agent.clean_up_after_running_script(context);
    if agent.is_halted() { Err(unwind()) } else { result }
}

fn report_exception(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    exceptions::report_exception(
        &Agent::of(context),
        JsError::from_opaque(args.get_or_undefined(0).clone()),
        context,
    );
    done(())
}

fn origin(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let note = Agent::of(context).run.tasks.note(context, None, Default::default);
    Ok(note.and_then(|note| note.origin).map(Origin::to_value).unwrap_or_default())
}

fn spend(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).run.clock.spend(from_milliseconds(args.get_or_undefined(0).to_number(context)?));
    done(())
}

fn exit(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, code) = (Agent::of(context), args.get_or_undefined(0).to_i32(context)?);
    if let Some(tracer) = &agent.run.tracer {
        tracer.act(Effect::Exit { code }, agent.run.stacks.capture(context).stack);
    }
    agent.halt(Stop::Exited(code));
    Err(unwind())
}

fn fail(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let error = Error::new(ErrorKind::Assertion, text_argument(args, 0, context)?);
    let frames = agent.run.stacks.capture(context).stack.map(|stack| agent.run.stacks.frames(stack).to_vec());
    agent.run.output.fail(agent.run.sources.locate(error, frames.unwrap_or_default()));
    done(())
}
