//! Rejections that have no handler.
//!
//! <https://html.spec.whatwg.org/#unhandled-promise-rejections>

use std::cell::{Cell, RefCell};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;
use tickscope_core::TaskSpec;

use super::{Agent, Due, Hook, Work, exceptions};
use crate::trace::{Effect, Note, Opening, Origin, StepKind};
use crate::{ErrorKind, TaskSource};

#[derive(Default)]
pub(crate) struct Rejections {
    about_to_be_notified: RefCell<Vec<JsObject>>,
    /// Node tells of late handlers when the microtasks are done.
    handled_late: RefCell<Vec<JsObject>>,
    unhandled: RefCell<FxHashMap<JsObject, Rejection>>,
    /// The promise that the embedder waits for.
    watched: RefCell<Option<JsObject>>,
    /// The promises of the modules that scripts and the entry began.
    modules: RefCell<Vec<JsObject>>,
    count: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Rejection {
    number: usize,
    origin: Option<Origin>,
    /// The standard's "outstanding rejected promises".
    notified: bool,
}

impl Rejections {
    pub(crate) fn leave_to_host(&self, promise: &JsPromise) {
        let promise = JsObject::from(promise.clone());
        self.unhandled.borrow_mut().remove(&promise);
        self.watched.replace(Some(promise));
    }

    pub(crate) fn watch_module(&self, promise: &JsPromise) {
        self.modules.borrow_mut().push(promise.clone().into());
    }

    pub(super) fn any_to_report(&self) -> bool {
        !self.about_to_be_notified.borrow().is_empty() || !self.handled_late.borrow().is_empty()
    }

