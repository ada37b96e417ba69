//! V8's words for the everyday errors.
//!
//! Boa has no hook on an error's making. So an error is reworded just before the program or its user first sees it: in
//! a `catch`, a promise reaction, or a report. Where Boa's message has lost what V8's says, such as whether a value
//! was `null` or `undefined`, a guard in the code makes the error instead.

mod checks;
mod guards;
mod phrases;
mod places;
mod printer;

use std::cell::RefCell;

use boa_engine::builtins::error::Error as ErrorData;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};
use rustc_hash::FxHashMap;

pub(super) use checks::{absent, async_iterable, fail, iterable};
pub(super) use guards::Guards;
use phrases::Fault;
pub(crate) use places::place_of_name;

use super::natives::own_value;
use super::{Workarounds, backtrace_of};

/// The new message for each old one and the call that it came from, since finding it parses that code again.
#[derive(Default)]
pub(super) struct Rewordings(RefCell<FxHashMap<(String, String), Option<JsString>>>);

/// Gives V8's message to an error that Boa made, and leaves any other value alone.
pub(crate) fn reword(value: &JsValue, context: &mut Context) {
    let Some(error) = value.as_object().filter(JsObject::is::<ErrorData>) else { return };
    let Some(message) = own_value(&error, js_string!("message")).and_then(|it| it.as_string()) else {
        return;
    };
    let message = message.to_std_string_lossy();
    let Some(fault) = Fault::of(&message) else { return };
    let backtrace = backtrace_of(value, context).unwrap_or_default().to_std_string_lossy();
    let call = backtrace.lines().find(|call| !call.ends_with("(native)")).unwrap_or_default();
    let workarounds = Workarounds::of(context);
    let reworded = (workarounds.rewordings.0.borrow_mut().entry((message.clone(), call.to_owned())))
        .or_insert_with(|| places::describe(&fault, call, &workarounds.registry).map(JsString::from))
        .clone();
    if let Some(reworded) = reworded {
        let _unless_it_is_frozen = error.set(js_string!("message"), reworded, false, context);
    }
}

/// The variable that a `ReferenceError` is about.
pub(crate) fn unbound_name(value: &JsValue) -> Option<String> {
    let message = own_value(&value.as_object()?, js_string!("message"))?.as_string()?.to_std_string_lossy();
    phrases::name_in(&message).map(String::from)
}

pub(super) fn caught(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    reword(args.get_or_undefined(0), context);
    Ok(JsValue::undefined())
}
