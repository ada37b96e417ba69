//! The web platform's native half. The rest is in `js/web/`.

mod compression;
mod crypto;
mod encoding;
#[cfg(feature = "http")]
pub(crate) mod http;
mod live_reply;
mod recipient;
mod requests;
pub(crate) mod routes;
mod scripted_reply;
mod sockets;
mod urls;

use boa_engine::JsValue;
use boa_engine::builtins::proxy::Proxy;

use super::bindings::{Api, Ops, ops};

pub(super) const API: Api = Api {
    natives: &[
        ("web", urls::OPS),
        ("web", encoding::OPS),
        ("web", crypto::OPS),
        ("web", compression::OPS),
        ("web", OPS),
        ("loop", requests::OPS),
        ("sockets", sockets::OPS),
    ],
    ..Api::EMPTY
};

const OPS: Ops = ops! {
    isProxy(value) = |value: JsValue| value.as_object().is_some_and(|object| object.is::<Proxy>());
};
