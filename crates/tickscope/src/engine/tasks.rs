//! Queueing tasks, and running one turn of the loop.

use std::sync::Arc;
use std::time::Duration;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use tickscope_core::{Moment, Next, Task, TaskId, TaskSpec, Turn};

use super::{Origin, State};
use crate::platform::{frames, timers};
use crate::trace::{Opening, StepKind};
use crate::{Host, Stop, TaskSource};

pub(crate) type Callback = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

/// What a task does.
pub(crate) enum Work {
    Timer(timers::Timer),
    Frame,
    /// A function of the platform's, which reaches the program through [`State::call`].
    Platform(JsObject),
    /// As `Platform`, in Rust.
    Native(Callback),
    /// The embedder's code, which counts as the program's own.
    Host(Callback),
}

impl Work {
    pub(crate) fn native(steps: impl FnOnce(&State, &mut Context) -> JsResult<()> + 'static) -> Self {
        Self::Native(Box::new(|context| steps(&State::of(context), context)))
    }
}

/// A task as the queues hold it.
pub(crate) struct Job {
    pub(crate) work: Work,
    pub(crate) note: Option<Box<Note>>,
}

/// Who queued something, and where. A traced run has one for everything; a plain one only where a limit's
/// message may need it.
#[derive(Clone, Default)]
pub(crate) struct Note {
    pub(crate) label: Arc<str>,
    pub(crate) origin: Option<Origin>,
    pub(crate) queued_by: Option<usize>,
    /// Its number in the trace.
    pub(crate) job: Option<usize>,
    /// Boa tells what a promise job is only when it runs, so the label is a guess.
    pub(crate) is_promise_job: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Due {
    After(Duration),
    At(Moment),
}

impl Due {
    pub(crate) const NOW: Self = Self::After(Duration::ZERO);
}

/// What came of trying to run a turn.
pub(crate) enum Progress {
    Ran,
    /// The next task is due at this time.
    Wait(Duration),
    Done,
}

impl State {
    /// A note on work that is being queued, if one is wanted. `origin` stands in for the present call.
    pub(crate) fn note(
        &self,
        context: &mut Context,
        origin: Option<Origin>,
        label: impl FnOnce() -> Arc<str>,
    ) -> Option<Box<Note>> {
        self.wants_origins().then(|| {
            let given = origin.map(|origin| self.stacks.led_by(origin, || self.origin(context)));
            let origin = given.or_else(|| self.origin(context));
            Box::new(Note { label: label(), origin, ..Note::default() })
        })
    }

    pub(super) fn wants_origins(&self) -> bool {
        self.tracer.is_some() || self.may_be_blamed()
    }

    pub(crate) fn queue_task(
        &self,
        spec: TaskSpec,
        due: Due,
        label: &'static str,
        work: Work,
        context: &mut Context,
    ) -> TaskId {
        self.queue_noted(spec, due, self.note(context, None, || label.into()), work)
    }

    pub(crate) fn queue_noted(
        &self,
        spec: TaskSpec,
        due: Due,
        mut note: Option<Box<Note>>,
        work: Work,
    ) -> TaskId {
        if let (Some(tracer), Some(note)) = (&self.tracer, &mut note) {
            let wait = match due {
                Due::After(delay) => delay,
                Due::At(moment) => moment.at.saturating_sub(self.clock.now()),
            };
            match spec.silent || spec.source == TaskSource::Rendering {
                true => note.queued_by = tracer.last_step(),
                false => tracer.queue(note, spec.source.name(), wait),
            }
        }
        let mut tasks = self.tasks.borrow_mut();
        match due {
            Due::After(delay) => tasks.queue(spec, delay, Job { work, note }),
            Due::At(moment) => tasks.queue_at(spec, moment, Job { work, note }),
        }
    }

    pub(crate) fn cancel_task(&self, id: TaskId, context: &mut Context) {
        let task = self.tasks.borrow_mut().cancel(id);
        if let Some(note) = task.and_then(|task| task.work.note) {
            self.trace_cancel(&note, context);
        }
    }

