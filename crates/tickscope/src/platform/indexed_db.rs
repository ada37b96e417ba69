//! IndexedDB's globals, and what `js/indexed-db/` needs of the loop.

use boa_engine::{Context, JsArgs, JsResult, JsValue};
use tickscope_core::Environment;

use super::bindings::{Api, Globals, Ops, callback_argument, done};
use crate::agent::Agent;
use crate::trace::{Effect, Origin};

pub(super) const API: Api = Api { natives: &[("loop", OPS)], globals, ..Api::EMPTY };

const OPS: Ops = &[
    ("afterCheckpoint", after_checkpoint),
    ("callbacksThrown", |_, _, cx| Ok(Agent::of(cx).callbacks_thrown.get().into())),
    ("recordLateUse", record_late_use),
];

const MODULES: &[(&str, &[&str])] = &[
    ("indexed-db/connection.js", &["IDBDatabase"]),
    ("indexed-db/cursor.js", &["IDBCursor", "IDBCursorWithValue"]),
    ("indexed-db/factory.js", &["IDBFactory", "indexedDB"]),
    ("indexed-db/index.js", &["IDBIndex"]),
    ("indexed-db/key-range.js", &["IDBKeyRange"]),
    ("indexed-db/names.js", &["DOMStringList"]),
    ("indexed-db/object-store.js", &["IDBObjectStore"]),
    ("indexed-db/request.js", &["IDBOpenDBRequest", "IDBRequest", "IDBVersionChangeEvent"]),
    ("indexed-db/transaction.js", &["IDBTransaction"]),
];

fn globals(environment: Environment) -> Vec<Globals> {
    let modules = if environment == Environment::Window { MODULES } else { &[] };
    modules.iter().map(|&(module, names)| Globals::lazy(module, names)).collect()
}

fn after_checkpoint(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).microtasks.afterwards.borrow_mut().push(callback_argument(
        args,
        0,
        "afterCheckpoint",
    )?);
    done(())
}

fn record_late_use(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    if let Some(tracer) = &agent.run.tracer {
        let began_at = Origin::from_value(args.get_or_undefined(0))
            .and_then(|origin| agent.run.stacks.user_site(origin));
        tracer.act(Effect::LateUse { began_at }, agent.run.stacks.capture(context).stack);
    }
    done(())
}
