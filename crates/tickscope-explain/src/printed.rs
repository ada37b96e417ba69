//! A run's printed lines, each with the step behind it.

use tickscope::Stream;
use tickscope::trace::{Effect, Frame, Site, Step, StepKind};

use crate::ledger::Ledger;
use crate::words::{kind, lane, own_site};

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
    /// The calls that printed it, innermost first.
    frames: &'t [Frame],
}

pub(crate) fn lines<'t>(ledger: &Ledger<'t>) -> Vec<Printed<'t>> {
    let mut lines = Vec::new();
    for step in &ledger.trace.steps {
        for action in &step.actions {
            if let Effect::Print { stream, text, .. } = &action.effect {
                lines.extend(text.split('\n').map(|text| {
                    Printed {
                        text,
                        stream: *stream,
                        step,
                        frames: action
                            .origin
                            .or(action.stack)
                            .and_then(|stack| ledger.trace.stacks.get(stack))
                            .map_or(&[], Vec::as_slice),
                    }
                }));
            }
        }
    }
    lines
}

impl<'t> Printed<'t> {
    /// The places that were running when it was printed, innermost first, and then its step's.
    pub fn sites(self) -> impl Iterator<Item = &'t Site> + use<'t> {
        let own = own_site(self.step).filter(|_| self.step.kind != StepKind::Script);
        self.frames.iter().map(|frame| &frame.site).chain(own)
    }
}

/// A step as a sentence names it.
pub(crate) fn name_of(ledger: &Ledger, step: &Step) -> String {
    if step.kind == StepKind::Script {
        return "the script itself".to_owned();
    }
    let notes: Vec<_> = own_site(step)
        .map(|site| ledger.place(site))
        .into_iter()
        .chain(step.detail.as_deref().map(String::from))
        .collect();
    let notes = if notes.is_empty() { String::new() } else { format!(" ({})", notes.join(": ")) };
    format!("the {} `{}`{notes}", kind(lane(step)), step.label)
}

/// The step that began the turn of `step`.
pub(crate) fn start_of_turn<'t>(ledger: &Ledger<'t>, step: &'t Step) -> &'t Step {
    ledger.trace.steps[..step.id]
        .iter()
        .rev()
        .take_while(|earlier| earlier.turn == step.turn)
        .last()
        .unwrap_or(step)
}

/// Why `lines[index]` came when it did, and not after `rival`.
pub(crate) fn why_next(ledger: &Ledger, lines: &[Printed], index: usize, rival: Option<&str>) -> Vec<String> {
    let step = lines[index].step;
    let rival = rival.and_then(|text| lines[index..].iter().find(|line| line.text.trim() == text.trim()));
    let is_in_running_turn = index.checked_sub(1).is_some_and(|before| lines[before].step.turn == step.turn);
    let shares_turn = rival.is_some_and(|rival| rival.step.turn == step.turn);
    let decisive = if is_in_running_turn || shares_turn || step.turn == ledger.trace.steps[0].turn {
        step
    } else {
        start_of_turn(ledger, step)
    };
    let after =
        if decisive.id == step.id { String::new() } else { format!(", after {}", name_of(ledger, decisive)) };
    let mut sentences = vec![
        format!("`{}` comes from {}{after}.", lines[index].text, name_of(ledger, step)),
        crate::reason::reason(ledger, decisive),
    ];
    if let Some(rival) = rival.filter(|rival| rival.step.id != step.id) {
        sentences.push(format!("`{}` comes later, from {}.", rival.text, name_of(ledger, rival.step)));
    }
    sentences
}
