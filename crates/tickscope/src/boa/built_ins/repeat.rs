//! Boa's `repeat` takes 24 bytes for each copy before it joins them, and has no longest string.

use boa_engine::string::{JsStr, JsStrVariant};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_error};

use super::patch_member;

/// V8's longest string.
const MOST_UNITS: f64 = ((1 << 29) - 24) as f64;

pub(super) fn install(context: &Context) {
    patch_member(&context.intrinsics().constructors().string().prototype(), "repeat", repeat, context);
}

/// <https://tc39.es/ecma262/#sec-string.prototype.repeat>
fn repeat(this: &JsValue, args: &[JsValue], _: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    let text = this.require_object_coercible()?.to_string(context)?;
    let given = args.get_or_undefined(0).to_number(context)?;
    let count = if given.is_nan() { 0.0 } else { given.trunc() };
    if count < 0.0 || count.is_infinite() {
        return Err(js_error!(RangeError: "Invalid count value: {}", JsValue::from(given).display()));
    }
    if count * text.len() as f64 > MOST_UNITS {
        return Err(js_error!(RangeError: "Invalid string length"));
    }
    let count = count.min(MOST_UNITS) as usize;
    Ok(match text.variant() {
        JsStrVariant::Latin1(units) => JsString::from(JsStr::latin1(&units.repeat(count))),
        JsStrVariant::Utf16(units) => JsString::from(JsStr::utf16(&units.repeat(count))),
    }
    .into())
}
