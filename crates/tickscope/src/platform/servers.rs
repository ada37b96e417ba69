//! The scenario's `[[server]]`s, each a Node agent. `js/web/back-ends.js` and `js/node-http/gateway.js` carry the requests.

use std::time::Duration;

use boa_engine::{Context, JsData, JsObject, JsValue};
use boa_gc::{Finalize, Trace};
use tickscope_core::{AgentId, TaskSpec, Wait, WaitKind};
use url::Url;

use super::arrival::Arrival;
use super::bindings::{self, Api, Handle, IntoJs, Ops, ops, page_url, record};
use super::web::routes::Exchange;
use super::workers;
use crate::agent::{Agent, Due, Work, exceptions};
use crate::scenario::{Asked, Waited};
use crate::{Error, Host, TaskSource};

pub(super) const API: Api = Api { natives: &[("loop", OPS)], ..Api::EMPTY };

const OPS: Ops = ops! {
    /// Whether the scenario has a `[[server]]`.
    hasBackEnds = |agent: &Agent| !agent.profile().is_node() && !agent.run.settings.scenario.world.servers.is_empty();
    /// The server for a request that no route or socket of the scenario answers. A socket's method is 'WebSocket'.
    backEndFor(method, url) = back_end_for;
    /// After the server's latency, its agent calls `receive` of the gateway with `link`, which is inert data.
    sendToBackEnd(index, label, link) = send_to_back_end;
    /// Tells this request from the others, as a real browser's server would.
    beginExchange(method, url) = begin_exchange;
    /// Says that its request, part 0, or its response, part 1, has arrived after `taken`.
    reportTrip(exchange, index, part, taken) = report_trip;
};

/// A busy loop makes a trip a little longer than it was planned.
const NOTICEABLE: Duration = Duration::from_millis(1);
const GATEWAY: &str = "node-http/gateway.js";

record! {
    /// The delays are those of one trip, as a task's options give them.
    struct BackEnd {
        index: usize,
        delay: Duration,
        min_delay: Duration,
        max_delay: Duration,
    }
}

/// Starts the servers before the page, so that they are the first agents after it.
pub(crate) fn start(agent: &Agent, context: &mut Context) -> Result<(), Error> {
    let scenario = &agent.run.settings.scenario;
    for (index, server) in scenario.world.servers.iter().enumerate() {
        if agent.profile().is_node() {
            let error = scenario
                .error("a `[[server]]` answers a page, and this program runs on Node", server.span.clone());
            return Err(error.with_help("start the server from the program itself, with `require`"));
        }
        if cfg!(not(feature = "node")) {
            return Err(crate::source::missing_feature("`[[server]]`", "node"));
        }
        let started = server.file.clone().into_js(context).and_then(|file| {
            let id = workers::create(agent, |_| format!("server {}", server.name), Host::Node, None)?;
            assert_eq!(id, agent_of(index), "servers are the first agents after the page");
            let note = agent.run.tasks.note(context, None, || "the server starts".into());
            agent.run.tasks.queue_on(
                id,
                TaskSpec::new(TaskSource::Message),
                Due::NOW,
                note,
                call("main", file),
            );
            Ok(())
        });
        started.map_err(|exception| exceptions::describe_exception(agent, exception, context))?;
    }
    Ok(())
}

fn agent_of(index: usize) -> AgentId {
    AgentId(index as u32 + 1)
}

fn call(export: &'static str, argument: JsValue) -> Work {
    Work::native(move |_, context| bindings::call(GATEWAY, export, &[argument], context).map(drop))
}

fn trip(agent: &Agent, index: usize) -> Wait {
    let settings = &agent.run.settings;
    let (range, usual) = settings.scenario.world.servers[index].latency.range_and_usual(settings.latency);
    Wait::new(WaitKind::Stated, usual, range)
}

fn with_asked<T>(agent: &Agent, method: &str, address: &str, then: impl FnOnce(Asked<'_>) -> T) -> Option<T> {
    let url = Url::parse(address).ok()?;
    let is_same_origin = url.authority() == page_url(agent).authority();
    Some(then(Asked { method, url: &url, written: address, is_same_origin, body: &[] }))
}

#[derive(Trace, Finalize, JsData)]
struct Begun(#[unsafe_ignore_trace] Exchange);

fn begin_exchange(agent: &Agent, method: String, address: String) -> Option<Handle<Begun>> {
    with_asked(agent, &method, &address, |asked| Handle::new(Begun(Exchange::begin(agent, asked))))
}

fn report_trip(agent: &Agent, exchange: Handle<Begun>, index: usize, part: usize, taken: Duration) {
    let Wait { range, usual, .. } = trip(agent, index);
    let waited = Waited { range, taken, departs: taken.abs_diff(usual) >= NOTICEABLE };
    Arrival::has_happened(agent, exchange.borrow_mut().0.part(part), waited);
}

fn back_end_for(agent: &Agent, method: String, address: String) -> Option<BackEnd> {
    let index = with_asked(agent, &method, &address, |asked| agent.run.settings.scenario.server_for(asked))??;
    let Wait { range, usual, .. } = trip(agent, index);
    Some(BackEnd { index, delay: usual, min_delay: range.low(), max_delay: range.high() })
}

fn send_to_back_end(index: usize, label: String, link: JsObject, context: &mut Context) {
    let agent = Agent::of(context);
    let note = agent.run.tasks.note(context, None, || label.into());
    let due = Due::Within(trip(&agent, index));
    agent.run.tasks.queue_on(
        agent_of(index),
        TaskSpec::new(TaskSource::Io),
        due,
        note,
        call("receive", link.into()),
    );
}
