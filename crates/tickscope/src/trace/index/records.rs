//! The things that outlive a step.

use super::Act;
use crate::trace::{EventId, Maker, Queue, Role, Settlement, Site, Step, Via};

/// A task, microtask or callback, from when it was queued.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<'t> {
    /// Its number, which the trace calls `job`.
    pub number: usize,
    /// What a task is called in every order of the run.
    pub event: Option<EventId>,
    /// What queued it.
    pub queued: Act<'t>,
    /// Where it waits.
    pub queue: Queue<'t>,
    /// The worker whose queue that is, as in [`Step::agent`].
    pub agent: Option<&'t str>,
    /// Its name.
    pub label: &'t str,
    /// The meaning of that name.
    pub role: Option<Role>,
    /// Where it comes from: in the program's own files, if there is such a place.
    pub site: Option<&'t Site>,
    /// When it may run.
    pub ready_ms: f64,
    /// The number of the [`Wait`] that it ends.
    pub wait: Option<usize>,
    /// The step that it ran as.
    pub ran: Option<&'t Step>,
    /// What withdrew it.
    pub cancelled: Option<Act<'t>>,
}

impl Entry<'_> {
    /// When it was queued.
    pub fn queued_ms(&self) -> f64 {
        self.queued.action.time_ms
    }

    /// Whether the run ended with it still waiting.
    pub fn is_left_over(&self) -> bool {
        self.ran.is_none() && self.cancelled.is_none()
    }
}

/// One `await`, `.then` or the like.
#[derive(Debug)]
#[non_exhaustive]
pub struct Wait<'t> {
    /// Its number, which the trace calls `reaction`.
    pub number: usize,
    /// What began it.
    pub began: Act<'t>,
    /// How.
    pub via: Via,
    /// The number of the [`Promise`] that it is for, if that is known.
    pub promise: Option<usize>,
    /// The number of the [`Entry`] that was queued when the promise settled.
    pub entry: Option<usize>,
    /// The step in which it ended.
    pub resumed: Option<&'t Step>,
    /// The first `await` of the same call of an async function. Only its stack shows the callers.
    pub first: usize,
    /// The next `await` of that call.
    pub next: Option<usize>,
}

/// A promise that the program made, or that a function made for it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Promise<'t> {
    /// Its number in the trace.
    pub number: usize,
    /// What made it.
    pub made: Act<'t>,
    /// How.
    pub maker: Maker,
    /// The async function or the built-in method that made it.
    pub function: &'t str,
    /// What settled it, how, and with which value.
    pub settled: Option<(Act<'t>, Settlement, &'t str)>,
}
