//! Hashes, HMAC and key derivation, for `crypto.subtle` and `node:crypto`.

use boa_engine::{JsResult, js_error};
use hmac::{KeyInit, Mac};
use sha2::Digest;

use crate::platform::bindings::{ArrayBuffer, Bytes, Ops, enumeration, ops};

pub(super) const OPS: Ops = ops! {
    digest(hash, bytes) = digest;
    hmac(hash, key, bytes) = hmac;
    /// These three throw a RangeError for a length or a cost that the algorithm doesn't allow.
    pbkdf2(hash, password, salt, iterations, length) = pbkdf2;
    hkdf(hash, key, salt, info, length) = hkdf;
    scrypt(password, salt, log2Cost, blockSize, parallelization, length) = scrypt;
};

enum Hash {
    Md5,
    Sha1,
    Sha224,
    Sha256,
    Sha384,
    Sha512,
}

enumeration! {
    Hash {
        "MD5" => Md5,
        "SHA-1" => Sha1,
        "SHA-224" => Sha224,
        "SHA-256" => Sha256,
        "SHA-384" => Sha384,
        "SHA-512" => Sha512,
    }
}

/// Evaluates `$body` with `$name` as the type of the hash function.
macro_rules! with_hash {
    ($hash:expr, $name:ident => $body:expr) => {
        with_hash!($hash, $name, $body, Md5 md5, Sha1 sha1, Sha224 sha2, Sha256 sha2, Sha384 sha2, Sha512 sha2)
    };
    ($hash:expr, $name:ident, $body:expr, $($variant:ident $krate:ident),*) => {
        match $hash {
            $(Hash::$variant => {
                type $name = $krate::$variant;
                $body
            })*
        }
    };
}

fn digest(hash: Hash, Bytes(bytes): Bytes) -> ArrayBuffer {
    ArrayBuffer(with_hash!(hash, H => H::digest(bytes).to_vec()))
}

fn hmac(hash: Hash, Bytes(key): Bytes, Bytes(bytes): Bytes) -> ArrayBuffer {
    ArrayBuffer(with_hash!(hash, H => {
        let mac = hmac::Hmac::<H>::new_from_slice(&key).expect("HMAC takes a key of any length");
        mac.chain_update(bytes).finalize().into_bytes().to_vec()
    }))
}

fn pbkdf2(
    hash: Hash,
    Bytes(password): Bytes,
    Bytes(salt): Bytes,
    iterations: u32,
    length: usize,
) -> JsResult<ArrayBuffer> {
    derive(
        length,
        |key| with_hash!(hash, H => pbkdf2::pbkdf2::<hmac::Hmac<H>>(&password, &salt, iterations, key).ok()),
    )
}

fn hkdf(
    hash: Hash,
    Bytes(secret): Bytes,
    Bytes(salt): Bytes,
    Bytes(info): Bytes,
    length: usize,
) -> JsResult<ArrayBuffer> {
    derive(
        length,
        |key| with_hash!(hash, H => hkdf::Hkdf::<H>::new(Some(&salt), &secret).expand(&info, key).ok()),
    )
}

fn scrypt(
    Bytes(password): Bytes,
    Bytes(salt): Bytes,
    log2_cost: u32,
    block_size: u32,
    parallelization: u32,
    length: usize,
) -> JsResult<ArrayBuffer> {
    derive(length, |key| {
        let costs = scrypt::Params::new(log2_cost.try_into().ok()?, block_size, parallelization).ok()?;
        scrypt::scrypt(&password, &salt, &costs, key).ok()
    })
}

fn derive(length: usize, fill: impl FnOnce(&mut [u8]) -> Option<()>) -> JsResult<ArrayBuffer> {
    let mut key = vec![0; length];
    if length > 0 && fill(&mut key).is_none() {
        return Err(js_error!(RangeError: "Invalid key length or cost"));
    }
    Ok(ArrayBuffer(key))
}
