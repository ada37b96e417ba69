//! `[[socket]]`: what a WebSocket server does.

use std::time::Duration;

use serde::Deserialize;
use tickscope_core::DelayRange;

use super::values::{Placed, Wait};
use super::{Asked, Latency, Scenario, World, matches_wildcards};
use crate::report::Error;

/// The close code of a connection that just drops.
pub const DROPPED: u16 = 1006;
/// What fits in a close frame: <https://www.rfc-editor.org/rfc/rfc6455#section-5.5>
const LONGEST_REASON: usize = 123;

/// A WebSocket server.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SocketTable {
    /// The path and query, or a whole `ws:` URL. `*` matches anything.
    url: String,
    /// The time that opening, each message to the page, and closing take.
    latency: Option<Wait>,
    /// Messages that the server sends unasked.
    #[serde(default)]
    send: Vec<Placed<SendTable>>,
    /// Answers to the page's messages. The first match wins.
    #[serde(default)]
    replies: Vec<Answer>,
    /// How the server ends the connection, if it does.
    close: Option<Placed<CloseTable>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SendTable {
    /// Counted from opening.
    #[serde(default)]
    after: Wait,
    text: String,
}

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Answer {
    /// The text of the page's message. `*` matches anything.
    to: String,
    text: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct CloseTable {
    /// Counted from opening.
    #[serde(default)]
    after: Wait,
    /// 1000 by default. 1006 drops the connection.
    code: Option<u16>,
    #[serde(default)]
    reason: String,
}

/// What a server sends.
#[derive(Clone, Debug)]
pub enum Frame {
    Text(String),
    Close { code: u16, reason: String },
}

#[derive(Clone, Debug)]
pub struct Socket {
    url: String,
    pub latency: Latency,
    /// What it sends unasked, by the time since opening.
    pub script: Frames,
    replies: Vec<Answer>,
    /// For one from a HAR file: each message of the page's, and what came from then until its next.
    recorded: Option<Vec<(String, Frames)>>,
}

/// Frames, each with the time from their common cause.
type Frames = Vec<(Duration, Frame)>;

impl Socket {
    pub fn is_recorded(&self) -> bool {
        self.recorded.is_some()
    }

    pub(super) fn recorded() -> Self {
        let (url, script, replies) = Default::default();
        Self { url, latency: Latency::Recorded(Duration::ZERO), script, replies, recorded: Some(Vec::new()) }
    }

    pub(super) fn record_sent(&mut self, message: String) {
        self.recorded.get_or_insert_default().push((message, Vec::new()));
    }

    pub(super) fn record_received(&mut self, after: Duration, message: String) {
        let last_sent = self.recorded.as_mut().and_then(|sent| sent.last_mut());
        last_sent.map_or(&mut self.script, |(_, frames)| frames).push((after, Frame::Text(message)));
    }

    /// What the server sends after the page's message. None if a recording lacks that message.
    pub fn answer(&mut self, message: &str) -> Option<Frames> {
        let Some(recorded) = &mut self.recorded else {
            return Some(self.reply_to(message).map(|frame| (Duration::ZERO, frame)).into_iter().collect());
        };
        let index = recorded.iter().position(|(sent, _)| sent == message)?;
        let comes_again = recorded[index + 1..].iter().any(|(sent, _)| sent == message);
        Some(if comes_again { recorded.remove(index).1 } else { recorded[index].1.clone() })
    }

    pub fn reply_to(&self, message: &str) -> Option<Frame> {
        let answer = self.replies.iter().find(|answer| matches_wildcards(&answer.to, message))?;
        Some(Frame::Text(answer.text.clone()))
    }
}

impl World {
    /// The first server whose `url` matches, or else one from the HAR file.
    pub fn socket_for(&self, asked: Asked<'_>) -> Option<&Socket> {
        let urls = [&asked.url[url::Position::BeforePath..], asked.url.as_str()];
        let stated = self.sockets.iter().find(|it| urls.iter().any(|url| matches_wildcards(&it.url, url)));
        stated.or_else(|| self.har.socket_for(asked))
    }
}

impl Scenario {
    pub(super) fn socket_of(&self, table: &SocketTable) -> Result<Socket, Error> {
        let sends = table
            .send
            .iter()
            .map(|send| Ok((self.time_of(send, send.after)?, Frame::Text(send.text.clone()))));
        let close =
            table.close.iter().map(|close| Ok((self.time_of(close, close.after)?, self.close_of(close)?)));
        let mut script = sends.chain(close).collect::<Result<Vec<_>, Error>>()?;
        script.sort_by_key(|(after, _)| *after);
        let latency = table.latency.map_or(Latency::Unstated, |Wait(range)| Latency::Stated(range));
        Ok(Socket { url: table.url.clone(), latency, script, replies: table.replies.clone(), recorded: None })
    }

    fn time_of<T>(&self, table: &Placed<T>, Wait(after): Wait) -> Result<Duration, Error> {
        if after == DelayRange::new(after.low(), after.low()) {
            return Ok(after.low());
        }
        let error = self.error("`after` is one duration here, since messages keep their order", table.span());
        Err(error.with_help("put the range in the socket's `latency`"))
    }

    fn close_of(&self, close: &Placed<CloseTable>) -> Result<Frame, Error> {
        let code = close.code.unwrap_or(1000);
        if !matches!(code, 1000..=1003 | DROPPED..=1014 | 3000..=4999) {
            let error = self.error(format!("no server closes with the code {code}"), close.span());
            return Err(error.with_help("use 1000 to 1003, 1006 to 1014, or 3000 to 4999"));
        }
        if close.reason.len() > LONGEST_REASON {
            return Err(self.error(format!("a `reason` has at most {LONGEST_REASON} bytes"), close.span()));
        }
        let reason = if code == DROPPED { String::new() } else { close.reason.clone() };
        Ok(Frame::Close { code, reason })
    }
}
