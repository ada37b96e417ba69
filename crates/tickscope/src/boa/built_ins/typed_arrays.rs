//! Copying between typed arrays of different kinds, Boa clamps each number where it should wrap it.

use boa_engine::object::builtins::{JsArray, JsTypedArray};
use boa_engine::{Context, JsObject, JsResult, JsValue};

use super::{call_or_construct, patch};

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
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let source = args.first().and_then(JsValue::as_object).and_then(|it| JsTypedArray::from_object(it).ok());
    let own_name = super::own_value(original, boa_engine::js_string!("name"));
    let Some(source) = source.filter(|source| source.to_string_tag(context).ok() != own_name) else {
        return call_or_construct(new_target, args, original, context);
    };
    let items: Vec<_> =
        (0..source.length(context)?).map(|index| source.get(index, context)).collect::<JsResult<_>>()?;
    call_or_construct(new_target, &[JsArray::from_iter(items, context).into()], original, context)
}
