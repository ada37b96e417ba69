//! The limits that the loop can enforce from inside, and halting.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use boa_engine::error::{EngineError, PanicError};
use boa_engine::{Context, JsError};
use tickscope_core::Task;

use super::deadline::Deadline;
use super::{Job, Origin, State};
use crate::builder::Settings;
use crate::{Error, ErrorKind, Limit, Stop};

/// Work counts as endless when it is still being queued after both of these.
const ENDLESS_AFTER: (Duration, u32) = (Duration::from_secs(600), 1000);
/// Finding a call's line is slow, so a plain run does it only for this many tasks at the start...
const FIRST_TASKS_NOTED: u32 = 256;
/// ...and for this many microtasks before their limit.
const LAST_MICROTASKS_NOTED: u64 = 64;
const MICROTASKS_BETWEEN_TIME_CHECKS: u64 = 256;

pub(super) struct Budget {
    pub(super) deadline: Deadline,
    microtasks_run: Cell<u64>,
    /// Those of this checkpoint that ran while something else waited.
    microtasks_in_the_way: Cell<u64>,
    feeds_microtasks: Cell<Option<Origin>>,
    tasks_noted: Cell<u32>,
    watching_for_endless_work: Cell<bool>,
}

impl Budget {
    pub(super) fn new(settings: &Settings) -> Self {
        Self {
            deadline: Deadline::new(settings.timeout),
            microtasks_run: Cell::new(0),
            microtasks_in_the_way: Cell::new(0),
            feeds_microtasks: Cell::new(None),
            tasks_noted: Cell::new(0),
            watching_for_endless_work: Cell::new(false),
        }
    }
}

impl State {
    /// Ends the run. The first reason stands.
    pub(crate) fn halt(&self, stop: Stop) {
        self.halt.borrow_mut().get_or_insert(stop);
        self.inbox.close();
        if let Some(tracer) = &self.tracer {
            tracer.flush();
        }
    }

    pub(crate) fn halted(&self) -> Option<Stop> {
        self.halt.borrow().clone()
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub(crate) fn check_halt(&self) -> Result<(), Error> {
        match self.halted() {
            None => Ok(()),
            Some(Stop::Halted(error)) => Err(error),
            Some(other) => {
                Err(Error::new(ErrorKind::Settings, format!("the runtime runs nothing more: {other}")))
            }
        }
    }

    /// An error that no `catch` or `finally` sees, to leave JavaScript after a halt.
    pub(crate) fn unwind() -> JsError {
        EngineError::Panic(PanicError::new("the run has ended")).into()
    }

    /// Runs `work` unless the run has halted, and turns a panic into a halt.
    pub(crate) fn guard<T>(
        &self,
        context: &mut Context,
        work: impl FnOnce(&Self, &mut Context) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.check_halt()?;
        catch_unwind(AssertUnwindSafe(|| work(self, context))).unwrap_or_else(|panic| {
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let text = text.unwrap_or("it panicked");
            // Boa asserts that an async generator's step can't fail, and passing a limit makes it fail.
            let error = match text.contains("is_throw_completion") || text.contains("RuntimeLimit") {
                true => self.too_deep(),
                false => Error::new(ErrorKind::Engine, format!("the JavaScript engine failed: {text}")),
            };
            self.halt(Stop::Halted(error.clone()));
            self.check_halt().and(Err(error))
        })
    }

    /// Whether a limit's message may come to need the place where a task is being queued.
    pub(super) fn may_be_blamed(&self) -> bool {
        let noted = self.budget.tasks_noted.get();
        self.budget.tasks_noted.set(noted.saturating_add(1));
        noted < FIRST_TASKS_NOTED || self.is_past_endless_thresholds(self.clock.now(), 1)
    }

    pub(crate) fn watch_for_endless_work(&self, watch: bool) {
        let applies = self.settings.until.is_none() && !self.clock.is_real();
        self.budget.watching_for_endless_work.set(watch && applies);
    }

    fn is_past_endless_thresholds(&self, time: Duration, turns_ahead: u32) -> bool {
        self.budget.watching_for_endless_work.get()
            && time > ENDLESS_AFTER.0
            && self.tasks.borrow().turns() + turns_ahead > ENDLESS_AFTER.1
    }

    pub(super) fn check_endless_work(&self, task: &Task<Job>) {
        // What an embedder sends is its own affair.
        let from_outside = matches!(task.work.work, super::Work::Host(_));
        if task.spec.silent || from_outside || !self.is_past_endless_thresholds(task.queued_at, 0) {
            return;
        }
        let note = task.work.note.as_deref().cloned().unwrap_or_default();
        let what = if note.label.is_empty() {
            format!("a {} task", task.spec.source)
        } else {
            note.label.to_string()
        };
        let message = format!("{what} keeps the program running after 10 virtual minutes and 1,000 tasks");
        let error = Error::new(ErrorKind::Limit(Limit::Endless), message)
            .with_label(self.label_at(note.origin, "this never stops"))
            .with_help(
                "stop at a virtual time with --until, as in `--until 5s`, or cancel it when it is done",
            );
        self.halt(Stop::Halted(error));
    }

    pub(super) fn start_counting_microtasks(&self) {
        self.budget.microtasks_in_the_way.set(0);
    }

    pub(super) fn nears_microtask_limit(&self) -> bool {
        self.budget.microtasks_in_the_way.get() + LAST_MICROTASKS_NOTED > self.settings.max_microtasks
    }

    pub(super) fn blame_for_microtasks(&self, origin: Option<Origin>) {
        self.budget.feeds_microtasks.set(origin.or(self.budget.feeds_microtasks.get()));
    }

    pub(super) fn count_microtask(&self) {
        let budget = &self.budget;
        if budget
            .microtasks_run
            .replace(budget.microtasks_run.get() + 1)
            .is_multiple_of(MICROTASKS_BETWEEN_TIME_CHECKS)
        {
            self.check_real_time();
        }
        if self.tasks.borrow().has_observable_work() || self.microtasks.borrow().other_queue_waits() {
            budget.microtasks_in_the_way.set(budget.microtasks_in_the_way.get() + 1);
        }
        if budget.microtasks_in_the_way.get() > self.settings.max_microtasks {
            self.halt(Stop::Halted(self.microtask_storm()));
        }
    }

    fn microtask_storm(&self) -> Error {
        let tasks = self.tasks.borrow();
        let starved = tasks.pending().find(|task| !task.spec.silent);
        let note = starved.and_then(|task| task.work.note.as_deref());
        let what = match (note, starved) {
            (Some(note), _) => note.label.to_string(),
            (None, Some(task)) => format!("a {} task", task.spec.source),
            (None, None) => "Node's other microtask queue".to_owned(),
        };
        let limit = self.settings.max_microtasks;
        Error::new(
            ErrorKind::Limit(Limit::Microtasks),
            format!("{limit} microtasks in a row kept {what} waiting"),
        )
        .with_label(
            self.label_at(self.budget.feeds_microtasks.get(), "this keeps queueing another microtask"),
        )
        .with_label(self.label_at(note.and_then(|note| note.origin), "so this never gets its turn"))
        .with_help(
            "let tasks run by yielding with `setTimeout`; if the work does end, raise --max-microtasks",
        )
    }
}
