//! What is known of work before it runs.

use std::sync::Arc;

use super::{Origin, StepKind};
use crate::Rule;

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

/// What is known of a step as it begins.
#[derive(Clone, Default)]
pub(crate) struct Opening {
    pub(crate) kind: StepKind,
    pub(crate) source: Option<&'static str>,
    pub(crate) phase: Option<&'static str>,
    pub(crate) overtook: Vec<(usize, Rule)>,
    pub(crate) note: Note,
}

impl Opening {
    pub(crate) fn new(note: Note) -> Self {
        Self { note, ..Self::default() }
    }
}
