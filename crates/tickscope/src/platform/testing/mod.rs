//! What the test runner in `js/test` needs from Rust: `native:test`.

mod leftovers;
mod tools;

use std::cell::RefCell;
use std::path::PathBuf;

use boa_engine::{Context, JsObject, JsResult, JsValue, js_object};
use serde_json::json;

use super::bindings::{Api, Ops, ops};
use super::modules::packages::Packages;
use super::modules::{entry, imports, modules_under};
use crate::agent::Agent;
use crate::source::Transformed;
pub(crate) use leftovers::Leftovers;
pub use tools::{Fault, Tools};

pub(super) const API: Api = Api { natives: &[("test", OPS)], ..Api::EMPTY };

const OPS: Ops = ops! {
    /// Sends JSON to the project's tools, and waits. They answer, throw, or are lost.
    ask(question) -> "{ answer?: unknown; thrown?: string; lost?: string }" = ask;
    /// The function that has `head`, which opens its braces, and then `code`; without that, the file's own text.
    compile(path, head, code, sourceMap) -> "Function" = compile;
    /// Loads and runs a module as Node would for the file `importer`, in no time.
    importModule(specifier, importer) -> "{ evaluated: Promise<void>; namespace: any }" = import_module;
    /// Those of the ES modules that have loaded, and have `part` in their URL.
    namespacesUnder(part) = namespaces_under;
    /// Runs a file as Node's entry. An ES module gives a promise.
    runMain(path) = |path: PathBuf, context: &mut Context| entry::call(&Agent::of(context), &path, context);
    /// Makes a specifier name the module `supplied:SPECIFIER`.
    supply(specifier) = supply;
    /// Makes the loader look for `name`, and for paths under it, under `target` first.
    alias(name, target) = alias;
    /// Undefined if there is no such file under the root.
    readText(path) = |agent: &Agent, path: PathBuf| agent.run.sources.read(&path).ok().map(|file| file.text().to_owned());
    /// The file of the program's innermost call.
    caller() = caller;
    /// Notes the tasks that the user's code has queued. A verdict names the first of them that has run since.
    noteLeftovers() = |agent: &Agent| agent.realm.unit::<Leftovers>().note(agent);
    /// Says that the task has done other work than reading the clock, so that readings are cheap again.
    endBusyWait() = |agent: &Agent| agent.run.clock.end_busy_wait();
    /// Those of this process.
    environmentVariables() = environment_variables;
    /// Keeps `text` out of the files that get shared, unless it is printed.
    markPrivate(text) = |agent: &Agent, text: String| agent.run.output.reporter.mark_private(text.as_bytes());
};

#[derive(Default)]
pub(crate) struct Connection(pub(crate) RefCell<Option<Tools>>);

fn ask(question: String, context: &mut Context) -> JsResult<JsValue> {
    let tools = Agent::of(context).realm.unit::<Connection>().0.borrow().clone();
    let reply = match tools.map(|tools| tools.ask(&question)) {
        Some(Ok(answer)) => json!({ "answer": answer }),
        Some(Err(Fault::Thrown(message))) => json!({ "thrown": message }),
        Some(Err(Fault::Lost(message))) => json!({ "lost": message }),
        None => json!({ "lost": "no process runs the project's tools" }),
    };
    JsValue::from_json(&reply, context)
}

fn compile(
    path: PathBuf,
    head: String,
    code: Option<String>,
    map: Option<String>,
    context: &mut Context,
) -> JsResult<JsObject> {
    let compiler = &Agent::of(context).compiler;
    let function = compiler.compile_transformed(&Transformed { path, code, map, head }, context);
    function.map_err(|error| compiler.throw(error))
}

fn import_module(specifier: String, importer: PathBuf, context: &mut Context) -> JsResult<JsObject> {
    let module = imports::import_now(&Agent::of(context), &specifier, importer, context)?;
    let (evaluated, namespace) = (module.evaluate(context)?, module.namespace(context));
    Ok(js_object!({ "evaluated": evaluated, "namespace": namespace }, context))
}

fn namespaces_under(part: String, context: &mut Context) -> Vec<JsObject> {
    modules_under(&Agent::of(context), &part).iter().map(|module| module.namespace(context)).collect()
}

fn supply(agent: &Agent, specifier: String) {
    agent.realm.unit::<Packages>().supplied.borrow_mut().push(specifier);
}

fn alias(agent: &Agent, name: String, target: String) {
    agent.realm.unit::<Packages>().aliases.borrow_mut().push((name, target));
}

fn caller(context: &mut Context) -> Option<PathBuf> {
    let agent = Agent::of(context);
    let frames = agent.run.stacks.capture(context).stack.map(|stack| agent.run.stacks.frames(stack));
    agent.run.sources.file(&frames?.first()?.site.file)?.path.clone()
}

fn environment_variables() -> Vec<(String, String)> {
    let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
    std::env::vars_os().map(|(name, value)| (text(name), text(value))).collect()
}
