//! The list of what never ran, below the steps.

use std::io::{self, Write};

use super::layout::{Look, paragraph};
use crate::absence;
use crate::run::Run;
use crate::sentences::absence::{cause, name};
use crate::sentences::words::{count, number};

const ABSENCES_SHOWN: usize = 6;

pub(crate) fn write_never(run: &Run, look: Look, mut out: impl Write) -> io::Result<()> {
    let mut absences = absence::all(run);
    absences.retain(|(absence, _)| absence.is_surprising());
    if absences.is_empty() {
        return Ok(());
    }
    writeln!(out, "\nNever ran:")?;
    let shown = if look.unfolded { absences.len() } else { absences.len().min(ABSENCES_SHOWN) };
    for (absence, times) in &absences[..shown] {
        let others =
            if *times > 1 { format!(", and {} more like it", number(times - 1)) } else { String::new() };
        paragraph(&mut out, "  ", &format!("{}{others}: {}.", name(run, *absence), cause(run, *absence)))?;
    }
    if shown < absences.len() {
        writeln!(out, "  … {}: --all shows everything", count(absences.len() - shown, "more place"))?;
    }
    Ok(())
}
