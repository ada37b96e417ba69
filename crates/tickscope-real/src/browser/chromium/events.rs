//! Follows a tab's events, and answers those that the browser waits on.

use std::sync::Arc;
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::browser::activity::{Request, RequestState};
use crate::browser::connection::Connection;
use crate::browser::{Activity, HeldResponse, StackFrame, text_of};
use crate::monitor::Monitor;
use crate::site::SECURE_PREFIX;

/// The function through which the probe reports. `probe/report.js` has the same name.
pub(super) const BINDING: &str = "__tickscopeReport";

pub(super) struct Events {
    pub(super) session: String,
    /// The top frame's id.
    pub(super) frame: String,
    pub(super) activity: Arc<Monitor<Activity>>,
    pub(super) holds_requests: bool,
    pub(super) tunnelled: Vec<String>,
    pub(super) preloads: Monitor<Vec<String>>,
    /// The sessions of the page's workers.
    pub(super) workers: Monitor<Vec<String>>,
}

impl Events {
    pub(super) fn handle(self: &Arc<Self>, connection: &Connection, event: &Value) {
        let params = &event["params"];
        let is_top = params["frameId"] == *self.frame;
        match event["method"].as_str().unwrap_or_default() {
            "Page.loadEventFired" => self.activity.update(|it| it.loads += 1),
            "Page.frameStartedLoading" if is_top => self.activity.update(|it| it.is_loading = true),
            "Page.frameStoppedLoading" if is_top => self.activity.update(|it| it.is_loading = false),
            "Page.frameNavigated" if params["frame"]["id"] == *self.frame => {
                self.activity.update(|it| leave_document(it, &params["frame"]["loaderId"]));
            }
            "Page.javascriptDialogOpening" => {
                let answer = json!({ "accept": true, "promptText": params["defaultPrompt"] });
                connection.send(Some(&self.session), "Page.handleJavaScriptDialog", answer);
            }
            "Runtime.bindingCalled" => self.activity.update(|it| match params["payload"].as_str() {
                Some("blocked") => it.is_blocked = true,
                Some("unblocked") => it.is_blocked = false,
                _ => it.reports.push(text_of(&params["payload"])),
            }),
            "Target.attachedToTarget" => self.start_worker(connection, params),
            "Fetch.requestPaused" => self.intercept(connection, params),
            "Network.requestWillBeSent" => self.activity.update(|it| begin_request(it, params)),
            "Network.responseReceived" => self.activity.update(|it| {
                if let Some(request) = it.requests.get_mut(&text_of(&params["requestId"])) {
                    request.state = RequestState::Receiving(Instant::now());
                }
            }),
            "Network.loadingFinished" | "Network.loadingFailed" => self.activity.update(|it| {
                it.changes += 1;
                it.forget(&text_of(&params["requestId"]));
            }),
            _ => {}
        }
    }

    /// A worker gets the probe too, for its console and its date.
    fn start_worker(self: &Arc<Self>, connection: &Connection, params: &Value) {
        let session = text_of(&params["sessionId"]);
        let send = |method, params| connection.send(Some(&session), method, params);
        if params["targetInfo"]["type"] == "worker" {
            let events = self.clone();
            connection.listen(&session, move |connection, event| events.handle(connection, event));
            self.workers.lock().push(session.clone());
            send("Runtime.enable", json!({}));
            send("Runtime.addBinding", json!({ "name": BINDING }));
            send("Target.setAutoAttach", attach_to_workers());
            for script in self.preloads.lock().iter() {
                send("Runtime.evaluate", json!({ "expression": script }));
            }
        }
        send("Runtime.runIfWaitingForDebugger", json!({}));
    }

