//! From what a program throws to what its user reads.

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::error::{EngineError, RuntimeLimitError};
use boa_engine::{Context, Finalize, JsError, JsString, JsValue, NativeFunction, Trace};

use super::{Agent, Hook, Settings};
use crate::boa::function;
use crate::boa::limits::panic_means_too_deep;
use crate::boa::reword;
use crate::trace::Frame;
use crate::{Error, ErrorKind, Limit, Stop, source};

/// <https://html.spec.whatwg.org/#report-an-exception>
pub(crate) fn report_exception(agent: &Agent, exception: JsError, context: &mut Context) {
    if agent.is_halted() {
        return;
    }
    if exception.as_engine().is_some() {
        return agent.halt(Stop::Halted(describe_exception(agent, exception, context)));
    }
    let thrown_at = throw_site(agent, &exception);
    let Ok(value) = exception.into_opaque(context) else { return };
    let error = uncaught(agent, &value, thrown_at, context);
    report_error(agent, error, value, context);
}

/// Offers an error to the program's listeners, and fails the run if none deals with it.
pub(crate) fn report_error(agent: &Agent, error: Error, value: JsValue, context: &mut Context) {
    let args = hook_arguments(agent, &error, &value);
    // An error in an error listener is not offered again.
    let answer = match agent.realm.hooks.is_reporting_error.replace(true) {
        true => Ok(None),
        false => {
            let answer = agent.realm.hooks.call(Hook::Error, &args, context);
            agent.realm.hooks.is_reporting_error.set(false);
            answer
        }
    };
    match answer {
        _ if agent.is_halted() => {}
        Ok(Some(answer)) if answer.to_boolean() => {}
        Ok(_) => fail_uncaught(agent, error, value, context),
        Err(second) => fail_uncaught(agent, describe_exception(agent, second, context), value, context),
    }
}

fn hook_arguments(agent: &Agent, error: &Error, value: &JsValue) -> [JsValue; 5] {
    let (file, line, column) = error.site().map_or(("", 0, 0), |site| (&*site.file, site.line, site.column));
    let path = agent
        .run
        .sources
        .file(file)
        .and_then(|file| file.path.clone())
        .filter(|_| !agent.profile().is_node());
    let file = path.map_or(file.to_owned(), |path| agent.run.sources.url_of(Some(&path)).into());
    let summary = error.message.lines().next().unwrap_or_default();
    [value.clone(), JsString::from(summary).into(), JsString::from(file).into(), line.into(), column.into()]
}

/// Whether a worker's parent takes the error on. If it doesn't deal with it either, it reports it as its own.
fn passes_to_parent(agent: &Agent, error: &Error, value: &JsValue, context: &mut Context) -> bool {
    #[derive(Trace, Finalize)]
    struct Carried(#[unsafe_ignore_trace] Error);

    let report = |_: &_, _: &[_], carried: &Carried, context: &mut Context| {
        report_error(&Agent::of(context), carried.0.clone(), JsValue::null(), context);
        Ok(JsValue::undefined())
    };
    let report = function(
        "",
        NativeFunction::from_copy_closure_with_captures(report, Carried(error.clone())),
        context,
    );
    let first = [(error.kind == ErrorKind::UnhandledRejection).into(), report.into()];
    let answer = agent.realm.hooks.call(
        Hook::Uncaught,
        &[&first[..], &hook_arguments(agent, error, value)].concat(),
        context,
    );
    matches!(answer, Ok(Some(taken)) if taken.to_boolean())
}

/// A browser goes on after an uncaught error, and Node ends.
pub(super) fn fail_uncaught(agent: &Agent, error: Error, value: JsValue, context: &mut Context) {
    if !(agent.is_worker() && passes_to_parent(agent, &error, &value, context)) {
        agent.run.output.fail(error);
    }
    if agent.profile().is_node() {
        agent.halt(Stop::Exited(exit(agent, Some(1), context)));
    }
}

pub(crate) fn describe_exception(agent: &Agent, exception: JsError, context: &mut Context) -> Error {
    let thrown_at = throw_site(agent, &exception);
    let error = match exception.as_engine() {
        Some(EngineError::RuntimeLimit(RuntimeLimitError::LoopIteration)) => Error::new(
            ErrorKind::Limit(Limit::LoopIterations),
            format!("a loop went round more than {} times", agent.run.settings.max_loop_iterations),
        ),
        Some(EngineError::RuntimeLimit(_)) => too_deep(&agent.run.settings),
        Some(EngineError::Panic(panic)) if panic_means_too_deep(&panic.to_string()) => {
            too_deep(&agent.run.settings)
        }
        Some(other) => engine_failure(other),
        None => {
            let value = exception.into_opaque(context).unwrap_or_default();
            return uncaught(agent, &value, thrown_at, context);
        }
    };
    agent.run.sources.locate(error, thrown_at.unwrap_or_default())
}

pub(super) fn engine_failure(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Engine, format!("the JavaScript engine failed: {cause}")).with_help(
        "this is a defect of tickscope, not of your program; writing that code another way may avoid it",
    )
}

