//! Boa fills a read's cache after the getter has run. If an inherited getter has meanwhile given the object a property
//! of its own, as a lazy one does, the next read at that place runs the getter again.
//!
//! Guarded code has no such caches. For a package's getter, `Object.defineProperty` makes the stale entry harmless.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsString, JsValue, NativeFunction};

use super::shapes::is_running_in_a_package;
use super::{own_value, property_of};
use crate::boa::function;

/// Call this before `Object.defineProperty` with the same `args`.
pub(super) fn before_definition(args: &[JsValue], context: &Context) {
    if let Some((object, name)) =
        args.get_or_undefined(0).as_object().zip(args.get_or_undefined(1).as_string())
        && let key = PropertyKey::from(name.clone())
        && let Some(prototype) = object.prototype()
        && let Some(accessor) = property_of(&prototype, &key)
        && property_of(&object, &key).is_none()
        && is_running_in_a_package(&accessor, context)
    {
        defer_to_own(&prototype, name, &accessor, context);
    }
}

/// Makes a prototype's getter give the receiver's own value, if it has one.
fn defer_to_own(prototype: &JsObject, name: JsString, accessor: &PropertyDescriptor, context: &Context) {
    let Some(getter) = accessor.get().and_then(JsValue::as_object) else { return };
    let get = NativeFunction::from_copy_closure_with_captures(
        |this, args, (getter, name): &(JsObject, JsString), context| {
            let own = this.as_object().and_then(|receiver| own_value(&receiver, name.clone()));
            own.map_or_else(|| getter.call(this, args, context), Ok)
        },
        (getter, name.clone()),
    );
    let accessor = PropertyDescriptor::builder()
        .get(function("get", get, context))
        .maybe_set(accessor.set().cloned())
        .maybe_enumerable(accessor.enumerable())
        .maybe_configurable(accessor.configurable());
    prototype.insert_property(name, accessor);
}
