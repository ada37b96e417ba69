//! A sentence for each thing that a step does. Why the step itself is next is [`crate::reason`]'s to say.

use tickscope::trace::{Action, Effect, Step, Trace};

use crate::ledger::{Ledger, Queued};
use crate::words::{change, lane, ms};

/// Whether two actions are one event: a wait for a promise that has already settled.
pub(super) fn queues_at_once(ledger: &Ledger, first: &Action, second: &Action) -> bool {
    let (Effect::Subscribe { reaction, .. }, Effect::Queue { job, .. }) = (&first.effect, &second.effect)
    else {
        return false;
    };
    ledger.job(*job).and_then(|job| job.ran_as?.reaction) == Some(*reaction)
}

/// `actions` is one action, or two that [`queues_at_once`] joins.
pub(super) fn sentence(ledger: &Ledger, step: &Step, actions: &[Action]) -> String {
    let action = &actions[0];
    let who = match ledger.site_of(action).map(|site| ledger.place(site)) {
        Some(place) => place.strip_prefix("line").map_or(place.clone(), |number| format!("Line{number}")),
        None => "It".to_owned(),
    };
    match &action.effect {
        Effect::Print { .. } => format!("{who} prints"),
        Effect::Subscribe { via, .. } => subscription(&who, via, actions.len() > 1).to_owned(),
        Effect::Queue { job, .. } => match ledger.job(*job) {
            Some(job) => queuing(ledger, &who, step, action, job),
            None => format!("{who} queues some work."),
        },
        Effect::Cancel { job, .. } => match ledger.job(*job) {
            Some(job) => format!("{who} cancels {}.", ledger.name(job)),
            None => format!("{who} cancels some work."),
        },
        Effect::Change { target, property, from, to, .. } => {
            let change = change(property, from.as_deref(), to.as_deref());
            format!("{who} changes the page, `{target} {change}`, but the screen waits for the next frame.")
        }
        Effect::Reject { .. } => "A promise is rejected, and so far nothing handles it.".to_owned(),
        Effect::Unhandled { reason, .. } => {
            format!(
                "No handler came in time for the rejection `{}`.",
                reason.lines().next().unwrap_or_default()
            )
        }
        Effect::Handle { .. } => format!("{who} gives a rejected promise its first handler."),
        _ => format!("{who} goes on."),
    }
}

fn subscription(who: &str, via: &str, settled: bool) -> String {
    match (via, settled) {
        ("await", true) => format!(
            "{who} pauses at `await`. There is nothing to wait for, yet the rest of the function becomes a microtask."
        ),
        ("await", false) => format!("{who} pauses at `await` until the promise settles. Its caller goes on."),
        ("then" | "catch" | "finally", true) => {
            format!(
                "{who} calls `.{via}` on a promise that has already settled, so a microtask is queued at once."
            )
        }
        ("then" | "catch" | "finally", false) => {
            format!("{who} calls `.{via}` on a pending promise, so nothing is queued until that settles.")
        }
        ("all" | "allSettled" | "any" | "race", true) => {
            format!(
                "`Promise.{via}` is given something that has already settled, and queues a microtask for it."
            )
        }
        ("all" | "allSettled" | "any" | "race", false) => {
            format!("`Promise.{via}` starts to wait for one of its promises.")
        }
        (_, true) => {
            "The promise to follow has already settled, but passing that on takes another microtask.".into()
        }
        (_, false) => "The promise to follow is still pending, so nothing is queued until it settles.".into(),
    }
}

fn queuing(ledger: &Ledger, who: &str, step: &Step, action: &Action, job: &Queued) -> String {
    let label = job.label;
    let wait_ms = job.ready_ms() - job.queued_ms;
    let reacts = job.ran_as.is_some_and(|step| step.reaction.is_some());
    match job.queue {
        "microtask" if reacts && action.stack.is_none() && step.reaction.is_some() => {
            format!("It finishes and settles its promise, so {} joins the microtask queue.", ledger.name(job))
        }
        "microtask" if reacts => {
            format!("{who} settles a promise, so {} joins the microtask queue.", ledger.name(job))
        }
        "microtask" => format!("{who} puts `{label}` at the back of the microtask queue."),
        "next-tick" => format!("{who} puts `{label}` at the back of the nextTick queue."),
        "frame" => format!("{who} asks for `{label}` to run in the next frame, before the paint."),
        "idle" => format!("{who} asks for `{label}` to run when the loop has time to spare."),
        "network" | "io" if wait_ms > 0.0 => {
            format!("{who} starts `{label}`, which will take {}.", ms(wait_ms))
        }
        "user-interaction" if wait_ms > 0.0 => format!("The user will act in {}: `{label}`.", ms(wait_ms)),
        _ if wait_ms > 0.0 => format!("{who} schedules `{label}`, which will be due in {}.", ms(wait_ms)),
        _ => format!("{who} queues `{label}` as a task, for a later turn of the loop."),
    }
}

/// For a step that did nothing that the trace records.
pub(super) fn uneventful(step: &Step) -> &'static str {
    match lane(step) {
        "rendering" => "The browser does this itself: none of the program's code runs.",
        _ => "It runs to its end, and neither prints nor queues anything.",
    }
}

pub(super) fn ending(trace: &Trace) -> String {
    match &trace.stop {
        Some(stop) => format!("The run ends here: {stop}."),
        None => "The run was cut short here.".to_owned(),
    }
}
