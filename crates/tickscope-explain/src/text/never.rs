//! The list of what never ran, below the steps.

use std::io::{self, Write};

use tickscope::say;

use super::layout::{TextOptions, paragraph};
use crate::absence;
use crate::run::Run;
use crate::sentences::absence::{cause, name};

const ABSENCES_SHOWN: usize = 6;

pub(crate) fn write_never(run: &Run, options: TextOptions, mut out: impl Write) -> io::Result<()> {
    let mut absences = absence::all(run);
    absences.retain(|(absence, _)| absence.is_surprising());
    if absences.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", say!(run, "never-heading"))?;
    let shown = if options.unfolded { absences.len() } else { absences.len().min(ABSENCES_SHOWN) };
    for (absence, times) in &absences[..shown] {
        let message = if *times > 1 { "never-rows" } else { "never-row" };
        let (name, cause) = (name(run, *absence), cause(run, *absence));
        paragraph(&mut out, "  ", &say!(run, message, name, cause, count = times - 1))?;
    }
    if shown < absences.len() {
        writeln!(out, "  … {}", say!(run, "more-places", count = absences.len() - shown))?;
    }
    Ok(())
}
