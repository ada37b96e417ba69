//! The functions that marked code calls, and a `toString` that hides the marks.

use boa_engine::{Context, JsArgs, JsResult, JsString, JsValue, NativeFunction};

use crate::agent::Agent;
use crate::boa::limits::unwind;
use crate::boa::{Op, define, define_ops, markers};

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    let mark: Op = |_, args, context| {
        Agent::of(context).stacks.mark(context);
        Ok(args.get_or_undefined(0).clone())
    };
    let round: Op = |_, _, context| {
        let agent = Agent::of(context);
        agent.enforce(agent.deadline.go_round(context));
        if agent.is_halted() { Err(unwind()) } else { Ok(JsValue::undefined()) }
    };
    define_ops(&context.global_object(), &[(markers::MARK, mark), (markers::ROUND, round)], context);
    let prototype = context.intrinsics().constructors().function().prototype();
    let to_string = NativeFunction::from_copy_closure_with_captures(
        |this, args, original: &boa_engine::JsObject, context| {
            let source = original.call(this, args, context)?.to_string(context)?;
            Ok(JsString::from(markers::strip(&source.to_std_string_lossy())).into())
        },
        prototype.get(boa_engine::js_string!("toString"), context)?.to_object(context)?,
    );
    define(&prototype, "toString", 0, to_string, context);
    Ok(())
}
