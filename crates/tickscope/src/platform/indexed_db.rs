//! What `js/indexed-db/` needs of the loop.

use boa_engine::Context;
use boa_engine::object::builtins::JsFunction;

use super::bindings::{Api, Ops, ops};
use crate::agent::Agent;
use crate::trace::{Effect, Origin};

pub(super) const API: Api = Api { natives: &[("loop", OPS)], ..Api::EMPTY };

const OPS: Ops = ops! {
    /// Runs platform code once, at the end of the next microtask checkpoint.
    afterCheckpoint(steps: "() => void") = after_checkpoint;
    /// How many of the callbacks given to `call` have thrown.
    callbacksThrown() = |agent: &Agent| agent.callbacks_thrown.get();
    /// For the trace: the program uses an IndexedDB transaction, begun at `origin`, that is no longer active.
    recordLateUse(origin) = record_late_use;
};

fn after_checkpoint(agent: &Agent, steps: JsFunction) {
    agent.microtasks.afterwards.borrow_mut().push(steps.into());
}

fn record_late_use(origin: Option<Origin>, context: &mut Context) {
    let agent = Agent::of(context);
    if let Some(tracer) = &agent.run.tracer {
        let began_at = origin.and_then(|origin| agent.run.stacks.user_site(origin));
        tracer.act(Effect::LateUse { began_at }, agent.run.stacks.capture(context).stack);
    }
}
