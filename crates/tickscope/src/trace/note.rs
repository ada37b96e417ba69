//! What is known of work before it runs.

use std::sync::Arc;

use boa_engine::Context;

use super::{EventId, Origin, Role, Stacks, StepKind};
use crate::Rule;

/// Who queued something, and where. A traced run has one for everything; a plain one only where a limit's
/// message may need it.
#[derive(Clone, Default)]
pub(crate) struct Note {
    pub(crate) label: Arc<str>,
    pub(crate) role: Option<Role>,
    pub(crate) origin: Option<Origin>,
    /// The calls that were running as it was noted, and in which step.
    pub(crate) stack: Option<(usize, u32)>,
    pub(crate) queued_by: Option<usize>,
    /// Its number in the trace.
    pub(crate) job: Option<usize>,
    pub(crate) event: Option<EventId>,
    /// The wait that a promise job ends.
    pub(crate) reaction: Option<usize>,
    /// Its label is a guess until it runs.
    pub(crate) is_promise_job: bool,
}

impl Note {
    /// For work that the present call queues. `origin` is the place to put it down to, if that is another.
    pub(crate) fn here(
        label: Arc<str>,
        origin: Option<Origin>,
        stacks: &Stacks,
        context: &mut Context,
    ) -> Self {
        let captured = stacks.capture(context);
        let stack = stacks.place_ending(&captured, None, context);
        let here = || stacks.origin_at(stack);
        let origin = origin.map(|origin| stacks.led_by(origin, here)).or_else(here);
        Self { label, origin, stack: stack.zip(Some(stacks.step.get())), ..Self::default() }
    }
}

impl From<Role> for Note {
    fn from(role: Role) -> Self {
        Self { label: role.english().into(), role: Some(role), ..Self::default() }
    }
}

/// What is known of a step as it begins.
#[derive(Clone, Default)]
pub(crate) struct Opening {
    pub(crate) kind: StepKind,
    pub(crate) source: Option<&'static str>,
    pub(crate) phase: Option<&'static str>,
    pub(crate) overtook: Vec<(usize, Rule)>,
    pub(crate) races: Vec<usize>,
    pub(crate) note: Note,
}

impl Opening {
    pub(crate) fn new(note: Note) -> Self {
        Self { note, ..Self::default() }
    }
}
