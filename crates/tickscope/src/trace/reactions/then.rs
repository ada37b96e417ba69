//! A wrapper around `then`. It fills in the handlers that a program leaves out, so that pass-through jobs show too.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, NativeFunction, js_string};

use super::handler::Outcome;
use super::{Expected, naming};
use crate::boa::{define, function};
use crate::trace::{Remark, Role, Tracer};

impl Tracer {
    /// Replaces `Promise.prototype.then` with a wrapper that acts the same.
    pub(crate) fn trace_then_calls(&self, context: &mut Context) -> JsResult<()> {
        let prototype = context.intrinsics().constructors().promise().prototype();
        let pass = NativeFunction::from_fn_ptr(|_, args, _| Ok(args.get_or_undefined(0).clone()));
        let throw = NativeFunction::from_fn_ptr(|_, args, _| {
            Err(JsError::from_opaque(args.get_or_undefined(0).clone()))
        });
        let defaults = [pass, throw].map(|body| function("", body, context));
        let original = prototype.get(js_string!("then"), context)?.to_object(context)?;
        let wrapper = NativeFunction::from_copy_closure_with_captures(
            |this, args, (tracer, original, defaults), context| match tracer.upgrade() {
                Some(tracer) => tracer.then(original, this, args, defaults, context),
                None => original.call(this, args, context),
            },
            (self.weak(), original, defaults),
        );
        define(&prototype, "then", 2, wrapper, context);
        self.trace_promises(context);
        Ok(())
    }

    fn then(
        &self,
        original: &JsObject,
        this: &JsValue,
        args: &[JsValue],
        defaults: &[JsObject; 2],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        let Some(promise) = this.as_promise() else {
            return original.call(this, args, context);
        };
        let given = [0, 1].map(|index| args.get_or_undefined(index).as_callable());
        let captured = self.stacks.capture(context);
        let (via, roles) = naming::of_then(&captured, self.reactions.running());
        let passes = [Role::PassValue, Role::PassRejection];
        let roles = [0, 1].map(|index| if given[index].is_some() { roles[index] } else { passes[index] });
        let (settled, remark) = match promise.state() {
            PromiseState::Fulfilled(_) => (Some(Outcome::Fulfilment), Some(Remark::AlreadyFulfilled)),
            PromiseState::Rejected(_) => (Some(Outcome::Rejection), Some(Remark::AlreadyRejected)),
            PromiseState::Pending => (None, None),
        };
        let (origin, number) =
            (self.stacks.origin_at(captured.stack), self.promises.number_of(&promise.into()));
        let reaction = self.subscribe(via, roles, number, captured.stack, origin);
        let remark = remark.filter(|_| captured.stack.is_some());
        reaction
            .remarks
            .set(given.each_ref().map(|it| it.as_ref().map_or(Some(Remark::NoHandler), |_| remark)));

        let handlers = [0, 1].map(|index| given[index].clone().unwrap_or_else(|| defaults[index].clone()));
        let expected = Expected { reaction, handlers: handlers.clone(), next: Outcome::Fulfilment, settled };
        let outer = self.reactions.expected.replace(Some(expected));
        let result = original.call(this, &handlers.map(JsValue::from), context);
        self.reactions.expected.replace(outer);
        result
    }
}
