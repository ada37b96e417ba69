use std::ops::Range;

use crate::trace::{Action, Frame, Site, Step, Trace};

/// An [`Action`] with its step and its stacks looked up.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Act<'t> {
    /// The step that did it.
    pub step: &'t Step,
    /// What it did.
    pub action: &'t Action,
    /// The program's calls that were running, innermost first.
    pub running: &'t [Frame],
    /// The calls that it is put down to: those that were running, or else those that set it up.
    pub frames: &'t [Frame],
}

impl<'t> Act<'t> {
    pub(super) fn new(trace: &'t Trace, step: &'t Step, action: &'t Action) -> Self {
        let look_up = |stack: Option<usize>| trace.stacks.get(stack?).map(Vec::as_slice);
        let running = look_up(action.stack).unwrap_or_default();
        Self { step, action, running, frames: look_up(action.origin).unwrap_or(running) }
    }

    /// The innermost of its [`frames`](Self::frames) that is outside packages.
    pub fn own_site(self) -> Option<&'t Site> {
        self.frames.iter().map(|frame| &frame.site).find(|site| !site.in_package())
    }

    /// As [`own_site`](Self::own_site), or else the program's line that led to the step.
    pub fn site(self) -> Option<&'t Site> {
        self.own_site().or(self.step.own_site())
    }

    #[cfg(feature = "analysis")]
    pub(crate) fn is_at(self, extent: &Range<Site>) -> bool {
        self.frames.first().is_some_and(|frame| extent.contains(&frame.site))
    }

    /// Whether the code in `extent` is among its [`frames`](Self::frames).
    pub fn is_under(self, extent: &Range<Site>) -> bool {
        self.frames.iter().any(|frame| extent.contains(&frame.site))
    }
}