    fn get(&self, promise: &JsObject) -> Option<Rejection> {
        self.unhandled.borrow().get(promise).copied()
    }
}

fn reason_of(promise: &JsObject) -> JsValue {
    match JsPromise::from_object(promise.clone()).map(|promise| promise.state()) {
        Ok(PromiseState::Rejected(reason)) => reason,
        _ => JsValue::undefined(),
    }
}

/// <https://html.spec.whatwg.org/#the-hostpromiserejectiontracker-implementation>, step 6.
pub(super) fn track_rejection(agent: &Agent, promise: JsObject, context: &mut Context) {
    let rejections = &agent.realm.rejections;
    if rejections.watched.borrow().as_ref() == Some(&promise) || agent.run.platform.is_loading_entry(agent) {
        return;
    }
    let number = rejections.count.replace(rejections.count.get() + 1);
    let origin =
        agent.run.tasks.wants_origins().then(|| agent.run.stacks.origin_of_rejection(context)).flatten();
    if let Some(tracer) = &agent.run.tracer {
        tracer.act_for(Effect::Reject { rejection: number }, tracer.present_stack(context), origin);
    }
    rejections.unhandled.borrow_mut().insert(promise.clone(), Rejection { number, origin, notified: false });
    rejections.about_to_be_notified.borrow_mut().push(promise);
}

/// Step 7 of the same.
pub(super) fn track_handler(agent: &Agent, promise: JsObject, context: &mut Context) {
    let Some(rejection) = agent.realm.rejections.unhandled.borrow_mut().remove(&promise) else { return };
    if let Some(tracer) = &agent.run.tracer {
        let captured = agent.run.stacks.capture(context);
        let origin = agent.run.stacks.origin_of_wait(&captured);
        let stack = captured.stack.and(origin.map(Origin::stack));
        tracer.act_for(Effect::Handle { rejection: rejection.number }, stack, origin);
    }
    if rejection.notified && agent.profile().is_node() {
        agent.realm.rejections.handled_late.borrow_mut().push(promise);
    } else if rejection.notified {
        let work = Work::native(move |agent, context| notify_handled(agent, &promise, context));
        agent.run.tasks.queue(
            TaskSpec::new(TaskSource::DomManipulation),
            Due::NOW,
            "rejectionhandled event",
            work,
            context,
        );
    }
}

/// <https://html.spec.whatwg.org/#notify-about-rejected-promises>
///
/// A browser queues a task. Node tells its listeners at once, as every host does of a module that
/// threw, and this says whether there was anything to tell.
pub(super) fn notify_about_rejected_promises(agent: &Agent, context: &mut Context) -> bool {
    if !agent.realm.rejections.any_to_report() {
        return false;
    }
    let mut promises = agent.realm.rejections.about_to_be_notified.take();
    promises.retain(|promise| agent.realm.rejections.get(promise).is_some());
    let is_module = |promise: &JsObject| agent.realm.rejections.modules.borrow().contains(promise);
    if let Some(index) = promises.iter().position(is_module) {
        let module = promises.remove(index);
        agent.realm.rejections.about_to_be_notified.replace(promises);
        agent.realm.rejections.unhandled.borrow_mut().remove(&module);
        exceptions::report_exception(agent, JsError::from_opaque(reason_of(&module)), context);
        return true;
    }
    let origin = promises.first().and_then(|first| agent.realm.rejections.get(first)?.origin);
    if !agent.profile().is_node() {
        if !promises.is_empty() {
            let note = agent.run.tasks.note(context, origin, || "unhandledrejection event".into());
            let work = Work::native(move |agent, context| notify_unhandled(agent, &promises, context));
            agent.run.tasks.queue_noted(TaskSpec::new(TaskSource::DomManipulation), Due::NOW, note, work);
        }
        return false;
    }
    if let Some(tracer) = &agent.run.tracer {
        let note = Note {
            label: "report rejections".into(),
            origin,
            queued_by: tracer.last_step(),
            ..Note::default()
        };
        tracer.begin_step(Opening { kind: StepKind::NextTick, ..Opening::new(note) });
    }
    let late = agent.realm.rejections.handled_late.take();
    let told = late.iter().try_for_each(|promise| notify_handled(agent, promise, context));
    if let Err(error) = told.and_then(|()| notify_unhandled(agent, &promises, context)) {
        exceptions::report_exception(agent, error, context);
    }
    true
}

fn notify_handled(agent: &Agent, promise: &JsObject, context: &mut Context) -> JsResult<()> {
    agent
        .realm
        .hooks
        .call(Hook::RejectionHandled, &[promise.clone().into(), reason_of(promise)], context)
        .map(drop)
}

fn notify_unhandled(agent: &Agent, promises: &[JsObject], context: &mut Context) -> JsResult<()> {
    for promise in promises {
        let Some(rejection) = agent.realm.rejections.get(promise) else { continue };
        let reason = reason_of(promise);
        let answer = agent.realm.hooks.call(
            Hook::UnhandledRejection,
            &[promise.clone().into(), reason.clone()],
            context,
        )?;
        // A listener may have added a handler, and then no `rejectionhandled` follows.
        if let Some(still_unhandled) = agent.realm.rejections.unhandled.borrow_mut().get_mut(promise) {
            still_unhandled.notified = true;
        }
        let dealt_with = answer.is_some_and(|answer| answer.to_boolean());
        if dealt_with && agent.run.tracer.is_none() {
            continue;
        }
        let mut error =
            exceptions::describe_value(agent, ErrorKind::UnhandledRejection, &reason, None, context);
        if let Some(tracer) = &agent.run.tracer {
            let (reason, thrown_at) = (error.message.clone(), error.site().cloned());
            tracer.act(Effect::Unhandled { rejection: rejection.number, reason, thrown_at }, None);
        }
        if !dealt_with {
            let rejected_at = rejection.origin.filter(|_| error.labels.is_empty());
            error.message = format!("Uncaught (in promise) {}", error.message);
            exceptions::fail_uncaught(
                agent,
                error.with_label(agent.run.stacks.label_at(rejected_at, "rejected here")),
                reason,
                context,
            );
        }
    }
    Ok(())
}
