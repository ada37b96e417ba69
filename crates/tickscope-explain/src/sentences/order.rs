//! Sentences on why one thing came before another.

use tickscope::say;
use tickscope::trace::{Entry, Step};

use super::reason::reason;
use super::words::ms;
use crate::interleaving::Slice;
use crate::printed::Printed;
use crate::run::Run;

/// Where `lines[index]` comes from, and why that was next. The reason is that of its turn, unless the line before it
/// or its `rival` is of the same turn.
pub(crate) fn why_printed<'t>(
    run: &Run<'t>,
    lines: &[Printed<'t>],
    index: usize,
    rival: Option<&Printed>,
) -> [String; 2] {
    let (step, time_ms) = (lines[index].step, lines[index].act.action.time_ms);
    let neighbours = index.checked_sub(1).map(|before| &lines[before]).into_iter().chain(rival);
    let mut turns = neighbours.map(|line| line.step.turn).chain([run.trace.steps[0].turn]);
    let decisive = if turns.any(|turn| turn == step.turn) { step } else { run.start_of_turn(step) };
    let message = if decisive.id == step.id { "comes-from" } else { "comes-from-after" };
    let is_resumed = |slice: &Slice| slice.resumes && slice.step.id == step.id && slice.start_ms() <= time_ms;
    let why = match run.slices.iter().any(is_resumed) {
        true => say!(run, "busy-until", since = ms(step.time_ms), time = ms(time_ms)),
        false => reason(run, decisive),
    };
    let [step, turn] = [step, decisive].map(|step| run.step_name(step));
    [say!(run, message, text = lines[index].text, step, turn), why]
}

pub(crate) fn comes_later<'t>(run: &Run<'t>, line: &Printed<'t>) -> String {
    say!(run, "comes-later", text = line.text, step = run.step_name(line.step))
}

/// Why `lines[index]` came when it did, and not after `rival`.
pub(crate) fn why_next<'t>(
    run: &Run<'t>,
    lines: &[Printed<'t>],
    index: usize,
    rival: Option<&str>,
) -> Vec<String> {
    let rival = rival.and_then(|text| lines[index..].iter().find(|line| line.text.trim() == text.trim()));
    let later =
        rival.filter(|rival| rival.step.id != lines[index].step.id).map(|rival| comes_later(run, rival));
    why_printed(run, lines, index, rival).into_iter().chain(later).collect()
}

/// What the step where two chains part does for one of them, whose first step is `next`.
pub(crate) fn branch<'t>(run: &Run<'t>, next: Option<&'t Step>, text: &str) -> String {
    let Some(next) = next else { return say!(run, "branch-ends", text) };
    let message = if next.queued_by.is_some() { "branch-queues" } else { "branch-adds" };
    let name = run.placed(&run.step_label(next), next.nearest_site());
    say!(run, message, kind = run.kind(next.queue()), name, text)
}

/// How far the chain towards `text` had got during `step`. `rest` is what remained of it, in order.
pub(crate) fn lagging<'t>(run: &Run<'t>, step: &Step, rest: &[&'t Step], text: &str) -> Option<String> {
    let (next, later) = rest.split_first()?;
    let state = match run
        .entry_of(run.start_of_turn(next))
        .filter(|_| !next.in_checkpoint())
        .or(run.entry_of(next))
    {
        Some(entry) if entry.ready_ms > step.time_ms => say!(run, "lag-not-due", time = ms(entry.ready_ms)),
        Some(entry) if entry.queue == step.queue() => say!(run, "lag-same-queue"),
        Some(_) => say!(run, "lag-other-queue"),
        None => say!(run, "lag-not-queued"),
    };
    let name = run.placed(&run.step_label(next), next.nearest_site());
    Some(say!(
        run,
        if later.is_empty() { "lags" } else { "lags-further" },
        text,
        name,
        state,
        count = later.len()
    ))
}

/// What is known of the order that has the two events of a race the other way round.
#[derive(Clone, Copy, Debug)]
pub(crate) enum OtherOrder {
    Passes,
    Fails,
    Usual,
}

/// For the page of an order in which `first` beat `second`: what to say at each, and of the other order.
pub(crate) fn race(run: &Run, entries: [&Entry; 2], other: OtherOrder) -> [String; 3] {
    let [first, second] = entries.map(|entry| run.name(entry));
    let reverse = match other {
        OtherOrder::Passes => "reverse-passes",
        OtherOrder::Fails => "reverse-fails",
        OtherOrder::Usual => "reverse-is-usual",
    };
    ["wins-race", "loses-race", reverse].map(|message| say!(run, message, first, second))
}
