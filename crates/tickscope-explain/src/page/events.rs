//! Groups a step's actions into the events that a reader sees.

use std::collections::BTreeMap;

use tickscope::trace::{Act, Effect, Maker, Settlement, Site, Via};

use crate::run::Run;
use crate::sentences::promises::{ignored, plain_name};

/// Looking a place up in the source takes time, and the promises of later places have plain names.
const MOST_PLACES_NAMED: usize = 300;

/// The names of the promises to show, by number. A library's promise shows only if the program waits for it.
pub(super) fn promise_names(run: &Run) -> BTreeMap<usize, String> {
    let is_own = |site: &Site| !site.in_package();
    let waits = run.waits().filter(|wait| wait.via != Via::Platform);
    let waits = waits.filter(|wait| wait.began.frames.first().is_some_and(|frame| is_own(&frame.site)));
    let awaited = waits.filter_map(|wait| run.promise(wait.promise?));
    let shown: Vec<_> =
        run.promises().filter(|promise| promise.maker != Maker::Library).chain(awaited).collect();

    let mut sites: Vec<_> = shown.iter().filter_map(|promise| promise.made.own_site()).collect();
    sites.sort();
    sites.dedup();
    sites.truncate(MOST_PLACES_NAMED);
    let names = run.trace.names_of_results(&sites);
    let named = shown.into_iter().map(|promise| {
        // A callback that is async makes its promise with no call of its own in sight.
        let is_callback = |name: &String| {
            promise.maker == Maker::AsyncFunction && name.contains('.') && promise.function.is_empty()
        };
        let place = promise.made.own_site().and_then(|site| sites.binary_search(&site).ok());
        let name = place.and_then(|place| names[place].clone()).filter(|name| !is_callback(name));
        (promise.number, name.unwrap_or_else(|| plain_name(run, promise)))
    });
    named.collect()
}

/// Whether `next` is part of the event that `event` begins.
fn goes_on(run: &Run, event: &[Act], next: &Act) -> bool {
    let Some(first) = event.iter().find(|act| !matches!(act.action.effect, Effect::Notice { .. })) else {
        return true;
    };
    let wait_of = |job: &usize| run.entry(*job).and_then(|entry| entry.wait);
    match (&first.action.effect, &next.action.effect) {
        (Effect::Print { .. }, Effect::Fail { .. }) => true,
        (Effect::Subscribe { .. }, Effect::Handle { .. } | Effect::Promise { maker: Maker::Chain, .. }) => {
            true
        }
        // One call of a combinator is one event, however many promises it is given.
        (Effect::Subscribe { via, .. }, Effect::Subscribe { via: other, .. }) => {
            via.is_combinator() && via == other && first.action.stack == next.action.stack
        }
        (Effect::Subscribe { via, .. }, Effect::Queue { job, .. }) if via.is_combinator() => {
            let latest = event.iter().rev().find_map(|act| match act.action.effect {
                Effect::Subscribe { reaction, .. } => Some(reaction),
                _ => None,
            });
            wait_of(job) == latest
        }
        (Effect::Subscribe { reaction, .. }, Effect::Queue { job, .. }) => wait_of(job) == Some(*reaction),
        (Effect::Promise { promise, maker: Maker::Static, .. }, Effect::Settle { promise: settled, .. }) => {
            promise == settled
        }
        (Effect::Promise { .. }, Effect::Reject { .. }) => event.len() > 1,
        (Effect::Settle { how, .. }, Effect::Reject { .. }) => *how == Settlement::Rejected,
        (Effect::Settle { how, .. }, Effect::Queue { job, label, .. }) => match how {
            Settlement::Follows => label.is_none() && event.len() == 1,
            _ => how.is_final() && wait_of(job).is_some(),
        },
        _ => false,
    }
}

pub(super) fn of<'a, 't>(run: &Run, mut acts: &'a [Act<'t>]) -> Vec<&'a [Act<'t>]> {
    let mut events = Vec::new();
    while !acts.is_empty() {
        let length =
            (1..acts.len()).find(|end| !goes_on(run, &acts[..*end], &acts[*end])).unwrap_or(acts.len());
        events.push(&acts[..length]);
        acts = &acts[length..];
    }
    events
}

/// Whether an event is too slight for a moment of its own.
pub(super) fn is_slight(run: &Run, event: &[Act], names: &BTreeMap<usize, String>) -> bool {
    let [act] = event else { return false };
    match &act.action.effect {
        Effect::Promise { promise, .. } => !names.contains_key(promise),
        Effect::Settle { how, .. } if how.is_ignored() => ignored(run, *act).is_none(),
        Effect::Settle { promise, .. } => {
            !names.contains_key(promise) || run.promise(*promise).is_some_and(|it| it.maker == Maker::Chain)
        }
        _ => false,
    }
}

/// Whether it is a note whose whole point is an option of the command.
pub(super) fn is_for_the_command_line(act: &Act) -> bool {
    matches!(&act.action.effect, Effect::Notice { text, .. } if text.contains("--scenario"))
}
