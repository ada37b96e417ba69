//! The document's changes, for the trace.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::agent::Agent;
use crate::platform::bindings::done;
use crate::trace::Effect;

pub(super) fn record_change(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let Some(tracer) = &agent.run.tracer else { return done(()) };
    let [target, property, from, to, text] =
        [1, 2, 3, 4, 5].map(|index| Some(args.get(index)?.as_string()?.to_std_string_lossy()));
    let node = args.get_or_undefined(0).to_u32(context)? as usize;
    let change = Effect::Change {
        node,
        target: target.unwrap_or_default(),
        property: property.unwrap_or_default(),
        from,
        to,
        text,
    };
    tracer.act(change, agent.run.stacks.capture(context).stack);
    done(())
}
