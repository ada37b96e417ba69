//! Boa's host interfaces: jobs, promise hooks and the clock.

use std::rc::Rc;
use std::time::Duration;

use boa_engine::builtins::promise::{OperationType, Promise};
use boa_engine::context::HostHooks;
use boa_engine::context::time::{Clock, JsInstant};
use boa_engine::job::{IntervalJob, Job, JobCallback, JobExecutor};
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, Finalize, JsData, JsObject, JsResult, JsValue, Trace};
use tickscope_core::TaskSpec;

use super::{Agent, Due, MicrotaskWork, Work, rejections};
use crate::TaskSource;
use crate::boa::{self, limits::set_call_depth};
use crate::trace::Handler;

/// What a promise reaction carries from its registration to its run.
#[derive(Trace, Finalize, JsData)]
struct Carried {
    continuation: Option<JsObject>,
    #[unsafe_ignore_trace]
    handler: Option<Handler>,
}

impl JobExecutor for Agent {
    fn enqueue_job(self: Rc<Self>, job: Job, context: &mut Context) {
        let queue = |source, delay: Duration, steps: super::Callback, context: &mut Context| {
            self.run.tasks.queue(
                TaskSpec::new(source),
                Due::After(delay),
                "the engine's job",
                Work::Host(steps),
                context,
            );
        };
        match job {
            Job::PromiseJob(job) => {
                let job = boa::unless_hurried(job, context);
                if let Some(job) = job.and_then(|job| self.run.platform.hold_if_loading(&self, job)) {
                    let note = self.run.tracer.as_ref().map(|tracer| tracer.promise_job_note(context));
                    self.microtasks.queue(MicrotaskWork::Promise(job), note);
                }
            }
            Job::AsyncJob(job) => self.run.platform.queue_import(&self, job, context),
            Job::GenericJob(job) => {
                queue(
                    TaskSource::DomManipulation,
                    Duration::ZERO,
                    Box::new(|cx| job.call(cx).map(drop)),
                    context,
                );
            }
            Job::TimeoutJob(job) => {
                let delay = Duration::from_millis(job.timeout().as_millis());
                let steps = |cx: &mut Context| if job.cancelled() { Ok(()) } else { job.call(cx).map(drop) };
                queue(TaskSource::Timer, delay, Box::new(steps), context);
            }
            Job::IntervalJob(job) => {
                let delay = Duration::from_millis(job.interval().as_millis());
                queue(TaskSource::Timer, delay, Box::new(|cx| repeat(job, cx)), context);
            }
            // A finalization callback depends on when garbage is collected, so none ever runs.
            _ => {}
        }
    }

    fn run_jobs(self: Rc<Self>, context: &mut Context) -> JsResult<()> {
        self.checkpoint(context);
        Ok(())
    }
}

fn repeat(job: IntervalJob, context: &mut Context) -> JsResult<()> {
    if job.cancelled() {
        return Ok(());
    }
    let result = job.call(context);
    context.enqueue_job(job.into());
    result.map(drop)
}

impl HostHooks for Agent {
    fn make_job_callback(&self, callback: JsFunction, context: &mut Context) -> JobCallback {
        if self.microtasks.nears_limit() {
            let captured = self.run.stacks.capture(context);
            self.microtasks.blame(self.run.stacks.origin_of_wait(&captured));
        }
        let handler = self.run.tracer.as_ref().map(|tracer| tracer.describe_handler(&callback, context));
        match self.continuation.borrow().clone() {
            None if handler.is_none() => JobCallback::new(callback, ()),
            continuation => JobCallback::new(callback, Carried { continuation, handler }),
        }
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        context: &mut Context,
    ) -> JsResult<JsValue> {
        args.iter().for_each(|reason| boa::reword(reason, context));
        self.run.tasks.relay.note_handler(job.callback(), args, context);
        let carried = job.host_defined().downcast_ref::<Carried>();
        let args = match (&self.run.tracer, carried.and_then(|own| own.handler.as_ref())) {
            (Some(tracer), Some(handler)) => tracer.run_handler(handler, args, context),
            _ => args.into(),
        };
        // What resumes an `await` is native, and would swallow the limit's error.
        let unlimited = self.run.settings.supervised && job.callback().is::<NativeFunctionObject>();
        if unlimited {
            set_call_depth(context, usize::MAX);
        }
        let inherited = carried.and_then(|own| own.continuation.clone());
        let result = self.with_continuation(inherited, || job.callback().call(this, &args, context));
        if unlimited {
            set_call_depth(context, self.run.settings.max_call_depth);
        }
        result
    }

    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        context: &mut Context,
    ) {
        match operation {
            OperationType::Reject => rejections::track_rejection(self, promise.clone().upcast(), context),
            OperationType::Handle => rejections::track_handler(self, promise.clone().upcast(), context),
        }
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }
}

impl Clock for Agent {
    fn now(&self) -> JsInstant {
        let now = self.run.clock.now();
        JsInstant::new(now.as_secs(), now.subsec_nanos())
    }

    fn system_time_millis(&self) -> i64 {
        self.run.date_was_read.set(true);
        self.run.tasks.event_loop.borrow_mut().observe_clock();
        (self.run.time_origin + self.run.clock.read()).as_millis() as i64
    }
}
