//! The hooks that marked code calls.

use boa_engine::{Context, JsArgs, JsResult, JsValue};

use crate::agent::Agent;
use crate::boa::limits::unwind;
use crate::boa::{Op, define_hook, marks};

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let mark: Op = |_, args, context| {
        Agent::of(context).run.stacks.mark(args.get_or_undefined(0), context);
        Ok(args.get_or_undefined(0).clone())
    };
    let round: Op = |_, _, context| {
        let agent = Agent::of(context);
        agent.enforce(agent.run.deadline.go_round(context));
        if agent.is_halted() { Err(unwind()) } else { Ok(JsValue::undefined()) }
    };
    define_hook(marks::MARK, mark, context)?;
    define_hook(marks::ROUND, round, context)
}
