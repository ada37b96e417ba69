//! Dedicated workers and Node's worker threads, each a further agent. The rest is in `js/worker/`.

mod scripts;

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsString, JsValue, js_string};
use tickscope_core::{DelayRange, Environment, TaskSpec, Wait, WaitKind};

use super::bindings::{self, Address, Api, Globals, done, from_milliseconds};
use super::modules::Loader;
use crate::TaskSource;
use crate::agent::{Agent, Due, Work};
use crate::boa::text_argument;

/// Each takes a few megabytes.
const MOST_WORKERS: usize = 64;

/// The globals of `js/web/` that a browser's worker lacks, or gets from `js/worker/scope.js`.
#[rustfmt::skip]
const WINDOW_ONLY: &[&str] = &[
    "window", "top", "parent", "frames", "opener", "Window", "addEventListener", "removeEventListener", "dispatchEvent",
    "alert", "confirm", "prompt", "history", "History", "location", "Location", "postMessage", "name", "close", "event",
    "localStorage", "sessionStorage", "Storage", "requestIdleCallback", "cancelIdleCallback", "IdleDeadline",
    "closed", "frameElement", "length", "status",
];

pub(super) const API: Api = Api {
    natives: &[
        (
            "loop",
            &[
                ("hasWorkers", |_, _, cx| Ok((Agent::of(cx).run.cluster.size() > 0).into())),
                ("shared", shared),
            ],
        ),
        (
            "worker",
            &[
                ("createAgent", create_agent),
                ("endAgent", end_agent),
                ("runMain", scripts::run_main),
                ("importScript", scripts::import_script),
            ],
        ),
    ],
    globals: |environment| match environment {
        Environment::Window => vec![Globals::lazy("worker/worker.js", &["Worker"])],
        Environment::Node => Vec::new(),
    },
    ..Api::EMPTY
};

fn shared(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, name) = (Agent::of(context), text_argument(args, 0, context)?);
    Ok(agent
        .run
        .cluster
        .shared
        .borrow_mut()
        .entry(name)
        .or_insert_with(|| args.get_or_undefined(1).clone())
        .clone())
}

fn create_agent(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (parent, about) = (Agent::of(context), args.get_or_undefined(0).to_object(context)?);
    if parent.run.cluster.size() >= MOST_WORKERS {
        let message =
            format!("tickscope runs at most {MOST_WORKERS} workers at a time; terminate some first");
        return Err(JsNativeError::range().with_message(message).into());
    }
    let mut text =
        |key: JsString| JsResult::Ok(about.get(key, context)?.to_string(context)?.to_std_string_lossy());
    let (url, name, module) =
        (text(js_string!("url"))?, text(js_string!("name"))?, text(js_string!("module"))?);
    let mut time =
        |key: JsString| JsResult::Ok(from_milliseconds(about.get(key, context)?.to_number(context)?));
    let (usual, longest) = (time(js_string!("usual"))?, time(js_string!("longest"))?);

    let worker = parent.new_worker(&name, parent.host);
    worker.realm.unit::<Address>().0.replace(url.parse().ok());
    parent.run.cluster.add(parent.id, realm_for(&worker)?);

    let setup = args.get_or_undefined(1).clone();
    let work = Work::native(move |_, context| bindings::call(&module, "main", &[setup], context).map(drop));
    let wait = Wait::new(WaitKind::Worker, usual, DelayRange::new(usual / 10, longest));
    let note = parent.run.tasks.note(context, None, || "the worker starts".into());
    parent.run.tasks.queue_on(worker.id, TaskSpec::new(TaskSource::Message), Due::Within(wait), note, work);
    Ok(worker.id.0.into())
}

fn realm_for(worker: &std::rc::Rc<Agent>) -> JsResult<Context> {
    let mut context = worker.create_context(Loader).map_err(|error| worker.compiler.throw(error))?;
    super::install(worker, &mut context)?;
    if !worker.profile().is_node() {
        let of_the_document = super::lazy_globals(Environment::Window).filter(Globals::needs_document);
        for name in of_the_document.flat_map(|globals| globals.names).chain(WINDOW_ONLY) {
            context.global_object().delete_property_or_throw(JsString::from(*name), &mut context)?;
        }
    }
    Ok(context)
}

fn end_agent(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    agent.run.cluster.end(&agent);
    done(())
}
