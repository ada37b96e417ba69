//! Node's globals, and what `js/node` needs from Rust: `native:node`.

mod files;

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsResult, JsString, JsValue};

use tickscope_core::Environment;

use super::bindings::{self, Api, Globals, Ops};
use super::modules::packages::{Packages, path_value};
use crate::UnhandledRejections;
use crate::agent::Agent;

pub(super) const API: Api = Api { natives: &[("node", OPS)], globals, install };

const OPS: Ops = &[
    ("programArguments", program_arguments),
    ("rejectionMode", rejection_mode),
    ("cwd", cwd),
    ("readFile", files::read_file),
    ("stat", files::stat),
    ("readDirectory", files::read_directory),
    ("realPath", files::real_path),
];

fn globals(environment: Environment) -> Vec<Globals> {
    const TIMERS: &[&str] =
        &["setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"];
    [
        Globals::lazy("node/process-global.js", &["process"]),
        Globals::lazy("node/timers.js", TIMERS),
        Globals::lazy("node/buffer.js", &["Buffer"]),
    ]
    .into_iter()
    .filter(|_| environment == Environment::Node)
    .collect()
}

const NEWER_GLOBALS: [Globals; 4] = [
    Globals::lazy("node/newer-globals.js", &["localStorage", "navigator"]),
    Globals::lazy("web/error-events.js", &["ErrorEvent"]),
    Globals::lazy("web/storage.js", &["Storage", "sessionStorage"]),
    Globals::lazy("web/web-socket.js", &["CloseEvent", "WebSocket"]),
];

/// `process` connects itself to the loop only when something asks more of it than the defaults.
fn install(agent: &Agent, context: &mut Context) -> JsResult<()> {
    if agent.profile().has_newer_node_globals {
        NEWER_GLOBALS.into_iter().for_each(|globals| bindings::define_globals(agent, globals, context));
    }
    if agent.profile().is_node() && agent.run.settings.unhandled_rejections != UnhandledRejections::default()
    {
        bindings::call("node/process.js", "complete", &[], context)?;
    }
    Ok(())
}

fn program_arguments(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let entry = agent.realm.unit::<Packages>().entry.borrow().as_deref().map(path_value);
    let arguments = agent.run.settings.arguments.iter().map(|argument| JsString::from(&**argument).into());
    Ok(JsArray::from_iter(entry.into_iter().chain(arguments), context).into())
}

fn rejection_mode(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mode = serde_json::json!(Agent::of(context).run.settings.unhandled_rejections);
    JsValue::from_json(&mode, context)
}

/// The real working folder, if the program may read it; otherwise the entry's.
fn cwd(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let real = std::env::current_dir().and_then(|folder| agent.run.sources.confine(&folder)).ok();
    let folder =
        real.or_else(|| Some(agent.realm.unit::<Packages>().entry.borrow().as_ref()?.parent()?.to_owned()));
    Ok(path_value(&folder.filter(|folder| folder.has_root()).unwrap_or_else(|| "/".into())))
}
