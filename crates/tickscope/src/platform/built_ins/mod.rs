//! What the host adds to the language's own objects.

mod error_stack;
mod marks;

use std::cell::RefCell;

use boa_engine::{Context, JsResult};
use tickscope_core::Environment;

use super::bindings::{Api, Ops, ops};
use crate::agent::Agent;
use crate::boa::{define_ops, define_value};

pub(super) const API: Api = Api { natives: &[("loop", OPS)], install, ..Api::EMPTY };

const OPS: Ops = ops! {
    /// The seeded generator behind `Math.random`.
    random() = random;
};

#[derive(Default)]
struct Random(RefCell<Option<fastrand::Rng>>);

/// The global object's names for itself.
pub(super) fn own_names(environment: Environment) -> &'static [&'static str] {
    match environment {
        Environment::Window => &["window", "self", "top", "parent", "frames"],
        Environment::Node => &["global"],
    }
}

fn install(agent: &Agent, context: &mut Context) -> JsResult<()> {
    error_stack::install(context);
    define_ops(
        &context.intrinsics().objects().math(),
        &[("random", |_, _, cx| Ok(random(&Agent::of(cx)).into()))],
        context,
    );
    let global = context.global_object();
    for name in own_names(agent.profile().environment) {
        define_value(&global, name, global.clone().into());
    }
    if let Some(tracer) = &agent.run.tracer {
        tracer.trace_then_calls(context)?;
    }
    let marks = agent.run.settings.marks();
    if marks.waits || marks.loops { marks::install(context) } else { Ok(()) }
}

fn random(agent: &Agent) -> f64 {
    if let Some(reseeded) = agent.run.tasks.event_loop.borrow_mut().scheduler().draw() {
        return reseeded;
    }
    let seeded = || fastrand::Rng::with_seed(agent.run.settings.seed ^ u64::from(agent.id.0).reverse_bits());
    agent.realm.unit::<Random>().0.borrow_mut().get_or_insert_with(seeded).f64()
}
