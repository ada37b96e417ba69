//! Where a request goes: to a route of the scenario, to the embedder's network, or nowhere.

use std::cell::RefCell;
use std::time::Duration;

use boa_engine::object::builtins::{AlignedVec, JsArray, JsArrayBuffer, JsUint8Array};
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, js_object};
use tickscope_core::{DelayRange, TaskSpec};
use url::{Position, Url};

use rustc_hash::FxHashMap;

use crate::agent::{Agent, Callback, Due, Work};
use crate::boa::text_argument;
use crate::platform::bindings::callback_argument;
use crate::scenario::Reply;
use crate::{Request, Response, TaskSource};

/// Even a local server's answer comes after a 0 ms timer and a message.
const LEAST_LATENCY: Duration = Duration::from_millis(5);

/// How many requests each route of the scenario has had.
#[derive(Default)]
struct RouteUses(RefCell<FxHashMap<usize, usize>>);

/// `request` of `js/loop.d.ts`.
pub(super) fn request(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let (method, address) = (text_argument(args, 1, context)?, text_argument(args, 2, context)?);
    let done = callback_argument(args, 5, "request")?;
    let page = agent.sources.url_of(agent.sources.entry_path().as_deref());
    let malformed = |_| JsNativeError::typ().with_message(format!("Failed to parse URL from {address}"));
    let mut url = page.join(&address).map_err(malformed)?;
    url.set_fragment(None);
    let target = &url[Position::BeforePath..];
    let shown = if url.origin() == page.origin() { target } else { url.as_str() };
    let note = agent.tasks.note(context, None, || format!("response to {method} {shown}").into());

    let mut routes = agent.settings.scenario.tables.route.iter().map(toml::Spanned::get_ref).enumerate();
    let reply = routes.find(|(_, route)| route.matches(&method, &[target, url.as_str(), &address])).map(
        |(index, route)| {
            let uses = agent.unit::<RouteUses>();
            let mut uses = uses.0.borrow_mut();
            let uses = uses.entry(index).or_default();
            route.reply(std::mem::replace(uses, *uses + 1))
        },
    );
    if let (None, Some(network)) = (&reply, &agent.settings.network) {
        let headers = Vec::<(String, String)>::try_from_js(args.get_or_undefined(3), context)?;
        let body = args.get_or_undefined(4).as_object().map(JsUint8Array::from_object).transpose()?;
        let body = body.map(|bytes| bytes.iter(context).collect()).unwrap_or_default();
        let answer = network(Request { method, url: url.to_string(), headers, body });
        agent.inbox.await_task(TaskSource::Network, note, async move {
            let answer = answer.await;
            Box::new(move |context: &mut Context| {
                let response = answer.inspect_err(|why| {
                    Agent::of(context).output.notice(format!("the request to {url} failed: {why}"))
                });
                deliver(&done, &url, response.ok(), context)
            }) as Callback
        });
        return Ok(JsValue::from(-1));
    }
    if reply.is_none() {
        let route = format!("[[route]]\nurl = {shown:?}\nlatency = \"100ms\"\njson = {{}}");
        agent.output.notice(format!(
            "no route matches {method} {shown}, so it fails; add this to the scenario:\n{route}"
        ));
    }
    let latency = reply.as_ref().and_then(|reply| reply.latency).unwrap_or_default();
    let latency = DelayRange::new(latency.low().max(LEAST_LATENCY), latency.high());
    let now = agent.tasks.event_loop.borrow().now();
    let due = agent.tasks.event_loop.borrow_mut().free_moment(now, latency, latency.middle());
    let work = Work::native(move |_, context| deliver(&done, &url, reply.and_then(response_of), context));
    Ok(agent.tasks.queue_noted(TaskSpec::new(TaskSource::Network), Due::At(due), note, work).0.into())
}

fn response_of(reply: Reply) -> Option<Response> {
    let (kind, body) = match reply.json {
        Some(json) => ("application/json", serde_json::to_string(&json).unwrap_or_default()),
        None => ("text/plain", reply.text.unwrap_or_default()),
    };
    (reply.fail != Some(true))
        .then(|| Response::new(reply.status.unwrap_or(200), body).with_header("content-type", kind))
}

fn deliver(done: &JsObject, url: &Url, response: Option<Response>, context: &mut Context) -> JsResult<()> {
    let Some(Response { status, headers, body }) = response else {
        return done.call(&JsValue::undefined(), &[JsValue::null()], context).map(drop);
    };
    let pair = |(name, value): (String, String)| {
        JsArray::from_iter([name, value].map(|it| JsString::from(it).into()), context).into()
    };
    let headers: Vec<JsValue> = headers.into_iter().map(pair).collect();
    let headers = JsArray::from_iter(headers, context);
    let body = JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, &body), context)?;
    let reply = js_object!({ "url": JsString::from(url.as_str()), "status": status, "headers": headers, "body": body }, context);
    done.call(&JsValue::undefined(), &[reply.into()], context).map(drop)
}
