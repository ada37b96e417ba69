//! What edited code calls. The two names are global lexical bindings, so no object has them and nothing lists them.

use boa_engine::{Context, JsObject, JsResult, JsString, NativeFunction};

use super::{Op, Workarounds, function};

/// The object that holds the hooks. Vue's templates leave a name to the outer scope if it starts with `_`.
pub(super) const HOOKS: &str = "_ǂ";
/// A variable for any edit to assign to. Boa gives an assignment a position, which `await` and the like lack.
pub(super) const SCRATCH: &str = "_ǁ";

pub(super) const CAUGHT: &str = "caught";
pub(super) const EVALUATED: &str = "evaluated";
pub(super) const DELEGATE: &str = "delegate";
pub(super) const ITERATE: &str = "iterate";
pub(super) const NEXT: &str = "next";
pub(super) const ITEM: &str = "item";
pub(super) const CLOSE: &str = "close";
pub(super) const CLOSED: &str = "closed";
pub(super) const DELETING: &str = "deleting";
pub(super) const INHERITED: &str = "inherited";
pub(super) const ASSIGNED: &str = "assigned";
pub(super) const ABSENT: &str = "absent";
pub(super) const ITERABLE: &str = "iterable";
pub(super) const ASYNC_ITERABLE: &str = "asyncIterable";
pub(super) const FAIL: &str = "fail";
pub(super) const FIELD: &str = "field";
/// Gives its argument. Unlike parentheses, it may begin a statement after a line with no semicolon.
pub(super) const SAME: &str = "same";
pub(super) const POWER: &str = "power";
pub(super) const STORING: &str = "storing";
pub(super) const APPEND: &str = "append";
/// Not a function, but a symbol that is the key of no property.
pub(super) const UNUSED_KEY: &str = "unusedKey";

pub(super) fn declare(context: &mut Context) -> JsResult<JsObject> {
    let declarations =
        format!("let {SCRATCH}; const {HOOKS} = {{ __proto__: null, {UNUSED_KEY}: Symbol() }}; {HOOKS}");
    tickscope_parse::evaluate(&declarations, context)?.to_object(context)
}

pub(crate) fn define_hook(name: &str, hook: Op, context: &mut Context) -> JsResult<()> {
    let hook = function(name, NativeFunction::from_fn_ptr(hook), context);
    Workarounds::of(context).hooks.create_data_property(JsString::from(name), hook, context).map(drop)
}
