//! Names and places promise jobs, which Boa hands over as opaque closures.
//!
//! Boa does show each handler as it is registered, and again as it is called. A wrapper around `then` fills in the
//! handlers that a program leaves out, so that pass-through jobs have one too.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::{
    Context, Finalize, JsArgs, JsError, JsObject, JsResult, JsValue, NativeFunction, Trace, js_string,
};

use super::{Captured, Effect, Note, Origin, Tracer};
use crate::boa::{define, function};

/// A handler that waits for a promise, or the job that begins to adopt one.
#[derive(Clone)]
pub(crate) struct Reaction {
    pub(super) number: Option<usize>,
    pub(super) label: &'static str,
    pub(super) origin: Option<Origin>,
    via: &'static str,
    detail: Cell<Option<&'static str>>,
}

impl Reaction {
    pub(super) fn detail(&self) -> Option<&'static str> {
        self.detail.get()
    }
}

/// The reactions to fulfilment and to rejection.
type Pair = [Rc<Reaction>; 2];
/// How deep the stack is, and where its top frame stands.
type Fingerprint = (usize, Option<(u32, u32)>);

#[derive(Default)]
pub(crate) struct Reactions {
    count: Cell<usize>,
    /// For the `then` calls in progress: the handlers that Boa has yet to register.
    expected: RefCell<Vec<(JsObject, Rc<Reaction>)>>,
    /// The engine's latest wait, where it began, and how many of its handlers are registered.
    latest: RefCell<Option<(Pair, Fingerprint, usize)>>,
    /// The `via` of the reaction that is running.
    running: Cell<&'static str>,
}

impl Reactions {
    pub(super) fn begin_step(&self) {
        self.running.set("");
        self.latest.take();
    }

    pub(super) fn run(&self, reaction: &Reaction) {
        self.running.set(reaction.via);
    }
}

fn fingerprint(context: &Context) -> Fingerprint {
    let position = context.stack_trace().next().and_then(|frame| frame.position().position);
    (context.stack_trace().count(), position.map(|at| (at.line_number(), at.column_number())))
}

const PASS_VALUE: &str = "pass the value through";
const PASS_REJECTION: &str = "pass the rejection through";
const NO_HANDLER: &str = "no handler for it here, but the hop still takes a microtask";

/// The `via`, and the labels for fulfilment and rejection, of a call of `then`.
fn name_then(captured: &Captured, running: &str) -> (&'static str, [&'static str; 2]) {
    match (captured.natives.get(1).map(|name| &**name), running) {
        (Some("catch"), _) if !captured.in_platform => ("catch", [PASS_VALUE, ".catch callback"]),
        (Some("finally"), _) if !captured.in_platform => ("finally", [".finally callback"; 2]),
        (Some("all"), _) => ("all", ["Promise.all collects a value", "Promise.all gets a rejection"]),
        (Some("allSettled"), _) => ("allSettled", ["Promise.allSettled collects a result"; 2]),
        (Some("any"), _) => ("any", ["Promise.any gets a value", "Promise.any collects a rejection"]),
        (Some("race"), _) => ("race", ["Promise.race gets a value", "Promise.race gets a rejection"]),
        _ if captured.in_platform => ("platform", ["a built-in function's own promise step"; 2]),
        (_, "finally") if captured.stack.is_none() => {
            ("finally", ["restore the result from before .finally"; 2])
        }
        (_, "adopt") if captured.stack.is_none() => ("adopt", ["pass on the adopted promise's result"; 2]),
        _ => ("then", [".then callback", ".then rejection callback"]),
    }
}

