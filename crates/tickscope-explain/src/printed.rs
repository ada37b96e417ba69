//! A run's printed lines, each with the step behind it.

use tickscope::Stream;
use tickscope::trace::{Act, Effect, Site, Step, StepKind};

use crate::run::Run;

/// A line that the program printed.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Printed<'t> {
    /// Without its line ending.
    pub text: &'t str,
    /// Where it went.
    pub stream: Stream,
    /// The step that printed it.
    pub step: &'t Step,
    pub(crate) act: Act<'t>,
}

pub(crate) fn lines<'t>(run: &Run<'t>) -> Vec<Printed<'t>> {
    let mut lines = Vec::new();
    for act in run.interleaved_acts() {
        if let Effect::Print { stream, text, .. } = &act.action.effect {
            lines.extend(text.split('\n').map(|text| Printed { text, stream: *stream, step: act.step, act }));
        }
    }
    lines
}

impl<'t> Printed<'t> {
    /// The places that were running when it was printed, innermost first, and then its step's.
    pub fn sites(self) -> impl Iterator<Item = &'t Site> + use<'t> {
        let own = self.step.nearest_site().filter(|_| self.step.kind != StepKind::Script);
        self.act.frames.iter().map(|frame| &frame.site).chain(own)
    }
}
