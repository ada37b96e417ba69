//! A sentence for each thing that a step does. Why the step itself is next is [`super::reason`]'s to say.

use tickscope::trace::{Act, Effect, Entry, Queue, Role, Step, Via};
use tickscope::{TaskSource, say};

use super::words::ms;
use super::{phrases, promises};
use crate::run::Run;

/// `acts` are one event, such as a `.then` and the job that it queues. `name_of` names a promise by its number.
pub(crate) fn sentence<'t, 'n>(
    run: &Run<'t>,
    acts: &[Act<'t>],
    name_of: impl Fn(usize) -> Option<&'n str>,
) -> String {
    let is_main = |act: &&Act| !matches!(act.action.effect, Effect::Notice { .. });
    let act = *acts.iter().find(is_main).unwrap_or(&acts[0]);
    let who = run.subject(act.running.iter().map(|frame| &frame.site).find(|site| !site.in_package()));
    let effects = || acts.iter().map(|act| &act.action.effect);
    let queued = effects().filter_map(|effect| match effect {
        Effect::Queue { job, .. } => run.entry(*job),
        _ => None,
    });
    let queued: Vec<_> = queued.collect();
    match &act.action.effect {
        Effect::Print { .. } if effects().any(|it| matches!(it, Effect::Fail { .. })) => {
            say!(run, "fails", who = run.subject(act.own_site()))
        }
        Effect::Print { .. } => say!(run, "prints", who),
        Effect::Subscribe { via, .. } if via.is_combinator() => {
            let given = effects().filter(|effect| matches!(effect, Effect::Subscribe { .. })).count();
            promises::combining(run, *via, given, queued.len())
        }
        Effect::Subscribe { via, .. } => {
            // The engine's own waits in `.finally` are no call of the program's.
            let via = Some(*via).filter(|via| *via != Via::Finally || !act.running.is_empty());
            promises::waiting(run, &who, via.unwrap_or(Via::Adopt), !queued.is_empty())
        }
        Effect::Promise { promise, .. } => {
            let settled = effects().find_map(|effect| match effect {
                Effect::Settle { how, value, .. } => Some((*how, &**value)),
                _ => None,
            });
            let named = run.promise(*promise).zip(name_of(*promise));
            named.map_or_else(String::new, |(promise, name)| {
                promises::making(run, &who, promise, name, settled)
            })
        }
        Effect::Settle { how, .. } if how.is_ignored() => {
            run.sentence(&promises::ignored(run, act).unwrap_or_default())
        }
        Effect::Settle { promise, .. } => promises::settling(run, &who, act, name_of(*promise), &queued),
        Effect::Queue { .. } => {
            queued.first().map_or_else(|| say!(run, "queues-work", who), |it| queuing(run, &who, it))
        }
        Effect::Cancel { job, .. } => match run.entry(*job) {
            Some(entry) => say!(run, "cancels", who, name = run.name(entry)),
            None => say!(run, "cancels-work", who),
        },
        effect @ Effect::Change { .. } => {
            say!(run, "changes-page", who, change = run.change(effect).unwrap_or_default())
        }
        Effect::Reject { .. } => say!(run, "rejected-unhandled"),
        Effect::Unhandled { reason, .. } => say!(run, "handler-too-late", reason = first_line(reason)),
        Effect::Handle { .. } => say!(run, "first-handler", who),
        Effect::Notice { text, .. } => {
            say!(run, "notice", text = phrases::note(run.language, first_clause(text)))
        }
        Effect::Exit { code, .. } => say!(run, "exits", who, code),
        _ => say!(run, "goes-on", who),
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

/// A note without its advice.
fn first_clause(text: &str) -> &str {
    first_line(text).split("; ").next().unwrap_or_default()
}

fn queuing(run: &Run, who: &str, entry: &Entry) -> String {
    let wait_ms = entry.ready_ms - entry.queued_ms();
    let message = match entry.queue {
        Queue::Microtask if entry.wait.is_some() => {
            return say!(run, "settles-some-promise", who, joining = promises::joining(run, entry, 0));
        }
        Queue::Microtask => "queues-microtask",
        Queue::NextTick => "queues-tick",
        Queue::Frame => "requests-frame",
        Queue::Task(TaskSource::Idle) => "requests-idle",
        _ if wait_ms <= 0.0 => "queues-task",
        Queue::Task(TaskSource::Network | TaskSource::Io) => "starts-work",
        Queue::Task(TaskSource::UserInteraction) => "user-will-act",
        _ => "schedules",
    };
    say!(run, message, who, label = run.label(entry), time = ms(wait_ms))
}

/// For a step that did nothing that the trace records.
pub(crate) fn uneventful(run: &Run, step: &Step) -> String {
    match step.queue() {
        Queue::Task(TaskSource::Rendering) if step.site.is_none() => say!(run, "browser-does-it"),
        _ if is_bookkeeping(step) => say!(run, "only-bookkeeping"),
        _ => say!(run, "uneventful"),
    }
}

/// Whether a step is a combinator's note of one result.
pub(crate) fn is_bookkeeping(step: &Step) -> bool {
    matches!(step.role(), Some(Role::AllValue | Role::AllSettledResult | Role::AnyRejection))
}
