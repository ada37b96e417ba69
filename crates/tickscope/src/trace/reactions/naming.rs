//! What a wait is, going by the calls that began it.

use crate::trace::{Captured, Remark, Role, Via};

/// For a call of `then`, with the roles for fulfilment and for rejection.
pub(super) fn of_then(captured: &Captured, running: Option<Role>) -> (Via, [Role; 2]) {
    let by_engine = running.filter(|_| captured.stack.is_none());
    match (captured.natives.get(1).map(|name| &**name), by_engine) {
        (Some("catch"), _) if !captured.in_platform => (Via::Catch, [Role::PassValue, Role::CatchCallback]),
        (Some("finally"), _) if !captured.in_platform => (Via::Finally, [Role::FinallyCallback; 2]),
        (Some("all"), _) => (Via::All, [Role::AllValue, Role::AllRejection]),
        (Some("allSettled"), _) => (Via::AllSettled, [Role::AllSettledResult; 2]),
        (Some("any"), _) => (Via::Any, [Role::AnyValue, Role::AnyRejection]),
        (Some("race"), _) => (Via::Race, [Role::RaceValue, Role::RaceRejection]),
        _ if captured.in_platform => (Via::Platform, [Role::BuiltIn; 2]),
        (_, Some(Role::FinallyCallback)) => (Via::Finally, [Role::FinallyWaited; 2]),
        (_, Some(Role::FinallyLinks)) => (Via::Adopt, [Role::FinallyPassesOn; 2]),
        (_, Some(Role::Adopt | Role::AdoptReturned | Role::AdoptThenable)) => {
            (Via::Adopt, [Role::PassAdopted; 2])
        }
        _ => (Via::Then, [Role::ThenCallback, Role::ThenRejectionCallback]),
    }
}

/// For a wait that no `then` began. `keyword` is the one that it stands at.
pub(super) fn of_wait(captured: &Captured, keyword: Option<&str>) -> (Via, Role) {
    match (captured.natives.first().map(|name| &**name), keyword) {
        _ if captured.in_platform => (Via::Platform, Role::BuiltIn),
        (Some("return"), keyword) if !matches!(keyword, Some("for" | "yield")) => {
            (Via::Generator, Role::GeneratorReturn)
        }
        (Some("next" | "return" | "throw"), _) => (Via::Generator, Role::IteratorValue),
        _ if captured.stack.is_none() => (Via::Module, Role::ModuleLoading),
        (Some(_), _) => (Via::Platform, Role::BuiltIn),
        (None, Some("yield")) => (Via::Generator, Role::GeneratorYield),
        (None, Some("return")) => (Via::Generator, Role::GeneratorResult),
        (None, Some("for")) => (Via::Await, Role::ResumeForAwait),
        (None, _) => (Via::Await, Role::Resume),
    }
}

/// For the job that follows when a promise is resolved with a promise, or with another thenable.
pub(super) fn of_adoption(
    captured: &Captured,
    running: Option<Role>,
    is_promise: bool,
    is_marked: bool,
) -> (Role, Remark) {
    match (is_promise, captured.stack, running) {
        (false, ..) => (Role::AdoptThenable, Remark::ThenableCost),
        (true, None, Some(Role::FinallyCallback)) => (Role::FinallyLinks, Remark::FinallyCost),
        (true, Some(_), _) if !is_marked => (Role::Adopt, Remark::ResolvingCost),
        _ => (Role::AdoptReturned, Remark::ReturningCost),
    }
}
