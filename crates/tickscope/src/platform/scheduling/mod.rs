//! The loop's own APIs. Timers, frames and `queueMicrotask` are Rust, since they are hot.

mod callbacks;
mod frame_steps;
pub(crate) mod frames;
mod idle;
pub(crate) mod loading;
mod process;
mod tasks;
mod timers;

use boa_engine::{Context, JsResult, JsValue};

use super::bindings::{Api, callback_argument, check_receiver};
use crate::agent::{Agent, MicrotaskWork};
use crate::boa::{Op, define_ops};

pub(super) const API: Api = Api {
    natives: &[
        ("loop", process::OPS),
        ("loop", tasks::OPS),
        ("loop", callbacks::OPS),
        ("loop", loading::OPS),
        ("loop", frames::OPS),
    ],
    install,
    ..Api::EMPTY
};

pub(super) const WINDOW_OPS: &[(&str, Op)] = &[
    ("setTimeout", timers::set_timeout),
    ("setInterval", timers::set_interval),
    ("clearTimeout", timers::clear),
    ("clearInterval", timers::clear),
    ("requestAnimationFrame", frames::request),
    ("cancelAnimationFrame", frames::cancel),
];

fn install(agent: &Agent, context: &mut Context) -> JsResult<()> {
    define_ops(&context.global_object(), &[("queueMicrotask", queue_microtask)], context);
    if !agent.profile().is_node() {
        define_ops(&context.global_object(), WINDOW_OPS, context);
    }
    Ok(())
}

/// <https://html.spec.whatwg.org/#dom-queuemicrotask>
fn queue_microtask(this: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if !Agent::of(context).profile().is_node() {
        check_receiver(this, context)?;
    }
    let (agent, callback) = (Agent::of(context), callback_argument(args, 0, "queueMicrotask")?);
    let note = agent.microtasks.note("queueMicrotask callback", None, context);
    agent.microtasks.queue(MicrotaskWork::Callback(callback, agent.continuation.borrow().clone()), note);
    Ok(JsValue::undefined())
}
