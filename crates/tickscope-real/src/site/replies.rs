//! Writes a scenario's reply, each part in its turn.

use std::io::{self, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use tickscope::scenario::{Asked, Body, DelayRange, Reply};

use super::{NETWORK_ERROR, Site};
use crate::http::{self, Request};

impl Site {
    pub(super) fn send_reply(
        &self,
        stream: &mut TcpStream,
        request: &Request,
        asked: Asked<'_>,
        mut reply: Reply,
    ) -> io::Result<()> {
        reply.headers.retain(|(name, _)| !name.starts_with("access-control-"));
        for (_, location) in reply.headers.iter_mut().filter(|(name, _)| name == "location") {
            // The browser would resolve it against the address that stands for an `https:` one.
            if let (300..400, Ok(whole)) = (reply.status, asked.url.join(location)) {
                *location = whole.into();
            }
        }
        // After a redirect from another origin, even the page's own must give permission.
        if !asked.is_same_origin || request.header("origin") == Some("null") {
            reply.headers.extend(permissions(request, &reply.headers));
        }
        if reply.body_latency.is_some() || matches!(reply.body, Body::Chunks { .. }) {
            // A browser would hold the headers back until it had enough of the body to guess its type.
            reply.headers.push(("x-content-type-options".to_owned(), "nosniff".to_owned()));
        }
        let name_of = self.begin_exchange(asked);
        let _more_is_to_come = self.sequencer.keep_busy();
        let mut result = Ok(());
        for (part, (usual, bytes)) in self.parts_of(&reply).into_iter().enumerate() {
            let Some(_turn) = self.sequencer.turn_of(name_of(part), Instant::now(), usual) else { break };
            // Even if the page has stopped listening, the later parts take their turns, since others wait for them.
            result = result.and_then(|()| stream.write_all(&bytes));
        }
        result
    }

    /// What to write, each piece after its usual wait.
    fn parts_of(&self, reply: &Reply) -> Vec<(Duration, Vec<u8>)> {
        let (_, usual) = reply.latency.range_and_usual(self.app.settings.latency);
        let latency = if self.is_searched { Duration::ZERO } else { usual };
        let body_latency = reply.body_latency.map(DelayRange::middle);
        let whole = match &reply.body {
            Body::Whole(bytes) => &bytes[..],
            Body::Unrecorded => &[],
            Body::Failure => return vec![(latency, NETWORK_ERROR.to_vec())],
            Body::Chunks { chunks, every } => {
                let waits =
                    [body_latency.unwrap_or_default()].into_iter().chain(std::iter::repeat(every.middle()));
                let chunks = waits.zip(chunks.iter().map(|chunk| chunk.clone().into_bytes()));
                // The end of the body is a part of its own.
                let chunks = chunks.chain([Default::default()]);
                let head = (latency, http::head(reply.status, &reply.headers, None));
                return [head].into_iter().chain(chunks).collect();
            }
        };
        let head = http::head(reply.status, &reply.headers, Some(whole.len()));
        match body_latency {
            Some(wait) => vec![(latency, head), (wait, whole.to_vec())],
            None => vec![(latency, [&head, whole].concat())],
        }
    }
}

/// What lets another origin's page read a response. The simulator lets it read any.
pub(super) fn permissions(request: &Request, exposed: &[(String, String)]) -> Vec<(String, String)> {
    let names: Vec<_> = exposed.iter().map(|(name, _)| name.as_str()).collect();
    let granted = [
        ("origin", request.header("origin")),
        ("credentials", Some("true")),
        ("methods", request.header("access-control-request-method")),
        ("headers", request.header("access-control-request-headers")),
    ];
    let granted = granted
        .into_iter()
        .filter_map(|(what, value)| Some((format!("access-control-allow-{what}"), value?.into())));
    granted.chain([("access-control-expose-headers".to_owned(), names.join(", "))]).collect()
}
