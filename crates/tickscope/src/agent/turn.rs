//! One turn of the loop.

use std::time::Duration;

use boa_engine::{Context, JsResult, JsValue};
use tickscope_core::{Next, Task, Turn};

use super::{Agent, Queued, Running, Work, exceptions};
use crate::trace::{Opening, StepKind};
use crate::{Stop, TaskSource};

const RACES_TRACED: usize = 4;

/// What came of trying to run a turn.
pub(crate) enum Progress {
    Ran,
    /// The next task is due at this time.
    Wait(Duration),
    Done,
}

impl Agent {
    /// Runs the next task that is due by `horizon`, and its microtasks.
    ///
    /// <https://html.spec.whatwg.org/#event-loop-processing-model>
    pub(crate) fn run_turn(&self, horizon: Duration, context: &mut Context) -> Progress {
        // The embedder may have queued microtasks through the context.
        if !self.checkpoint_is_put_off.take()
            && (!self.microtasks.queues.borrow().is_empty() || self.realm.rejections.any_to_report())
        {
            self.checkpoint(context);
            return Progress::Ran;
        }
        self.enforce(self.run.deadline.check());
        let next = self.run.tasks.event_loop.borrow_mut().next(horizon, self.run.tracer.is_some());
        self.run.output.release(if matches!(next, Ok(Next::Run(_))) {
            self.run.clock.now()
        } else {
            Duration::MAX
        });
        match next {
            Ok(Next::Run(turn)) if turn.agent == self.id => self.run_task(turn, context),
            Ok(Next::Run(turn)) => {
                self.run.cluster.run_task(turn).into_iter().for_each(|stop| self.halt(stop))
            }
            Ok(Next::Wait(due)) => return Progress::Wait(due),
            Ok(Next::Done) => return Progress::Done,
            Err(mismatch) => self.halt(Stop::Halted(mismatch.into())),
        }
        Progress::Ran
    }

    pub(super) fn run_task(&self, turn: Turn<Queued>, context: &mut Context) {
        let turns = self.run.tasks.event_loop.borrow().turns();
        self.enforce(self.run.tasks.endless.check(&turn.task, turns, &self.run.stacks));
        if self.is_halted() {
            return;
        }
        let Task { id, spec, due, work: Queued { work, note }, .. } = *turn.task;
        self.begin_turn(|| {
            let tasks = self.run.tasks.event_loop.borrow();
            let job_of = |loser| match tasks.task(loser)? {
                task if task.spec.source == TaskSource::Rendering => {
                    self.run.platform.first_job_of_frame(self)
                }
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
                races: turn.rivals.iter().filter_map(|rival| job_of(*rival)).take(RACES_TRACED).collect(),
                ..Opening::new(note.as_deref().cloned().unwrap_or_default())
            }
        });
        self.run.tasks.running.set(Some(Running { id: Some(id), source: spec.source, due }));
        self.run.tasks.relay.begin_task(spec.source);
        let result = match work {
            // Node's timers and I/O call the program directly.
            Work::Platform(steps) if self.profile().is_node() && spec.source != TaskSource::Message => {
                self.run_program(context, |context| steps.call(&JsValue::undefined(), &[], context)).map(drop)
            }
            Work::Platform(steps) => steps.call(&JsValue::undefined(), &[], context).map(drop),
            Work::Native(steps) => steps(context),
            Work::Host(steps) => self.run_program(context, steps),
        };
        self.end_turn(result, context);
        if self.run.tasks.relay.end_task() {
            self.run.tasks.event_loop.borrow_mut().scheduler().note_relay();
        }
    }

    /// Clears what belonged to the last turn.
    pub(crate) fn begin_turn(&self, opening: impl FnOnce() -> Opening) {
        self.continuation.take();
        self.run.tasks.running.take();
        if let Some(tracer) = &self.run.tracer {
            tracer.begin_turn(opening(), self.name.clone());
        }
    }

    pub(crate) fn end_turn(&self, result: JsResult<()>, context: &mut Context) {
        if let Err(error) = result {
            exceptions::report_exception(self, error, context);
            // After a throw, Node takes up its list of timers or immediates again, with the next callback.
            let is_listed =
                self.run.tasks.runs(TaskSource::Timer) || self.run.tasks.runs(TaskSource::Immediate);
            self.checkpoint_is_put_off.set(is_listed && self.run.tasks.event_loop.borrow().phase_goes_on());
        }
        if !self.checkpoint_is_put_off.get() {
            self.checkpoint(context);
        }
        if let Some(tracer) = &self.run.tracer {
            tracer.end_step();
        }
    }
}
