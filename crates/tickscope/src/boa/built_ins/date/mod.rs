//! Boa reads only three forms of date, and leaves the zone's name out of `toString`.

mod fields;
mod parser;
mod tokens;

use boa_engine::builtins::date::Date;
use boa_engine::value::PreferredType;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, js_string};

use super::{call_or_construct, patch, patch_member};

pub(super) fn install(context: &Context) {
    let date = context.intrinsics().constructors().date();
    patch(&date.constructor(), construct, context);
    patch_member(&date.constructor(), "parse", parse, context);
    patch_member(&date.prototype(), "toString", name_the_zone, context);
    patch_member(&date.prototype(), "toTimeString", name_the_zone, context);
}

fn construct(
    new_target: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    match args {
        _ if new_target.is_undefined() => name_the_zone(new_target, args, original, context),
        [value] if !value.as_object().is_some_and(|object| object.is::<Date>()) => {
            let value = value.to_primitive(context, PreferredType::Default)?;
            call_or_construct(new_target, &[value.as_string().map_or(value, time_of)], original, context)
        }
        _ => call_or_construct(new_target, args, original, context),
    }
}

fn parse(_: &JsValue, args: &[JsValue], _: &JsObject, context: &mut Context) -> JsResult<JsValue> {
    args.get_or_undefined(0).to_string(context).map(time_of)
}

fn time_of(text: JsString) -> JsValue {
    parser::parse(&text.to_std_string_lossy()).map_or(JsValue::nan(), |time| JsValue::from(time as f64))
}

fn name_the_zone(
    this: &JsValue,
    args: &[JsValue],
    original: &JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    let text = original.call(this, args, context)?.to_string(context)?;
    let is_valid = text != js_string!("Invalid Date");
    Ok(if is_valid { js_string!(&text, &js_string!(" (Coordinated Universal Time)")) } else { text }.into())
}
