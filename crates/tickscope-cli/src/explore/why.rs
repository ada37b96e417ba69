//! Why an outcome comes about: the race that an experiment found, and how its page differs from another's.

use std::io::{self, Write};

use tickscope::explore::{Outcome, Race, Racer};

use crate::diff;
use crate::terminal::{BOLD, escape};

pub(super) fn write_race(race: &Race, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let name = |Racer { label, site, .. }: &Racer| {
        let place = site.as_ref().map(|site| format!(" ({}:{})", site.file, site.line)).unwrap_or_default();
        escape(&format!("`{label}`{place}")).into_owned()
    };
    let otherwise = if outcome.failed { "it passes" } else { "the outcome is another" };
    writeln!(out, "  {BOLD}Why:{BOLD:#} {} came before {}.", name(&race.first), name(&race.second))?;
    writeln!(out, "       Run again with just those two the other way round, {otherwise}.")
}

/// How the page ends, a line for each thing.
fn page_lines(outcome: &Outcome) -> Vec<String> {
    let Some(ending) = &outcome.ending else { return Vec::new() };
    let text = ending.text.lines().filter(|line| !line.trim().is_empty()).map(String::from);
    let stored = ending.storage.iter().map(|(key, value)| format!("{key} = {value:?}"));
    let title = (!ending.title.is_empty()).then(|| format!("document.title = {:?}", ending.title));
    text.chain(ending.controls.iter().cloned()).chain(stored).chain(title).collect()
}

/// Shows the page of `outcome` beside that of `other`, which is called `name`, if they differ.
pub(super) fn write_pages(
    outcome: &Outcome,
    (other, name): (&Outcome, &str),
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut own, mut others) = (page_lines(outcome), page_lines(other));
    let [own_url, other_url] = [outcome, other].map(|it| it.ending.as_ref().map(|ending| &ending.url));
    if own_url != other_url {
        own.extend(own_url.map(|url| format!("location.href = {url:?}")));
        others.extend(other_url.map(|url| format!("location.href = {url:?}")));
    }
    if own == others {
        return Ok(());
    }
    writeln!(out, "  {BOLD}The page{BOLD:#} at the end, here (+) and in {name} (-):")?;
    diff::write(out, &others, &own)
}
