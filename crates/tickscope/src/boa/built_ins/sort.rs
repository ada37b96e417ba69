//! Boa sorts with Rust's algorithm, which panics on a comparator that isn't a total order. Ours is V8's, so such a
//! comparator gives V8's result too.

use boa_engine::object::builtins::{JsArray, JsTypedArray};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

use super::patch_member;
use super::tim_sort::tim_sort;

pub(super) fn install(context: &Context) {
    let types = context.intrinsics().constructors();
    patch_member(&types.array().prototype(), "sort", sort, context);
    patch_member(&types.array().prototype(), "toSorted", to_sorted, context);
    patch_member(&types.typed_array().prototype(), "sort", sort_typed, context);
    patch_member(&types.typed_array().prototype(), "toSorted", sort_typed, context);
}

/// <https://tc39.es/ecma262/#sec-array.prototype.sort>
fn sort(this: &JsValue, args: &[JsValue], original: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let Some(compare) = args.get_or_undefined(0).as_callable() else {
        return original.call(this, args, context);
    };
    let list = this.to_object(context)?;
    let length = list.get(js_string!("length"), context)?.to_length(context)?;
    let mut items = Vec::new();
    for index in 0..length {
        if list.has_property(index, context)? {
            items.push(list.get(index, context)?);
        }
    }
    let filled = items.len() as u64;
    write(&list, sorted(items, &compare, context)?, context)?;
    (filled..length).try_for_each(|hole| list.delete_property_or_throw(hole, context).map(drop))?;
    Ok(list.into())
}

fn to_sorted(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let Some(compare) = args.get_or_undefined(0).as_callable() else {
        return original.call(this, args, context);
    };
    let list = this.to_object(context)?;
    let length = list.get(js_string!("length"), context)?.to_length(context)?;
    let items = (0..length).map(|index| list.get(index, context)).collect::<JsResult<_>>()?;
    Ok(JsArray::from_iter(sorted(items, &compare, context)?, context).into())
}

/// The original, given no comparator, checks the array and makes the copy for `toSorted`.
fn sort_typed(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let list = this.as_object().and_then(|list| JsTypedArray::from_object(list).ok());
    let Some((list, compare)) = list.zip(args.get_or_undefined(0).as_callable()) else {
        return original.call(this, args, context);
    };
    let items: Vec<_> =
        (0..list.length(context)?).map(|index| list.get(index, context)).collect::<JsResult<_>>()?;
    let items = merge_sort(&items, &mut |a, b| order(&compare, a, b, context))?;
    let result = original.call(this, &[], context)?;
    write(&result.to_object(context)?, items, context)?;
    Ok(result)
}

fn sorted(items: Vec<JsValue>, compare: &JsObject, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let (mut defined, undefined): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| !item.is_undefined());
    tim_sort(&mut defined, |a, b| order(compare, a, b, context).map(|order| order < 0.0))?;
    defined.extend(undefined);
    Ok(defined)
}

fn order(compare: &JsObject, a: &JsValue, b: &JsValue, context: &mut Context) -> JsResult<f64> {
    compare.call(&JsValue::undefined(), &[a.clone(), b.clone()], context)?.to_number(context)
}

fn write(list: &JsObject, items: Vec<JsValue>, context: &mut Context) -> JsResult<()> {
    items.into_iter().enumerate().try_for_each(|(index, item)| list.set(index, item, true, context).map(drop))
}

fn merge_sort(
    items: &[JsValue],
    order: &mut impl FnMut(&JsValue, &JsValue) -> JsResult<f64>,
) -> JsResult<Vec<JsValue>> {
    if items.len() < 2 {
        return Ok(items.to_vec());
    }
    let (left, right) = items.split_at(items.len() / 2);
    let mut left = merge_sort(left, order)?.into_iter().peekable();
    let mut right = merge_sort(right, order)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(items.len());
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        merged.extend(if order(a, b)? > 0.0 { right.next() } else { left.next() });
    }
    merged.extend(left.chain(right));
    Ok(merged)
}
