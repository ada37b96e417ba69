//! `native:loop`, as `js/loop.d.ts` declares it.

use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, js_string};
use tickscope_core::{DelayRange, Priority, Punctuality, TaskId, TaskSpec};

use super::{
    Op, callback_argument, console, define_ops, define_value, frames, from_milliseconds, globals, hooks,
    idle, loading, milliseconds, requests, scripts, text_argument,
};
use crate::engine::{Due, MicrotaskWork, Origin, State, Work};
use crate::trace::Effect;
use crate::{Error, ErrorKind, Host, Stop, Stream, TaskSource};

const OPS: &[(&str, Op)] = &[
    ("queueTask", queue_task),
    ("cancelTask", |_, args, cx| with_task(args, cx, |state, task, cx| state.cancel_task(task, cx))),
    ("newLane", |_, _, cx| Ok(State::of(cx).tasks.borrow_mut().new_lane().into())),
    ("setTaskPriority", set_task_priority),
    ("setTaskWeak", set_task_weak),
    ("queueMicrotask", queue_microtask),
    ("nextTick", next_tick),
    ("call", |_, args, cx| call(args, true, cx)),
    ("invoke", |_, args, cx| call(args, false, cx)),
    ("reportException", report_exception),
    ("origin", origin),
    ("continuation", |_, _, cx| {
        Ok(State::of(cx).continuation.borrow().clone().map(JsValue::from).unwrap_or_default())
    }),
    ("setContinuation", |_, args, cx| {
        done(State::of(cx).continuation.replace(args.get_or_undefined(0).as_object()))
    }),
    ("now", |_, _, cx| Ok(milliseconds(State::of(cx).clock.read()).into())),
    ("spend", spend),
    ("idleDeadline", |_, _, cx| Ok(milliseconds(idle::deadline(&State::of(cx))).into())),
    ("random", globals::random),
    ("setHooks", hooks::set),
    ("observeLoading", loading::observe),
    ("readyState", loading::ready_state),
    ("finishParsing", loading::finish_parsing_page),
    ("holdLoading", loading::hold),
    ("runScript", scripts::run_script),
    ("addImportMap", add_import_map),
    #[cfg(feature = "dom")]
    ("failScenario", fail_scenario),
    ("exit", exit),
    ("fail", fail),
    ("write", |_, args, cx| output(args, cx, State::write)),
    ("print", |_, args, cx| output(args, cx, console::print)),
    ("indentConsole", indent_console),
    ("notice", notice),
    ("invalidate", frames::invalidate),
    ("inNextFrame", frames::add_steps),
    ("recordChange", record_change),
    ("request", requests::request),
];

pub(super) fn install(exports: &JsObject, context: &mut Context) -> JsResult<()> {
    let state = State::of(context);
    define_ops(exports, OPS, context);
    let page = state.sources.url_of(state.sources.entry_path().as_deref());
    define_value(exports, "host", JsString::from(state.host().name()).into());
    define_value(exports, "tracing", state.tracer.is_some().into());
    define_value(exports, "pageUrl", JsString::from(page.as_str()).into());
    define_value(exports, "timeOrigin", milliseconds(state.platform.time_origin).into());
    Ok(())
}

fn done<T>(_: T) -> JsResult<JsValue> {
    Ok(JsValue::undefined())
}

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

fn queue_task(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, options) = (State::of(context), args.get_or_undefined(0).to_object(context)?);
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
    if state.host() == Host::Chromium && matches!(source, TaskSource::Timer | TaskSource::Scheduler) {
        spec.punctuality = Punctuality::Lenient;
    }
    let due = match option(js_string!("maxDelay"))?.as_number() {
        _ if source == TaskSource::Idle => Due::At(idle::next_period(&state)),
        Some(most) => {
            let now = state.tasks.borrow().now();
            Due::At(state.tasks.borrow_mut().free_moment(
                now,
                DelayRange::new(delay, from_milliseconds(most)),
                delay,
            ))
        }
        None => Due::After(delay),
    };
    let (origin, label) = (Origin::from_value(&option(js_string!("origin"))?), option(js_string!("label"))?);
    let note = state.note(context, origin, || text(label).into());
    Ok(state.queue_noted(spec, due, note, Work::Platform(callback_argument(args, 1, "queueTask")?)).0.into())
}

fn with_task(
    args: &[JsValue],
    context: &mut Context,
    work: impl FnOnce(&State, TaskId, &mut Context),
) -> JsResult<JsValue> {
    let task = args.get_or_undefined(0).as_number().filter(|task| *task >= 0.0);
    done(task.map(|task| work(&State::of(context), TaskId(task as u64), context)))
}

