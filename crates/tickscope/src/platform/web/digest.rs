//! <https://w3c.github.io/webcrypto/#sha>

use boa_engine::object::builtins::JsUint8Array;
use boa_engine::{Context, JsArgs, JsResult, JsValue};
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha384, Sha512};

use super::array_buffer;
use crate::boa::text_argument;

pub(super) fn digest(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = JsUint8Array::from_object(args.get_or_undefined(1).to_object(context)?)?.to_vec(context)?;
    match text_argument(args, 0, context)?.as_str() {
        "SHA-1" => array_buffer(&Sha1::digest(bytes), context),
        "SHA-256" => array_buffer(&Sha256::digest(bytes), context),
        "SHA-384" => array_buffer(&Sha384::digest(bytes), context),
        "SHA-512" => array_buffer(&Sha512::digest(bytes), context),
        _ => Ok(JsValue::null()),
    }
}