    fn intercept(&self, connection: &Connection, params: &Value) {
        let (id, url) = (text_of(&params["requestId"]), text_of(&params["request"]["url"]));
        let error = params["responseErrorReason"].as_str().map(String::from);
        let is_outgoing = error.is_none() && params["responseStatusCode"].is_null();
        let is_scripts = matches!(params["resourceType"].as_str(), Some("XHR" | "Fetch"));
        let mut response = HeldResponse {
            id,
            is_outgoing,
            request: text_of(&params["networkId"]),
            number: usize::MAX,
            error,
            method: text_of(&params["request"]["method"]),
            url: url.replacen(SECURE_PREFIX, "https://", 1),
            stack: Vec::new(),
        };
        let is_wanted = !is_outgoing || (self.holds_requests && is_scripts);
        if !is_wanted || !is_final(params) || self.activity.lock().is_blocked {
            return self.release(connection, &response);
        }
        self.activity.update(|it| {
            if let Some(request) = it.requests.get_mut(&response.request) {
                request.state = RequestState::Held;
                (response.number, response.stack) = (request.number, request.stack.clone());
            }
            it.changes += 1;
            it.held.insert(it.held.partition_point(|other| other.number <= response.number), response);
        });
    }

    /// Whether the proxy can pass a request on as it is.
    fn is_tunnelled(&self, url: &str) -> bool {
        !url.starts_with("https:")
            || self.tunnelled.iter().any(|origin| url.starts_with(&format!("{origin}/")))
    }

    pub(super) fn release(&self, connection: &Connection, response: &HeldResponse) {
        self.activity.update(|it| {
            it.held.retain(|other| other.id != response.id);
            if let Some(request) = it.requests.get_mut(&response.request) {
                request.state = RequestState::Sent(Instant::now());
            }
        });
        let (method, params) = match &response.error {
            Some(reason) => ("Fetch.failRequest", json!({ "requestId": response.id, "errorReason": reason })),
            None if response.is_outgoing && !self.is_tunnelled(&response.url) => {
                // The proxy has no certificates. The page can't tell that the request went elsewhere.
                let url = response.url.replacen("https://", SECURE_PREFIX, 1);
                ("Fetch.continueRequest", json!({ "requestId": response.id, "url": url }))
            }
            None => ("Fetch.continueRequest", json!({ "requestId": response.id })),
        };
        connection.send(Some(&self.session), method, params);
    }
}

pub(super) fn attach_to_workers() -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": [{ "type": "worker" }] })
}

/// Whether the page's own code gets this response: it is no preflight and no redirect.
fn is_final(paused: &Value) -> bool {
    let asks_permission = paused["request"]["headers"].get("Access-Control-Request-Method").is_some();
    let redirects = matches!(paused["responseStatusCode"].as_u64(), Some(301..=303 | 307 | 308));
    !asks_permission && !redirects
}

fn begin_request(activity: &mut Activity, params: &Value) {
    let kind = params["type"].as_str().unwrap_or_default();
    let loader = text_of(&params["loaderId"]);
    // A worker's script ends in the worker's own session, and the other kinds needn't end at all.
    if loader.is_empty() || !matches!(kind, "Document" | "Script" | "Stylesheet" | "Image" | "Fetch" | "XHR")
    {
        return;
    }
    activity.changes += 1;
    activity.sent += 1;
    let (id, number) = (text_of(&params["requestId"]), activity.sent);
    let stack = frames_of(&params["initiator"]["stack"]);
    // The network's process may report the response before the page's process reports the request.
    let mut state = RequestState::Sent(Instant::now());
    if let Some(response) = activity.held.iter_mut().find(|response| response.request == id) {
        (response.number, response.stack, state) = (number, stack.clone(), RequestState::Held);
        activity.held.sort_by_key(|response| response.number);
    }
    let is_essential = matches!(kind, "Script" | "Stylesheet");
    // A redirect comes under the same id.
    activity.requests.entry(id).or_insert(Request { number, loader, stack, is_essential, state });
}

fn frames_of(stack: &Value) -> Vec<StackFrame> {
    let stacks = std::iter::successors(Some(stack), |stack| stack.get("parent"));
    stacks.flat_map(|stack| Vec::deserialize(&stack["callFrames"]).unwrap_or_default()).collect()
}

fn leave_document(activity: &mut Activity, new_loader: &Value) {
    let old = activity.requests.iter().filter(|(_, request)| *new_loader != *request.loader);
    for id in old.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
        activity.forget(&id);
    }
    activity.changes += 1;
}