fn set_task_priority(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let change = |spec: &mut TaskSpec| {
        spec.priority = priority(args.get_or_undefined(1), spec.priority.is_continuation())
    };
    with_task(args, context, |state, task, _| state.tasks.borrow_mut().update(task, change))
}

fn set_task_weak(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let change = |spec: &mut TaskSpec| spec.weak = args.get_or_undefined(1).to_boolean();
    with_task(args, context, |state, task, _| state.tasks.borrow_mut().update(task, change))
}

fn queue_microtask(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, steps) = (State::of(context), callback_argument(args, 1, "queueMicrotask")?);
    let note = state.microtask_note(
        text_argument(args, 0, context)?,
        Origin::from_value(args.get_or_undefined(2)),
        context,
    );
    state.queue_microtask(MicrotaskWork::Callback(steps, None), note);
    done(())
}

fn next_tick(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, callback) = (State::of(context), callback_argument(args, 0, "process.nextTick")?);
    let arguments = Vec::<JsValue>::try_from_js(args.get_or_undefined(1), context)?;
    let note = state.microtask_note("process.nextTick callback", None, context);
    state.queue_microtask(MicrotaskWork::Tick(callback, arguments.into()), note);
    done(())
}

/// <https://webidl.spec.whatwg.org/#invoke-a-callback-function>
fn call(args: &[JsValue], reports: bool, context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let arguments = Vec::<JsValue>::try_from_js(args.get_or_undefined(2), context)?;
    let label = || args.get_or_undefined(3).as_string().map(|label| label.to_std_string_lossy().into());
    state.name_callback(label, Origin::from_value(args.get_or_undefined(4)));
    let code = |context: &mut Context| {
        callback_argument(args, 0, "this call")?.call(args.get_or_undefined(1), &arguments, context)
    };
    let result = if reports { state.run_reporting(context, code) } else { state.run_program(context, code) };
    state.clean_up_after_running_script(context);
    if state.is_halted() { Err(State::unwind()) } else { result }
}

fn report_exception(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    State::of(context).report_exception(JsError::from_opaque(args.get_or_undefined(0).clone()), context);
    done(())
}

fn origin(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let note = State::of(context).note(context, None, Default::default);
    Ok(note.and_then(|note| note.origin).map(Origin::to_value).unwrap_or_default())
}

fn spend(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    State::of(context).clock.spend(from_milliseconds(args.get_or_undefined(0).to_number(context)?));
    done(())
}

fn add_import_map(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    State::of(context).sources.add_to_import_map(Vec::try_from_js(args.get_or_undefined(0), context)?);
    done(())
}

#[cfg(feature = "dom")]
fn fail_scenario(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    super::input::refuse(&state, text_argument(args, 0, context)?);
    if state.is_halted() { Err(State::unwind()) } else { done(()) }
}

fn exit(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    State::of(context).halt(Stop::Exited(args.get_or_undefined(0).to_i32(context)?));
    Err(State::unwind())
}

fn fail(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let error = Error::new(ErrorKind::Assertion, text_argument(args, 0, context)?);
    let frames = state.capture(context).stack.map(|stack| state.stacks.frames(stack).to_vec());
    state.fail(state.locate(error, frames.unwrap_or_default()));
    done(())
}

fn output(
    args: &[JsValue],
    context: &mut Context,
    send: fn(&State, Stream, String, &mut Context),
) -> JsResult<JsValue> {
    let stream = if text_argument(args, 0, context)? == "stdout" { Stream::Stdout } else { Stream::Stderr };
    send(&State::of(context), stream, text_argument(args, 1, context)?, context);
    done(())
}

fn indent_console(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let levels = args.get_or_undefined(0).to_i32(context)?;
    State::of(context).platform.console_indent.update(|indent| indent.saturating_add_signed(levels as isize));
    done(())
}

fn notice(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    State::of(context).notice(text_argument(args, 0, context)?);
    done(())
}

fn record_change(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let Some(tracer) = &state.tracer else { return done(()) };
    let [target, property, from, to] =
        [1, 2, 3, 4].map(|index| Some(args.get(index)?.as_string()?.to_std_string_lossy()));
    let node = args.get_or_undefined(0).to_u32(context)? as usize;
    let change = Effect::Change {
        node,
        target: target.unwrap_or_default(),
        property: property.unwrap_or_default(),
        from,
        to,
    };
    tracer.act(change, state.capture(context).stack);
    done(())
}
