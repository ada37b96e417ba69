//! <https://encoding.spec.whatwg.org/>, and Base64.

use base64::Engine;
use boa_engine::{JsData, JsResult, js_error};
use boa_gc::{Finalize, Trace};
use encoding_rs::{DecoderResult, Encoding};

use crate::platform::bindings::{ArrayBuffer, Bytes, Handle, Ops, OrNull, ops};

pub(super) const OPS: Ops = ops! {
    encodeUtf8(text) = |text: String| ArrayBuffer(text.into());
    /// The name of the encoding with this label, in lower case.
    encodingName(label) = |label: String| OrNull(encoding(&label).map(|it| it.name().to_ascii_lowercase()));
    createDecoder(encoding, keepBom) = create_decoder;
    /// Null for malformed bytes when `fatal`. A decoder is spent after that, and after the `last` bytes.
    decode(decoder, bytes, last, fatal) = decode;
    /// Null for a character above U+00FF.
    toBase64(text) = to_base64;
    fromBase64(text) = from_base64;
};

#[derive(Trace, Finalize, JsData)]
struct Decoder(#[unsafe_ignore_trace] encoding_rs::Decoder);

fn encoding(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
}

fn create_decoder(label: String, keeps_bom: bool) -> JsResult<Handle<Decoder>> {
    let encoding = encoding(&label).ok_or_else(|| js_error!(RangeError: "unknown encoding"))?;
    let decoder = if keeps_bom {
        encoding.new_decoder_without_bom_handling()
    } else {
        encoding.new_decoder_with_bom_removal()
    };
    Ok(Handle::new(Decoder(decoder)))
}

fn decode(
    decoder: Handle<Decoder>,
    Bytes(bytes): Bytes,
    last: bool,
    fatal: bool,
) -> JsResult<OrNull<String>> {
    let decoder = &mut decoder.borrow_mut().0;
    let room = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = String::with_capacity(room.ok_or_else(|| js_error!(RangeError: "too long to decode"))?);
    let is_valid = if fatal {
        decoder.decode_to_string_without_replacement(&bytes, &mut text, last).0 == DecoderResult::InputEmpty
    } else {
        _ = decoder.decode_to_string(&bytes, &mut text, last);
        true
    };
    Ok(OrNull(is_valid.then_some(text)))
}

fn to_base64(text: String) -> OrNull<String> {
    let bytes: Option<Vec<u8>> = text.chars().map(|c| u8::try_from(c).ok()).collect();
    OrNull(bytes.map(|bytes| base64::engine::general_purpose::STANDARD.encode(bytes)))
}

fn from_base64(text: String) -> OrNull<String> {
    let bytes = data_url::forgiving_base64::decode_to_vec(text.as_bytes()).ok();
    OrNull(bytes.map(|bytes| bytes.into_iter().map(char::from).collect()))
}
