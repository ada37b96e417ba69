//! The order in which a run is told.
//!
//! A trace has steps as they began. While one agent is busy in a step, others run theirs, so a busy step is told in
//! slices, and what is printed comes in the order of `run`.

use std::ops::Range;

use tickscope::trace::{Step, Trace};

/// A step, or a part of one during which no other agent does anything.
#[derive(Clone, Debug)]
pub(crate) struct Slice<'t> {
    pub(crate) step: &'t Step,
    pub(crate) actions: Range<usize>,
    /// The step began in an earlier slice.
    pub(crate) resumes: bool,
}

impl<'t> Slice<'t> {
    pub(crate) fn whole(step: &'t Step) -> Self {
        Self { step, actions: 0..step.actions.len(), resumes: false }
    }

    pub(crate) fn is_whole(&self) -> bool {
        !self.resumes && self.actions.end == self.step.actions.len()
    }

    pub(crate) fn start_ms(&self) -> f64 {
        if self.resumes { self.step.actions[self.actions.start].time_ms } else { self.step.time_ms }
    }
}

pub(crate) fn slices(trace: &Trace) -> Vec<Slice<'_>> {
    if trace.steps.iter().all(|step| step.agent.is_none()) {
        return trace.steps.iter().map(Slice::whole).collect();
    }
    let mut slices = Vec::new();
    for step in &trace.steps {
        slices.push(Slice { step, actions: 0..0, resumes: false });
        slices.extend((0..step.actions.len()).map(|index| Slice {
            step,
            actions: index..index + 1,
            resumes: true,
        }));
    }
    // Stable, as is the library's ordering of output.
    slices.sort_by(|a, b| a.start_ms().total_cmp(&b.start_ms()));
    slices.dedup_by(|next, last| {
        let joins = next.step.id == last.step.id;
        if joins {
            last.actions.end = next.actions.end;
        }
        joins
    });
    slices
}
