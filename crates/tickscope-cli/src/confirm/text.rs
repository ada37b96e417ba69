//! The verdict, for reading.

use std::io::{self, Write};

use anstyle::Style;
use tickscope_explain::wording;
use tickscope_real::Output;
use tickscope_real::confirm::{Aspect, Verdict};
use tickscope_real::search::{RealEvent, RealRun};
use unicode_width::UnicodeWidthStr;

use crate::diff;
use crate::terminal::{BOLD, FAINT, GREEN, RED, clip, escape};
use crate::words::{reader, tell, translated};

const MOST_LINES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 160;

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
        Some(true) => write_ending(out, "reproduced"),
        Some(false) => write_ending(out, "not-reproduced"),
        None if verdict.output.failures.is_empty() => Ok(()),
        None => writeln!(out, "{BOLD}{}{BOLD:#}", tell!("only-browser-failed")),
    }
}

fn write_heading(out: &mut impl Write, colour: Style, word: &str, rest: &str) -> io::Result<()> {
    writeln!(out, "{colour}{BOLD}{}{BOLD:#}{colour:#}: {rest}", tell!(word))
}

fn write_ending(out: &mut impl Write, message: &str) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}{}", tell!(message), tell!("in-the-browser"))
}

pub(super) fn write_replay(out: &mut impl Write, browser: &str, run: &RealRun) -> io::Result<()> {
    if run.has_left_its_order {
        write_heading(out, RED, "not-confirmed", &tell!("left-its-order"))?;
    } else {
        write_heading(out, GREEN, "replayed", &tell!("took-this-order", browser = escape(browser)))?;
    }
    for RealEvent { racer, times, .. } in &run.events {
        let site = racer.site.as_ref().map(|site| format!("{}:{}", site.file, site.line)).unwrap_or_default();
        let label = wording::label(reader().language, &racer.label);
        let (time, label) = (times[1].as_millis(), escape(&label));
        writeln!(out, "  {time:5} ms│ {} {FAINT}{}{FAINT:#}", clip(&label, WIDEST_LINE), escape(&site))?;
    }
    write_output(out, &run.output)?;
    write_ending(out, if run.output.failures.is_empty() { "run-passes" } else { "run-fails" })
}

fn name_of(aspect: Aspect) -> String {
    match aspect {
        Aspect::Printed => tell!("aspect-printed"),
        Aspect::Failure => tell!("aspect-failure"),
        Aspect::Text => tell!("aspect-page"),
        Aspect::Controls => tell!("aspect-controls"),
        Aspect::Title => tell!("aspect-title"),
        Aspect::Url => "URL".to_owned(),
    }
}

fn write_output(out: &mut impl Write, output: &Output) -> io::Result<()> {
    for aspect in [Aspect::Printed, Aspect::Text, Aspect::Failure] {
        let lines = output.lines(aspect);
        let more = (lines.len() > MOST_LINES_SHOWN)
            .then(|| tell!("some-more", number = lines.len() - MOST_LINES_SHOWN));
        for (index, line) in lines.iter().take(MOST_LINES_SHOWN).chain(&more).enumerate() {
            let name = if index == 0 { name_of(aspect) } else { String::new() };
            let gap = " ".repeat(8_usize.saturating_sub(name.width()));
            writeln!(out, "  {FAINT}{name}{gap}│{FAINT:#} {}", clip(&escape(line), WIDEST_LINE))?;
        }
    }
    Ok(())
}

fn write_agreement(out: &mut impl Write, browser: &str, verdict: &Verdict) -> io::Result<()> {
    let tries = verdict.tries;
    let when = if tries > 1 { tell!("on-try", tries) } else { String::new() };
    write_heading(out, GREEN, "confirmed", &(tell!("agrees", browser) + &when))?;
    write_output(out, &verdict.output)?;
    if verdict.partly_compared > 0 {
        writeln!(out, "{}", tell!("partly-compared", count = verdict.partly_compared))?;
    }
    if !verdict.can_be_forced {
        writeln!(out, "{}", tell!("unforced"))?;
    }
    Ok(())
}

fn write_disagreement(
    out: &mut impl Write,
    browser: &str,
    verdict: &Verdict,
    has_costs: bool,
) -> io::Result<()> {
    write_heading(out, RED, "not-confirmed", &tell!("disagrees", count = verdict.tries, browser))?;
    for difference in &verdict.differences {
        let (name, other) = (name_of(difference.aspect), tell!("the-browser"));
        writeln!(out, "\n{BOLD}{name}{BOLD:#} ({RED}- tickscope{RED:#}, {GREEN}+ {other}{GREEN:#})")?;
        diff::write(out, &difference.predicted, &difference.real)?;
    }
    writeln!(out)?;
    for remark in &verdict.remarks {
        writeln!(out, "{FAINT}{}{FAINT:#} {}", tell!("remark"), escape(&translated(remark)))?;
    }
    if !verdict.can_be_forced {
        writeln!(out, "{}\n{}", tell!("unforced"), tell!("may-be-rare"))
    } else if has_costs {
        writeln!(out, "{}", tell!("has-costs"))
    } else {
        writeln!(out, "{}", tell!(if verdict.varies { "varies" } else { "our-fault" }))
    }
}
