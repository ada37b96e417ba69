//! Boa fills a read's cache after the getter has run. If the getter has meanwhile defined the property, as a lazy one
//! does, the next read at that place runs the getter again, or calls the value.
//!
//! Guarded code has no such caches. For a package's getter, `Object.defineProperty` makes the stale entry harmless.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction};
use boa_gc::{Gc, GcRefCell};

use super::patch_member;
use crate::boa::{Spans, Workarounds, function};

/// How many calls may lie between a getter and the definition.
const DEPTH: usize = 3;

pub(super) fn install(context: &Context) {
    patch_member(
        &context.intrinsics().constructors().object().constructor(),
        "defineProperty",
        define,
        context,
    );
}

fn define(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let (Some(object), Some(name)) =
        (args.get_or_undefined(0).as_object(), args.get_or_undefined(1).as_string())
    else {
        return original.call(this, args, context);
    };
    let key = PropertyKey::from(name);
    let owners = [Some(object.clone()), object.prototype()];
    let found = owners.into_iter().flatten().find_map(|owner| Some((property_of(&owner, &key)?, owner)));
    let found = found.filter(|(accessor, _)| is_running_in_a_package(accessor, context));
    let result = original.call(this, args, context)?;
    match found {
        Some((_, owner)) if owner == object => keep_as_accessor(&object, key, context),
        Some((accessor, prototype)) => defer_to_own(&prototype, key, &accessor, context),
        None => {}
    }
    Ok(result)
}

fn property_of(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

fn is_running_in_a_package(accessor: &PropertyDescriptor, context: &Context) -> bool {
    let Some(getter) = accessor.get().and_then(JsValue::as_object) else { return false };
    let Some(getter) = getter.downcast_ref::<OrdinaryFunction>() else { return false };
    let is_running = context
        .stack_trace()
        .take(DEPTH)
        .any(|frame| std::ptr::eq(&**frame.code_block(), getter.codeblock()));
    let code = || Workarounds::of(context).registry.code_at(&getter.codeblock().path().to_string());
    is_running && code().first().is_some_and(|code| !matches!(code.guarded, Spans::All))
}

/// DEVIATION: a descriptor then shows a getter where there should be a value.
fn keep_as_accessor(object: &JsObject, key: PropertyKey, context: &Context) {
    let Some(data) = property_of(object, &key) else { return };
    let Some(value) = data.value().filter(|value| value.is_object()) else { return };
    let cell = Gc::new(GcRefCell::new(value.clone()));
    let get = NativeFunction::from_copy_closure_with_captures(
        |_, _, cell: &Gc<GcRefCell<JsValue>>, _| Ok(cell.borrow().clone()),
        cell.clone(),
    );
    let set = NativeFunction::from_copy_closure_with_captures(
        |_, args, cell: &Gc<GcRefCell<JsValue>>, _| {
            Ok(std::mem::replace(&mut *cell.borrow_mut(), args.get_or_undefined(0).clone()))
        },
        cell,
    );
    let accessor = PropertyDescriptor::builder()
        .get(function("get", get, context))
        .maybe_set((data.writable() == Some(true)).then(|| function("set", set, context)))
        .maybe_enumerable(data.enumerable())
        .maybe_configurable(data.configurable());
    object.insert_property(key, accessor);
}

/// Makes a prototype's getter give the receiver's own value, if it has one.
fn defer_to_own(prototype: &JsObject, key: PropertyKey, accessor: &PropertyDescriptor, context: &Context) {
    let (Some(getter), PropertyKey::String(name)) = (accessor.get().and_then(JsValue::as_object), &key)
    else {
        return;
    };
    let get = NativeFunction::from_copy_closure_with_captures(
        |this, args, (getter, name): &(JsObject, boa_engine::JsString), context| {
            let own = this.as_object().and_then(|receiver| super::own_value(&receiver, name.clone()));
            own.map_or_else(|| getter.call(this, args, context), Ok)
        },
        (getter, name.clone()),
    );
    let accessor = PropertyDescriptor::builder()
        .get(function("get", get, context))
        .maybe_set(accessor.set().cloned())
        .maybe_enumerable(accessor.enumerable())
        .maybe_configurable(accessor.configurable());
    prototype.insert_property(key, accessor);
}
