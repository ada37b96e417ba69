//! A sentence for each thing that a step does. Why the step itself is next is [`super::reason`]'s to say.

use tickscope::TaskSource;
use tickscope::trace::{Act, Effect, Entry, Queue, Step, Via};

use super::names::change;
use super::promises;
use super::words::{capitalised, ms};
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
            format!("{} fails:", run.subject(act.own_site()))
        }
        Effect::Print { .. } => format!("{who} prints"),
        Effect::Subscribe { via, .. } => {
            // The engine's own waits in `.finally` are no call of the program's.
            let via = Some(Via::named(via)).filter(|via| *via != Via::Finally || !act.running.is_empty());
            promises::waiting(&who, via.unwrap_or(Via::Adopt), !queued.is_empty())
        }
        Effect::Promise { promise, .. } => {
            let settled = effects().find_map(|effect| match effect {
                Effect::Settle { how, value, .. } => Some((*how, &**value)),
                _ => None,
            });
            let named = run.promise(*promise).zip(name_of(*promise));
            named.map_or_else(String::new, |(promise, name)| promises::making(&who, promise, name, settled))
        }
        Effect::Settle { how, .. } if how.is_ignored() => {
            format!("{}.", capitalised(&promises::ignored(act).unwrap_or_default()))
        }
        Effect::Settle { promise, .. } => promises::settling(run, &who, act, name_of(*promise), &queued),
        Effect::Queue { .. } => {
            queued.first().map_or_else(|| format!("{who} queues some work."), |it| queuing(run, &who, it))
        }
        Effect::Cancel { job, .. } => {
            format!(
                "{who} cancels {}.",
                run.entry(*job).map_or("some work".to_owned(), |entry| run.name(entry))
            )
        }
        effect @ Effect::Change { .. } => {
            let change = change(effect).unwrap_or_default();
            format!("{who} changes the page, `{change}`, but the screen waits for the next frame.")
        }
        Effect::Reject { .. } => "A promise is rejected, and so far nothing handles it.".to_owned(),
        Effect::Unhandled { reason, .. } => {
            format!(
                "No handler came in time for the rejection `{}`.",
                reason.lines().next().unwrap_or_default()
            )
        }
        Effect::Handle { .. } => format!("{who} gives a rejected promise its first handler."),
        Effect::Notice { text, .. } => format!("Note: {}.", text.lines().next().unwrap_or_default()),
        Effect::Exit { code, .. } => format!("{who} calls `process.exit({code})`, and goes no further."),
        _ => format!("{who} goes on."),
    }
}

fn queuing<'t>(run: &Run<'t>, who: &str, entry: &Entry<'t>) -> String {
    let label = run.label(entry);
    let wait_ms = entry.ready_ms - entry.queued_ms();
    match entry.queue {
        Queue::Microtask if entry.wait.is_some() => {
            format!("{who} settles a promise, so {}.", promises::joining(run, &[entry]))
        }
        Queue::Microtask => format!("{who} puts `{label}` at the back of the microtask queue."),
        Queue::NextTick => format!("{who} puts `{label}` at the back of the nextTick queue."),
        Queue::Frame => format!("{who} asks for `{label}` to run in the next frame, before the paint."),
        Queue::Task(TaskSource::Idle) => {
            format!("{who} asks for `{label}` to run when the loop has time to spare.")
        }
        _ if wait_ms <= 0.0 => format!("{who} queues `{label}` as a task, for a later turn of the loop."),
        Queue::Task(TaskSource::Network | TaskSource::Io) => {
            format!("{who} starts `{label}`, which will take {}.", ms(wait_ms))
        }
        Queue::Task(TaskSource::UserInteraction) => {
            format!("The user will act in {}: `{label}`.", ms(wait_ms))
        }
        _ => format!("{who} schedules `{label}`, which will be due in {}.", ms(wait_ms)),
    }
}

/// For a step that did nothing that the trace records.
pub(crate) fn uneventful(step: &Step) -> &'static str {
    match step.queue() {
        Queue::Task(TaskSource::Rendering) if step.site.is_none() => {
            "The browser does this itself: none of the program's code runs."
        }
        _ => "It runs to its end, and neither prints nor queues anything.",
    }
}
