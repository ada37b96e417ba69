//! Records the making and the settling of promises.
//!
//! Boa makes nearly every promise by constructing the realm's `Promise`, so a wrapper there sees the functions that
//! settle it, and hands on its own in their place.

use std::cell::{Cell, RefCell};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use boa_gc::Gc;
use rustc_hash::FxHashMap;

use super::{Captured, Effect, Maker, Settlement, Tracer, preview};
use crate::boa::{function, wrap_built_in};

/// Each costs a look at the stack, and nobody reads so many.
const MOST_PROMISES_SEEN: usize = 20_000;

#[derive(Default)]
pub(super) struct Promises {
    seen: Cell<usize>,
    recorded: Cell<usize>,
    numbers: RefCell<FxHashMap<JsObject, usize>>,
    /// Only pending promises are in the two maps, so that they keep no value alive.
    pending: RefCell<FxHashMap<usize, JsObject>>,
    /// The promise whose `resolve` or `reject` is running, and the stack that called it.
    resolving: Cell<Option<(usize, Option<usize>)>>,
}

impl Promises {
    pub(super) fn number_of(&self, promise: &JsObject) -> Option<usize> {
        self.numbers.borrow().get(promise).copied()
    }

    pub(super) fn resolving(&self) -> Option<usize> {
        self.resolving.get().map(|(promise, _)| promise)
    }

    fn forget(&self, number: usize) {
        if let Some(promise) = self.pending.borrow_mut().remove(&number) {
            self.numbers.borrow_mut().remove(&promise);
        }
    }
}

impl Tracer {
    pub(super) fn trace_promises(&self, context: &Context) {
        let constructor = context.intrinsics().constructors().promise().constructor();
        wrap_built_in(&constructor, context, |original| {
            NativeFunction::from_copy_closure_with_captures(
                |new_target, args, (tracer, original), context| match (
                    new_target.as_object(),
                    tracer.upgrade(),
                ) {
                    (None, _) => original.call(new_target, args, context),
                    (Some(target), Some(tracer)) => {
                        tracer.construct(original, &target, args, context).map(Into::into)
                    }
                    (Some(target), None) => original.construct(args, Some(&target), context).map(Into::into),
                },
                (self.weak(), original),
            )
        });
    }

