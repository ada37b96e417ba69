//! `error.stack` as V8 writes it, with places in the files as written.

use std::fmt::Write;

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

use crate::agent::Agent;
use crate::boa::{define_ops, define_value, function};
use crate::trace::Frame;

const FRAMES_SHOWN: usize = 10;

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
    describe(&error, &agent.run.stacks.frames_of_error(this, context), context)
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
    set(target, &[describe(&target.to_object(context)?, &frames, context)?], context)
}

fn describe(error: &JsObject, frames: &[Frame], context: &mut Context) -> JsResult<JsValue> {
    let mut part = |key: JsString| -> JsResult<_> {
        let value = Some(error.get(key, context)?).filter(|value| !value.is_undefined());
        value.map(|value| Ok(value.to_string(context)?.to_std_string_lossy())).transpose()
    };
    let mut text = part(js_string!("name"))?.unwrap_or_else(|| "Error".to_owned());
    if let Some(message) = part(js_string!("message"))?.filter(|message| !message.is_empty()) {
        text = format!("{text}: {message}");
    }
    let limit = context
        .intrinsics()
        .constructors()
        .error()
        .constructor()
        .get(js_string!("stackTraceLimit"), context)?;
    for Frame { function, site } in frames.iter().take(limit.as_number().unwrap_or(0.0) as usize) {
        _ = if function.is_empty() {
            write!(text, "\n    at {site}")
        } else {
            write!(text, "\n    at {function} ({site})")
        };
    }
    Ok(JsString::from(text).into())
}
