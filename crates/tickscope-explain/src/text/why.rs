//! `--why TEXT`: the causes behind a line or a change to the page, or what it still waits for.

use std::io::{self, Write};

use tickscope::say;
use tickscope::trace::Step;

use super::chain;
use super::layout::{Layout, TextOptions, paragraph};
use super::matches::{self, Match};
use crate::absence;
use crate::run::Run;
use crate::sentences::words::escape;
use crate::sentences::{self, order, reason};

const MATCHES_SHOWN: usize = 3;

/// Why there is no chain of causes to show.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WhyError {
    /// The run has nothing with this text. What holds it back has been written, if that is known.
    #[error("no printed line contains `{}`, nor any change to the page; leave out --why to see the run", escape(.0))]
    NotFound(String),
    /// The text could not be written.
    #[error("cannot write the explanation")]
    Write(#[from] io::Error),
}

pub(crate) fn write_why(
    run: &Run,
    wanted: &str,
    options: TextOptions,
    mut out: impl Write,
) -> Result<(), WhyError> {
    let matches = find_matches(run, wanted, &mut out)?;
    let shown = if options.unfolded { matches.len() } else { MATCHES_SHOWN.min(matches.len()) };
    for (index, found) in matches[..shown].iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        let links = run.chain(found.act().step);
        chain::write(run, &mut Layout::new(run, &mut out, options, links.iter().copied())?, *found, &links)?;
    }
    if shown < matches.len() {
        writeln!(out, "\n… {}", say!(run, "more-matches", count = matches.len() - shown))?;
    }
    Ok(())
}

/// At least one. If there is none, this writes what the text still waits for.
fn find_matches<'t>(run: &Run<'t>, wanted: &str, mut out: impl Write) -> Result<Vec<Match<'t>>, WhyError> {
    let found = matches::find(run, wanted);
    if !found.is_empty() {
        return Ok(found);
    }
    let absences = absence::all(run);
    let sites: Vec<_> = absences.iter().filter_map(|(absence, _)| absence.site()).collect();
    let behind = absences.iter().zip(run.trace.strings_behind(&sites, wanted));
    for (absence, string) in behind.filter_map(|(it, string)| Some((it.0, string?))).take(MATCHES_SHOWN) {
        paragraph(&mut out, "", &say!(run, "held-back", text = wanted, place = run.place(&string)))?;
        writeln!(out, "  │ {}", escape(&chain::excerpt(run, &string).unwrap_or_default()))?;
        sentences::absence::story(run, absence).iter().try_for_each(|it| paragraph(&mut out, "  ", it))?;
        writeln!(out)?;
    }
    Err(WhyError::NotFound(wanted.to_owned()))
}

/// `--why A --before B`: where the two chains of causes part, and why one got there first.
pub(crate) fn write_why_before(
    run: &Run,
    wanted: [&str; 2],
    options: TextOptions,
    mut out: impl Write,
) -> Result<(), WhyError> {
    let mut pair = [find_matches(run, wanted[0], &mut out)?[0], find_matches(run, wanted[1], &mut out)?[0]];
    let position =
        |it: &Match| (it.act().action.time_ms, it.act().step.id, std::ptr::from_ref(it.act().action));
    if position(&pair[1]) < position(&pair[0]) {
        pair.reverse();
        paragraph(&mut out, "", &say!(run, "other-way-round", text = pair[0].text(run)))?;
    }
    let [first, second] = pair.map(|it| it.text(run));
    let chains = pair.map(|it| run.chain(it.act().step));
    let shared = chains[0].iter().rev().zip(chains[1].iter().rev()).take_while(|(a, b)| a.id == b.id).count();
    let own = chains.each_ref().map(|chain| &chain[..chain.len() - shared]);

    let Some(fork) = chains[0].get(own[0].len()) else {
        paragraph(&mut out, "", &say!(run, "no-common-cause", first, second))?;
        return write_branches(run, pair, own, options, out);
    };
    let (step, name) = (fork.id, run.step_name(fork));
    if own.iter().all(|links| links.is_empty()) {
        return Ok(paragraph(&mut out, "", &say!(run, "same-step", first, second, step, name))?);
    }
    paragraph(&mut out, "", &say!(run, "causes-part", first, second, step, name))?;
    for (links, text) in own.iter().zip([&first, &second]) {
        paragraph(&mut out, "  ", &order::branch(run, links.last().copied(), text))?;
    }
    write_branches(run, pair, own, options, out)
}

fn write_branches<'t>(
    run: &Run<'t>,
    pair: [Match<'t>; 2],
    own: [&[&'t Step]; 2],
    options: TextOptions,
    mut out: impl Write,
) -> Result<(), WhyError> {
    let winner = pair[0].act().step;
    let rest: Vec<_> = own[1].iter().rev().copied().filter(|step| step.id > winner.id).collect();
    if let Some(lagging) = order::lagging(run, winner, &rest, &pair[1].text(run)) {
        let why = reason::reason(run, winner);
        paragraph(
            &mut out,
            "",
            &say!(run, "comes-in-step", text = pair[0].text(run), step = winner.id, why, lagging),
        )?;
    }
    writeln!(out)?;
    let mut layout = Layout::new(run, out, options, own.iter().flat_map(|links| links.iter().copied()))?;
    chain::write(run, &mut layout, pair[0], own[0])?;
    layout.blank()?;
    Ok(chain::write(run, &mut layout, pair[1], own[1])?)
}
