//! Built-in functions that Boa gets wrong, each changed in place so that its identity, name and length stay.

mod arrays;
mod class_text;
mod collections;
mod date;
mod dynamic_code;
mod json;
mod lazy_getters;
mod math;
mod numbers;
mod regexp;
mod repeat;
mod shapes;
mod sort;
mod strings;
mod tim_sort;
mod tombstones;
mod typed_arrays;
mod weak_keys;

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::vm::SourcePath;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};

use super::PLATFORM_PATH;
use super::natives::{own_value, wrap_built_in};

pub(super) use dynamic_code::evaluated;
pub(super) use numbers::power;
pub(super) use regexp::{RegExps, literal_stand_in};
pub(super) use shapes::deleting;
pub(super) use strings::{Buffers, append};
pub(super) use tombstones::{Tombstones, assigned, inherited};
pub(super) use typed_arrays::storing;
pub(super) use weak_keys::WeakKeys;

/// Steps that get the function as Boa had it. A constructor gets `new.target` for `this`.
type Patch = fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue>;

pub(super) fn install(context: &mut Context) -> JsResult<()> {
    arrays::install(context);
    collections::install(context);
    date::install(context);
    dynamic_code::install(context);
    json::install(context);
    math::install(context);
    numbers::install(context);
    repeat::install(context);
    shapes::install(context);
    sort::install(context);
    tombstones::install(context);
    typed_arrays::install(context);
    weak_keys::install(context);
    regexp::install(context)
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

fn property_of(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

/// Whether the innermost JavaScript is the platform's, and not the program's.
fn is_platform_running(context: &Context) -> bool {
    context.stack_trace().next().is_some_and(|frame| match frame.code_block().path() {
        SourcePath::Path(path) => path.as_os_str().as_encoded_bytes().starts_with(PLATFORM_PATH.as_bytes()),
        _ => false,
    })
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
