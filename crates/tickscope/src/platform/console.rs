//! `console`. Plain strings and numbers are printed from here, so most programs never load `js/console/`.

use boa_engine::object::builtins::JsArray;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string};

use super::{define_value, function};
use crate::Stream;
use crate::engine::State;

const PRINTERS: [(&str, Stream); 5] = [
    ("log", Stream::Stdout),
    ("info", Stream::Stdout),
    ("debug", Stream::Stdout),
    ("warn", Stream::Stderr),
    ("error", Stream::Stderr),
];

#[rustfmt::skip]
const OTHER_METHODS: &[&str] = &[
    "assert", "clear", "count", "countReset", "dir", "dirxml", "group", "groupCollapsed", "groupEnd", "profile",
    "profileEnd", "table", "time", "timeEnd", "timeLog", "timeStamp", "trace",
];

pub(super) fn install(context: &Context) {
    let console = JsObject::with_object_proto(context.intrinsics());
    let printers = PRINTERS.map(|(name, stream)| {
        (name, NativeFunction::from_copy_closure(move |_, args, cx| log(stream, args, cx)))
    });
    let others = OTHER_METHODS.iter().map(|&name| {
        let call = move |_: &_, args: &[_], cx: &mut Context| {
            State::of(cx).platform.call("console/methods.js", name, args, cx)
        };
        (name, NativeFunction::from_copy_closure(call))
    });
    let property =
        |value: JsValue| PropertyDescriptor::builder().value(value).writable(true).configurable(true);
    for (name, body) in printers.into_iter().chain(others) {
        console.insert_property(
            JsString::from(name),
            property(function(name, body, context).into()).enumerable(true),
        );
    }
    console
        .insert_property(JsSymbol::to_string_tag(), property(js_string!("console").into()).enumerable(false));
    define_value(&context.global_object(), "console", console.into());
}

fn log(stream: Stream, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let text = match format_plainly(args, context) {
        Some(text) => text,
        None => {
            let args = JsArray::from_iter(args.iter().cloned(), context).into();
            state
                .platform
                .call("console/format.js", "format", &[args], context)?
                .to_string(context)?
                .to_std_string_lossy()
        }
    };
    print(&state, stream, text, context);
    Ok(JsValue::undefined())
}

fn format_plainly(args: &[JsValue], context: &mut Context) -> Option<String> {
    let mut text = String::new();
    for (index, arg) in args.iter().enumerate() {
        let is_negative_zero =
            arg.as_number().is_some_and(|number| number == 0.0 && number.is_sign_negative());
        if arg.is_object()
            || arg.is_symbol()
            || arg.is_bigint()
            || is_negative_zero
            || (index == 1 && text.contains('%'))
        {
            return None;
        }
        text.extend((index > 0).then_some(' '));
        text += &arg.to_string(context).ok()?.to_std_string_lossy();
    }
    Some(text)
}

/// Prints a line, indented by the open groups.
pub(super) fn print(state: &State, stream: Stream, mut text: String, context: &mut Context) {
    let indent = "  ".repeat(state.platform.console_indent.get());
    if !indent.is_empty() {
        text = format!("{indent}{}", text.replace('\n', &format!("\n{indent}")));
    }
    text.push('\n');
    state.write(stream, text, context);
}

/// A value as the console shows it.
pub(crate) fn inspect(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let shown = State::of(context).platform.call(
        "console/inspect.js",
        "inspect",
        std::slice::from_ref(value),
        context,
    )?;
    Ok(shown.to_string(context)?.to_std_string_lossy())
}
