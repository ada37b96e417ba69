//! One verdict, for reading.

use std::io::{self, Write};

use tickscope_check::{Difference, Verdict};
use tickscope_explain::wording::escape;

use super::{Entry, Update, ran_out};
use crate::terminal::{self, BOLD, FAINT, GREEN, RED, YELLOW};
use crate::words::{tell, translated};
use crate::{diagnostics, diff};

pub(super) fn write(entry: &Entry, shows_skipped: bool) -> io::Result<()> {
    let mut out = terminal::stdout();
    let place = format!("{BOLD}{}:{}{BOLD:#}", escape(entry.file), entry.line);
    let host = entry.judgement.host.map(|host| tell!("check-on-host", host)).unwrap_or_default();
    match &entry.judgement.verdict {
        Verdict::Right { is_certain } => {
            let doubt = if *is_certain { String::new() } else { tell!("check-in-orders-tried") };
            writeln!(out, "{place}: {GREEN}{}{GREEN:#}{host}{doubt}", tell!("check-right"))?;
        }
        Verdict::NotGuaranteed(difference) => {
            let what = tell!("check-another-order");
            writeln!(out, "{place}: {YELLOW}{}{YELLOW:#}{host}: {what}", tell!("check-not-guaranteed"))?;
            write_difference(difference, None, &mut out)?;
        }
        Verdict::Wrong { difference, is_certain, truth } => {
            let which = tell!(if *is_certain { "check-no-order" } else { "check-no-order-tried" });
            writeln!(out, "{place}: {RED}{}{RED:#}{host}: {which}", tell!("check-wrong"))?;
            let objection = truth.objection.as_ref().map(|why| tell!("check-objection", why));
            let update = match entry.update {
                _ if objection.is_some() => objection,
                Update::NotAsked => None,
                Update::Made => Some(tell!("check-made")),
                Update::Refused => Some(tell!("check-refused")),
            };
            write_difference(difference, update.as_deref(), &mut out)?;
        }
        Verdict::CannotRun(error) => {
            let verb = tell!(if ran_out(error) { "check-cannot-finish" } else { "check-cannot-run" });
            writeln!(out, "{place}: {YELLOW}{verb}{YELLOW:#}{host}{}", tell!("check-so-unchecked"))?;
            diagnostics::render(error).lines().try_for_each(|line| writeln!(out, "  {line}"))?;
            writeln!(out, "  {}\n", tell!("check-fence"))?;
        }
        Verdict::Skipped(doubt) if shows_skipped => {
            writeln!(
                out,
                "{place}: {FAINT}{}{FAINT:#}: {}",
                tell!("check-skipped"),
                escape(&translated(&doubt.to_string()))
            )?;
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
    sentences.try_for_each(|sentence| writeln!(out, "  {}", escape(&translated(sentence))))?;
    writeln!(out)
}
