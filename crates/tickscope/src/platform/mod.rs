//! What a program finds around it. Each folder is one [`Api`]: its Rust is here, and its JavaScript in `js/`.

pub(crate) mod arrival;
pub(crate) mod bindings;
mod built_ins;
mod console;
#[cfg(feature = "dom")]
pub(crate) mod dom;
mod indexed_db;
#[cfg(feature = "dom")]
pub(crate) mod input;
mod intl;
mod language;
pub(crate) mod modules;
#[cfg(feature = "node")]
mod node;
pub(crate) mod scheduling;
pub(crate) mod servers;
mod surface;
#[cfg(feature = "testing")]
pub(crate) mod testing;
pub(crate) mod web;
mod workers;

use boa_engine::job::{NativeAsyncJob, PromiseJob};
use boa_engine::{Context, JsResult, JsValue};
use tickscope_core::Environment;

use crate::Host;
use crate::agent::{self, Agent};
use bindings::Api;
use modules::{Graphs, imports};

const APIS: &[Api] = &[
    built_ins::API,
    console::API,
    intl::API,
    language::API,
    modules::API,
    scheduling::API,
    web::API,
    surface::API,
    workers::API,
    servers::API,
    indexed_db::API,
    #[cfg(feature = "dom")]
    dom::API,
    #[cfg(feature = "dom")]
    input::API,
    #[cfg(feature = "node")]
    node::API,
    #[cfg(feature = "testing")]
    testing::API,
];

pub(crate) fn install(agent: &Agent, context: &mut Context) -> JsResult<()> {
    bindings::install(APIS, agent, context)
}

/// All of the APIs together, as an agent sees them.
pub(crate) struct Supplied;

impl agent::Platform for Supplied {
    fn inspect(&self, value: &JsValue, context: &mut Context) -> JsResult<String> {
        console::show(value, context)
    }

    fn absent_global_help(&self, name: &str, host: Host) -> Option<String> {
        let supplied_in = |environment| {
            surface::is_supplied(name, environment)
                || bindings::lazy_globals(APIS, environment).any(|globals| globals.names.contains(&name))
        };
        let is_commonjs = ["require", "module", "exports", "__dirname", "__filename"].contains(&name);
        Some(match host.profile().environment {
            Environment::Node if is_commonjs => {
                format!("an ES module has no `{name}`; use `import`, or name the file `.cjs`")
            }
            own if supplied_in(own) => return None,
            own if surface::is_absent(name, own) => {
                format!("tickscope doesn't supply `{name}`, though real engines do")
            }
            _ if is_commonjs || supplied_in(Environment::Node) => {
                format!("`{name}` is Node's, and browsers lack it; try --host node")
            }
            _ if supplied_in(Environment::Window) => format!("{host} has no `{name}`; try --host chromium"),
            _ => return None,
        })
    }

    fn first_job_of_frame(&self, agent: &Agent) -> Option<usize> {
        scheduling::frames::first_job(agent)
    }

    fn queue_import(&self, agent: &Agent, job: NativeAsyncJob, context: &mut Context) {
        imports::queue_import(agent, job, context);
    }

    fn hold_if_loading(&self, agent: &Agent, job: PromiseJob) -> Option<PromiseJob> {
        agent.realm.unit::<Graphs>().hold_if_loading(job)
    }

    fn is_loading_entry(&self, agent: &Agent) -> bool {
        agent.realm.unit::<Graphs>().is_loading_entry()
    }
}

#[cfg(all(test, feature = "dom", feature = "intl", feature = "node"))]
#[test]
fn the_declarations_of_the_ops_are_up_to_date() {
    bindings::declarations::check(APIS);
}
