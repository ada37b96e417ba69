//! Where a request goes: to a route of the scenario, to the embedder's network, or nowhere.

use boa_engine::object::builtins::{AlignedVec, JsArray, JsArrayBuffer, JsUint8Array};
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, js_object};
use tickscope_core::TaskSpec;
use url::Url;

use super::routes;
use crate::agent::{Agent, Callback, Due, Work};
use crate::boa::text_argument;
use crate::platform::bindings::{callback_argument, page_url};
use crate::scenario::{Asked, Reply};
use crate::{Request, Response, TaskSource};

/// `request` of `js/loop.d.ts`.
pub(super) fn request(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let (method, address) = (text_argument(args, 1, context)?, text_argument(args, 2, context)?);
    let done = callback_argument(args, 5, "request")?;
    let page = page_url(&agent);
    let malformed = |_| JsNativeError::typ().with_message(format!("Failed to parse URL from {address}"));
    let mut url = page.join(&address).map_err(malformed)?;
    url.set_fragment(None);
    let body = args.get_or_undefined(4).as_object().map(JsUint8Array::from_object).transpose()?;
    let body: Vec<u8> = body.map(|bytes| bytes.iter(context).collect()).unwrap_or_default();
    let is_same_origin = url.origin() == page.origin();
    let asked = Asked { method: &method, url: &url, written: &address, is_same_origin, body: &body };
    let note = agent.tasks.note(context, None, || format!("response to {method} {}", asked.shown()).into());

    let reply = routes::answer(&agent, asked);
    if let (None, Some(network)) = (&reply, &agent.settings.network) {
        let headers = Vec::<(String, String)>::try_from_js(args.get_or_undefined(3), context)?;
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
    let reply = reply.unwrap_or_else(|| routes::refuse(&agent, asked));
    let now = agent.tasks.event_loop.borrow().now();
    let arrival =
        routes::Exchange::begin(&agent, asked).plan(&agent, 0, now, reply.latency.range_and_usual(None));
    let due = Due::At(arrival.due);
    let work = Work::native(move |agent, context| {
        arrival.happen(agent);
        let Reply { status, headers, body, .. } = reply;
        deliver(&done, &url, body.whole().map(|body| Response { status, headers, body }), context)
    });
    Ok(agent.tasks.queue_noted(TaskSpec::new(TaskSource::Network), due, note, work).0.into())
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
