//! The task queues, as the platform sees them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use boa_engine::{Context, JsObject, JsResult};
use tickscope_core::{AgentId, Clock, EventId, Moment, Task, TaskId, TaskSpec, Wait, World};

use super::Agent;
use super::endless::EndlessWork;
use super::relay::RelayWatch;
use crate::TaskSource;
use crate::trace::{Note, Origin, Queue, Stacks, Tracer};

/// Finding a call's line is slow, so a plain run does it only for this many tasks at the start.
const FIRST_TASKS_NOTED: u32 = 256;

pub(crate) type Callback = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

/// What a task does.
pub(crate) enum Work {
    /// A function of the platform's, which reaches the program through `loop.call`.
    Platform(JsObject),
    /// As `Platform`, in Rust.
    Native(Callback),
    /// The embedder's code, which counts as the program's own.
    Host(Callback),
}

impl Work {
    pub(crate) fn native(steps: impl FnOnce(&Agent, &mut Context) -> JsResult<()> + 'static) -> Self {
        Self::Native(Box::new(|context| steps(&Agent::of(context), context)))
    }
}

/// A task as the queues hold it.
pub(crate) struct Queued {
    pub(crate) work: Work,
    pub(crate) note: Option<Box<Note>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Due {
    After(Duration),
    At(Moment),
    /// After the wait's usual length, unless the schedule says otherwise.
    Within(Wait),
}

impl Due {
    pub(crate) const NOW: Self = Self::After(Duration::ZERO);
}

/// The task that has the loop.
#[derive(Clone, Copy)]
pub(crate) struct Running {
    /// A frame that the embedder asks for was never queued, and has none.
    pub(crate) id: Option<TaskId>,
    pub(crate) source: TaskSource,
    pub(crate) due: Moment,
}

pub(crate) struct Tasks {
    pub(crate) event_loop: RefCell<World<Queued>>,
    pub(crate) running: Cell<Option<Running>>,
    pub(crate) endless: EndlessWork,
    pub(crate) relay: RelayWatch,
    /// The observable tasks as they were queued, once a search has asked what they are.
    descriptions: RefCell<Option<Vec<(EventId, Note)>>>,
    clock: Rc<Clock>,
    stacks: Rc<Stacks>,
    pub(super) tracer: Option<Rc<Tracer>>,
    noted: Cell<u32>,
}

fn description(task: &Task<Queued>) -> Option<(EventId, Note)> {
    Some((task.name, *task.work.note.clone()?))
}

impl Tasks {
    pub(super) fn new(
        event_loop: World<Queued>,
        clock: Rc<Clock>,
        stacks: Rc<Stacks>,
        tracer: Option<Rc<Tracer>>,
    ) -> Self {
        let (running, endless, relay, descriptions, noted) = Default::default();
        Self {
            event_loop: event_loop.into(),
            running,
            endless,
            relay,
            descriptions,
            clock,
            stacks,
            tracer,
            noted,
        }
    }

    /// A note on work that is being queued, if one is wanted. `origin` stands in for the present call.
    pub(crate) fn note(
        &self,
        context: &mut Context,
        origin: Option<Origin>,
        label: impl FnOnce() -> Arc<str>,
    ) -> Option<Box<Note>> {
        self.wants_origins().then(|| Box::new(Note::here(label(), origin, &self.stacks, context)))
    }

    /// Whether the trace, or a limit's message, may come to need the place of the present call.
    pub(super) fn wants_origins(&self) -> bool {
        self.tracer.is_some()
            || self.descriptions.borrow().is_some()
            || self.noted.replace(self.noted.get().saturating_add(1)) < FIRST_TASKS_NOTED
            || self.endless.is_suspected(self.clock.now(), self.event_loop.borrow().turns() + 1)
    }

    /// Whether the running task is of this source.
    pub(crate) fn runs(&self, source: TaskSource) -> bool {
        self.running.get().is_some_and(|running| running.source == source)
    }

    pub(crate) fn queue(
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
        note: Option<Box<Note>>,
        work: Work,
    ) -> TaskId {
        let agent = self.event_loop.borrow().current_agent();
        self.queue_on(agent, spec, due, note, work)
    }

    /// `work` must belong to that agent.
    pub(crate) fn queue_on(
        &self,
        agent: AgentId,
        spec: TaskSpec,
        due: Due,
        mut note: Option<Box<Note>>,
        work: Work,
    ) -> TaskId {
        let mut tasks = self.event_loop.borrow_mut();
        let now = tasks.now();
        let due = match due {
            Due::After(delay) => now + delay,
            Due::At(moment) => moment,
            Due::Within(wait) => tasks.after_its_lane(agent, &spec, now, wait),
        };
        if let (Some(tracer), Some(note)) = (&self.tracer, &mut note) {
            let wait = due.at.saturating_sub(now.at);
            note.event = Some(tasks.next_event(&spec));
            match spec.silent || spec.source == TaskSource::Rendering {
                true => note.queued_by = tracer.last_step(),
                false => tracer.queue(note, Queue::Task(spec.source), wait),
            }
        }
        let id = tasks.queue_since(agent, spec, now, due, Queued { work, note });
        if let Some(descriptions) = &mut *self.descriptions.borrow_mut() {
            descriptions.extend(tasks.task(id).and_then(description));
        }
        id
    }

    pub(crate) fn begin_describing(&self) {
        self.descriptions.replace(Some(self.event_loop.borrow().pending().filter_map(description).collect()));
    }

    pub(crate) fn take_descriptions(&self) -> Vec<(EventId, Note)> {
        self.descriptions.take().unwrap_or_default()
    }

    pub(crate) fn cancel(&self, id: TaskId, context: &mut Context) {
        let task = self.event_loop.borrow_mut().cancel(id);
        if let Some(note) = task.and_then(|task| task.work.note) {
            self.trace_cancel(&note, context);
        }
    }

    pub(super) fn cancel_all(&self, agent: AgentId) {
        let tasks = self.event_loop.borrow_mut().cancel_all(agent);
        if let Some(tracer) = &self.tracer {
            tasks
                .iter()
                .filter_map(|task| task.work.note.as_ref()?.job)
                .for_each(|job| tracer.cancel(job, None));
        }
    }

    pub(crate) fn trace_cancel(&self, note: &Note, context: &mut Context) {
        if let (Some(tracer), Some(job)) = (&self.tracer, note.job) {
            tracer.cancel(job, self.stacks.capture(context).stack);
        }
    }
}
