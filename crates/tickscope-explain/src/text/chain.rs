//! A chain of causes as rows: each step with its line of code.

use std::io::{self, Write};

use anstyle::Style;
use tickscope::say;
use tickscope::trace::{Site, Step, StepKind};

use super::layout::{FAINT, Layout, colour};
use super::matches::Match;
use crate::run::Run;
use crate::sentences::reason::reason;
use crate::sentences::words::ms;

const RAIL: &str = "│ ";
/// A long chain keeps this many links at each end.
const LINKS_AT_EACH_END: usize = 8;
const LONGEST_EXCERPT: usize = 80;

/// `links` begin with the step of `found`.
pub(super) fn write<'t>(
    run: &Run<'t>,
    layout: &mut Layout<impl Write>,
    found: Match<'t>,
    links: &[&'t Step],
) -> io::Result<()> {
    let place = found.act().own_site().map(Site::to_string).unwrap_or_default();
    let mut verb = match found {
        Match::Line(line) => layout.printed("", line.stream, line.text, &place).map(|()| "printed-by")?,
        Match::Change(_) => {
            layout.below("", &format!("~ {}", found.text(run)), &place).map(|()| "changed-by")?
        }
    };
    let middle = LINKS_AT_EACH_END..links.len().saturating_sub(LINKS_AT_EACH_END);
    let skipped = if layout.options.unfolded || middle.len() < 2 { 0..0 } else { middle };
    for (index, step) in links.iter().enumerate() {
        if !skipped.contains(&index) {
            link(run, layout, &say!(run, verb), step, index == 0)?;
        } else if index == skipped.start {
            layout.below(
                "",
                &format!("… {}", say!(run, "more-causes", count = skipped.len())),
                &say!(run, "see-all"),
            )?;
        }
        verb = if step.queued_by.is_some() { "queued-by" } else { "added-by" };
    }
    Ok(())
}

fn link<'t>(
    run: &Run<'t>,
    layout: &mut Layout<impl Write>,
    verb: &str,
    step: &'t Step,
    is_first: bool,
) -> io::Result<()> {
    let site = step.nearest_site().filter(|_| step.kind != StepKind::Script);
    let (verb, kind, label) =
        (format!("{verb} "), run.kind(step.queue()), format!("  {}", run.step_label(step)));
    let spans = [(FAINT, &*verb), (colour(step.queue()), &kind), (Style::new(), &label)];
    layout.row(
        [&ms(step.time_ms), &step.id.to_string()],
        &spans,
        &site.map(Site::to_string).unwrap_or_default(),
    )?;

    if let Some(code) = site.and_then(|site| excerpt(run, site)) {
        layout.below(RAIL, &code, "")?;
    }
    if let Some(agent) = &step.agent {
        layout.sentence(RAIL, &run.sentence(&say!(run, "on-agent", agent)))?;
    }
    let began_in = step.reaction.and_then(|number| run.wait(number)).map(|wait| wait.began.step.id);
    let waited = began_in.filter(|&id| Some(id) != step.queued_by);
    let waited = waited.map(|step| say!(run, "wait-began", step));
    for remark in [run.detail(step), waited].into_iter().flatten() {
        layout.sentence(RAIL, &run.sentence(&remark))?;
    }
    if is_first && step.id > 0 {
        layout.sentence(RAIL, &reason(run, step))?;
    }
    if let Some(input) = run.input_of(step) {
        let spans = [
            (FAINT, &*format!("{} ", say!(run, "called-for"))),
            (colour(input.queue), &say!(run, "input")),
            (Style::new(), "  "),
            (Style::new(), &run.input_label(input)),
        ];
        let place = input.queued.own_site().map(Site::to_string).unwrap_or_default();
        layout.row([&ms(input.ready_ms), ""], &spans, &place)?;
    }
    Ok(())
}

/// The line of code at a site, or the part of a long line that starts near it.
pub(super) fn excerpt(run: &Run, site: &Site) -> Option<String> {
    let line = run.source_line(site)?;
    if line.trim().chars().count() <= LONGEST_EXCERPT {
        return Some(line.trim().to_owned());
    }
    let start = (site.column as usize).saturating_sub(LONGEST_EXCERPT / 4);
    let part: String = line.chars().skip(start).take(LONGEST_EXCERPT).collect();
    Some(format!("… {} …", part.trim()))
}
