//! An inline cache keeps the index at which it found a property. Boa doesn't drop it when a prototype loses that
//! property or an earlier one, nor when a running accessor changes its own object.
//!
//! So the property leaves a tombstone: a hidden one at its index. Later properties keep theirs, and a stale read gets
//! what a fresh one would.

use std::cell::{Cell, RefCell};

use boa_engine::object::builtins::{JsArray, JsWeakSet};
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};
use rustc_hash::FxHashMap;

use super::{own_value, patch_member, property_of};
use crate::boa::hooks::HOOKS;
use crate::boa::{Workarounds, function};

pub(in crate::boa) struct Tombstones {
    /// The property that each stands for. They have names, since Boa doesn't tell where a symbol lies among those.
    keys: RefCell<FxHashMap<JsString, PropertyKey>>,
    /// The prototypes that no `constructor` gives away.
    prototypes: JsWeakSet,
    /// The last of those, since one prototype gets many heirs in a row.
    latest: Cell<Option<JsObject>>,
    /// `Reflect.get` and `Reflect.set`, before the program can replace them.
    reflect: [JsObject; 2],
}

impl Tombstones {
    pub(in crate::boa) fn new(context: &mut Context) -> Self {
        let reflect = context.intrinsics().objects().reflect();
        let method =
            |name| own_value(&reflect, name).and_then(|it| it.as_object()).expect("Reflect is whole");
        let reflect = [js_string!("get"), js_string!("set")].map(method);
        Self {
            keys: RefCell::default(),
            prototypes: JsWeakSet::new(context),
            latest: Cell::default(),
            reflect,
        }
    }
}

pub(super) fn install(context: &Context) {
    let object = context.intrinsics().constructors().object().constructor();
    let reflect = context.intrinsics().objects().reflect();
    patch_member(&object, "create", inherit::<0>, context);
    patch_member(&object, "setPrototypeOf", inherit::<1>, context);
    patch_member(&reflect, "setPrototypeOf", inherit::<1>, context);
    patch_member(&object, "getOwnPropertyNames", list_keys, context);
    patch_member(&reflect, "ownKeys", list_keys, context);
    patch_member(&object, "getOwnPropertyDescriptors", list_descriptors, context);
}

/// The hook `(value)` for `F.prototype = value` and `{ __proto__: value }`.
pub(in crate::boa) fn inherited(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let value = args.get_or_undefined(0);
    if let Some(object) = value.as_object() {
        let tombstones = &Workarounds::of(context).tombstones;
        if tombstones.latest.replace(Some(object.clone())).as_ref() != Some(&object)
            && !has_constructor(&object)
        {
            tombstones.prototypes.add(&object, context)?;
        }
    }
    Ok(value.clone())
}

/// A function that makes its argument at `INDEX` a prototype.
fn inherit<const INDEX: usize>(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    inherited(this, args.get(INDEX..).unwrap_or_default(), context)?;
    original.call(this, args, context)
}

fn has_constructor(object: &JsObject) -> bool {
    let constructor = own_value(object, js_string!("constructor")).and_then(|it| it.as_object());
    constructor.and_then(|it| own_value(&it, js_string!("prototype"))?.as_object()).as_ref() == Some(object)
}

/// A class is the prototype of its subclasses.
pub(super) fn may_be_prototype(object: &JsObject, context: &mut Context) -> JsResult<bool> {
    Ok(object.is_constructor()
        || has_constructor(object)
        || Workarounds::of(context).tombstones.prototypes.has(object, context)?)
}

