//! Dedicated workers and Node's worker threads, each a further agent. The rest is in `js/worker/`.

mod scripts;

use std::time::Duration;

use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsString, JsValue};
use tickscope_core::{AgentId, DelayRange, TaskSpec, Wait, WaitKind};

use super::bindings::{self, Address, Api, Library, Ops, dictionary, ops};
use super::modules::Loader;
use crate::agent::{Agent, Due, Work};
use crate::{Host, TaskSource};

/// Each takes a few megabytes.
const MOST_WORKERS: usize = 64;

/// A worker has only `self`.
const NAMES_OF_THE_WINDOW: [&str; 4] = ["window", "top", "parent", "frames"];

pub(super) const API: Api =
    Api { natives: &[("loop", LOOP_OPS), ("worker", OPS), ("worker", scripts::OPS)], ..Api::EMPTY };

const LOOP_OPS: Ops = ops! {
    hasWorkers() = |agent: &Agent| agent.run.cluster.size() > 0;
    /// The value that all agents have under this name; the first to ask supplies it. It must be inert data: an agent may
    /// hand another's function to `queueTask`, but never call it.
    shared<T>(name, initial: "T") -> "T" = shared;
};

const OPS: Ops = ops! {
    /// Makes an agent, which calls the `main` of its module with `setup`: inert data. Throws when there are too many.
    createAgent(options, setup) = create_agent;
    /// Ends the running agent, and its own workers, once its present task is done.
    endAgent() = |agent: &Agent| agent.run.cluster.end(agent);
};

dictionary! {
    struct AgentOptions {
        url: String,
        name: String,
        /// One of the platform's.
        module: String,
        /// Milliseconds until it starts, or up to `longest` in a search.
        usual: Duration,
        longest: Duration,
    }
}

fn shared(agent: &Agent, name: String, initial: JsValue) -> JsValue {
    agent.run.cluster.shared.borrow_mut().entry(name).or_insert(initial).clone()
}

fn create_agent(options: AgentOptions, setup: JsObject, context: &mut Context) -> JsResult<AgentId> {
    let (parent, AgentOptions { url, name, module, usual, longest }) = (Agent::of(context), options);
    if parent.run.cluster.size() >= MOST_WORKERS {
        let message =
            format!("tickscope runs at most {MOST_WORKERS} workers at a time; terminate some first");
        return Err(JsNativeError::range().with_message(message).into());
    }
    let name =
        |AgentId(id)| if name.is_empty() { format!("worker {id}") } else { format!("worker {id} ({name})") };
    let worker = create(&parent, name, parent.host, url.parse().ok())?;
    let work =
        Work::native(move |_, context| bindings::call(&module, "main", &[setup.into()], context).map(drop));
    let wait = Wait::new(WaitKind::Worker, usual, DelayRange::new(usual / 10, longest));
    let note = parent.run.tasks.note(context, None, || "the worker starts".into());
    parent.run.tasks.queue_on(worker, TaskSpec::new(TaskSource::Message), Due::Within(wait), note, work);
    Ok(worker)
}

/// Makes an agent that has no task yet.
pub(super) fn create(
    parent: &Agent,
    name: impl FnOnce(AgentId) -> String,
    host: Host,
    url: Option<url::Url>,
) -> JsResult<AgentId> {
    let worker = parent.new_worker(name, host);
    worker.realm.unit::<Address>().0.replace(url);
    parent.run.cluster.add(parent.id, realm_for(&worker, parent.realm.unit::<Library>().apis.get())?);
    Ok(worker.id)
}

fn realm_for(worker: &std::rc::Rc<Agent>, apis: &'static [Api]) -> JsResult<Context> {
    let mut context = worker.create_context(Loader).map_err(|error| worker.compiler.throw(error))?;
    bindings::install(apis, worker, &mut context)?;
    if !worker.profile().is_node() {
        for name in NAMES_OF_THE_WINDOW {
            context.global_object().delete_property_or_throw(JsString::from(name), &mut context)?;
        }
    }
    Ok(context)
}
