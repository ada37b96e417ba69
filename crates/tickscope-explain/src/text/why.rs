//! `--why TEXT`: the chain of causes behind a printed line, back to the script.

use std::io::{self, Write};
use std::iter;

use anstyle::Style;
use tickscope::Stream;
use tickscope::trace::{Action, Effect, Site, Step, StepKind};

use super::layout::{FAINT, Layout, Look, colour};
use crate::ledger::Ledger;
use crate::reason::reason;
use crate::words::{capitalised, count, escape, kind, lane, ms, own_site};

const MATCHES_SHOWN: usize = 3;
/// A long chain keeps this many links at each end.
const LINKS_AT_EACH_END: usize = 8;
const LONGEST_EXCERPT: usize = 80;

/// Why there is no chain of causes to show.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WhyError {
    /// The run has nothing with this text.
    #[error("no printed line contains `{}`; leave out --why to see what was printed", escape(.0))]
    NotFound(String),
    /// The text could not be written.
    #[error("cannot write the explanation")]
    Write(#[from] io::Error),
}

struct Printed<'t> {
    step: &'t Step,
    action: &'t Action,
    stream: Stream,
    line: &'t str,
}

pub(crate) fn write_why(
    ledger: &Ledger,
    wanted: &str,
    look: Look,
    mut out: impl Write,
) -> Result<(), WhyError> {
    let mut matches = printed_lines(ledger);
    matches.retain(|printed| printed.line.contains(wanted));
    // Asking about `1` means the line `1`, not also `10`.
    if matches.iter().any(|printed| printed.line == wanted) {
        matches.retain(|printed| printed.line == wanted);
    }
    if matches.is_empty() {
        return Err(WhyError::NotFound(wanted.to_owned()));
    }
    let shown = if look.unfolded { matches.len() } else { MATCHES_SHOWN.min(matches.len()) };
    for (index, printed) in matches[..shown].iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        chain(ledger, printed, look, &mut out)?;
    }
    if shown < matches.len() {
        writeln!(
            out,
            "\n… and {}: --all shows everything",
            count(matches.len() - shown, "more matching line")
        )?;
    }
    Ok(())
}

fn printed_lines<'t>(ledger: &Ledger<'t>) -> Vec<Printed<'t>> {
    let mut lines = Vec::new();
    for step in &ledger.trace.steps {
        for action in &step.actions {
            if let Effect::Print { stream, text, .. } = &action.effect {
                lines.extend(text.split('\n').map(|line| Printed { step, action, stream: *stream, line }));
            }
        }
    }
    lines
}

fn chain(ledger: &Ledger, printed: &Printed, look: Look, out: impl Write) -> io::Result<()> {
    let links: Vec<_> = iter::successors(Some(printed.step), |step| ledger.cause(step)).collect();
    let mut layout = Layout::new(out, look, links.iter().copied())?;
    let place = ledger.site_of(printed.action).map(Site::to_string).unwrap_or_default();
    layout.printed("", printed.stream, printed.line, &place)?;

    let middle = LINKS_AT_EACH_END..links.len().saturating_sub(LINKS_AT_EACH_END);
    let skipped = if look.unfolded || middle.len() < 2 { 0..0 } else { middle };
    let mut verb = "printed by";
    for (index, step) in links.iter().enumerate() {
        if !skipped.contains(&index) {
            link(ledger, &mut layout, verb, step, index == 0)?;
        } else if index == skipped.start {
            let text = format!("… {}", count(skipped.len(), "more cause"));
            layout.below("", &text, "--all shows everything")?;
        }
        verb = "queued by";
    }
    Ok(())
}

fn link(
    ledger: &Ledger,
    layout: &mut Layout<impl Write>,
    verb: &str,
    step: &Step,
    first: bool,
) -> io::Result<()> {
    const RAIL: &str = "│ ";
    let site = own_site(step).filter(|_| step.kind != StepKind::Script);
    let (verb, kind, label) = (format!("{verb} "), kind(lane(step)), format!("  {}", step.label));
    let spans = [(FAINT, &*verb), (colour(lane(step)), &kind), (Style::new(), &label)];
    let place = site.map(Site::to_string).unwrap_or_default();
    layout.row([&ms(step.time_ms), &step.id.to_string()], &spans, &place)?;

    if let Some(code) = site.and_then(|site| excerpt(ledger, site)) {
        layout.below(RAIL, &code, "")?;
    }
    let made_by = step.reaction.and_then(|id| ledger.reaction(id)).map(|reaction| reaction.made_by);
    let waited = made_by.filter(|&maker| Some(maker) != step.queued_by);
    let waited =
        waited.map(|maker| format!("its promise was still pending in step {maker}, where the wait began"));
    for remark in [step.detail.as_deref(), waited.as_deref()].into_iter().flatten() {
        layout.sentence(RAIL, &format!("{}.", capitalised(remark)))?;
    }
    if first && step.id > 0 {
        layout.sentence(RAIL, &reason(ledger, step))?;
    }
    Ok(())
}

/// The line of code at a site, or the part of a long line that starts near it.
fn excerpt(ledger: &Ledger, site: &Site) -> Option<String> {
    let file = ledger.trace.files.iter().find(|file| file.name == site.file)?;
    let line = file.text.lines().nth((site.line as usize).checked_sub(1)?)?;
    if line.trim().chars().count() <= LONGEST_EXCERPT {
        return Some(line.trim().to_owned());
    }
    let start = (site.column as usize).saturating_sub(LONGEST_EXCERPT / 4);
    let part: String = line.chars().skip(start).take(LONGEST_EXCERPT).collect();
    Some(format!("… {} …", part.trim()))
}
