//! Sentences on why one thing came before another.

use tickscope::trace::{Entry, Step};

use super::names::kind;
use super::reason::reason;
use super::words::{count, ms};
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
    let step = lines[index].step;
    let neighbours = index.checked_sub(1).map(|before| &lines[before]).into_iter().chain(rival);
    let mut turns = neighbours.map(|line| line.step.turn).chain([run.trace.steps[0].turn]);
    let decisive = if turns.any(|turn| turn == step.turn) { step } else { run.start_of_turn(step) };
    let after =
        if decisive.id == step.id { String::new() } else { format!(", after {}", run.step_name(decisive)) };
    [format!("`{}` comes from {}{after}.", lines[index].text, run.step_name(step)), reason(run, decisive)]
}

pub(crate) fn comes_later<'t>(run: &Run<'t>, line: &Printed<'t>) -> String {
    format!("`{}` comes later, from {}.", line.text, run.step_name(line.step))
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
    let Some(next) = next else { return format!("`{text}` comes from that step itself.") };
    let verb = if next.queued_by.is_some() { "queues" } else { "adds" };
    let name = run.placed(&run.step_label(next), next.nearest_site());
    format!("It {verb} the {} {name}, which leads to `{text}`.", kind(next.queue()))
}

/// How far the chain towards `text` had got during `step`. `rest` is what remained of it, in order.
pub(crate) fn lagging<'t>(run: &Run<'t>, step: &Step, rest: &[&'t Step], text: &str) -> Option<String> {
    let (next, later) = rest.split_first()?;
    let state = match run
        .entry_of(run.start_of_turn(next))
        .filter(|_| !next.in_checkpoint())
        .or(run.entry_of(next))
    {
        Some(entry) if entry.ready_ms > step.time_ms => format!("isn't due until {}", ms(entry.ready_ms)),
        Some(entry) if entry.queue == step.queue() => "is behind it in the same queue".to_owned(),
        Some(_) => "has to wait for its turn".to_owned(),
        None => "has yet to run".to_owned(),
    };
    let name = run.placed(&run.step_label(next), next.nearest_site());
    let more = if later.is_empty() {
        String::new()
    } else {
        format!(", and after it for {}", count(later.len(), "more step"))
    };
    Some(format!("`{text}` still waits for {name}, which {state}{more}."))
}

/// For the page of an order in which `first` beat `second`: what to say at each, and of the other order.
pub(crate) fn race<'t>(run: &Run<'t>, [first, second]: [&Entry<'t>; 2], other_passes: bool) -> [String; 3] {
    let (first, second) = (run.name(first), run.name(second));
    [
        format!("{first} wins a race: it comes before {second}."),
        format!("{second} loses a race: it comes after {first}."),
        format!("The other way round, the run {}.", if other_passes { "passes" } else { "fails" }),
    ]
}
