//! The web platform's native half, and which of its globals each host has. The rest is in `js/web/`.

mod absent;
mod digest;
mod encoding;
mod globals;
#[cfg(feature = "http")]
pub(crate) mod http;
mod live_reply;
mod recipient;
mod requests;
pub(crate) mod routes;
mod scripted_reply;
mod sockets;
mod urls;

use boa_engine::JsObject;
use boa_engine::builtins::proxy::Proxy;

pub(crate) use absent::is_well_known;

use super::bindings::{Api, Ops, ops};

pub(super) const API: Api = Api {
    natives: &[
        ("web", urls::OPS),
        ("web", encoding::OPS),
        ("web", OPS),
        ("loop", requests::OPS),
        ("sockets", sockets::OPS),
    ],
    globals: globals::globals,
    ..Api::EMPTY
};

const OPS: Ops = ops! {
    /// Null unless `algorithm` is SHA-1, SHA-256, SHA-384 or SHA-512.
    digest(algorithm, bytes) = digest::digest;
    /// The events for which the window has an `on…` attribute.
    windowEvents() = window_events;
    isProxy(value) = |object: JsObject| object.is::<Proxy>();
};

fn window_events() -> Vec<&'static str> {
    globals::WINDOW_ATTRIBUTES.iter().filter_map(|name| name.strip_prefix("on")).collect()
}
