//! Where a request goes: to a route of the scenario, to a file, to the embedder's network, or nowhere.

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsNativeError, JsResult};
use tickscope_core::Environment;

use super::recipient::{Recipient, Underway};
use super::{live_reply, routes, scripted_reply};
use crate::Request;
use crate::agent::Agent;
use crate::platform::bindings::{Bytes, Ops, OrNull, ops, page_url};
use crate::scenario::{Asked, Reply};

pub(super) const OPS: Ops = ops! {
    /// Sends a request to a route, a file or the host's network. `url` may be relative to the page. No redirect is followed.
    /// `done` runs in a network task, with null for a network error. Throws a TypeError for a malformed URL.
    /// Given `more`, a reply that `continues` has no body yet: `more` gets each piece in a task, or null if the
    /// connection breaks. Returns a number for `cancelRequest`.
    request(
        method,
        url,
        headers,
        body,
        done: "(reply: import('../web/types.js').Reply | null, continues: boolean) => void",
        more: "(piece: ArrayBuffer | null, isLast: boolean) => void"
    ) = request;
    cancelRequest(request) = cancel;
};

fn request(
    method: String,
    address: String,
    headers: Vec<(String, String)>,
    body: OrNull<Bytes>,
    done: JsFunction,
    more: Option<JsFunction>,
    context: &mut Context,
) -> JsResult<u32> {
    let agent = Agent::of(context);
    let page = page_url(&agent);
    let malformed = |_| JsNativeError::typ().with_message(format!("Failed to parse URL from {address}"));
    let mut url = page.join(&address).map_err(malformed)?;
    url.set_fragment(None);
    let body = body.0.map(|bytes| bytes.0).unwrap_or_default();
    let is_same_origin = url.origin() == page.origin();
    let asked = Asked { method: &method, url: &url, written: &address, is_same_origin, body: &body };
    let callbacks = (done.into(), more.map(Into::into));
    let recipient = Recipient::new(&agent, asked, callbacks, context);
    let id = recipient.id;

    match (routes::answer(&agent, asked).or_else(|| file_for(&agent, asked)), &agent.run.settings.network) {
        (None, Some(network)) => {
            let answer = network(Request { method, url: url.to_string(), headers, body });
            live_reply::await_head(&agent, recipient, answer, context);
        }
        (reply, _) => {
            let reply = reply.unwrap_or_else(|| routes::refuse(&agent, asked));
            scripted_reply::plan(&agent, asked, reply, recipient, context);
        }
    }
    Ok(id)
}

fn cancel(request: u32, context: &mut Context) {
    let agent = Agent::of(context);
    agent.realm.unit::<Underway>().cancel(&agent, request, context);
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
