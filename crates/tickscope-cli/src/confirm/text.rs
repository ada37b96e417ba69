//! The verdict, for reading.

use std::io::{self, Write};

use tickscope_explain::wording::count;

use super::attempt::Attempt;
use super::comparison::Aspect;
use super::prediction::Prediction;
use crate::diff;
use crate::terminal::{BOLD, FAINT, GREEN, RED, clip, escape};

const MOST_LINES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 160;
const UNFORCED: &str =
    "Latencies and the times of inputs can't force this order: part of it is up to the browser.";

/// Gives whether the browser agreed.
pub(super) fn write(
    out: &mut impl Write,
    browser: &str,
    prediction: &Prediction,
    attempts: &[Attempt],
) -> io::Result<bool> {
    let Some(closest) = attempts.iter().min_by_key(|attempt| attempt.differences.len()) else {
        return Ok(false);
    };
    let agrees = closest.differences.is_empty();
    if agrees {
        write_agreement(out, &escape(browser), prediction, closest, attempts.len())?;
    } else {
        write_disagreement(out, &escape(browser), prediction, closest, attempts)?;
    }
    Ok(agrees)
}

fn name_of(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Printed => "printed",
        Aspect::Failure => "failure",
        Aspect::Text => "page",
        Aspect::Controls => "controls",
        Aspect::Title => "title",
        Aspect::Url => "URL",
    }
}

fn write_agreement(
    out: &mut impl Write,
    browser: &str,
    prediction: &Prediction,
    attempt: &Attempt,
    tries: usize,
) -> io::Result<()> {
    let when = if tries > 1 { format!(", on try {tries}") } else { String::new() };
    writeln!(
        out,
        "{GREEN}{BOLD}confirmed{BOLD:#}{GREEN:#}: {browser} printed and ended as tickscope said{when}"
    )?;
    for aspect in [Aspect::Printed, Aspect::Text, Aspect::Failure] {
        let lines = attempt.outcome.lines(aspect);
        let more =
            (lines.len() > MOST_LINES_SHOWN).then(|| format!("… {} more", lines.len() - MOST_LINES_SHOWN));
        for (index, line) in lines.iter().take(MOST_LINES_SHOWN).chain(&more).enumerate() {
            let name = if index == 0 { name_of(aspect) } else { "" };
            writeln!(out, "  {FAINT}{name:8}│{FAINT:#} {}", clip(&escape(line), WIDEST_LINE))?;
        }
    }
    if let unrepeatable @ 1.. = attempt.outcome.count_unrepeatable() {
        let calls = count(unrepeatable, "console call");
        writeln!(
            out,
            "For {calls} with an error, a node, a function or a time, only the place in line was compared."
        )?;
    }
    if !prediction.can_be_forced {
        writeln!(out, "{UNFORCED}")?;
    }
    Ok(())
}

fn write_disagreement(
    out: &mut impl Write,
    browser: &str,
    prediction: &Prediction,
    closest: &Attempt,
    attempts: &[Attempt],
) -> io::Result<()> {
    let tries = if attempts.len() == 1 { "1 try".to_owned() } else { format!("{} tries", attempts.len()) };
    writeln!(
        out,
        "{RED}{BOLD}not confirmed{BOLD:#}{RED:#}: in {tries}, {browser} did not do what tickscope said"
    )?;
    for difference in &closest.differences {
        let name = name_of(difference.aspect);
        writeln!(out, "\n{BOLD}{name}{BOLD:#} ({RED}- tickscope{RED:#}, {GREEN}+ the browser{GREEN:#})")?;
        diff::write(out, &difference.predicted, &difference.real)?;
    }
    writeln!(out)?;
    closest
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(out, "{FAINT}note:{FAINT:#} {}", escape(remark)))?;
    if !prediction.can_be_forced {
        writeln!(out, "{UNFORCED}\nIt may be rare, not impossible; --tries raises the number of runs.")
    } else if prediction.has_costs {
        writeln!(out, "The browser doesn't take the times of the scenario's [cost] table, which may be why.")
    } else if attempts.iter().any(|attempt| attempt.differences != closest.differences) {
        writeln!(
            out,
            "The browser's runs differ from each other too, so the clock, chance or its speed plays a part."
        )?;
        writeln!(out, "If they don't explain this, the fault is tickscope's: please report it.")
    } else {
        writeln!(out, "The browser is the judge. Unless the program shows the clock or its layout, this is")?;
        writeln!(
            out,
            "tickscope's fault, and ours to fix: please report it, with the program and the scenario."
        )
    }
}
