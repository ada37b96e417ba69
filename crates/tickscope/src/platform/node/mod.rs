//! Node's globals, and what `js/node` needs from Rust: `native:node`.

mod encodings;
mod files;
mod http;

use std::path::PathBuf;

use boa_engine::{Context, JsResult};
use tickscope_core::Environment;

use super::bindings::{self, Api, Globals, Ops, ops};
use super::modules::packages::Packages;
use crate::UnhandledRejections;
use crate::agent::Agent;

pub(super) const API: Api = Api {
    natives: &[("node", OPS), ("node", files::OPS), ("node", encodings::OPS), ("node", http::OPS)],
    globals,
    install,
};

const OPS: Ops = ops! {
    /// The entry's path, and the arguments after `--`.
    programArguments() = program_arguments;
    rejectionMode() -> "'throw' | 'strict' | 'warn' | 'warn-with-error-code' | 'none'"
        = |agent: &Agent| serde_json::json!(agent.run.settings.unhandled_rejections);
    /// The real working folder, if the program may read it; otherwise the entry's.
    cwd() = cwd;
};

fn globals(environment: Environment) -> Vec<Globals> {
    const TIMERS: &[&str] =
        &["setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"];
    [
        Globals::lazy("node-modules/process-global.js", &["process"]),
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

fn program_arguments(agent: &Agent) -> Vec<String> {
    let entry =
        agent.realm.unit::<Packages>().entry.borrow().as_ref().map(|path| path.to_string_lossy().into());
    entry.into_iter().chain(agent.run.settings.arguments.iter().map(ToString::to_string)).collect()
}

fn cwd(agent: &Agent) -> PathBuf {
    let real = std::env::current_dir().and_then(|folder| agent.run.sources.confine(&folder)).ok();
    let folder =
        real.or_else(|| Some(agent.realm.unit::<Packages>().entry.borrow().as_ref()?.parent()?.to_owned()));
    folder.filter(|folder| folder.has_root()).unwrap_or_else(|| "/".into())
}
