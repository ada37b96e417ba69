//! Deleting a property, or changing it between a value and an accessor, makes Boa lay the object out again.
//!
//! That undoes what `defineProperty` did to the other properties' attributes, so they are put back. It also moves the
//! later properties, while the inline caches of a prototype's heirs go on looking where they were. The user's own code
//! has no such caches. For a package's, all that can be done is to say so.

use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

use super::{is_platform_running, own_value, patch_member};
use crate::boa::Workarounds;

pub(super) fn install(context: &Context) {
    let object = context.intrinsics().constructors().object().constructor();
    let reflect = context.intrinsics().objects().reflect();
    patch_member(&object, "defineProperty", define_property, context);
    patch_member(&reflect, "defineProperty", define_property, context);
    patch_member(&object, "defineProperties", define_properties, context);
    patch_member(&reflect, "deleteProperty", delete_property, context);
}

/// The hook just before `delete object[key]`: `(isPrototype, object, key)`. It leaves that nothing to move.
pub(in crate::boa) fn deleting(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(1);
    if let Some((object, key)) = value.as_object().zip(named_key(args.get_or_undefined(2)))
        && property_of(&object, &key).is_some_and(|it| it.configurable() == Some(true))
    {
        if args.get_or_undefined(0).to_boolean() {
            warn_of_stale_caches(&object, &key, context);
        }
        if let Some(layout) = Layout::of(&object) {
            object.delete_property_or_throw(key.clone(), context)?;
            layout.restore(&[key]);
        }
    }
    Ok(value.clone())
}

fn warn_of_stale_caches(prototype: &JsObject, key: &PropertyKey, context: &Context) {
    let moves_others = prototype.borrow().shape().keys().last() != Some(key);
    let workarounds = Workarounds::of(context);
    if moves_others && !is_platform_running(context) && workarounds.registry.has_unguarded_code() {
        let text = format!(
            "`{key}` is deleted from a prototype, after which a package may get a wrong property of it; this is a defect of Boa, the engine"
        );
        (workarounds.warn)(text, context);
    }
}

fn delete_property(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    deleting(this, &[&[false.into()], args].concat(), context)?;
    original.call(this, args, context)
}

fn define_property(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let change = named_key(args.get_or_undefined(1)).zip(args.get_or_undefined(2).as_object());
    redefine(
        args.get_or_undefined(0),
        change.as_slice(),
        |context| original.call(this, args, context),
        context,
    )
}

fn define_properties(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let changes = Vec::from_iter(args.get_or_undefined(1).as_object().iter().flat_map(|descriptors| {
        let keys = descriptors.borrow().shape().keys();
        keys.into_iter().filter_map(|key| Some((key.clone(), own_value(descriptors, key)?.as_object()?)))
    }));
    redefine(args.get_or_undefined(0), &changes, |context| original.call(this, args, context), context)
}

/// `changes` has keys and the descriptors that `define` gives them.
fn redefine(
    target: &JsValue,
    changes: &[(PropertyKey, JsObject)],
    define: impl FnOnce(&mut Context) -> JsResult<JsValue>,
    context: &mut Context,
) -> JsResult<JsValue> {
    let Some(object) = target.as_object() else { return define(context) };
    let changes_kind = |(key, descriptor): &(PropertyKey, JsObject)| {
        let has = |name| descriptor.borrow().properties().contains_key(&PropertyKey::from(name));
        property_of(&object, key).is_some_and(|old| {
            old.is_accessor_descriptor() != (has(js_string!("get")) || has(js_string!("set")))
        })
    };
    let layout = if changes.iter().any(changes_kind) { Layout::of(&object) } else { None };
    let result = define(context);
    if let Some(layout) = layout {
        layout.restore(&Vec::from_iter(changes.iter().map(|(key, _)| key.clone())));
    }
    result
}

/// A key that is part of a layout, which an index is not. Converting an object would run the program's code.
fn named_key(value: &JsValue) -> Option<PropertyKey> {
    let key =
        value.as_string().map(PropertyKey::from).or_else(|| value.as_symbol().map(PropertyKey::from))?;
    (!matches!(key, PropertyKey::Index(_))).then_some(key)
}

fn property_of(object: &JsObject, key: &PropertyKey) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(key)
}

/// An object's properties before a change.
struct Layout {
    object: JsObject,
    properties: Vec<(PropertyKey, PropertyDescriptor)>,
}

impl Layout {
    /// Absent if there will be nothing to restore: Boa changes a layout that is not shared in place.
    fn of(object: &JsObject) -> Option<Self> {
        if object.borrow().shape().is_unique() {
            return None;
        }
        let keys = object.borrow().shape().keys();
        let properties = keys.into_iter().filter_map(|key| Some((key.clone(), property_of(object, &key)?)));
        Some(Self { object: object.clone(), properties: properties.collect() })
    }

    fn restore(self, changed: &[PropertyKey]) {
        let attributes = |it: &PropertyDescriptor| {
            (it.writable(), it.enumerable(), it.configurable(), it.get().is_some(), it.set().is_some())
        };
        for (key, old) in self.properties.iter().filter(|(key, _)| !changed.contains(key)) {
            if property_of(&self.object, key).is_some_and(|new| attributes(&new) != attributes(old)) {
                self.object.insert_property(key.clone(), old.clone());
            }
        }
    }
}
