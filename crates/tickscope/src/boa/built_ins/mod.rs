//! Built-in functions that Boa gets wrong, each changed in place so that its identity, name and length stay.

mod class_text;
mod date;
mod deletion;
mod dynamic_code;
mod json;
mod lazy_getters;
mod regexp;
mod sort;
mod tim_sort;
mod typed_arrays;

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};

use super::natives::{own_value, wrap_built_in};

pub(super) use deletion::deleting;
pub(super) use dynamic_code::evaluated;
pub(super) use regexp::LastMatch;

/// Steps that get the function as Boa had it. A constructor gets `new.target` for `this`.
type Patch = fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue>;

pub(super) fn install(context: &Context) {
    date::install(context);
    dynamic_code::install(context);
    json::install(context);
    lazy_getters::install(context);
    regexp::install(context);
    sort::install(context);
    typed_arrays::install(context);
}

/// Makes a native `function` run `steps`.
fn patch(function: &JsObject, steps: Patch, context: &Context) {
    wrap_built_in(function, context, |original| {
        NativeFunction::from_copy_closure_with_captures(steps, original)
    });
}

/// As [`patch`], for a method or a getter.
fn patch_member(object: &JsObject, name: &str, steps: Patch, context: &Context) {
    let property = object.borrow().properties().get(&JsString::from(name).into());
    let member = property.and_then(|property| property.value().or(property.get())?.as_object());
    member.iter().for_each(|member| patch(member, steps, context));
}

/// Calls a patched constructor's original as the constructor was called.
fn call_or_construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    match new_target.as_object() {
        Some(new_target) => original.construct(args, Some(&new_target), context).map(JsValue::from),
        None => original.call(new_target, args, context),
    }
}
