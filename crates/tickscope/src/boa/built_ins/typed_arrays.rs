//! Copying between typed arrays of different kinds, Boa clamps each number where it should wrap it. And it makes all
//! ones of a number of 2⁶³ or more that it cuts to 8 or 16 bits, where zero is right.

use boa_engine::builtins::typed_array::TypedArrayKind;
use boa_engine::object::builtins::{JsArray, JsTypedArray};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, js_string};

use super::{call_or_construct, own_value, patch, patch_member};

const HUGE: f64 = (1_u64 << 63) as f64;
const NARROW: [TypedArrayKind; 4] =
    [TypedArrayKind::Int8, TypedArrayKind::Uint8, TypedArrayKind::Int16, TypedArrayKind::Uint16];

pub(super) fn install(context: &Context) {
    let types = context.intrinsics().constructors();
    let integers = [
        types.typed_int8_array(),
        types.typed_uint8_array(),
        types.typed_int16_array(),
        types.typed_uint16_array(),
        types.typed_int32_array(),
        types.typed_uint32_array(),
        types.typed_uint8clamped_array(),
    ];
    integers.iter().for_each(|kind| patch(&kind.constructor(), construct, context));
    let (typed_array, view) = (types.typed_array(), types.data_view().prototype());
    patch_member(&typed_array.prototype(), "fill", store::<0>, context);
    patch_member(&typed_array.prototype(), "with", store::<1>, context);
    patch_member(&typed_array.prototype(), "set", store::<0>, context);
    for name in ["setInt8", "setUint8", "setInt16", "setUint16"] {
        patch_member(&view, name, cut_from::<1>, context);
    }
    patch_member(&types.string().constructor(), "fromCharCode", cut_from::<0>, context);
}

/// The hook `(object, value)` for `object[key] = value`, when the value is huge.
pub(in crate::boa) fn storing(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(if is_narrow(args.get_or_undefined(0)) { 0.into() } else { args.get_or_undefined(1).clone() })
}

fn is_narrow(value: &JsValue) -> bool {
    let array = value.as_object().and_then(|it| JsTypedArray::from_object(it).ok());
    array.and_then(|it| it.kind()).is_some_and(|kind| NARROW.contains(&kind))
}

fn is_huge(value: &JsValue) -> bool {
    value.as_number().is_some_and(|number| number >= HUGE)
}

/// A number, or a copy of a plain array, with zero in place of what is huge.
fn cut(value: &JsValue, context: &mut Context) -> JsValue {
    let zeroed = |value: JsValue| if is_huge(&value) { 0.into() } else { value };
    let Some(list) = value.as_object().filter(JsObject::is_array) else { return zeroed(value.clone()) };
    let items = || (0_u32..).map_while(|index| own_value(&list, index));
    let length = own_value(&list, js_string!("length")).and_then(|it| it.as_number());
    if items().any(|it| is_huge(&it)) && length == Some(items().count() as f64) {
        JsArray::from_iter(items().map(zeroed), context).into()
    } else {
        value.clone()
    }
}

/// A method that stores its argument at `INDEX`.
fn store<const INDEX: usize>(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let mut args = args.to_vec();
    if let Some(value) = args.get_mut(INDEX).filter(|_| is_narrow(this)) {
        *value = cut(value, context);
    }
    original.call(this, &args, context)
}

/// A function that cuts its arguments from `INDEX` on.
fn cut_from<const INDEX: usize>(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let mut args = args.to_vec();
    args.iter_mut().skip(INDEX).filter(|it| is_huge(it)).for_each(|it| *it = 0.into());
    original.call(this, &args, context)
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let source = args.first().and_then(JsValue::as_object).and_then(|it| JsTypedArray::from_object(it).ok());
    let own_name = own_value(original, js_string!("name"));
    let is_narrow = own_name.as_ref().and_then(JsValue::as_string).is_some_and(|name| {
        ["Int8Array", "Uint8Array", "Int16Array", "Uint16Array"].iter().any(|narrow| name == *narrow)
    });
    let mut args = args.to_vec();
    if let Some(source) = source.filter(|source| source.to_string_tag(context).ok() != own_name) {
        // Boa's `length` is 0 for a detached array, where `at` throws as the constructor must.
        source.at(0, context)?;
        let items: Vec<_> =
            (0..source.length(context)?).map(|index| source.get(index, context)).collect::<JsResult<_>>()?;
        args[0] = JsArray::from_iter(items, context).into();
    }
    if let Some(list) = args.first_mut().filter(|it| is_narrow && it.is_object()) {
        *list = cut(list, context);
    }
    call_or_construct(new_target, &args, original, context)
}