    fn construct(
        &self,
        original: &JsObject,
        target: &JsObject,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsObject> {
        let Some((executor, (number, maker))) = args.get_or_undefined(0).as_callable().and_then(|executor| {
            let number = self.record_promise(&executor, context)?;
            Some((executor, number))
        }) else {
            return original.construct(args, Some(target), context);
        };
        let watched = NativeFunction::from_copy_closure_with_captures(
            move |this, args, (tracer, executor), context| {
                let Some(tracer) = tracer.upgrade() else { return executor.call(this, args, context) };
                let resolvers = tracer.watch_resolvers(number, maker == Maker::AsyncFunction, args, context);
                // Boa would reject the promise by its own `reject`, unseen.
                executor.call(this, &resolvers, context).or_else(|error| {
                    let reason = error.into_opaque(context)?;
                    resolvers[1].to_object(context)?.call(this, &[reason], context)
                })
            },
            (self.weak(), executor),
        );
        let promise = original.construct(&[function("", watched, context).into()], Some(target), context)?;
        if JsValue::from(promise.clone()).as_promise().is_some_and(|it| it.state() == PromiseState::Pending) {
            self.promises.numbers.borrow_mut().insert(promise.clone(), number);
            self.promises.pending.borrow_mut().insert(number, promise.clone());
        }
        Ok(promise)
    }

    /// Numbers the promise that is being made, unless the program will never get hold of it.
    fn record_promise(&self, executor: &JsObject, context: &mut Context) -> Option<(usize, Maker)> {
        let promises = &self.promises;
        if promises.seen.replace(promises.seen.get() + 1) >= MOST_PROMISES_SEEN {
            return None;
        }
        let captured = self.stacks.capture(context);
        let frames = self.stacks.frames(captured.stack?);
        let own = frames.iter().position(|frame| !frame.site.in_package())?;
        let (maker, name) = match own > 0 || captured.in_platform {
            true => (Maker::Library, ""),
            false => maker(&captured, executor, &frames[0].function)?,
        };
        let promise = promises.recorded.replace(promises.recorded.get() + 1);
        let stack = if captured.unplaced { self.stacks.callers(captured.stack?) } else { captured.stack };
        self.act(Effect::Promise { promise, maker, function: name.into() }, stack);
        Some((promise, maker))
    }

    /// Functions that record how they settle `promise`, and then call `resolve` and `reject`. With `ends_function`, it
    /// is the promise of an async function.
    pub(super) fn watch_resolvers(
        &self,
        promise: usize,
        ends_function: bool,
        resolvers: &[JsValue],
        context: &Context,
    ) -> Vec<JsValue> {
        let is_resolved = Gc::new(Cell::new(false));
        let watch = |(resolver, rejects): (&JsValue, bool)| {
            let body = NativeFunction::from_copy_closure_with_captures(
                move |this, args, (tracer, resolver, is_resolved), context| {
                    let resolver = resolver.to_object(context)?;
                    let Some(tracer) = tracer.upgrade() else { return resolver.call(this, args, context) };
                    let value = args.get_or_undefined(0);
                    let how = match (is_resolved.replace(true), rejects) {
                        (true, false) => Settlement::ResolveIgnored,
                        (true, true) => Settlement::RejectIgnored,
                        (false, true) => Settlement::Rejected,
                        (false, false) if preview::is_thenable(value) => Settlement::Follows,
                        (false, false) => Settlement::Fulfilled,
                    };
                    let stack = tracer.record_settling(promise, ends_function, how, value, context);
                    let outer = tracer.promises.resolving.replace(Some((promise, stack)));
                    let result = resolver.call(this, args, context);
                    tracer.promises.resolving.set(outer);
                    tracer.stacks.clear_mark_at(stack);
                    result
                },
                (self.weak(), resolver.clone(), is_resolved.clone()),
            );
            FunctionObjectBuilder::new(context.realm(), body).name("").length(1).build().into()
        };
        resolvers.iter().zip([false, true]).map(watch).collect()
    }

    /// Gives the stack that it recorded.
    fn record_settling(
        &self,
        promise: usize,
        ends_function: bool,
        how: Settlement,
        value: &JsValue,
        context: &mut Context,
    ) -> Option<usize> {
        // Boa leaves a function that returns at its opening brace.
        let captured = Captured { unplaced: ends_function, ..self.stacks.capture(context) };
        let thrown = (how == Settlement::Rejected && !self.reactions.resumed_by_rejection()).then_some(value);
        let stack = self.stacks.place_ending(&captured, thrown, context);
        let origin = match thrown {
            Some(thrown) if captured.stack.is_none() && self.reactions.runs_a_callback() => {
                self.stacks.origin_of_throw(thrown, context)
            }
            _ => None,
        };
        self.act_for(Effect::Settle { promise, how, value: preview::of(value) }, stack, origin);
        if how.is_final() {
            self.promises.forget(promise);
        }
        stack
    }

    /// The program's calls that are running. An async function that is ending stands at its end.
    pub(crate) fn present_stack(&self, context: &mut Context) -> Option<usize> {
        if let Some((_, stack)) = self.promises.resolving.get() {
            return stack;
        }
        let captured = self.stacks.capture(context);
        self.stacks.place_ending(&captured, None, context)
    }
}

/// How the program's own code makes a promise, and the name of the function that does it.
fn maker<'a>(captured: &'a Captured, executor: &JsObject, running: &'a str) -> Option<(Maker, &'a str)> {
    let natives: Vec<&str> = captured.natives.iter().skip(1).map(|name| &**name).collect();
    match natives[..] {
        [] if !executor.is::<NativeFunctionObject>() => Some((Maker::Constructor, "")),
        // An `await` makes one too, for a plain value, but that has a position.
        [] => captured.unplaced.then_some((Maker::AsyncFunction, running)),
        ["then", "then"] => Some((Maker::Chain, "then")),
        ["then", "then", method @ ("catch" | "finally")] => Some((Maker::Chain, method)),
        ["next" | "return" | "throw"] => Some((Maker::Library, "")),
        [method] if !method.is_empty() => Some((Maker::Static, method)),
        _ => None,
    }
}