/// What takes the place of `object`'s property `key`, which was `old`. Call [`refresh`] once it is there.
pub(super) fn tombstone(
    object: &JsObject,
    key: &PropertyKey,
    old: &PropertyDescriptor,
    context: &Context,
) -> (PropertyKey, PropertyDescriptor) {
    let tombstones = &Workarounds::of(context).tombstones;
    let name = JsString::from(format!("{HOOKS}{}", tombstones.keys.borrow().len()));
    tombstones.keys.borrow_mut().insert(name.clone(), key.clone());
    let hidden = PropertyDescriptor::builder().enumerable(false).configurable(true);
    if !old.is_accessor_descriptor() {
        return (name.into(), hidden.value(JsValue::undefined()).writable(true).build());
    }
    let [get, set] = tombstones.reflect.clone().map(|method| {
        let steps = NativeFunction::from_copy_closure_with_captures(
            |this, args, (method, object, key): &(JsObject, JsValue, JsValue), context| {
                let args = [&[object.clone(), key.clone()], args, std::slice::from_ref(this)].concat();
                method.call(&JsValue::undefined(), &args, context)
            },
            (method, object.clone().into(), key.into()),
        );
        function("", steps, context)
    });
    (name.into(), hidden.get(get).set(set).build())
}

/// Gives the tombstones of values what `object` now has or inherits under their keys.
pub(super) fn refresh(object: &JsObject, context: &Context) {
    let tombstones = &Workarounds::of(context).tombstones;
    let keys = tombstones.keys.borrow();
    if keys.is_empty() {
        return;
    }
    let own_keys = object.borrow().shape().keys();
    for own in own_keys {
        let PropertyKey::String(name) = &own else { continue };
        let (Some(key), Some(_)) = (keys.get(name), own_value(object, own.clone())) else { continue };
        let mut chain = std::iter::successors(Some(object.clone()), JsObject::prototype);
        let value = chain.find_map(|it| property_of(&it, key)).and_then(|it| it.value().cloned());
        let value = match value.unwrap_or_default() {
            // A spy may be put back by an assignment that nothing tells us of.
            method if method.is_callable() => forwarder(object, key, context).into(),
            value => value,
        };
        let hidden = PropertyDescriptor::builder().enumerable(false).configurable(true).writable(true);
        object.insert_property(own, hidden.value(value));
    }
}

fn forwarder(object: &JsObject, key: &PropertyKey, context: &Context) -> JsObject {
    let steps = NativeFunction::from_copy_closure_with_captures(
        |this, args, (object, key): &(JsObject, JsValue), context| {
            object.get(key.to_property_key(context)?, context)?.to_object(context)?.call(this, args, context)
        },
        (object.clone(), key.into()),
    );
    function(&key.to_string(), steps, context)
}

/// The hook `(value, A)` after `A.prototype.key = value`.
pub(in crate::boa) fn assigned(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let prototype =
        args.get_or_undefined(1).as_object().and_then(|it| own_value(&it, js_string!("prototype")));
    prototype.and_then(|it| it.as_object()).inspect(|prototype| refresh(prototype, context));
    Ok(args.get_or_undefined(0).clone())
}

pub(super) fn has_any(context: &Context) -> bool {
    !Workarounds::of(context).tombstones.keys.borrow().is_empty()
}

fn is_tombstone(key: &JsValue, context: &Context) -> bool {
    key.as_string().is_some_and(|it| Workarounds::of(context).tombstones.keys.borrow().contains_key(&it))
}

fn list_keys(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let all = original.call(this, args, context)?;
    let Some(list) = all.as_object().filter(|_| has_any(context)) else { return Ok(all) };
    let keys = (0_u32..).map_while(|index| own_value(&list, index));
    let shown: Vec<_> = keys.filter(|key| !is_tombstone(key, context)).collect();
    Ok(JsArray::from_iter(shown, context).into())
}

fn list_descriptors(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let all = original.call(this, args, context)?;
    if let Some(descriptors) = all.as_object().filter(|_| has_any(context)) {
        let keys = descriptors.borrow().shape().keys();
        for key in keys {
            if is_tombstone(&(&key).into(), context) {
                descriptors.delete_property_or_throw(key, context)?;
            }
        }
    }
    Ok(all)
}
