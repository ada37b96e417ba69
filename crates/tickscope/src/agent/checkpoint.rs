//! Calling the program, and the microtask checkpoint that follows.

use std::sync::Arc;

use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::microtasks::Microtask;
use super::{Agent, MicrotaskWork, exceptions, rejections};
use crate::boa::limits::unwind;
use crate::trace::{Opening, Origin, StepKind};

impl Agent {
    pub(crate) fn stack_is_empty(&self) -> bool {
        self.depth.get() == 0
    }

    /// Runs code that counts as the program's own: while it does, the stack isn't empty.
    pub(crate) fn run_program<T>(
        &self,
        context: &mut Context,
        code: impl FnOnce(&mut Context) -> JsResult<T>,
    ) -> JsResult<T> {
        if self.is_halted() {
            return Err(unwind());
        }
        self.run.tasks.relay.note_call();
        if let Some(tracer) = &self.run.tracer {
            tracer.show_step();
        }
        self.depth.set(self.depth.get() + 1);
        let result = code(context);
        self.depth.set(self.depth.get() - 1);
        result
    }

    /// As `run_program`, and reports what the code throws. Browsers do that before the stack counts as empty.
    pub(crate) fn run_reporting(
        &self,
        context: &mut Context,
        code: impl FnOnce(&mut Context) -> JsResult<JsValue>,
    ) -> JsResult<JsValue> {
        let value = self.run_program(context, |context| {
            Ok(code(context).unwrap_or_else(|error| {
                self.callbacks_thrown.update(|count| count.wrapping_add(1));
                exceptions::report_exception(self, error, context);
                JsValue::undefined()
            }))
        });
        if self.is_halted() { Err(unwind()) } else { value }
    }

    /// Gives the callback that is about to run a step of its own, unless it is nested in another.
    pub(crate) fn name_callback(&self, label: impl FnOnce() -> Option<Arc<str>>, origin: Option<Origin>) {
        if let Some(tracer) = self.run.tracer.as_ref().filter(|_| self.stack_is_empty()) {
            tracer.name_callback(label(), origin);
        }
    }

    /// <https://html.spec.whatwg.org/#clean-up-after-running-script>
    ///
    /// Node calls all of a task's listeners from one script, so its checkpoint waits for the task's end.
    pub(crate) fn clean_up_after_running_script(&self, context: &mut Context) {
        if !self.profile().is_node() {
            self.checkpoint(context);
        }
    }

    /// <https://html.spec.whatwg.org/#perform-a-microtask-checkpoint>
    pub(crate) fn checkpoint(&self, context: &mut Context) {
        self.checkpoint_after(false, context);
    }

    /// On Node a task's steps count as being on the stack, so they step off it for the while.
    pub(crate) fn checkpoint_within_task(&self, context: &mut Context) {
        let depth = self.depth.replace(0);
        self.checkpoint(context);
        self.depth.set(depth);
    }

    /// `after_microtask` says that the code which just ended counts as a microtask, so promises go before ticks.
    pub(crate) fn checkpoint_after(&self, after_microtask: bool, context: &mut Context) {
        // Steps 1-2, 7: a microtask counts as being on the stack, which also prevents re-entry.
        if self.depth.get() > 0 {
            return;
        }
        self.depth.set(1);
        self.microtasks.in_the_way.set(0);
        self.microtasks.queues.borrow_mut().begin(after_microtask);
        loop {
            // Step 3.
            while let Some(microtask) = self.next_microtask() {
                self.run_microtask(microtask, context);
            }
            // Step 4. Node's listeners run here and now, and may queue more.
            if self.is_halted() || !rejections::notify_about_rejected_promises(self, context) {
                break;
            }
            self.microtasks.queues.borrow_mut().begin(false);
        }
        // Step 5: IndexedDB's transactions become inactive.
        for steps in self.microtasks.afterwards.take() {
            if let Err(error) = steps.call(&JsValue::undefined(), &[], context) {
                exceptions::report_exception(self, error, context);
            }
        }
        // Step 6. UNSUPPORTED: step 8 (timing reports).
        context.clear_kept_objects();
        self.depth.set(0);
        if let Some(tracer) = &self.run.tracer {
            tracer.return_to_task();
        }
    }

    fn next_microtask(&self) -> Option<Microtask> {
        let microtask = self.microtasks.queues.borrow_mut().pop()?;
        self.enforce(self.run.deadline.check_now_and_then());
        self.enforce(self.microtasks.count(&self.run.tasks.event_loop.borrow()));
        (!self.is_halted()).then_some(microtask)
    }

    fn run_microtask(&self, Microtask { work, note }: Microtask, context: &mut Context) {
        if let Some(tracer) = &self.run.tracer {
            let kind = if matches!(work, MicrotaskWork::Tick(..)) {
                StepKind::NextTick
            } else {
                StepKind::Microtask
            };
            let note = note.map(|note| *note).unwrap_or_default();
            tracer.begin_step(Opening { kind, ..Opening::new(note) });
        }
        let this = JsValue::undefined();
        let result = match work {
            MicrotaskWork::Promise(job) => job.call(context),
            MicrotaskWork::Tick(callback, args) => {
                self.run_program(context, |cx| callback.call(&this, &args, cx))
            }
            MicrotaskWork::Callback(callback, continuation) => self.with_continuation(continuation, || {
                self.run_program(context, |cx| callback.call(&this, &[], cx))
            }),
        };
        if let Err(error) = result {
            exceptions::report_exception(self, error, context);
        }
    }

    pub(super) fn with_continuation<T>(&self, inherited: Option<JsObject>, work: impl FnOnce() -> T) -> T {
        let outer = self.continuation.replace(inherited);
        let result = work();
        self.continuation.replace(outer);
        result
    }
}
