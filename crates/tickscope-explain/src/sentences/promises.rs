//! Sentences on making promises, waiting for them and settling them.

use tickscope::trace::{Act, Effect, Entry, Maker, Promise, Role, Settlement, Via};
use tickscope::{TaskSource, say};

use crate::run::Run;

/// What a promise is called when the source has no better name.
pub(crate) fn plain_name(run: &Run, promise: &Promise) -> String {
    match (promise.maker, promise.function) {
        (Maker::Constructor, _) => "new Promise(…)".to_owned(),
        (Maker::Chain, method) => format!(".{method}(…)"),
        (Maker::Static, method) => format!("Promise.{method}(…)"),
        (Maker::AsyncFunction, "") => say!(run, "unnamed-async-function"),
        (Maker::AsyncFunction, function) => format!("{function}(…)"),
        _ => say!(run, "unnamed-promise"),
    }
}

/// `settled` is how it settles in the same call.
pub(super) fn making(
    run: &Run,
    who: &str,
    promise: &Promise,
    name: &str,
    settled: Option<(Settlement, &str)>,
) -> String {
    match (promise.maker, settled) {
        (_, Some((Settlement::Fulfilled, value))) => say!(run, "makes-fulfilled", who, name, value),
        (_, Some((Settlement::Rejected, value))) => say!(run, "makes-rejected", who, name, value),
        (Maker::Constructor, _) => say!(run, "makes-with-executor", who, name),
        (Maker::AsyncFunction, _) => say!(run, "calls-async-function", who, name),
        _ => say!(run, "gets-pending", who, name),
    }
}

pub(super) fn waiting(run: &Run, who: &str, via: Via, is_settled: bool) -> String {
    let (settled, pending) = match via {
        Via::Await => ("awaits-settled", "awaits-pending"),
        Via::Then | Via::Catch | Via::Finally => ("chains-settled", "chains-pending"),
        _ => ("follows-settled", "follows-pending"),
    };
    say!(run, if is_settled { settled } else { pending }, who, method = via.method().unwrap_or_default())
}

/// For all the waits that one call of `Promise.all` or its kin begins.
pub(super) fn combining(run: &Run, via: Via, given: usize, settled: usize) -> String {
    let waits = say!(run, "combines", method = via.method().unwrap_or_default(), count = given);
    if settled == 0 { waits } else { say!(run, "combines-settled", waits, count = settled) }
}

/// `name` is that of the promise that `act` settles, and `queued` the jobs that this sets off.
pub(super) fn settling<'t>(
    run: &Run<'t>,
    who: &str,
    act: Act<'t>,
    name: Option<&str>,
    queued: &[&Entry<'t>],
) -> String {
    let Effect::Settle { promise, how, value, .. } = &act.action.effect else { return String::new() };
    let promise = run.promise(*promise);
    let name = name.map_or_else(|| say!(run, "some-promise"), |name| say!(run, "the-promise", name));
    let maker = promise.map(|promise| promise.maker);
    let is_own_code = act.step.role().is_some_and(Role::runs_the_program);
    let at = act.running.first().filter(|frame| promise.is_some_and(|it| it.function == &*frame.function));
    let at = run.at_place(at.map(|frame| &frame.site));
    let who = match (maker, how) {
        (Some(Maker::AsyncFunction), Settlement::Rejected) if is_own_code || !act.running.is_empty() => {
            say!(run, "function-throws", at)
        }
        (Some(Maker::AsyncFunction), _) if is_own_code || !act.running.is_empty() => {
            say!(run, "function-ends", at)
        }
        (Some(Maker::Chain), Settlement::Rejected) if is_own_code => {
            say!(run, "callback-throws", at = run.at_place(act.action.origin.and(act.own_site())))
        }
        (Some(Maker::Chain), _) if is_own_code => say!(run, "callback-returns"),
        _ => who.to_owned(),
    };
    let settling = match how {
        Settlement::Fulfilled => say!(run, "fulfils", who, name, value),
        Settlement::Rejected => say!(run, "rejects", who, name, value),
        _ => say!(run, "leaves-following", who, name),
    };
    match queued {
        [] if *how == Settlement::Rejected => say!(run, "then-unhandled", settling),
        [] => settling,
        [first, others @ ..] => {
            say!(run, "then-joining", settling, joining = joining(run, first, others.len()))
        }
    }
}

pub(super) fn joining(run: &Run, first: &Entry, others: usize) -> String {
    say!(run, if others == 0 { "joins" } else { "join" }, name = run.name(first), count = others)
}

/// A clause on a call of `resolve` or `reject` that came too late, if the program has a part in it.
pub(crate) fn ignored(run: &Run, act: Act) -> Option<String> {
    let Effect::Settle { how, value, .. } = &act.action.effect else { return None };
    let call = match how {
        Settlement::ResolveIgnored => "resolve",
        Settlement::RejectIgnored => "reject",
        _ => return None,
    };
    let is_own_call =
        act.running.first().map_or(act.step.queue().is(TaskSource::Timer), |frame| !frame.site.in_package());
    match act.step.role().filter(|_| act.running.is_empty()) {
        Some(Role::RaceValue | Role::RaceRejection | Role::AnyValue) => {
            Some(say!(run, "loses-decided-race", value))
        }
        Some(Role::AllRejection) => Some(say!(run, "later-rejection", value)),
        _ => is_own_call.then(|| say!(run, "second-settle", call, value)),
    }
}