    pub(crate) fn trace_cancel(&self, note: &Note, context: &mut Context) {
        if let (Some(tracer), Some(job)) = (&self.tracer, note.job) {
            tracer.cancel(job, self.capture(context).stack);
        }
    }

    /// Runs the next task that is due by `horizon`, and its microtasks.
    ///
    /// <https://html.spec.whatwg.org/#event-loop-processing-model>
    pub(crate) fn run_turn(&self, horizon: Duration, context: &mut Context) -> Progress {
        // The embedder may have queued microtasks through the context.
        if !self.checkpoint_is_put_off.take()
            && (!self.microtasks.borrow().is_empty() || self.rejections.any_to_report())
        {
            self.checkpoint(context);
            return Progress::Ran;
        }
        self.check_real_time();
        let next = self.tasks.borrow_mut().next(horizon, self.tracer.is_some());
        match next {
            Ok(Next::Run(turn)) => self.run_task(turn, context),
            Ok(Next::Wait(due)) => return Progress::Wait(due),
            Ok(Next::Done) => return Progress::Done,
            Err(mismatch) => self.halt(Stop::Halted(mismatch.into())),
        }
        Progress::Ran
    }

    fn run_task(&self, turn: Turn<Job>, context: &mut Context) {
        self.check_endless_work(&turn.task);
        if self.is_halted() {
            return;
        }
        let Task { id, spec, due, work: Job { work, note }, .. } = *turn.task;
        self.begin_turn(|| {
            let tasks = self.tasks.borrow();
            let job_of = |loser| match tasks.task(loser)? {
                task if task.spec.source == TaskSource::Rendering => frames::first_job(self),
                task => task.work.note.as_ref()?.job,
            };
            Opening {
                kind: if spec.source == TaskSource::Idle { StepKind::Idle } else { StepKind::Task },
                source: Some(spec.source.name()),
                phase: tasks.phase(),
                overtook: turn
                    .overtook
                    .iter()
                    .filter_map(|(loser, rule)| Some((job_of(*loser)?, *rule)))
                    .collect(),
                ..Opening::new(note.as_deref().cloned().unwrap_or_default())
            }
        });
        self.platform.running.set(Some((spec.source, due)));
        let result = match work {
            Work::Timer(timer) => timers::fire(self, timer, (spec.repeats.unwrap_or(id), due), note, context),
            Work::Frame => frames::update_the_rendering(self, due, context),
            // Node's timers and I/O call the program directly.
            Work::Platform(steps) if self.host() == Host::Node && spec.source != TaskSource::Message => {
                self.run_program(context, |context| steps.call(&JsValue::undefined(), &[], context)).map(drop)
            }
            Work::Platform(steps) => steps.call(&JsValue::undefined(), &[], context).map(drop),
            Work::Native(steps) => steps(context),
            Work::Host(steps) => self.run_program(context, steps),
        };
        self.end_turn(result, context);
    }

    /// Clears what belonged to the last turn.
    pub(crate) fn begin_turn(&self, opening: impl FnOnce() -> Opening) {
        self.continuation.take();
        self.platform.begin_turn();
        if let Some(tracer) = &self.tracer {
            tracer.begin_turn(opening(), &self.stacks);
        }
    }

    pub(crate) fn end_turn(&self, result: JsResult<()>, context: &mut Context) {
        if let Err(error) = result {
            self.report_exception(error, context);
            // After a throw, Node takes up its list of timers or immediates again, with the next callback.
            let is_listed =
                self.platform.runs(TaskSource::Timer) || self.platform.runs(TaskSource::Immediate);
            self.checkpoint_is_put_off.set(is_listed && self.tasks.borrow().phase_goes_on());
        }
        if !self.checkpoint_is_put_off.get() {
            self.checkpoint(context);
        }
        if let Some(tracer) = &self.tracer {
            tracer.end_step();
        }
    }
}
