//! Two outputs, line against line.

use std::io::{self, Write};

use similar::{Algorithm, ChangeTag, DiffOp};

use crate::terminal::{FAINT, GREEN, RED, escape};

const CONTEXT: usize = 3;
const MOST_LINES: usize = 60;
/// Comparing takes quadratic time at worst, so only this many lines from the first difference on are compared.
const MOST_COMPARED: usize = 2000;

/// The edits that turn `old` into `new`, as far as they are worth finding.
pub(crate) fn edits(old: &[String], new: &[String]) -> Vec<DiffOp> {
    let end = old.iter().zip(new).take_while(|(old, new)| old == new).count() + MOST_COMPARED;
    similar::capture_diff(Algorithm::Myers, old, 0..old.len().min(end), new, 0..new.len().min(end))
}

pub(crate) fn write(out: &mut impl Write, old: &[String], new: &[String]) -> io::Result<()> {
    let mut rows = Vec::new();
    let mut shown_up_to = 0;
    for group in similar::group_diff_ops(edits(old, new), CONTEXT) {
        for edit in &group {
            if edit.old_range().start > shown_up_to {
                rows.push(format!("{FAINT}…{FAINT:#}"));
            }
            shown_up_to = edit.old_range().end;
            rows.extend(edit.iter_changes(old, new).map(|change| {
                match (change.tag(), escape(&change.value())) {
                    (ChangeTag::Equal, line) => format!("{FAINT}│{FAINT:#} {line}"),
                    (ChangeTag::Delete, line) => format!("{RED}- {line}{RED:#}"),
                    (ChangeTag::Insert, line) => format!("{GREEN}+ {line}{GREEN:#}"),
                }
            }));
        }
    }
    rows.iter().take(MOST_LINES).try_for_each(|row| writeln!(out, "  {row}"))?;
    if rows.len() > MOST_LINES || shown_up_to < old.len() {
        writeln!(out, "  {FAINT}…{FAINT:#}")?;
    }
    Ok(())
}
