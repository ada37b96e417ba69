//! Boa's `unshift` and `splice` move the later items one property at a time. Here Boa does its work at the array's end,
//! where nothing has to move, and the items are rotated in memory.

use boa_engine::object::IndexPropertyValues;
use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::{own_value, patch_member};

/// Up to this length, Boa's own way is as quick.
const SHORT: usize = 8;

pub(super) fn install(context: &Context) {
    let prototype = context.intrinsics().constructors().array().prototype();
    patch_member(&prototype, "unshift", unshift, context);
    patch_member(&prototype, "splice", splice, context);
}

fn unshift(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let Some((array, length)) = plain_array(this, context) else { return original.call(this, args, context) };
    let new_length = JsArray::from_object(array.clone())?.push_items(args, context)?;
    rotate_left(&array, 0, length);
    Ok(new_length)
}

fn splice(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let integer = |index: usize| args.get(index)?.as_i32();
    let (Some((array, length)), Some(start), Some(count)) =
        (plain_array(this, context), integer(0), integer(1))
    else {
        return original.call(this, args, context);
    };
    let distance = start.unsigned_abs() as usize;
    let start = if start < 0 { length.saturating_sub(distance) } else { distance.min(length) };
    let count = usize::try_from(count).unwrap_or(0).min(length - start);
    rotate_left(&array, start, count);
    let removed =
        original.call(this, &[&[(length - count).into(), count.into()], &args[2..]].concat(), context)?;
    rotate_left(&array, start, length - count - start);
    Ok(removed)
}

/// An array that has no holes and nothing that could observe or refuse a change, and its length.
fn plain_array(value: &JsValue, context: &mut Context) -> Option<(JsObject, usize)> {
    let array = value.as_object().filter(JsObject::is_array)?;
    let stored = match array.borrow().properties().index_property_values() {
        IndexPropertyValues::DenseI32(items) => items.len(),
        IndexPropertyValues::DenseF64(items) => items.len(),
        IndexPropertyValues::DenseElement(items) => items.len(),
        _ => 0,
    };
    if stored <= SHORT {
        return None;
    }
    let length = array.borrow().properties().get(&js_string!("length").into())?;
    let class = context.intrinsics().constructors().array().clone();
    let is_plain = length.writable() == Some(true)
        && length.value()?.as_number() == Some(stored as f64)
        && array.prototype() == Some(class.prototype())
        && class.prototype().borrow().properties().index_property_keys().len() == 0
        && own_value(&class.prototype(), js_string!("constructor"))?.as_object() == Some(class.constructor())
        && !array.borrow().properties().contains_key(&js_string!("constructor").into())
        && array.is_extensible(context).ok()?;
    is_plain.then_some((array, stored))
}

/// Rotates the items from `start` on.
fn rotate_left(array: &JsObject, start: usize, by: usize) {
    fn rotate<T>(items: std::slice::Iter<'_, T>, start: usize, by: usize) {
        let (address, length) = (items.as_slice().as_ptr().expose_provenance(), items.len());
        // SAFETY: these are the items of a vector on the heap, which Boa lends out only for reading. The caller holds
        // the one borrow of the vector's owner, and `items` is not used again. Rotating drops and duplicates nothing.
        let items = unsafe {
            std::slice::from_raw_parts_mut(std::ptr::with_exposed_provenance_mut::<T>(address), length)
        };
        items[start..].rotate_left(by);
    }
    match array.borrow_mut().properties().index_property_values() {
        IndexPropertyValues::DenseI32(items) => rotate(items, start, by),
        IndexPropertyValues::DenseF64(items) => rotate(items, start, by),
        IndexPropertyValues::DenseElement(items) => rotate(items, start, by),
        _ => unreachable!("changing the end of a dense array leaves it dense"),
    }
}