/// Only the text of a `JsError` tells where it was thrown. An `Error` object knows where it was made.
fn throw_site(agent: &Agent, exception: &JsError) -> Option<Vec<Frame>> {
    let knows_its_place =
        exception.as_opaque().and_then(JsValue::as_object).is_some_and(|it| it.is::<ErrorData>());
    (!knows_its_place).then(|| agent.run.sources.parse_backtrace(&exception.to_string()).frames)
}

fn uncaught(agent: &Agent, value: &JsValue, thrown_at: Option<Vec<Frame>>, context: &mut Context) -> Error {
    let mut error = describe_value(agent, ErrorKind::Uncaught, value, thrown_at, context);
    error.message.insert_str(0, "Uncaught ");
    error
}

/// An error whose message is the thrown `value`.
pub(super) fn describe_value(
    agent: &Agent,
    kind: ErrorKind,
    value: &JsValue,
    thrown_at: Option<Vec<Frame>>,
    context: &mut Context,
) -> Error {
    reword(value, context);
    let is_error = value.as_object().is_some_and(|object| {
        object.is::<ErrorData>()
            || value.instance_of(&context.intrinsics().constructors().error().constructor().into(), context)
                == Ok(true)
    });
    let message = match value.is_object() && !is_error {
        true => agent.run.platform.inspect(value, context),
        false => value.to_string(context).map(|text| text.to_std_string_lossy()),
    };
    let message = message.unwrap_or_else(|_| value.display().to_string());
    let made_at = Some(agent.run.stacks.frames_of_error(value, context)).filter(|stack| !stack.is_empty());
    let stack = made_at.or(thrown_at).unwrap_or_default();
    let undefined_name =
        message.strip_prefix("ReferenceError: ").and_then(|rest| rest.strip_suffix(" is not defined"));
    let mut error = agent.run.sources.locate(Error::new(kind, &message), stack);
    error.help = source::pasted_help(&error)
        .or_else(|| agent.run.platform.absent_global_help(undefined_name?, agent.host));
    error
}

/// Emits Node's `exit`, and gives the final exit code.
pub(crate) fn exit(agent: &Agent, code: Option<i32>, context: &mut Context) -> i32 {
    match agent.realm.hooks.call(Hook::Exit, &[code.map(JsValue::from).unwrap_or_default()], context) {
        Ok(answer) => answer.and_then(|answer| answer.as_i32()).or(code).unwrap_or(0),
        Err(_) if agent.is_halted() => 1,
        Err(error) => {
            agent.run.output.fail(describe_exception(agent, error, context));
            1
        }
    }
}

pub(super) fn too_deep(settings: &Settings) -> Error {
    let message = format!("calls nested more than {} deep, the limit on call depth", settings.max_call_depth);
    Error::new(ErrorKind::Limit(Limit::CallDepth), message)
        .with_help("a recursion probably lacks its base case; if not, raise --max-call-depth")
}
