//! The verdict, for reading.

use std::io::{self, Write};

use tickscope_explain::wording::count;
use tickscope_real::Output;
use tickscope_real::confirm::{Aspect, Verdict};
use tickscope_real::search::{RealEvent, RealRun};

use crate::diff;
use crate::terminal::{BOLD, FAINT, GREEN, RED, clip, escape};

const MOST_LINES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 160;
const UNFORCED: &str =
    "Latencies and the times of inputs can't force this order: part of it is up to the browser.";

pub(super) fn write(
    out: &mut impl Write,
    browser: &str,
    verdict: &Verdict,
    has_costs: bool,
) -> io::Result<()> {
    if verdict.differences.is_empty() {
        write_agreement(out, &escape(browser), verdict)?;
    } else {
        write_disagreement(out, &escape(browser), verdict, has_costs)?;
    }
    match verdict.is_failure_reproduced {
        Some(true) => writeln!(out, "{BOLD}The failure was reproduced{BOLD:#} in the browser."),
        Some(false) => writeln!(out, "{BOLD}The failure was not reproduced{BOLD:#} in the browser."),
        None if verdict.output.failures.is_empty() => Ok(()),
        None => writeln!(out, "{BOLD}Only the browser failed.{BOLD:#}"),
    }
}

pub(super) fn write_replay(out: &mut impl Write, browser: &str, run: &RealRun) -> io::Result<()> {
    let browser = escape(browser);
    if run.has_left_its_order {
        writeln!(
            out,
            "{RED}{BOLD}not confirmed{BOLD:#}{RED:#}: the page no longer has all events of this order"
        )?;
    } else {
        writeln!(out, "{GREEN}{BOLD}replayed{BOLD:#}{GREEN:#}: {browser} took this order")?;
    }
    for RealEvent { racer, times, .. } in &run.events {
        let site = racer.site.as_ref().map(|site| format!("{}:{}", site.file, site.line)).unwrap_or_default();
        let (time, label) = (times[1].as_millis(), escape(&racer.label));
        writeln!(out, "  {time:5} ms│ {} {FAINT}{}{FAINT:#}", clip(&label, WIDEST_LINE), escape(&site))?;
    }
    write_output(out, &run.output)?;
    let verdict = if run.output.failures.is_empty() { "passes" } else { "fails" };
    writeln!(out, "{BOLD}The run {verdict}{BOLD:#} in the browser.")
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

fn write_output(out: &mut impl Write, output: &Output) -> io::Result<()> {
    for aspect in [Aspect::Printed, Aspect::Text, Aspect::Failure] {
        let lines = output.lines(aspect);
        let more =
            (lines.len() > MOST_LINES_SHOWN).then(|| format!("… {} more", lines.len() - MOST_LINES_SHOWN));
        for (index, line) in lines.iter().take(MOST_LINES_SHOWN).chain(&more).enumerate() {
            let name = if index == 0 { name_of(aspect) } else { "" };
            writeln!(out, "  {FAINT}{name:8}│{FAINT:#} {}", clip(&escape(line), WIDEST_LINE))?;
        }
    }
    Ok(())
}

fn write_agreement(out: &mut impl Write, browser: &str, verdict: &Verdict) -> io::Result<()> {
    let tries = verdict.tries;
    let when = if tries > 1 { format!(", on try {tries}") } else { String::new() };
    writeln!(
        out,
        "{GREEN}{BOLD}confirmed{BOLD:#}{GREEN:#}: {browser} printed and ended as tickscope said{when}"
    )?;
    write_output(out, &verdict.output)?;
    if verdict.partly_compared > 0 {
        let calls = count(verdict.partly_compared, "console call");
        writeln!(out, "In {calls}, what is shown as … can't be read in a browser, and was not compared.")?;
    }
    if !verdict.can_be_forced {
        writeln!(out, "{UNFORCED}")?;
    }
    Ok(())
}

fn write_disagreement(
    out: &mut impl Write,
    browser: &str,
    verdict: &Verdict,
    has_costs: bool,
) -> io::Result<()> {
    let tries = if verdict.tries == 1 { "1 try".to_owned() } else { format!("{} tries", verdict.tries) };
    writeln!(
        out,
        "{RED}{BOLD}not confirmed{BOLD:#}{RED:#}: in {tries}, {browser} did not do what tickscope said"
    )?;
    for difference in &verdict.differences {
        let name = name_of(difference.aspect);
        writeln!(out, "\n{BOLD}{name}{BOLD:#} ({RED}- tickscope{RED:#}, {GREEN}+ the browser{GREEN:#})")?;
        diff::write(out, &difference.predicted, &difference.real)?;
    }
    writeln!(out)?;
    verdict
        .remarks
        .iter()
        .try_for_each(|remark| writeln!(out, "{FAINT}note:{FAINT:#} {}", escape(remark)))?;
    if !verdict.can_be_forced {
        writeln!(out, "{UNFORCED}\nIt may be rare, not impossible; --tries raises the number of runs.")
    } else if has_costs {
        writeln!(out, "The browser doesn't take the times of the scenario's [cost] table, which may be why.")
    } else if verdict.varies {
        writeln!(
            out,
            "The browser's runs differ from each other too, so the clock, chance or its speed plays a part."
        )?;
        writeln!(out, "If they don't explain this, the fault is tickscope's: please report it.")
    } else {
        writeln!(
            out,
            "The browser is the judge. Unless the program shows a precise time or its layout, this is"
        )?;
        writeln!(
            out,
            "tickscope's fault, and ours to fix: please report it, with the program and the scenario."
        )
    }
}
