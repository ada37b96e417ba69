//! Where a request goes: to a route of the scenario, to a file, to the embedder's network, or nowhere.

use boa_engine::object::builtins::JsUint8Array;
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue};
use tickscope_core::Environment;

use super::recipient::{Recipient, Underway};
use super::{live_reply, routes, scripted_reply};
use crate::Request;
use crate::agent::Agent;
use crate::boa::text_argument;
use crate::platform::bindings::{callback_argument, page_url};
use crate::scenario::{Asked, Reply};

/// `request` of `js/loop.d.ts`.
pub(super) fn request(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let (method, address) = (text_argument(args, 1, context)?, text_argument(args, 2, context)?);
    let page = page_url(&agent);
    let malformed = |_| JsNativeError::typ().with_message(format!("Failed to parse URL from {address}"));
    let mut url = page.join(&address).map_err(malformed)?;
    url.set_fragment(None);
    let body = args.get_or_undefined(4).as_object().map(JsUint8Array::from_object).transpose()?;
    let body: Vec<u8> = body.map(|bytes| bytes.iter(context).collect()).unwrap_or_default();
    let is_same_origin = url.origin() == page.origin();
    let asked = Asked { method: &method, url: &url, written: &address, is_same_origin, body: &body };
    let callbacks = (callback_argument(args, 5, "request")?, args.get_or_undefined(6).as_object());
    let recipient = Recipient::new(&agent, asked, callbacks, context);
    let id = recipient.id;

    match (routes::answer(&agent, asked).or_else(|| file_for(&agent, asked)), &agent.run.settings.network) {
        (None, Some(network)) => {
            let headers = Vec::<(String, String)>::try_from_js(args.get_or_undefined(3), context)?;
            let answer = network(Request { method, url: url.to_string(), headers, body });
            live_reply::await_head(&agent, recipient, answer, context);
        }
        (reply, _) => {
            let reply = reply.unwrap_or_else(|| routes::refuse(&agent, asked));
            scripted_reply::plan(&agent, asked, reply, recipient, context);
        }
    }
    Ok(id.into())
}

/// `cancelRequest` of `js/loop.d.ts`.
pub(super) fn cancel(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    agent.realm.unit::<Underway>().cancel(&agent, args.get_or_undefined(0).to_u32(context)?, context);
    Ok(JsValue::undefined())
}

/// A page's own origin serves the files under the root.
fn file_for(agent: &Agent, asked: Asked<'_>) -> Option<Reply> {
    let has_site = agent.profile().environment != Environment::Node;
    if !(has_site && asked.is_same_origin && matches!(asked.method, "GET" | "HEAD")) {
        return None;
    }
    let path = agent.run.sources.file_at_url(asked.url.path())?;
    let bytes = std::fs::read(&path).ok()?;
    Some(Reply::file(mime_guess::from_path(&path).first_or_octet_stream().to_string(), bytes))
}
