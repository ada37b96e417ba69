//! <https://encoding.spec.whatwg.org/>, and Base64.

use base64::Engine;
use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsString, JsValue, js_error};
use boa_gc::{Finalize, Trace};
use encoding_rs::{DecoderResult, Encoding};

use super::array_buffer;
use crate::boa::text_argument;

#[derive(Trace, Finalize, JsData)]
struct Decoder(#[unsafe_ignore_trace] encoding_rs::Decoder);

pub(super) fn encode_utf8(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    array_buffer(text_argument(args, 0, context)?.as_bytes(), context)
}

fn encoding(args: &[JsValue], context: &mut Context) -> JsResult<Option<&'static Encoding>> {
    Ok(Encoding::for_label_no_replacement(text_argument(args, 0, context)?.as_bytes()))
}

pub(super) fn encoding_name(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Ok(string_or_null(encoding(args, context)?.map(|encoding| encoding.name().to_ascii_lowercase())))
}

pub(super) fn create_decoder(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let encoding = encoding(args, context)?.ok_or_else(|| js_error!(RangeError: "unknown encoding"))?;
    let decoder = if args.get_or_undefined(1).to_boolean() {
        encoding.new_decoder_without_bom_handling()
    } else {
        encoding.new_decoder_with_bom_removal()
    };
    Ok(JsObject::from_proto_and_data(None, Decoder(decoder)).into())
}

pub(super) fn decode(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let holder = args.get_or_undefined(0).to_object(context)?;
    let bytes = JsUint8Array::from_object(args.get_or_undefined(1).to_object(context)?)?.to_vec(context)?;
    let [last, fatal] = [2, 3].map(|index| args.get_or_undefined(index).to_boolean());
    let mut holder = holder.downcast_mut::<Decoder>().ok_or_else(|| js_error!(TypeError: "not a decoder"))?;
    let decoder = &mut holder.0;

    let room = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = String::with_capacity(room.ok_or_else(|| js_error!(RangeError: "too long to decode"))?);
    let is_valid = if fatal {
        decoder.decode_to_string_without_replacement(&bytes, &mut text, last).0 == DecoderResult::InputEmpty
    } else {
        _ = decoder.decode_to_string(&bytes, &mut text, last);
        true
    };
    Ok(string_or_null(is_valid.then_some(text)))
}

pub(super) fn to_base64(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes: Option<Vec<u8>> =
        text_argument(args, 0, context)?.chars().map(|c| u8::try_from(c).ok()).collect();
    Ok(string_or_null(bytes.map(|bytes| base64::engine::general_purpose::STANDARD.encode(bytes))))
}

pub(super) fn from_base64(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = data_url::forgiving_base64::decode_to_vec(text_argument(args, 0, context)?.as_bytes()).ok();
    Ok(string_or_null(bytes.map(|bytes| bytes.into_iter().map(char::from).collect())))
}

fn string_or_null(text: Option<String>) -> JsValue {
    text.map_or(JsValue::null(), |text| JsString::from(text).into())
}
