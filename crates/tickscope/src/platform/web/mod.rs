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

use boa_engine::builtins::proxy::Proxy;
use boa_engine::object::builtins::{AlignedVec, JsArrayBuffer};
use boa_engine::value::TryIntoJs;
use boa_engine::{Context, JsArgs, JsResult, JsValue};

pub(crate) use absent::is_well_known;

use super::bindings::{Api, Ops};

pub(super) const API: Api = Api {
    natives: &[
        ("web", OPS),
        ("loop", &[("request", requests::request), ("cancelRequest", requests::cancel)]),
        ("sockets", sockets::OPS),
    ],
    globals: globals::globals,
    ..Api::EMPTY
};

/// `require('native:web')`, as `js/web/native.d.ts` describes it.
const OPS: Ops = &[
    ("parseUrl", urls::parse_url),
    ("setUrlPart", urls::set_url_part),
    ("parseQuery", urls::parse_query),
    ("encodeQueryPart", urls::encode_query_part),
    ("readDataUrl", urls::read_data_url),
    ("encodeUtf8", encoding::encode_utf8),
    ("encodingName", encoding::encoding_name),
    ("createDecoder", encoding::create_decoder),
    ("decode", encoding::decode),
    ("toBase64", encoding::to_base64),
    ("fromBase64", encoding::from_base64),
    ("digest", digest::digest),
    ("windowEvents", window_events),
    ("isProxy", is_proxy),
];

fn window_events(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let events = globals::WINDOW_ATTRIBUTES.iter().filter_map(|name| name.strip_prefix("on"));
    events.collect::<Vec<_>>().try_into_js(context)
}

fn is_proxy(_: &JsValue, args: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Ok(args.get_or_undefined(0).as_object().is_some_and(|object| object.is::<Proxy>()).into())
}

fn array_buffer(bytes: &[u8], context: &mut Context) -> JsResult<JsValue> {
    Ok(JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, bytes), context)?.into())
}
