//! Names and places promise jobs, which Boa hands over as opaque closures.
//!
//! Boa does show each handler as it is registered, and again as it is called.

mod handler;
mod naming;
mod then;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::native_function::NativeFunctionObject;
use boa_engine::{Context, JsObject, JsValue, js_string};
pub(crate) use handler::Handler;
use handler::{Due, Outcome, Reaction};

use super::{Captured, Effect, Note, Origin, Remark, Role, Tracer, Via};

/// How deep the stack is, and where its top frame stands.
type Fingerprint = (usize, Option<(u32, u32)>);

#[derive(Default)]
pub(crate) struct Reactions {
    count: Cell<usize>,
    expected: RefCell<Option<Expected>>,
    /// The engine's latest wait, where it began, and whether both of its handlers are registered.
    latest: RefCell<Option<(Rc<Reaction>, Fingerprint, bool)>>,
    due: Due,
    /// The role of the reaction that is running, and the outcome that it is for.
    running: Cell<Option<(Role, Outcome)>>,
}

/// A call of `then` whose handlers Boa has yet to register.
struct Expected {
    reaction: Rc<Reaction>,
    handlers: [JsObject; 2],
    next: Outcome,
    settled: Option<Outcome>,
}

impl Reactions {
    pub(super) fn begin_step(&self) {
        self.running.take();
        self.latest.take();
    }

    fn running(&self) -> Option<Role> {
        self.running.get().map(|(role, _)| role)
    }

    pub(super) fn runs_a_callback(&self) -> bool {
        self.running().is_some_and(Role::runs_the_program)
    }

    /// Whether the running step began by throwing into an async function.
    pub(super) fn resumed_by_rejection(&self) -> bool {
        matches!(self.running.get(), Some((Role::Resume | Role::ResumeForAwait, Outcome::Rejection)))
    }

    fn expected_handler(&self, callback: &JsObject) -> Option<Handler> {
        let mut slot = self.expected.borrow_mut();
        let expected = slot.as_mut().filter(|it| it.handlers[it.next as usize] == *callback)?;
        let outcome = std::mem::replace(&mut expected.next, Outcome::Rejection);
        let handler = self.due.handler(&expected.reaction, outcome);
        if let Some(settled) = slot.take_if(|_| outcome == Outcome::Rejection).and_then(|it| it.settled) {
            self.due.add(&handler.reaction, settled);
        }
        Some(handler)
    }
}

fn fingerprint(context: &Context) -> Fingerprint {
    let position = context.stack_trace().next().and_then(|frame| frame.position().position);
    (context.stack_trace().count(), position.map(|at| (at.line_number(), at.column_number())))
}

fn is_then(callback: &JsObject, context: &Context) -> bool {
    let prototype = context.intrinsics().constructors().promise().prototype();
    let then = prototype.borrow().properties().get(&js_string!("then").into());
    then.is_some_and(|then| then.value().and_then(JsValue::as_object).as_ref() == Some(callback))
}

impl Tracer {
    /// What it will mean when Boa calls `callback` from a job.
    pub(crate) fn describe_handler(&self, callback: &JsObject, context: &mut Context) -> Handler {
        let reactions = &self.reactions;
        if let Some(handler) = reactions.expected_handler(callback) {
            return handler;
        }
        let is_engines = callback.is::<NativeFunctionObject>() && !is_then(callback, context);
        let here = fingerprint(context);
        if let Some((reaction, _, has_both @ false)) =
            reactions.latest.borrow_mut().as_mut().filter(|it| is_engines && it.1 == here)
        {
            *has_both = true;
            return reactions.due.handler(reaction, Outcome::Rejection);
        }
        let captured = self.stacks.capture(context);
        if !is_engines {
            reactions.latest.take();
            return self.describe_adoption(&captured, callback.is::<NativeFunctionObject>());
        }
        let origin = self.stacks.origin_of_wait(&captured);
        let keyword = origin.and_then(|origin| self.stacks.keyword_at(origin.stack()));
        let (via, role) = naming::of_wait(&captured, keyword);
        let stack = captured.stack.and(origin.map(Origin::stack));
        let reaction = self.subscribe(via, [role; 2], None, stack, origin);
        reaction.remarks.set([None, Some(Remark::WasRejected)]);
        reactions.latest.replace(Some((reaction.clone(), here, false)));
        reactions.due.handler(&reaction, Outcome::Fulfilment)
    }

    fn describe_adoption(&self, captured: &Captured, is_promise: bool) -> Handler {
        let mark = self.stacks.mark_for(captured);
        let (role, remark) =
            naming::of_adoption(captured, self.reactions.running(), is_promise, mark.is_some());
        let origin = self.stacks.origin_at(mark.or(captured.stack));
        let reaction = Rc::new(Reaction::new(None, origin, [role; 2]).adopting(self.promises.resolving()));
        reaction.remarks.set([Some(remark); 2]);
        self.reactions.due.add(&reaction, Outcome::Fulfilment);
        self.reactions.due.handler(&reaction, Outcome::Fulfilment)
    }

    fn subscribe(
        &self,
        via: Via,
        roles: [Role; 2],
        promise: Option<usize>,
        stack: Option<usize>,
        origin: Option<Origin>,
    ) -> Rc<Reaction> {
        let reaction = self.reactions.count.replace(self.reactions.count.get() + 1);
        self.act_for(Effect::Subscribe { reaction, via, promise }, stack, origin);
        Rc::new(Reaction::new(Some(reaction), origin, roles))
    }

    /// The note for a promise job that is being queued.
    pub(crate) fn promise_job_note(&self, context: &mut Context) -> Box<Note> {
        let latest = self.reactions.latest.take();
        let mut due = self.reactions.due.take();
        let (stack, origin) = match latest.filter(|it| due.is_none() && it.1 == fingerprint(context)) {
            Some((reaction, ..)) => {
                let is_await = matches!(reaction.roles[0], Role::Resume | Role::ResumeForAwait);
                reaction
                    .remarks
                    .set([is_await.then_some(Remark::AwaitedReadyValue), Some(Remark::AlreadyRejected)]);
                reaction.finish();
                let origin = due.insert((reaction, Outcome::Fulfilment)).0.origin;
                (self.last_stack(), origin)
            }
            None if context.stack_trace().next().is_none() => (None, self.stacks.running()),
            None => {
                let stack = self.present_stack(context);
                (stack, self.stacks.origin_at(stack))
            }
        };
        Box::new(Note {
            label: self.name(Role::PassValue.english()),
            role: due.as_ref().map(|(reaction, outcome)| reaction.roles[*outcome as usize]),
            reaction: due.and_then(|(reaction, _)| reaction.number),
            stack: stack.zip(Some(self.stacks.step.get())),
            origin,
            is_promise_job: true,
            ..Note::default()
        })
    }

    /// A promise job is about to call `handler`. Gives the arguments to call it with.
    pub(crate) fn run_handler<'a>(
        &self,
        handler: &Handler,
        args: &'a [JsValue],
        context: &Context,
    ) -> Cow<'a, [JsValue]> {
        let (reaction, side) = (&handler.reaction, handler.outcome as usize);
        reaction.finish();
        self.reactions.running.set(Some((reaction.roles[side], handler.outcome)));
        self.run_reaction(
            reaction.number,
            reaction.roles[side],
            reaction.remarks.get()[side],
            reaction.origin,
        );
        // An adoption hands the thenable a new way to settle the promise.
        reaction
            .adopter
            .map_or(args.into(), |promise| self.watch_resolvers(promise, false, args, context).into())
    }
}
