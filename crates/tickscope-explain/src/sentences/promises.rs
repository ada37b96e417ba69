//! Sentences on making promises, waiting for them and settling them.

use tickscope::TaskSource;
use tickscope::trace::{Act, Effect, Entry, Maker, Promise, Role, Settlement, Via};

use super::words::count;
use crate::run::Run;

/// What a promise is called when the source has no better name.
pub(crate) fn plain_name(promise: &Promise) -> String {
    match (promise.maker, promise.function) {
        (Maker::Constructor, _) => "new Promise(…)".to_owned(),
        (Maker::Chain, method) => format!(".{method}(…)"),
        (Maker::Static, method) => format!("Promise.{method}(…)"),
        (Maker::AsyncFunction, "") => "async function".to_owned(),
        (Maker::AsyncFunction, function) => format!("{function}(…)"),
        _ => "a promise".to_owned(),
    }
}

/// `settled` is how it settles in the same call.
pub(super) fn making(
    who: &str,
    promise: &Promise,
    name: &str,
    settled: Option<(Settlement, &str)>,
) -> String {
    match (promise.maker, settled) {
        (_, Some((Settlement::Fulfilled, value))) => {
            format!("{who} makes the promise `{name}`, already fulfilled with `{value}`.")
        }
        (_, Some((Settlement::Rejected, value))) => {
            format!("{who} makes the promise `{name}`, already rejected with `{value}`.")
        }
        (Maker::Constructor, _) => {
            format!("{who} makes the promise `{name}`, and its executor runs at once.")
        }
        (Maker::AsyncFunction, _) => {
            format!("{who} calls an async function, which makes the promise `{name}` and runs at once.")
        }
        _ => format!("{who} gets the promise `{name}`, which is pending."),
    }
}

pub(super) fn waiting(who: &str, via: Via, is_settled: bool) -> String {
    let method = via.name();
    match (via, is_settled) {
        (Via::Await, true) => {
            format!(
                "{who} pauses at `await`. There is nothing to wait for, yet the rest of the function becomes a microtask."
            )
        }
        (Via::Await, false) => {
            format!("{who} pauses at `await` until the promise settles. Its caller goes on.")
        }
        (Via::Then | Via::Catch | Via::Finally, true) => {
            format!(
                "{who} calls `.{method}` on a promise that has already settled, so a microtask is queued at once."
            )
        }
        (Via::Then | Via::Catch | Via::Finally, false) => {
            format!("{who} calls `.{method}` on a pending promise, so nothing is queued until that settles.")
        }
        (Via::All | Via::AllSettled | Via::Any | Via::Race, true) => {
            format!(
                "`Promise.{method}` is given something that has already settled, and queues a microtask for it."
            )
        }
        (Via::All | Via::AllSettled | Via::Any | Via::Race, false) => {
            format!("`Promise.{method}` starts to wait for one of its promises.")
        }
        (_, true) => {
            "The promise to follow has already settled, but passing that on takes another microtask.".into()
        }
        (_, false) => "The promise to follow is still pending, so nothing is queued until it settles.".into(),
    }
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
    let name = name.map_or("a promise".to_owned(), |name| format!("the promise `{name}`"));
    let maker = promise.map(|promise| promise.maker);
    let is_own_code = act.step.role.is_some_and(Role::runs_the_program);
    let at = act.running.first().filter(|frame| promise.is_some_and(|it| it.function == &*frame.function));
    let at = at.map(|frame| format!(" at {}", run.place(&frame.site))).unwrap_or_default();
    let opening = match (maker, how) {
        (Some(Maker::AsyncFunction), Settlement::Rejected) if is_own_code || !act.running.is_empty() => {
            format!("The async function throws{at}, which")
        }
        (Some(Maker::AsyncFunction), _) if is_own_code || !act.running.is_empty() => {
            format!("The async function ends{at}, which")
        }
        (Some(Maker::Chain), Settlement::Rejected) if is_own_code => "The callback throws, which".to_owned(),
        (Some(Maker::Chain), _) if is_own_code => "The callback returns, which".to_owned(),
        _ => who.to_owned(),
    };
    let deed = match how {
        Settlement::Fulfilled => format!("fulfils {name} with `{value}`"),
        Settlement::Rejected => format!("rejects {name} with `{value}`"),
        _ => format!("leaves {name} pending, to follow the promise or thenable that it is given"),
    };
    match queued {
        [] if *how == Settlement::Rejected => format!("{opening} {deed}. So far nothing handles that."),
        [] => format!("{opening} {deed}."),
        _ => format!("{opening} {deed}. So {}.", joining(run, queued)),
    }
}

pub(super) fn joining<'t>(run: &Run<'t>, queued: &[&Entry<'t>]) -> String {
    match queued {
        [only] => format!("{} joins the microtask queue", run.name(only)),
        [first, rest @ ..] => {
            format!("{} and {} join the microtask queue", run.name(first), count(rest.len(), "other job"))
        }
        [] => "nothing is queued".to_owned(),
    }
}

/// A clause on a call of `resolve` or `reject` that came too late, if the program has a part in it.
pub(crate) fn ignored(act: Act) -> Option<String> {
    let Effect::Settle { how, value, .. } = &act.action.effect else { return None };
    let call = match how {
        Settlement::ResolveIgnored => "resolve",
        Settlement::RejectIgnored => "reject",
        _ => return None,
    };
    let is_own_call =
        act.running.first().map_or(act.step.queue().is(TaskSource::Timer), |frame| !frame.site.in_package());
    match act.step.role.filter(|_| act.running.is_empty()) {
        Some(Role::RaceValue | Role::RaceRejection | Role::AnyValue) => {
            Some(format!("`{value}` loses: the race is already decided"))
        }
        Some(Role::AllRejection) => {
            Some(format!("`{value}` is dropped: `Promise.all` keeps only its first rejection"))
        }
        _ => is_own_call.then(|| {
            format!("`{call}({value})` is ignored: only a promise's first resolve or reject counts")
        }),
    }
}
