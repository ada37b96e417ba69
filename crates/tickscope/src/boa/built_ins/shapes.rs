//! Deleting a property, or changing it between a value and an accessor, makes Boa lay the object out again.
//!
//! That undoes what `defineProperty` did to the other properties' attributes, so they are put back. It also moves the
//! later properties. Where an inline cache would miss that, a [tombstone](super::tombstones) keeps their places.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

use super::tombstones::{self, may_be_prototype, tombstone};
use super::{lazy_getters, own_value, patch_member, property_of};
use crate::boa::{Spans, Workarounds};

/// How many calls may lie between an accessor and the change that it makes.
const DEPTH: usize = 3;
/// A larger object is a table, whose keys aren't searched for a running accessor on each change.
const MOST_SEARCHED: usize = 64;

pub(super) fn install(context: &Context) {
    let object = context.intrinsics().constructors().object().constructor();
    let reflect = context.intrinsics().objects().reflect();
    patch_member(&object, "defineProperty", define_property, context);
    patch_member(&reflect, "defineProperty", define_property, context);
    patch_member(&object, "defineProperties", define_properties, context);
    patch_member(&object, "freeze", freeze, context);
    patch_member(&reflect, "deleteProperty", delete_property, context);
}

/// The hook just before `delete object[key]`: `(object, key)`. It leaves that nothing to move.
pub(in crate::boa) fn deleting(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if let Some((object, key)) = value.as_object().zip(named_key(args.get_or_undefined(1)))
        && property_of(&object, &key).is_some_and(|it| it.configurable() == Some(true))
        && let Some(layout) = Layout::of(&object, &key, may_be_prototype(&object, context)?, context)
    {
        object.delete_property_or_throw(key.clone(), context)?;
        layout.restore(&[key], context)?;
    }
    Ok(value.clone())
}

fn delete_property(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    deleting(this, args, context)?;
    original.call(this, args, context)
}

fn freeze(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    args.get_or_undefined(0).as_object().inspect(drop_own_caches);
    original.call(this, args, context)
}

/// A layout that isn't shared changes its attributes in place, so a cached write would ignore them.
fn drop_own_caches(object: &JsObject) {
    if object.borrow().shape().is_unique() {
        object.set_prototype(object.prototype());
    }
}

fn define_property(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    lazy_getters::before_definition(args, context);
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
    let changes_kind = |(key, descriptor): &&(PropertyKey, JsObject)| {
        let has = |name| descriptor.borrow().properties().contains_key(&PropertyKey::from(name));
        property_of(&object, key).is_some_and(|old| {
            if old.is_accessor_descriptor() {
                has(js_string!("value")) || has(js_string!("writable"))
            } else {
                has(js_string!("get")) || has(js_string!("set"))
            }
        })
    };
    let mut layout = None;
    if let Some((key, _)) = changes.iter().find(changes_kind) {
        // A prototype's property must then move to the end, which shows in the order of its keys.
        let has_heirs =
            may_be_prototype(&object, context)? && Workarounds::of(context).registry.has_unguarded_code();
        layout = Layout::of(&object, key, has_heirs, context);
    }
    let is_new = changes.iter().any(|(key, _)| property_of(&object, key).is_none());
    if !is_new {
        drop_own_caches(&object);
    }
    let result = define(context);
    if let Some(layout) = layout {
        layout.restore(&Vec::from_iter(changes.iter().map(|(key, _)| key.clone())), context)?;
    } else if is_new && tombstones::has_any(context) && may_be_prototype(&object, context)? {
        tombstones::refresh(&object, context);
    }
    result
}

/// A key that is part of a layout, which an index is not. Converting an object would run the program's code.
fn named_key(value: &JsValue) -> Option<PropertyKey> {
    let key =
        value.as_string().map(PropertyKey::from).or_else(|| value.as_symbol().map(PropertyKey::from))?;
    (!matches!(key, PropertyKey::Index(_))).then_some(key)
}

