//! Sentences on what didn't happen, and on how the run ended.

use tickscope::say;
use tickscope::trace::{Maker, Promise, Via, Wait};

use super::phrases;
use super::words::{capitalised, ms};
use crate::absence::{self, Absence};
use crate::ending::Ending;
use crate::run::Run;

/// How far back a chain of pending promises is followed.
const MOST_LINKS: usize = 6;

pub(crate) fn name<'t>(run: &Run<'t>, absence: Absence<'_, 't>) -> String {
    match absence {
        Absence::Pending(wait) | Absence::Skipped(wait, _) => {
            run.placed(&run.wait_label(wait), absence.site())
        }
        Absence::LeftOver(entry) | Absence::Cancelled(entry, _) => run.name(entry),
    }
}

/// A clause on why it never ran.
pub(crate) fn cause<'t>(run: &Run<'t>, absence: Absence<'_, 't>) -> String {
    let end_ms = run.trace.steps.last().map_or(0.0, |step| step.end_ms);
    match absence {
        Absence::Pending(wait) => {
            let promise = promise_of(run, wait).and_then(|promise| promise.made.own_site());
            let promise = promise
                .map_or(say!(run, "its-promise"), |site| say!(run, "promise-from", place = run.place(site)));
            say!(run, if run.trace.ran_dry() { "pending-for-ever" } else { "pending-at-end" }, promise)
        }
        Absence::Skipped(wait, entry) => {
            let settled = promise_of(run, wait).and_then(|promise| promise.settled);
            let value = settled.map(|(.., value)| say!(run, "with-value", value)).unwrap_or_default();
            let clause =
                say!(run, if wait.via == Via::Catch { "was-fulfilled" } else { "was-rejected" }, value);
            entry.ran.map(|step| say!(run, "skipped-by", clause, step = step.id)).unwrap_or(clause)
        }
        Absence::LeftOver(entry) if entry.ready_ms > end_ms => {
            say!(run, "due-after-end", time = ms(entry.ready_ms))
        }
        Absence::LeftOver(_) => say!(run, "ready-at-end"),
        Absence::Cancelled(_, by) => {
            say!(run, "was-cancelled", at = run.at_place(by.site()), step = by.step.id)
        }
    }
}

fn promise_of<'r, 't>(run: &'r Run<'t>, wait: &Wait) -> Option<&'r Promise<'t>> {
    run.promise(wait.promise?)
}

/// The absence, and then those that it waits for in turn.
pub(crate) fn story<'t>(run: &Run<'t>, first: Absence<'_, 't>) -> Vec<String> {
    // A link of a chain makes its promise straight after it begins to wait.
    let behind = |absence: &Absence<'_, 't>| {
        let Absence::Pending(wait) = absence else { return None };
        let promise = promise_of(run, wait).filter(|promise| promise.maker == Maker::Chain)?;
        let is_link =
            |it: &&Wait| it.began.step.id == promise.made.step.id && it.began.running == promise.made.running;
        absence::of_wait(run, run.waits().take_while(|it| it.number < wait.number).filter(is_link).last()?)
    };
    let links = std::iter::successors(Some(first), behind).take(MOST_LINKS);
    links
        .map(|absence| say!(run, "never-ran", name = name(run, absence), cause = cause(run, absence)))
        .collect()
}

pub(crate) fn ending(run: &Run, ending: Ending) -> String {
    let note = |text: &str| phrases::note(run.language, text);
    match ending {
        Ending::Finished => say!(run, "ends-finished"),
        Ending::Interrupted(error) => say!(run, "ends-interrupted", message = note(&error.message)),
        Ending::Halted(error) => say!(run, "ends-halted", message = capitalised(&note(&error.message))),
        Ending::Exited(code) => say!(run, "ends-exited", code),
        Ending::Crashed(code) => say!(run, "ends-crashed", code),
        Ending::Other(Some(stop)) => say!(run, "ends-otherwise", stop = note(&stop.to_string())),
        Ending::Other(None) => say!(run, "trace-ends"),
    }
}
