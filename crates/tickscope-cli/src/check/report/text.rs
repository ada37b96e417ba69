//! One verdict, for reading.

use std::io::{self, Write};

use tickscope_check::{Difference, Verdict};
use tickscope_explain::wording::escape;

use super::{Entry, Update, ran_out};
use crate::terminal::{self, BOLD, FAINT, GREEN, RED, YELLOW};
use crate::{diagnostics, diff};

pub(super) fn write(entry: &Entry, shows_skipped: bool) -> io::Result<()> {
    let mut out = terminal::stdout();
    let place = format!("{BOLD}{}:{}{BOLD:#}", escape(entry.file), entry.line);
    let host = entry.judgement.host.map(|host| format!(" on {host}")).unwrap_or_default();
    match &entry.judgement.verdict {
        Verdict::Right { is_certain } => {
            let doubt = if *is_certain { "" } else { " in every order tried, which may not be all" };
            writeln!(out, "{place}: {GREEN}right{GREEN:#}{host}{doubt}")?;
        }
        Verdict::NotGuaranteed(difference) => {
            let what = "another legal order prints this (- stated, + other)";
            writeln!(out, "{place}: {YELLOW}not guaranteed{YELLOW:#}{host}: {what}")?;
            write_difference(difference, None, &mut out)?;
        }
        Verdict::Wrong { difference, is_certain, truth } => {
            let which = if *is_certain {
                "no legal order prints this"
            } else {
                "no order tried prints this, though there may be others"
            };
            writeln!(out, "{place}: {RED}wrong{RED:#}{host}: {which} (- stated, + printed)")?;
            let objection = truth.objection.as_ref().map(|why| format!("Not updated: {why}."));
            let update = match entry.update {
                _ if objection.is_some() => objection.as_deref(),
                Update::NotAsked => None,
                Update::Made => Some("Updated."),
                Update::Refused => Some(
                    "Not updated: it isn't marked as an output, or can't safely be rewritten. Edit it by hand.",
                ),
            };
            write_difference(difference, update, &mut out)?;
        }
        Verdict::CannotRun(error) => {
            let verb = if ran_out(error) { "can't finish" } else { "can't run" };
            writeln!(out, "{place}: {YELLOW}{verb}{YELLOW:#}{host}, so it wasn't checked")?;
            diagnostics::render(error).lines().try_for_each(|line| writeln!(out, "  {line}"))?;
            writeln!(
                out,
                "  A fence can name its host, as in ```js node, or opt out with ```js no-check.\n"
            )?;
        }
        Verdict::Skipped(doubt) if shows_skipped => {
            writeln!(out, "{place}: {FAINT}skipped{FAINT:#}: {}", escape(&doubt.to_string()))?;
        }
        Verdict::Skipped(_) => {}
    }
    out.flush()
}

fn write_difference(
    difference: &Difference,
    last_word: Option<&str>,
    out: &mut impl Write,
) -> io::Result<()> {
    diff::write(out, &difference.old, &difference.new)?;
    let mut sentences = difference.why.iter().map(String::as_str).chain(last_word);
    sentences.try_for_each(|sentence| writeln!(out, "  {}", escape(sentence)))?;
    writeln!(out)
}
