//! The trace, indexed by what the rules ask of it.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::trace::{Action, Effect, Frame, Site, Step, StepKind, Trace};

/// An action, and where in the run it came.
#[derive(Clone, Copy)]
pub(super) struct Deed<'a> {
    pub(super) step: &'a Step,
    pub(super) action: &'a Action,
    /// Innermost first.
    pub(super) frames: &'a [Frame],
}

/// One `await`, `.then` or the like.
pub(super) struct Wait<'a> {
    pub(super) began: Deed<'a>,
    pub(super) via: &'a str,
    pub(super) resumed: Option<&'a Step>,
    /// The first `await` of the same call of an async function. Only its stack shows the callers.
    pub(super) first: usize,
    /// The next `await` of that call.
    pub(super) next: Option<usize>,
}

/// A task or a frame callback.
pub(super) struct Job<'a> {
    pub(super) queued: Deed<'a>,
    pub(super) queue: &'a str,
    pub(super) label: &'a str,
    pub(super) ready_ms: f64,
    pub(super) ran: Option<&'a Step>,
    pub(super) cancelled: Option<Deed<'a>>,
}

pub(super) struct History<'a> {
    pub(super) trace: &'a Trace,
    pub(super) waits: BTreeMap<usize, Wait<'a>>,
    pub(super) jobs: BTreeMap<usize, Job<'a>>,
    waits_by_stack: BTreeMap<usize, Vec<usize>>,
}

impl<'a> Deed<'a> {
    /// The innermost place outside packages, or else the line that led to the step.
    pub(super) fn site(self) -> Option<&'a Site> {
        // Boa puts a function that is ending, and so has no position, at the start of its file.
        let is_placed =
            |frame: &&Frame| (frame.site.line, frame.site.column) != (1, 1) || self.frames.len() == 1;
        let mut sites = self.frames.iter().filter(is_placed).map(|frame| &frame.site);
        sites.find(|site| !site.in_package()).or(own_site(self.step))
    }

    pub(super) fn is_at(self, extent: &Range<Site>) -> bool {
        self.frames.first().is_some_and(|frame| extent.contains(&frame.site))
    }

    pub(super) fn is_under(self, extent: &Range<Site>) -> bool {
        self.frames.iter().any(|frame| extent.contains(&frame.site))
    }
}

impl Wait<'_> {
    pub(super) fn is_await(&self) -> bool {
        self.via == "await"
    }
}

impl<'a> History<'a> {
    pub(super) fn new(trace: &'a Trace) -> Self {
        let mut history =
            Self { trace, waits: BTreeMap::new(), jobs: BTreeMap::new(), waits_by_stack: BTreeMap::new() };
        for step in &trace.steps {
            if let Some(wait) = step.reaction.and_then(|reaction| history.waits.get_mut(&reaction)) {
                wait.resumed.get_or_insert(step);
            }
            if let Some(job) = step.job.and_then(|job| history.jobs.get_mut(&job)) {
                job.ran.get_or_insert(step);
            }
            deeds_of(trace, step).for_each(|deed| history.note(deed));
        }
        history
    }

    fn note(&mut self, deed: Deed<'a>) {
        match &deed.action.effect {
            Effect::Subscribe { reaction, via } => {
                // A function that has resumed is alone on the stack.
                let continues = &**via == "await" && deed.frames.len() == 1;
                let previous =
                    deed.step.reaction.filter(|_| continues).and_then(|it| self.waits.get_mut(&it));
                let first = previous.filter(|wait| wait.is_await()).map_or(*reaction, |previous| {
                    previous.next = Some(*reaction);
                    previous.first
                });
                self.waits.insert(*reaction, Wait { began: deed, via, resumed: None, first, next: None });
                if let Some(stack) = deed.action.stack {
                    self.waits_by_stack.entry(stack).or_default().push(*reaction);
                }
            }
            Effect::Queue { job, queue, label, due_ms } if !matches!(&**queue, "microtask" | "next-tick") => {
                let (label, ready_ms) =
                    (label.as_deref().unwrap_or(queue), due_ms.unwrap_or(deed.action.time_ms));
                self.jobs
                    .insert(*job, Job { queued: deed, queue, label, ready_ms, ran: None, cancelled: None });
            }
            Effect::Cancel { job } => {
                self.jobs.entry(*job).and_modify(|job| job.cancelled = Some(deed));
            }
            _ => {}
        }
    }

    pub(super) fn deeds(&self) -> impl Iterator<Item = Deed<'a>> + use<'a> {
        let trace = self.trace;
        trace.steps.iter().flat_map(move |step| deeds_of(trace, step))
    }

    /// The waits that began while the code in `extent` was on the stack, in order.
    pub(super) fn waits_under(&self, extent: &Range<Site>) -> Vec<&Wait<'a>> {
        let groups =
            self.waits_by_stack.values().filter(|group| self.waits[&group[0]].began.is_under(extent));
        let mut reactions: Vec<_> = groups.flatten().collect();
        reactions.sort_unstable();
        reactions.into_iter().map(|reaction| &self.waits[reaction]).collect()
    }

    /// The step in which the function that made `wait` resumed for the last time, unless it is still waiting.
    pub(super) fn end_of(&self, wait: &Wait<'a>) -> Option<&'a Step> {
        std::iter::successors(Some(wait), |wait| self.waits.get(&wait.next?)).last()?.resumed
    }

    /// `step`, the step that queued it, and so on.
    pub(super) fn causes(&self, step: &'a Step) -> impl Iterator<Item = &'a Step> + use<'a> {
        let steps = &self.trace.steps;
        std::iter::successors(Some(step), move |step| steps.get(step.queued_by.filter(|id| *id < step.id)?))
    }

    /// Each task with its microtasks.
    pub(super) fn turns(&self) -> impl DoubleEndedIterator<Item = &'a [Step]> + use<'a> {
        self.trace.steps.chunk_by(|a, b| a.turn == b.turn)
    }
}

fn deeds_of<'a>(trace: &'a Trace, step: &'a Step) -> impl Iterator<Item = Deed<'a>> {
    step.actions.iter().map(move |action| {
        let frames = action.stack.and_then(|stack| trace.stacks.get(stack)).map_or(&[][..], Vec::as_slice);
        Deed { step, action, frames }
    })
}

/// The line of the program's own that a step comes from.
pub(super) fn own_site(step: &Step) -> Option<&Site> {
    step.user_site.as_ref().or(step.site.as_ref()).filter(|site| !site.in_package())
}

pub(super) fn is_microtask(step: &Step) -> bool {
    matches!(step.kind, StepKind::Microtask | StepKind::NextTick)
}

pub(super) fn is_paint(step: &Step) -> bool {
    step.source.as_deref() == Some("rendering") && &*step.label == "paint"
}
