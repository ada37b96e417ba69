//! Boa's `Set` and `Map` close the gap after each `delete`, which takes as long as they are large. While an iterator
//! is open they leave the gap instead, until the iterator is collected; so one is opened.
//!
//! `clear` forgets the gaps, and an open iterator then skips what is added next.

use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::object::builtins::{JsMap, JsSet};
use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::patch_member;

type Entries = OrderedMap<JsValue>;

/// Up to this size, closing a gap is cheaper than an iterator.
const SMALL: usize = 64;

pub(super) fn install(context: &Context) {
    let types = context.intrinsics().constructors();
    patch_member(&types.set().prototype(), "delete", delete, context);
    patch_member(&types.map().prototype(), "delete", delete, context);
    patch_member(&types.set().prototype(), "clear", clear_set, context);
    patch_member(&types.map().prototype(), "clear", clear_map, context);
}

fn delete(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let _iterator: JsValue = match this.as_object() {
        Some(set) if set.downcast_ref::<OrderedSet>().is_some_and(|it| it.len() > SMALL) => {
            JsSet::from_object(set)
                .map_or(Ok(JsValue::undefined()), |it| it.values(context).map(Into::into))?
        }
        Some(map) if map.downcast_ref::<Entries>().is_some_and(|it| it.len() > SMALL) => {
            JsMap::from_object(map)?.keys(context)?.into()
        }
        _ => JsValue::undefined(),
    };
    original.call(this, args, context)
}

// Deleting from the end moves nothing, whether or not an iterator is open.

fn clear_set(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let object = this.as_object();
    let Some(mut set) = object.as_ref().and_then(JsObject::downcast_mut::<OrderedSet>) else {
        return original.call(this, args, context);
    };
    for item in Vec::from_iter(set.iter().cloned()).iter().rev() {
        set.delete(item);
    }
    Ok(JsValue::undefined())
}

fn clear_map(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let object = this.as_object();
    let Some(mut map) = object.as_ref().and_then(JsObject::downcast_mut::<Entries>) else {
        return original.call(this, args, context);
    };
    for key in Vec::from_iter(map.iter().map(|(key, _)| key.clone())).iter().rev() {
        map.remove(key);
    }
    Ok(JsValue::undefined())
}
