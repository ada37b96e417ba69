//! Why an outcome comes about: the race that an experiment found, and how its page differs from another's.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use tickscope::Schedule;
use tickscope::explore::{Outcome, Race, Racer, Shape};
use tickscope_explain::wording;

use crate::diff;
use crate::terminal::{BOLD, FAINT, escape};
use crate::words::{reader, tell};

const DIFF_LINES_SHOWN: usize = 12;
const ELEMENTS_SHOWN: usize = 3;
const WIDEST_LINE: usize = 120;
/// How much of a long line is kept before the place where it differs.
const LEAD: usize = 30;

pub(super) fn write_race(race: &Race, outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    let sentence = tell!("came-before", first = name(&race.first), second = name(&race.second));
    writeln!(out, "  {BOLD}{}{BOLD:#} {}", tell!("why"), escape(&sentence))?;
    waiting_lines(race).try_for_each(|line| writeln!(out, "       {}", escape(&line)))?;
    writeln!(out, "       {}", tell!(if outcome.failed() { "swap-passes" } else { "swap-differs" }))
}

pub(super) fn write_usual_fix(race: &Race, out: &mut impl Write) -> io::Result<()> {
    usual_fix(race).iter().try_for_each(|fix| writeln!(out, "  {BOLD}{}{BOLD:#} {fix}", tell!("usual-fix")))
}

/// The user's code behind each event that a package began.
pub(crate) fn waiting_lines(race: &Race) -> impl Iterator<Item = String> {
    let racers = [("first-is-for", &race.first), ("second-is-for", &race.second)].into_iter();
    racers.filter_map(|(message, racer)| racer.code.as_ref().map(|code| tell!(message, code = code)))
}

pub(crate) fn name(Racer { label, site, package, .. }: &Racer) -> String {
    let label = wording::label(reader().language, label);
    let line = site.iter().map(|site| format!("{}:{}", site.file, site.line));
    let place: Vec<_> = line.chain(package.iter().map(|package| tell!("through", package))).collect();
    if place.is_empty() { format!("`{label}`") } else { format!("`{label}` ({})", place.join(", ")) }
}

fn usual_fix(race: &Race) -> Option<String> {
    Some(match race.shape? {
        Shape::StaleResponse => tell!("fix-stale"),
        Shape::ReadBeforeWrite => tell!("fix-read"),
        Shape::LateListener => tell!("fix-listener", line = race.second.listener_line?),
        _ => return None,
    })
}

/// What a slow machine does in the order of `schedule`.
pub(super) fn slowness(schedule: &Schedule) -> Vec<String> {
    let ms = |time: Duration| format!("{} ms", (time.as_secs_f64() * 10_000.0).round() / 10.0);
    let mut parts = Vec::new();
    if let Some(stall) = schedule.stall() {
        let message =
            if stall.reading.is_some() { "stalls-between-readings" } else { "stalls-between-tasks" };
        parts.push(tell!(message, time = ms(stall.length)));
    }
    if schedule.is_late() {
        parts.push(tell!(
            "lateness",
            time = ms(schedule.lateness().sum()),
            count = schedule.lateness().count()
        ));
    }
    if schedule.ticks_early() {
        parts.push(tell!("ticks"));
    }
    parts
}

/// How the page ends, a line for each thing but the attributes.
fn page_lines(outcome: &Outcome) -> Vec<String> {
    let Some(ending) = &outcome.ending else { return Vec::new() };
    let text = ending.text.lines().filter(|line| !line.trim().is_empty()).map(String::from);
    let stored = ending.storage.iter().map(|(key, value)| format!("{key} = {value:?}"));
    let cookies = ending.cookies.iter().map(|cookie| format!("cookie {cookie}"));
    let title = (!ending.title.is_empty()).then(|| format!("document.title = {:?}", ending.title));
    text.chain(ending.controls.iter().cloned()).chain(stored).chain(cookies).chain(title).collect()
}

fn elements(outcome: &Outcome) -> &[String] {
    outcome.ending.as_ref().map_or(&[], |ending| &ending.attributes)
}

/// The lines of `own` that `others` lacks, or has fewer of.
fn surplus(own: &[String], others: &[String]) -> Vec<String> {
    let mut counts: HashMap<_, isize> = HashMap::new();
    others.iter().for_each(|line| *counts.entry(line).or_default() += 1);
    let is_surplus = |line: &&String| {
        counts.get_mut(*line).is_none_or(|count| {
            *count -= 1;
            *count < 0
        })
    };
    own.iter().filter(is_surplus).cloned().collect()
}

/// Cuts each long line down to where it parts from the likest of `others`.
fn shortened(own: &[String], others: &[String]) -> Vec<String> {
    let shorten = |line: &String| {
        let length = line.chars().count();
        if length <= WIDEST_LINE {
            return line.clone();
        }
        let shared =
            |other: &String| line.chars().zip(other.chars()).take_while(|(own, other)| own == other).count();
        let parts_at = if others.contains(line) { 0 } else { others.iter().map(shared).max().unwrap_or(0) };
        let from = parts_at.saturating_sub(LEAD).max(LEAD);
        let part = |from, count| line.chars().skip(from).take(count).collect::<String>();
        let gap = if from > LEAD { "…" } else { "" };
        let end = if from + WIDEST_LINE - LEAD < length { "…" } else { "" };
        format!("{}{gap}{}{end}", part(0, LEAD), part(from, WIDEST_LINE - LEAD))
    };
    own.iter().map(shorten).collect()
}

/// Shows the page of `outcome` beside that of `other`, which is called `name`, if they differ.
pub(super) fn write_pages(
    outcome: &Outcome,
    (other, name): (&Outcome, &str),
    shows_all: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut own, mut others) = (page_lines(outcome), page_lines(other));
    let [own_url, other_url] = [outcome, other].map(|it| it.ending.as_ref().map(|ending| &ending.url));
    if own_url != other_url {
        own.extend(own_url.map(|url| format!("location.href = {url:?}")));
        others.extend(other_url.map(|url| format!("location.href = {url:?}")));
    }
    // Other text comes with other elements, which then add nothing.
    if own == others || shows_all {
        let most = if shows_all { usize::MAX } else { ELEMENTS_SHOWN };
        let (own_tags, other_tags) = (elements(outcome), elements(other));
        let mut tags = [surplus(own_tags, other_tags), surplus(other_tags, own_tags)];
        if tags.iter().all(Vec::is_empty) {
            let moved =
                own_tags.iter().cloned().zip(other_tags.iter().cloned()).filter(|(own, other)| own != other);
            let (own, others) = moved.unzip();
            tags = [own, others];
        }
        for (lines, tags) in [&mut own, &mut others].into_iter().zip(tags) {
            lines.extend(tags.into_iter().take(most));
        }
    }
    if own == others {
        return Ok(());
    }
    writeln!(out, "  {BOLD}{}{BOLD:#}{}", tell!("the-page"), tell!("page-at-the-end", other = name))?;
    if shows_all {
        return diff::write(out, &others, &own);
    }
    let mut text = Vec::new();
    diff::write(&mut text, &shortened(&others, &own), &shortened(&own, &others))?;
    let text = String::from_utf8_lossy(&text);
    text.lines().take(DIFF_LINES_SHOWN).try_for_each(|line| writeln!(out, "{line}"))?;
    match text.lines().skip(DIFF_LINES_SHOWN).count() {
        0 => Ok(()),
        rest => writeln!(out, "  {FAINT}… {}{FAINT:#}", tell!("more-lines", count = rest)),
    }
}
