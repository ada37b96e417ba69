//! What the quiz needs in order to grade a guess.

use tickscope::Stream;

use super::data::Answers;
use super::tables::Tables;
use crate::printed;
use crate::sentences::order::{comes_later, why_printed};

/// Nobody puts more lines in order than this.
const LINES_TO_GUESS: std::ops::RangeInclusive<usize> = 2..=40;

/// The outputs that a search found, and whether it found them all.
#[derive(Debug, Default)]
pub(crate) struct LegalOutputs {
    pub(crate) outputs: Vec<Vec<String>>,
    pub(crate) complete: bool,
}

pub(super) fn of(tables: &mut Tables, legal: &LegalOutputs) -> Option<Answers> {
    let run = tables.run;
    let mut lines = printed::lines(run);
    lines.retain(|line| line.stream == Stream::Stdout);
    if !LINES_TO_GUESS.contains(&lines.len()) {
        return None;
    }
    let prints = tables.data.prints.iter().filter(|print| !print.stderr);
    let moments: Vec<_> =
        prints.flat_map(|print| tables.data.texts[print.text].split('\n').map(|_| print.at)).collect();
    let rows = lines.iter().zip(moments).enumerate().map(|(index, (line, at))| {
        (tables.text(line.text), at, why_printed(run, &lines, index, None).join(" "), comes_later(run, line))
    });
    let lines = rows.collect();
    let others = legal.outputs.iter().map(|output| output.iter().map(|line| tables.text(line)).collect());
    Some(Answers { lines, others: others.collect(), complete: legal.complete })
}
