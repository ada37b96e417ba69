//! <https://w3c.github.io/webcrypto/#sha>

use sha1::Sha1;
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::platform::bindings::{ArrayBuffer, Bytes, OrNull};

pub(super) fn digest(algorithm: String, Bytes(bytes): Bytes) -> OrNull<ArrayBuffer> {
    let digest = match algorithm.as_str() {
        "SHA-1" => Sha1::digest(bytes).to_vec(),
        "SHA-256" => Sha256::digest(bytes).to_vec(),
        "SHA-384" => Sha384::digest(bytes).to_vec(),
        "SHA-512" => Sha512::digest(bytes).to_vec(),
        _ => return OrNull(None),
    };
    OrNull(Some(ArrayBuffer(digest)))
}
