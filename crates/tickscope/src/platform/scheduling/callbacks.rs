//! Microtasks, and calls of the program's callbacks, in `native:loop`.

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue};

use crate::agent::{Agent, MicrotaskWork, exceptions};
use crate::boa::limits::unwind;
use crate::platform::bindings::{Ops, ops};
use crate::trace::Origin;

pub(super) const OPS: Ops = ops! {
    /// Queues a named microtask. Exceptions are reported.
    queueMicrotask(label, steps: "() => void", origin) = queue_microtask;
    nextTick(callback, args) = next_tick;
    /// Calls the program's callback and reports what it throws. If none of the program's code is on the stack,
    /// the trace shows a step with this label and origin, and in a browser a microtask checkpoint follows.
    call(callback, self, args, label, origin) = call::<true>;
    /// As `call`, but what the callback throws is thrown on, after the checkpoint.
    invoke(callback, self, args, label, origin) = call::<false>;
    /// Only for a task's own steps: runs ticks and microtasks, as Node does between two calls from native code.
    checkpoint() = checkpoint;
    /// HTML's "report an exception": asks the `error` hook, then prints it and fails the run.
    reportException(error) = report_exception;
    origin() = origin;
    /// A value that promise reactions and `queueMicrotask` callbacks inherit. Each task starts without one.
    continuation() = |agent: &Agent| agent.continuation.borrow().clone();
    setContinuation(state) = |agent: &Agent, state: Option<JsObject>| *agent.continuation.borrow_mut() = state;
};

fn queue_microtask(label: String, steps: JsFunction, origin: Option<Origin>, context: &mut Context) {
    let agent = Agent::of(context);
    let note = agent.microtasks.note(label, origin, context);
    agent.microtasks.queue(MicrotaskWork::Callback(steps.into(), None), note);
}

fn next_tick(callback: JsFunction, args: Vec<JsValue>, context: &mut Context) {
    let agent = Agent::of(context);
    let note = agent.microtasks.note("process.nextTick callback", None, context);
    agent.microtasks.queue(MicrotaskWork::Tick(callback.into(), args.into()), note);
}

/// <https://webidl.spec.whatwg.org/#invoke-a-callback-function>
fn call<const REPORTS: bool>(
    callback: JsFunction,
    this: JsValue,
    args: Vec<JsValue>,
    label: Option<JsString>,
    origin: Option<Origin>,
    context: &mut Context,
) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    agent.name_callback(|| label.as_ref().map(|label| label.to_std_string_lossy().into()), origin);
    let code = |context: &mut Context| callback.call(&this, &args, context);
    let result = if REPORTS { agent.run_reporting(context, code) } else { agent.run_program(context, code) };
    agent.clean_up_after_running_script(context);
    if agent.is_halted() { Err(unwind()) } else { result }
}

fn checkpoint(context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    agent.checkpoint_within_task(context);
    if agent.is_halted() { Err(unwind()) } else { Ok(JsValue::undefined()) }
}

fn report_exception(error: JsValue, context: &mut Context) {
    exceptions::report_exception(&Agent::of(context), JsError::from_opaque(error), context);
}

fn origin(context: &mut Context) -> Option<Origin> {
    Agent::of(context).run.tasks.note(context, None, Default::default)?.origin
}
