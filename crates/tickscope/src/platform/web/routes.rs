//! The scenario's side of a request: its reply, when that comes, and what to say if there is none.

use std::cell::RefCell;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tickscope_core::{DelayRange, EventId, Moment};

use crate::agent::Agent;
use crate::platform::arrival::Arrival;
use crate::scenario::starter::{Starter, route_for};
use crate::scenario::{Asked, Body, ExternalEvent, ExternalKind, Reply, Router};

#[derive(Default)]
struct Routes {
    router: RefCell<Option<Router>>,
    /// How often each method and URL has been asked for.
    counts: RefCell<FxHashMap<(String, String), usize>>,
    starter: RefCell<Starter>,
}

/// From a route or the HAR file.
pub(crate) fn answer(agent: &Agent, asked: Asked<'_>) -> Option<Reply> {
    let routes = agent.realm.unit::<Routes>();
    let reply = routes
        .router
        .borrow_mut()
        .get_or_insert_with(|| Router::new(&agent.run.settings.scenario))
        .answer(asked)?;
    if agent.run.settings.scenario.has_har() {
        let reporter = &agent.run.output.reporter;
        reporter.mark_private(&reply.body.whole().unwrap_or_default());
        reply.headers.iter().for_each(|(_, value)| reporter.mark_private(value.as_bytes()));
    }
    if matches!(reply.body, Body::Unrecorded) {
        let request = format!("{} {}", asked.method, asked.shown());
        agent
            .run
            .output
            .notice(format!("the HAR file has no body for {request}; save it with content, or add a route"));
    }
    Some(reply)
}

/// The reply to a request that nothing answers. The user is told what to add.
pub(super) fn refuse(agent: &Agent, asked: Asked<'_>) -> Reply {
    let (method, url) = (asked.method, asked.shown());
    let mut notice = format!("no route matches {method} {url}, so it fails");
    let routes = agent.realm.unit::<Routes>();
    if let Some(why) = routes.router.borrow().as_ref().and_then(|router| router.explain_miss(asked)) {
        notice += &format!(" ({why})");
    }
    if agent.run.settings.scenario.is_absent() {
        routes.starter.borrow_mut().add(method, url);
    } else {
        let route = route_for(Some(method).filter(|method| *method != "GET"), url, "100ms");
        notice += &format!("; add this to the scenario:\n{route}");
    }
    agent.run.output.notice(notice);
    Reply::failure()
}

/// At the end of a run that had no scenario, and made requests.
pub(crate) fn offer_a_scenario(agent: &Agent) {
    if let Some(toml) = agent.realm.unit::<Routes>().starter.take().into_toml() {
        let lead = "there is no scenario; to start one, save this in a file and name it with --scenario:";
        agent.run.output.notice(format!("{lead}\n{toml}"));
    }
}

/// One request, as a real browser's server would tell it from the others.
pub(crate) struct Exchange {
    method: String,
    pub(super) url: String,
    earlier: usize,
}

impl Exchange {
    pub(crate) fn begin(agent: &Agent, asked: Asked<'_>) -> Self {
        let (method, url) = (asked.method.to_owned(), asked.shown().to_owned());
        let routes = agent.realm.unit::<Routes>();
        let mut counts = routes.counts.borrow_mut();
        let count = counts.entry((method.clone(), url.clone())).or_default();
        Self { method, url, earlier: std::mem::replace(count, *count + 1) }
    }

    /// Part 0 is the headers, with the body unless that has a time of its own. The body's pieces follow.
    pub(super) fn plan(
        &self,
        agent: &Agent,
        part: usize,
        from: Moment,
        wait: (DelayRange, Duration),
    ) -> Arrival {
        Arrival::plan(agent, self.part(part), from, wait)
    }

    pub(crate) fn part(&self, part: usize) -> (EventId, ExternalKind) {
        let (method, url) = (self.method.clone(), self.url.clone());
        let id = ExternalEvent::reply_id(&method, &url, self.earlier, part);
        let kind = if part == 0 { ExternalKind::Reply { method, url } } else { ExternalKind::ReplyPart };
        (id, kind)
    }
}