/// Boa fills a cache after the accessor has run: with the object's new layout, and the property's old index.
pub(super) fn is_running_in_a_package(property: &PropertyDescriptor, context: &Context) -> bool {
    [property.get(), property.set()].into_iter().filter_map(|it| it?.as_object()).any(|accessor| {
        let Some(accessor) = accessor.downcast_ref::<OrdinaryFunction>() else { return false };
        let mut frames = context.stack_trace().take(DEPTH);
        let code = || Workarounds::of(context).registry.code_at(&accessor.codeblock().path().to_string());
        frames.any(|frame| std::ptr::eq(&**frame.code_block(), accessor.codeblock()))
            && code().first().is_some_and(|code| !matches!(code.guarded, Spans::All))
    })
}

fn is_name(key: &PropertyKey) -> bool {
    matches!(key, PropertyKey::String(_))
}

type Properties = Vec<(PropertyKey, PropertyDescriptor)>;

fn properties_of(object: &JsObject) -> Properties {
    let keys = object.borrow().shape().keys();
    keys.into_iter().filter_map(|key| Some((key.clone(), property_of(object, &key)?))).collect()
}

/// An object's properties before a change.
struct Layout {
    object: JsObject,
    properties: Properties,
    has_heirs: bool,
    needs_tombstones: bool,
}

impl Layout {
    /// Absent if there will be nothing to restore: Boa changes a layout that is not shared in place.
    fn of(object: &JsObject, key: &PropertyKey, has_heirs: bool, context: &Context) -> Option<Self> {
        let is_running = |it: &PropertyDescriptor| is_running_in_a_package(it, context);
        let mut needs_tombstones = has_heirs || property_of(object, key).is_some_and(|it| is_running(&it));
        if !needs_tombstones && object.borrow().shape().is_unique() {
            return None;
        }
        let properties = properties_of(object);
        needs_tombstones |= properties.iter().take(MOST_SEARCHED).any(|(_, it)| is_running(it));
        Some(Self { object: object.clone(), properties, has_heirs, needs_tombstones })
    }

    fn restore(self, changed: &[PropertyKey], context: &mut Context) -> JsResult<()> {
        let attributes = |it: &PropertyDescriptor| {
            (it.writable(), it.enumerable(), it.configurable(), it.get().is_some(), it.set().is_some())
        };
        let put_back = |properties: &Properties, changed: &[PropertyKey]| {
            for (key, old) in properties.iter().filter(|(key, _)| !changed.contains(key)) {
                if property_of(&self.object, key).is_none_or(|new| attributes(&new) != attributes(old)) {
                    self.object.insert_property(key.clone(), old.clone());
                }
            }
        };
        put_back(&self.properties, changed);
        if !self.needs_tombstones {
            return Ok(());
        }
        // DEVIATION: nothing tells where a symbol lies, so it stays. One that lies after the change moves the names before it.
        let mut present = properties_of(&self.object);
        present.retain(|(key, _)| is_name(key));
        let wanted = self.with_tombstones(present.clone(), context);
        let kept = present.iter().zip(&wanted).take_while(|(a, b)| a.0 == b.0).count();
        for (key, property) in present[kept..].iter().rev() {
            let removable =
                PropertyDescriptor::builder().value(0).writable(true).enumerable(false).configurable(true);
            if property.configurable() != Some(true) {
                self.object.insert_property(key.clone(), removable);
            }
            self.object.delete_property_or_throw(key.clone(), context)?;
        }
        put_back(&wanted, &[]);
        tombstones::refresh(&self.object, context);
        Ok(())
    }

    /// The order in which the `present` properties leave each old index with a property of its old kind.
    fn with_tombstones(&self, mut present: Properties, context: &Context) -> Properties {
        let (mut wanted, mut moved) = (Vec::new(), Vec::new());
        present.reverse();
        for (key, old) in self.properties.iter().filter(|(key, _)| is_name(key)) {
            let new = present.pop_if(|(it, _)| it == key);
            if new
                .as_ref()
                .is_none_or(|(_, new)| new.is_accessor_descriptor() != old.is_accessor_descriptor())
            {
                wanted.push(tombstone(&self.object, key, old, context));
                // The object's own caches go with its layout, so only its heirs' need the later indices kept.
                if self.has_heirs {
                    moved.extend(new);
                    continue;
                }
            }
            wanted.extend(new);
        }
        wanted.into_iter().chain(moved).chain(present.into_iter().rev()).collect()
    }
}
