//! Node's globals, and what `js/node` needs from Rust: `native:node`.

mod files;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsResult, JsString, JsValue};

use crate::Host;
use crate::engine::State;
use crate::packages::path_value;
use crate::platform::{Globals, Op};

pub(crate) const OPS: &[(&str, Op)] = &[
    ("programArguments", program_arguments),
    ("rejectionMode", rejection_mode),
    ("cwd", cwd),
    ("readFile", files::read_file),
    ("stat", files::stat),
    ("readDirectory", files::read_directory),
    ("realPath", files::real_path),
];

pub(crate) fn globals(host: Host) -> impl Iterator<Item = Globals> {
    const TIMERS: &[&str] =
        &["setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"];
    [
        Globals::lazy("node/process.js", &["process"]),
        Globals::lazy("node/timers.js", TIMERS),
        Globals::lazy("node/buffer.js", &["Buffer"]),
    ]
    .into_iter()
    .filter(move |_| host == Host::Node)
}

fn program_arguments(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    let entry = state.sources.packages.entry.borrow().as_deref().map(path_value);
    let arguments = state.settings.arguments.iter().map(|argument| JsString::from(&**argument).into());
    Ok(JsArray::from_iter(entry.into_iter().chain(arguments), context).into())
}

fn rejection_mode(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mode = serde_json::json!(State::of(context).settings.unhandled_rejections);
    JsValue::from_json(&mode, context)
}

/// The real working folder, if the program may read it; otherwise the entry's.
fn cwd(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let sources = &State::of(context).sources;
    let real = std::env::current_dir().and_then(|folder| sources.confine(&folder)).ok();
    let folder = real.or_else(|| Some(sources.packages.entry.borrow().as_ref()?.parent()?.to_owned()));
    Ok(path_value(&folder.filter(|folder| folder.has_root()).unwrap_or_else(|| "/".into())))
}
