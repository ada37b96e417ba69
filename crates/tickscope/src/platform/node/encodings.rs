//! Node's ways of writing bytes as text.
//!
//! <https://nodejs.org/docs/latest-v20.x/api/buffer.html#buffers-and-character-encodings>

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use boa_engine::JsString;

use crate::platform::bindings::{ArrayBuffer, Bytes, Ops, enumeration, ops};

pub(super) const OPS: Ops = ops! {
    encode(text, encoding) = encode;
    decode(bytes, encoding) = decode;
    /// -1, 0 or 1.
    compareBytes(a, b) = |Bytes(a): Bytes, Bytes(b): Bytes| f64::from(a.cmp(&b) as i8);
};

enum Encoding {
    Utf8,
    Utf16,
    Latin1,
    Ascii,
    Base64,
    Base64Url,
    Hex,
}

enumeration! {
    Encoding {
        "utf8" => Utf8,
        "utf16le" => Utf16,
        "latin1" => Latin1,
        "ascii" => Ascii,
        "base64" => Base64,
        "base64url" => Base64Url,
        "hex" => Hex,
    }
}

fn encode(text: JsString, encoding: Encoding) -> ArrayBuffer {
    let low_bytes = || Vec::from_iter(text.iter().map(|unit| unit as u8));
    ArrayBuffer(match encoding {
        Encoding::Utf8 => text.to_std_string_lossy().into(),
        Encoding::Utf16 => text.iter().flat_map(u16::to_le_bytes).collect(),
        Encoding::Latin1 | Encoding::Ascii => low_bytes(),
        Encoding::Base64 | Encoding::Base64Url => from_base64(&low_bytes()),
        Encoding::Hex => {
            let digit = |byte: u8| char::from(byte).to_digit(16);
            low_bytes()
                .chunks_exact(2)
                .map_while(|pair| Some((digit(pair[0])? << 4 | digit(pair[1])?) as u8))
                .collect()
        }
    })
}

/// Node reads either alphabet up to the padding, and skips whatever is in neither.
fn from_base64(text: &[u8]) -> Vec<u8> {
    let digits = text.iter().take_while(|byte| **byte != b'=').filter_map(|byte| match byte {
        b'-' | b'+' => Some(b'+'),
        b'_' | b'/' => Some(b'/'),
        _ => byte.is_ascii_alphanumeric().then_some(*byte),
    });
    let mut digits = Vec::from_iter(digits);
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    data_url::forgiving_base64::decode_to_vec(&digits).unwrap_or_default()
}

fn decode(Bytes(bytes): Bytes, encoding: Encoding) -> JsString {
    let of_units = |units: Vec<u16>| JsString::from(&units[..]);
    match encoding {
        Encoding::Utf8 => String::from_utf8_lossy(&bytes).as_ref().into(),
        Encoding::Utf16 => of_units(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()),
        Encoding::Latin1 => String::from_iter(bytes.into_iter().map(char::from)).into(),
        Encoding::Ascii => String::from_iter(bytes.into_iter().map(|byte| char::from(byte & 0x7f))).into(),
        Encoding::Base64 => STANDARD.encode(bytes).into(),
        Encoding::Base64Url => URL_SAFE_NO_PAD.encode(bytes).into(),
        Encoding::Hex => {
            let digits = bytes.into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
            String::from_iter(digits.filter_map(|digit| char::from_digit(digit.into(), 16))).into()
        }
    }
}
