//! What the quiz needs in order to grade a guess.

use tickscope::Stream;
use tickscope::explore::Report;

use super::data::Answers;
use super::tables::Tables;
use crate::printed::{self, Printed};
use crate::run::Run;
use crate::sentences::order::{comes_later, why_printed};

/// Nobody puts more lines in order than this.
const LINES_TO_GUESS: std::ops::RangeInclusive<usize> = 2..=40;

/// The outputs that a search found, and whether it found them all.
#[derive(Debug, Default)]
pub(crate) struct LegalOutputs {
    outputs: Vec<Vec<String>>,
    complete: bool,
}

impl LegalOutputs {
    pub(crate) fn of(report: Report) -> Self {
        Self {
            complete: report.is_complete(),
            outputs: report.outcomes.into_iter().map(|it| it.lines).collect(),
        }
    }
}

pub(crate) fn lines_to_guess<'t>(run: &Run<'t>) -> Option<Vec<Printed<'t>>> {
    let mut lines = printed::lines(run);
    lines.retain(|line| line.stream == Stream::Stdout);
    LINES_TO_GUESS.contains(&lines.len()).then_some(lines)
}

fn sorted<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut lines: Vec<_> = lines.collect();
    lines.sort_unstable();
    lines
}

pub(super) fn of(tables: &mut Tables, legal: &LegalOutputs) -> Option<Answers> {
    let run = tables.run;
    let lines = lines_to_guess(run)?;
    // An order that prints other lines is no answer to this question.
    let asked = sorted(lines.iter().map(|line| line.text));
    let others = legal.outputs.iter().filter(|output| sorted(output.iter().map(String::as_str)) == asked);
    let prints = tables.data.prints.iter().filter(|print| !print.stderr);
    let moments: Vec<_> =
        prints.flat_map(|print| tables.data.texts[print.text].split('\n').map(|_| print.at)).collect();
    let rows = lines.iter().zip(moments).enumerate().map(|(index, (line, at))| {
        (tables.text(line.text), at, why_printed(run, &lines, index, None).join(" "), comes_later(run, line))
    });
    let lines = rows.collect();
    let others = others.map(|output| output.iter().map(|line| tables.text(line)).collect());
    Some(Answers { lines, others: others.collect(), complete: legal.complete })
}