/// The wrapper is on Boa's heap, which may outlive the runtime.
#[derive(Trace, Finalize)]
struct WeakTracer(#[unsafe_ignore_trace] Weak<Tracer>);

impl Tracer {
    /// Replaces `Promise.prototype.then` with a wrapper that acts the same.
    pub(crate) fn trace_then_calls(self: &Rc<Self>, context: &mut Context) -> JsResult<()> {
        let prototype = context.intrinsics().constructors().promise().prototype();
        let pass = function(
            "",
            NativeFunction::from_fn_ptr(|_, args, _| Ok(args.get_or_undefined(0).clone())),
            context,
        );
        let throw =
            |_: &_, args: &[JsValue], _: &mut _| Err(JsError::from_opaque(args.get_or_undefined(0).clone()));
        let throw = function("", NativeFunction::from_fn_ptr(throw), context);
        let original = prototype.get(js_string!("then"), context)?.to_object(context)?;
        let wrapper = NativeFunction::from_copy_closure_with_captures(
            |this, args, (WeakTracer(tracer), original, defaults), context| match tracer.upgrade() {
                Some(tracer) => tracer.then(original, this, args, defaults, context),
                None => original.call(this, args, context),
            },
            (WeakTracer(Rc::downgrade(self)), original, [pass, throw]),
        );
        define(&prototype, "then", 2, wrapper, context);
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
        let (via, labels) = name_then(&captured, self.reactions.running.get());
        let labels = [0, 1].map(|index| {
            if given[index].is_some() { labels[index] } else { [PASS_VALUE, PASS_REJECTION][index] }
        });
        let pair = subscribe(self, via, labels, self.stacks.origin_at(captured.stack));
        let settled = match promise.state() {
            PromiseState::Fulfilled(_) => Some("promise already fulfilled"),
            PromiseState::Rejected(_) => Some("promise already rejected"),
            PromiseState::Pending => None,
        };
        let handlers = [0, 1].map(|index| {
            pair[index].detail.set(if given[index].is_none() {
                Some(NO_HANDLER)
            } else {
                settled.filter(|_| captured.stack.is_some())
            });
            given[index].clone().unwrap_or_else(|| defaults[index].clone())
        });
        let outer = self.reactions.expected.replace(handlers.iter().cloned().zip(pair).rev().collect());
        let result = original.call(this, &handlers.map(JsValue::from), context);
        self.reactions.expected.replace(outer);
        result
    }

    /// What it will mean when Boa calls `callback` from a job.
    pub(crate) fn describe_reaction(&self, callback: &JsObject, context: &mut Context) -> Rc<Reaction> {
        let reactions = &self.reactions;
        if let Some((_, reaction)) =
            reactions.expected.borrow_mut().pop_if(|(handler, _)| handler == callback)
        {
            return reaction;
        }
        let is_engines = callback.is::<NativeFunctionObject>() && !self.is_then(callback, context);
        let here = fingerprint(context);
        if let Some((pair, _, registered @ 1)) =
            reactions.latest.borrow_mut().as_mut().filter(|it| is_engines && it.1 == here)
        {
            *registered = 2;
            return pair[1].clone();
        }
        let captured = self.stacks.capture(context);
        if !is_engines {
            reactions.latest.take();
            return self.describe_adoption(&captured, callback.is::<NativeFunctionObject>());
        }
        let origin = self.stacks.origin_of_wait(&captured);
        let (via, label) = self.name_wait(&captured, origin);
        let pair = subscribe(self, via, [label; 2], origin);
        pair[1].detail.set(Some("the promise was rejected"));
        reactions.latest.replace(Some((pair.clone(), here, 1)));
        pair[0].clone()
    }

    fn is_then(&self, callback: &JsObject, context: &Context) -> bool {
        let prototype = context.intrinsics().constructors().promise().prototype();
        let then = prototype.borrow().properties().get(&js_string!("then").into());
        then.is_some_and(|then| then.value().and_then(JsValue::as_object).as_ref() == Some(callback))
    }

    fn describe_adoption(&self, captured: &Captured, is_promise: bool) -> Rc<Reaction> {
        let mark = self.stacks.mark_for(captured);
        let returned = captured.stack.is_none() || mark.is_some();
        let (label, detail) = match (is_promise, self.reactions.running.get()) {
            (false, _) => ("adopt the thenable", "its then method is called in a microtask of its own"),
            (true, "finally") if captured.stack.is_none() => {
                ("wait for the .finally callback's result", ".finally costs 2 more microtasks than .then")
            }
            _ if returned => ("adopt the returned promise", "returning a promise costs 2 more microtasks"),
            _ => ("adopt the promise", "resolving with a promise costs 2 more microtasks"),
        };
        let origin = self.stacks.origin_at(mark.or(captured.stack));
        Rc::new(Reaction { number: None, label, origin, via: "adopt", detail: Some(detail).into() })
    }

    /// The `via` and the label of a wait that no `then` began.
    fn name_wait(&self, captured: &Captured, origin: Option<Origin>) -> (&'static str, &'static str) {
        let keyword = origin.and_then(|origin| self.stacks.keyword_at(origin.stack()));
        let at = |word| keyword == Some(word);
        match captured.natives.first().map(|name| &**name) {
            _ if captured.in_platform => ("platform", "a built-in function's own promise step"),
            Some("return") if !at("for") && !at("yield") => {
                ("generator", "async generator awaits the value for return()")
            }
            Some("next" | "return" | "throw") => ("generator", "await the plain iterator's value"),
            _ if captured.stack.is_none() => ("module", "module loading goes on"),
            Some(_) => ("platform", "a built-in function's own promise step"),
            None if at("yield") => ("generator", "async generator awaits at yield"),
            None if at("return") => ("generator", "async generator awaits its return value"),
            None if at("for") => ("await", "resume for await"),
            None => ("await", "resume after await"),
        }
    }

    /// The note for a promise job that is being queued.
    pub(crate) fn promise_job_note(&self, context: &mut Context) -> Box<Note> {
        let latest =
            self.reactions.latest.take().filter(|(_, began_at, _)| *began_at == fingerprint(context));
        let origin = match latest {
            Some(([fulfilled, rejected], ..)) => {
                fulfilled.detail.set(
                    (fulfilled.via == "await")
                        .then_some("the value was ready, but await always takes a microtask"),
                );
                rejected.detail.set(Some("promise already rejected"));
                fulfilled.origin
            }
            None if context.stack_trace().next().is_none() => self.stacks.running(),
            None => self.stacks.origin(context),
        };
        Box::new(Note { label: self.name(PASS_VALUE), origin, is_promise_job: true, ..Note::default() })
    }
}

fn subscribe(tracer: &Tracer, via: &'static str, labels: [&'static str; 2], origin: Option<Origin>) -> Pair {
    let reaction = tracer.reactions.count.replace(tracer.reactions.count.get() + 1);
    tracer.act(Effect::Subscribe { reaction, via: tracer.name(via) }, origin.map(Origin::stack));
    labels.map(|label| {
        Rc::new(Reaction { number: Some(reaction), label, origin, via, detail: Cell::default() })
    })
}
