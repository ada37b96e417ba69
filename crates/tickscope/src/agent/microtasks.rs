//! The microtask queues, and the limit on how long they may keep other work waiting.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use boa_engine::job::PromiseJob;
use boa_engine::{Context, JsObject, JsValue};
use tickscope_core::World;

use super::Queued;
use crate::trace::{Note, Origin, Queue, Stacks, Tracer};
use crate::{Error, ErrorKind, Limit};

/// Finding a call's line is slow, so a plain run does it only for this many microtasks before their limit.
const LAST_MICROTASKS_NOTED: u64 = 64;

pub(crate) struct Microtask {
    pub(crate) work: MicrotaskWork,
    pub(crate) note: Option<Box<Note>>,
}

pub(crate) enum MicrotaskWork {
    Promise(PromiseJob),
    /// With the continuation that it inherits.
    Callback(JsObject, Option<JsObject>),
    Tick(JsObject, Box<[JsValue]>),
}

pub(crate) struct Microtasks {
    pub(super) queues: RefCell<tickscope_core::Microtasks<Microtask>>,
    /// The platform's steps for the end of the next checkpoint.
    pub(crate) afterwards: RefCell<Vec<JsObject>>,
    stacks: Rc<Stacks>,
    tracer: Option<Rc<Tracer>>,
    limit: u64,
    /// Those of this checkpoint that ran while something else waited.
    pub(super) in_the_way: Cell<u64>,
    fed_by: Cell<Option<Origin>>,
}

impl Microtasks {
    pub(super) fn new(limit: u64, stacks: Rc<Stacks>, tracer: Option<Rc<Tracer>>) -> Self {
        Self {
            queues: RefCell::default(),
            afterwards: RefCell::default(),
            stacks,
            tracer,
            limit,
            in_the_way: Cell::new(0),
            fed_by: Cell::new(None),
        }
    }

    /// <https://html.spec.whatwg.org/#queue-a-microtask>
    pub(crate) fn queue(&self, work: MicrotaskWork, mut note: Option<Box<Note>>) {
        let is_tick = matches!(work, MicrotaskWork::Tick(..));
        if let (Some(tracer), Some(note)) = (&self.tracer, &mut note) {
            tracer.queue(note, if is_tick { Queue::NextTick } else { Queue::Microtask }, Default::default());
        }
        let mut microtasks = self.queues.borrow_mut();
        if is_tick {
            microtasks.push_tick(Microtask { work, note })
        } else {
            microtasks.push(Microtask { work, note })
        }
    }

    /// A note for a microtask, if one is wanted.
    pub(crate) fn note(
        &self,
        label: impl Into<Arc<str>>,
        origin: Option<Origin>,
        context: &mut Context,
    ) -> Option<Box<Note>> {
        (self.tracer.is_some() || self.nears_limit()).then(|| {
            let note = Note::here(label.into(), origin, &self.stacks, context);
            self.blame(note.origin);
            Box::new(note)
        })
    }

    pub(super) fn nears_limit(&self) -> bool {
        self.in_the_way.get() + LAST_MICROTASKS_NOTED > self.limit
    }

    pub(super) fn blame(&self, origin: Option<Origin>) {
        self.fed_by.set(origin.or(self.fed_by.get()));
    }

    /// Counts a microtask that is about to run.
    pub(super) fn count(&self, tasks: &World<Queued>) -> Result<(), Error> {
        if tasks.has_observable_work() || self.queues.borrow().other_queue_waits() {
            self.in_the_way.update(|count| count + 1);
        }
        if self.in_the_way.get() > self.limit { Err(self.storm(tasks)) } else { Ok(()) }
    }

    fn storm(&self, tasks: &World<Queued>) -> Error {
        let starved = tasks.pending().find(|task| !task.spec.silent);
        let note = starved.and_then(|task| task.work.note.as_deref());
        let what = match (note, starved) {
            (Some(note), _) => note.label.to_string(),
            (None, Some(task)) => format!("a {} task", task.spec.source),
            (None, None) => "Node's other microtask queue".to_owned(),
        };
        let limit = self.limit;
        Error::new(
            ErrorKind::Limit(Limit::Microtasks),
            format!("{limit} microtasks in a row kept {what} waiting"),
        )
        .with_label(self.stacks.label_at(self.fed_by.get(), "this keeps queueing another microtask"))
        .with_label(self.stacks.label_at(note.and_then(|note| note.origin), "so this never gets its turn"))
        .with_help(
            "let tasks run by yielding with `setTimeout`; if the work does end, raise --max-microtasks",
        )
    }
}
