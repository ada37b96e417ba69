//! Sentences on what didn't happen, and on how the run ended.

use tickscope::trace::{Maker, Promise, Via, Wait};

use super::names::wait_label;
use super::words::{capitalised, ms};
use crate::absence::{self, Absence};
use crate::ending::Ending;
use crate::run::Run;

/// How far back a chain of pending promises is followed.
const MOST_LINKS: usize = 6;

pub(crate) fn name<'t>(run: &Run<'t>, absence: Absence<'_, 't>) -> String {
    match absence {
        Absence::Pending(wait) | Absence::Skipped(wait, _) => run.placed(&wait_label(wait), absence.site()),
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
                .map_or("its promise".to_owned(), |site| format!("the promise from {}", run.place(site)));
            let since =
                if run.trace.ran_dry() { ", and nothing is left to settle it" } else { " when the run ends" };
            format!("it still waits for {promise}, which is pending{since}")
        }
        Absence::Skipped(wait, entry) => {
            let outcome = if wait.via == Via::Catch { "fulfilled" } else { "rejected" };
            let settled = promise_of(run, wait).and_then(|promise| promise.settled);
            let value = settled.map(|(.., value)| format!(" with `{value}`")).unwrap_or_default();
            let step = entry.ran.map(|step| format!(", so step {} skipped it", step.id)).unwrap_or_default();
            format!("its promise was {outcome}{value}{step}")
        }
        Absence::LeftOver(entry) if entry.ready_ms > end_ms => {
            format!("it was due at {}, and the run ended first", ms(entry.ready_ms))
        }
        Absence::LeftOver(_) => "it was ready, but the run ended first".to_owned(),
        Absence::Cancelled(_, by) => {
            let place = by.site().map(|site| format!(" at {}", run.place(site))).unwrap_or_default();
            format!("it was cancelled{place}, in step {}", by.step.id)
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
    links.map(|absence| format!("{} never ran: {}.", name(run, absence), cause(run, absence))).collect()
}

pub(crate) fn ending(ending: Ending) -> String {
    match ending {
        Ending::Finished => "The run ends here: nothing is left to run.".to_owned(),
        Ending::Interrupted(error) => format!("It never finishes, and is stopped here: {}.", error.message),
        Ending::Halted(error) => format!("The run is stopped. {}.", capitalised(&error.message)),
        Ending::Exited(code) => {
            format!("`process.exit` ends the run with code {code}. Nothing that waits will run.")
        }
        Ending::Crashed(code) => {
            format!("The error ends the process with code {code}. Nothing that waits will run.")
        }
        Ending::Other(Some(stop)) => format!("The run ends here: {stop}."),
        Ending::Other(None) => "The trace ends here.".to_owned(),
    }
}
