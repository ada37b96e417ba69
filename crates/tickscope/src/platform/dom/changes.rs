//! The document's changes, for the trace.

use boa_engine::Context;

use crate::agent::Agent;
use crate::platform::bindings::{Ops, OrNull, ops};
use crate::trace::Effect;

pub(super) const OPS: Ops = ops! {
    /// For the trace: `property` of the connected node numbered `node`, which reads as `target`, changed.
    recordChange(node, target, property, from, to, text) = record_change;
};

fn record_change(
    node: usize,
    target: String,
    property: String,
    OrNull(from): OrNull<String>,
    OrNull(to): OrNull<String>,
    text: Option<String>,
    context: &mut Context,
) {
    let agent = Agent::of(context);
    if let Some(tracer) = &agent.run.tracer {
        let change = Effect::Change { node, target, property, from, to, text };
        tracer.act(change, agent.run.stacks.capture(context).stack);
    }
}
