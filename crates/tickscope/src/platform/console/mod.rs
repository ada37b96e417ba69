//! `console`. Plain strings and numbers are printed from here, so most programs never load `js/console/`.

mod inspect;

use std::cell::Cell;

use boa_engine::object::builtins::JsArray;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string};

use super::bindings::{self, Api, Globals, Ops, enumeration, ops};
use crate::Stream;
use crate::agent::Agent;
use crate::boa::{define_value, function};

pub(super) const API: Api = Api {
    natives: &[("loop", OPS), ("inspect", inspect::OPS)],
    globals: |_| vec![Globals::lazy("console/proxies.js", &["Proxy"])],
    install,
};

const OPS: Ops = ops! {
    /// Writes the program's text as it is; a line needs its own line feed.
    write(stream, text) = write;
    /// Prints a line as the console does, indented by the open groups.
    print(stream, text) = print;
    indentConsole(levels) = indent_console;
    /// One of tickscope's own remarks, on stderr. The same text is shown once.
    notice(text) = |agent: &Agent, text: String| agent.run.output.notice(text);
};

enumeration! {
    Stream {
        "stdout" => Stdout,
        "stderr" => Stderr,
    }
}

/// How many groups are open.
#[derive(Default)]
struct Indent(Cell<usize>);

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

fn install(_: &Agent, context: &mut Context) -> JsResult<()> {
    let console = JsObject::with_object_proto(context.intrinsics());
    let printers = PRINTERS.map(|(name, stream)| {
        (name, NativeFunction::from_copy_closure(move |_, args, cx| log(stream, args, cx)))
    });
    let others = OTHER_METHODS.iter().map(|&name| {
        let call =
            move |_: &_, args: &[_], cx: &mut Context| bindings::call("console/methods.js", name, args, cx);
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
    Ok(())
}

fn log(stream: Stream, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let text = match format_plainly(args, context) {
        Some(text) => text,
        None => {
            let args = JsArray::from_iter(args.iter().cloned(), context).into();
            bindings::call("console/format.js", "format", &[args], context)?
                .to_string(context)?
                .to_std_string_lossy()
        }
    };
    print(stream, text, context);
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

fn print(stream: Stream, mut text: String, context: &mut Context) {
    let indent = "  ".repeat(Agent::of(context).realm.unit::<Indent>().0.get());
    if !indent.is_empty() {
        text = format!("{indent}{}", text.replace('\n', &format!("\n{indent}")));
    }
    text.push('\n');
    write(stream, text, context);
}

fn write(stream: Stream, text: String, context: &mut Context) {
    let agent = Agent::of(context);
    if !agent.is_halted() {
        agent.write(stream, text, context);
    }
}

/// A value as the console shows it.
pub(super) fn show(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let shown = bindings::call("console/inspect.js", "inspect", std::slice::from_ref(value), context)?;
    Ok(shown.to_string(context)?.to_std_string_lossy())
}

fn indent_console(agent: &Agent, levels: i32) {
    agent.realm.unit::<Indent>().0.update(|indent| indent.saturating_add_signed(levels as isize));
}
