//! Finds a text in what a run printed, or else in what it put on the page.

use tickscope::trace::{Act, Effect};

use crate::printed::{self, Printed};
use crate::run::Run;

#[derive(Clone, Copy)]
pub(super) enum Match<'t> {
    Line(Printed<'t>),
    Change(Act<'t>),
}

impl<'t> Match<'t> {
    pub(super) fn act(self) -> Act<'t> {
        match self {
            Self::Line(line) => line.act,
            Self::Change(act) => act,
        }
    }

    pub(super) fn text(self, run: &Run) -> String {
        match self {
            Self::Line(line) => line.text.to_owned(),
            Self::Change(act) => run.change(&act.action.effect).unwrap_or_default(),
        }
    }
}

/// In the order of the run.
pub(super) fn find<'t>(run: &Run<'t>, wanted: &str) -> Vec<Match<'t>> {
    let lines = printed::lines(run).into_iter().map(|line| (line.text, Match::Line(line)));
    let mut found: Vec<_> = lines.filter(|(text, _)| text.contains(wanted)).collect();
    if found.is_empty() {
        found.extend(
            run.interleaved_acts()
                .filter_map(|act| Some((text_brought_by(act, wanted)?, Match::Change(act)))),
        );
    }
    // Asking about `1` means the line `1`, not also `10`.
    if found.iter().any(|(text, _)| text.trim() == wanted) {
        found.retain(|(text, _)| text.trim() == wanted);
    }
    found.into_iter().map(|(_, found)| found).collect()
}

/// What a change put on the page, if that brought `wanted` there.
fn text_brought_by<'t>(act: Act<'t>, wanted: &str) -> Option<&'t str> {
    let Effect::Change { property, from, to, text, .. } = &act.action.effect else { return None };
    let (old, new) = match &**property {
        Effect::PARENT => (None, to.as_ref().and(text.as_deref())),
        _ => (from.as_deref(), to.as_deref()),
    };
    new.filter(|new| new.contains(wanted) && old.is_none_or(|old| !old.contains(wanted) || *new == wanted))
}
