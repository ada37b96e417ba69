//! What a tab has under way, as its protocol's events tell it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use serde::Deserialize;

/// A request with no answer after this long is taken for a long poll, and no longer waited for.
const LONGEST_REQUEST: Duration = Duration::from_secs(10);
/// A body that goes on for longer is a stream, or one that the page doesn't read.
const LONGEST_BODY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(crate) struct Activity {
    /// How often the top frame has fired `load`.
    pub(crate) loads: usize,
    pub(crate) is_loading: bool,
    /// The probe's reports, as JSON.
    pub(crate) reports: Vec<String>,
    /// The page is inside a synchronous request, and so can't wait for its turn.
    pub(super) is_blocked: bool,
    /// The unfinished requests, by the protocol's ids.
    pub(super) requests: HashMap<String, Request>,
    pub(super) sent: usize,
    /// In the order of their requests.
    pub(crate) held: Vec<HeldResponse>,
    /// Counts the events that show the page at work.
    pub(crate) changes: usize,
}

pub(super) struct Request {
    pub(super) number: usize,
    /// The document that it belongs to.
    pub(super) loader: String,
    pub(super) stack: Vec<StackFrame>,
    /// The page can't go on without all of it, as with a script.
    pub(super) is_essential: bool,
    pub(super) state: RequestState,
}

pub(super) enum RequestState {
    Sent(Instant),
    Held,
    Receiving(Instant),
}

#[derive(Clone)]
pub(crate) struct HeldResponse {
    pub(crate) id: String,
    /// It is still the request, which hasn't left the browser.
    pub(crate) is_outgoing: bool,
    /// The id and the number of its request.
    pub(super) request: String,
    pub(super) number: usize,
    /// The network error that stands in its place.
    pub(super) error: Option<String>,
    pub(crate) method: String,
    pub(crate) url: String,
    pub(crate) stack: Vec<StackFrame>,
}

/// A place in a script as the browser has it, counted from 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StackFrame {
    pub(crate) url: String,
    pub(crate) line_number: u32,
    pub(crate) column_number: u32,
}

impl Activity {
    /// Whether all that the page waits for from the network is held.
    pub(crate) fn is_network_idle(&self) -> bool {
        let is_awaited = |request: &Request| match request.state {
            RequestState::Held => false,
            _ if request.is_essential => true,
            RequestState::Sent(since) => since.elapsed() < LONGEST_REQUEST,
            RequestState::Receiving(since) => since.elapsed() < LONGEST_BODY,
        };
        !self.requests.values().any(is_awaited)
    }

    /// The request has ended, or its document has.
    pub(super) fn forget(&mut self, request: &str) {
        self.requests.remove(request);
        self.held.retain(|response| response.request != request);
    }
}
