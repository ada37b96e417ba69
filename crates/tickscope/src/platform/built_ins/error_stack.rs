//! `error.stack` as V8 writes it, with places in the files as written.

use std::cell::Cell;
use std::fmt::Write;

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::property::PropertyDescriptor;
use boa_engine::vm::CallFrame;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use crate::agent::Agent;
use crate::boa::{define_ops, define_value, function, own_value};
use crate::platform::bindings::{self, IntoJs, record};
use crate::trace::Frame;

const FRAMES_SHOWN: usize = 10;

/// `Error.prepareStackTrace` is running, and gets the plain text if it reads a stack itself.
#[derive(Default)]
struct IsPreparing(Cell<bool>);

record! {
    /// As `js/errors/call-sites.js` takes it.
    struct Call {
        name: String,
        file: String,
        line: u32,
        column: u32,
    }
}

pub(super) fn install(context: &Context) {
    let error = context.intrinsics().constructors().error();
    let [get, set] = [get, set].map(|op| function("stack", NativeFunction::from_fn_ptr(op), context));
    let accessor = PropertyDescriptor::builder().get(get).set(set).configurable(true).enumerable(false);
    error.prototype().insert_property(js_string!("stack"), accessor);
    define_ops(&error.constructor(), &[("captureStackTrace", capture_stack_trace)], context);
    define_value(&error.constructor(), "stackTraceLimit", FRAMES_SHOWN.into());
}

fn get(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let Some(error) = this.as_object().filter(JsObject::is::<ErrorData>) else {
        return Ok(JsValue::undefined());
    };
    let agent = Agent::of(context);
    describe(&error, without_constructors(&error, &agent.run.stacks.frames_of_error(this, context)), context)
}

/// V8 begins the stack of a subclass's instance at its `new`. A frame has only its function's name.
fn without_constructors<'f>(error: &JsObject, frames: &'f [Frame]) -> &'f [Frame] {
    let names = std::iter::successors(error.prototype(), JsObject::prototype).filter_map(|prototype| {
        let class = own_value(&prototype, js_string!("constructor"))?.as_object()?;
        own_value(&class, js_string!("name"))?.as_string().filter(|name| !name.is_empty())
    });
    Vec::from_iter(names).into_iter().rfold(frames, |frames, name| match frames {
        [first, rest @ ..] if name == *first.function => rest,
        _ => frames,
    })
}

fn set(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let property = PropertyDescriptor::builder()
        .value(args.get_or_undefined(0).clone())
        .writable(true)
        .configurable(true);
    this.to_object(context)?.define_property_or_throw(js_string!("stack"), property, context)?;
    Ok(JsValue::undefined())
}

fn capture_stack_trace(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, target) = (Agent::of(context), args.get_or_undefined(0));
    let frames = agent
        .run
        .stacks
        .capture(context)
        .stack
        .map(|stack| agent.run.stacks.frames(stack))
        .unwrap_or_default();
    let left_out = args.get_or_undefined(1).as_object().and_then(|function| depth_of(&function, context));
    let frames = frames.get(left_out.unwrap_or(0)..).unwrap_or_default();
    set(target, &[describe(&target.to_object(context)?, frames, context)?], context)
}

/// How many of the program's calls are under way down to the latest of `function`, that one included.
fn depth_of(function: &JsObject, context: &Context) -> Option<usize> {
    let function = function.downcast_ref::<OrdinaryFunction>()?;
    let mut depth = 0;
    for code in context.stack_trace().map(CallFrame::code_block) {
        depth += usize::from(code.path().to_string().starts_with('#'));
        if std::ptr::eq(&**code, function.codeblock()) {
            return Some(depth);
        }
    }
    None
}

/// <https://v8.dev/docs/stack-trace-api>
fn describe(error: &JsObject, frames: &[Frame], context: &mut Context) -> JsResult<JsValue> {
    let (agent, class) = (Agent::of(context), context.intrinsics().constructors().error().constructor());
    let limit = class.get(js_string!("stackTraceLimit"), context)?.as_number().unwrap_or(0.0);
    let frames = &frames[..frames.len().min(limit as usize)];
    let prepare = class.get(js_string!("prepareStackTrace"), context)?;
    let is_preparing = &agent.realm.unit::<IsPreparing>().0;
    if !prepare.is_callable() || is_preparing.replace(true) {
        return plain_text(error, frames, context);
    }
    let calls = Vec::from_iter(frames.iter().map(|frame| call_of(&agent, frame))).into_js(context)?;
    let stack =
        bindings::call("errors/call-sites.js", "prepare", &[prepare, error.clone().into(), calls], context);
    is_preparing.set(false);
    stack
}

fn call_of(agent: &Agent, Frame { function, site }: &Frame) -> Call {
    let path = agent
        .run
        .sources
        .file(&site.file)
        .and_then(|file| file.path.clone())
        .filter(|_| agent.profile().is_node());
    let file = path.map_or_else(|| site.file.to_string(), |path| path.to_string_lossy().into_owned());
    Call { name: function.to_string(), file, line: site.line, column: site.column }
}

fn plain_text(error: &JsObject, frames: &[Frame], context: &mut Context) -> JsResult<JsValue> {
    let mut part = |key: JsString| -> JsResult<_> {
        let value = Some(error.get(key, context)?).filter(|value| !value.is_undefined());
        value.map(|value| Ok(value.to_string(context)?.to_std_string_lossy())).transpose()
    };
    let mut text = part(js_string!("name"))?.unwrap_or_else(|| "Error".to_owned());
    if let Some(message) = part(js_string!("message"))?.filter(|message| !message.is_empty()) {
        text = format!("{text}: {message}");
    }
    for Frame { function, site } in frames {
        _ = if function.is_empty() {
            write!(text, "\n    at {site}")
        } else {
            write!(text, "\n    at {function} ({site})")
        };
    }
    Ok(JsString::from(text).into())
}
