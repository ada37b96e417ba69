//! From a HAR file to replies and socket servers.

use std::path::Path;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use encoding_rs::Encoding;
use url::Url;

use super::fields::{Fields, seconds_of};
use super::{Entry, Har, Sent, format};
use crate::report::Error;
use crate::scenario::files::Folders;
use crate::scenario::route_table::is_header;
use crate::scenario::values::Placed;
use crate::scenario::{Body, Latency, Reply, Scenario, Socket};
use crate::source::text;

const LARGEST_MIB: u64 = 128;
/// They describe the bytes on the wire, which the file doesn't hold.
const WIRE_HEADERS: [&str; 4] = ["connection", "content-encoding", "content-length", "transfer-encoding"];
const HOW_TO_SAVE: &str = "save it from the browser's Network panel, or with Playwright's `recordHar`";
/// <https://www.rfc-editor.org/rfc/rfc6455#section-11.8>
const TEXT_OPCODE: f64 = 1.0;
const BINARY_OPCODE: f64 = 2.0;

impl Scenario {
    pub(in crate::scenario) fn read_har(&self, name: &Placed<String>) -> Result<Har, Error> {
        let refuse = |why: String| self.error(format!("{} {why}", **name), name.span());
        let bytes = self.read_bytes(name, LARGEST_MIB)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
            return Err(refuse("is compressed".into()).with_help("unpack it, and name the .har file inside"));
        }
        let file: format::File = serde_json::from_str(&text::decode(name, &bytes)?).map_err(|error| {
            let what = if error.is_eof() { "is cut short" } else { "is not a HAR file" };
            refuse(format!("{what}: {error}")).with_help(HOW_TO_SAVE)
        })?;
        let mut reader =
            Reader { har: Har::default(), folders: self.folders_for(name)?, path: Path::new(&**name) };
        for (number, recorded) in (1..).zip(file.log.entries) {
            reader
                .add(&recorded)
                .map_err(|why| refuse(format!("has a broken entry, number {number}: {why}")))?;
        }
        Ok(reader.har)
    }
}

struct Reader<'a> {
    har: Har,
    folders: &'a Folders,
    /// The file's, from the scenario's folder.
    path: &'a Path,
}

impl Reader<'_> {
    /// Leaves out what no server answered: a `data:` URL, or a request that the page gave up.
    fn add(&mut self, recorded: &format::Entry) -> Result<(), String> {
        let format::Entry { request, response, .. } = recorded;
        let url = Url::parse(&request.url).map_err(|error| format!("its URL can't be read: {error}"))?;
        if !matches!(url.scheme(), "http" | "https" | "ws" | "wss") || response.was_abandoned() {
            return Ok(());
        }
        let sent = Sent {
            method: request.method.clone(),
            query: Fields::of_query(&url),
            body: self.request_body(request)?,
            at: recorded.started_date_time.as_deref().and_then(seconds_of),
            url,
        };
        if response.status == 101.0 {
            let socket = self.socket_of(recorded, sent.at)?;
            let sent = Sent { method: "WebSocket".to_owned(), body: Some(Fields::default()), ..sent };
            self.har.sockets.extend(socket.map(|socket| (sent, socket)));
        } else if sent.url.scheme().starts_with("http") {
            if response.content.is_html() && self.har.home.is_none() {
                self.har.home = Some(sent.url.clone());
            }
            let reply = self.reply_of(recorded, &sent.url)?;
            self.har.entries.push(Entry { sent, reply });
        }
        Ok(())
    }

    /// Playwright can keep each body in a file of its own.
    fn attachment(&self, name: &str) -> Result<Vec<u8>, String> {
        if Path::new(name).file_name() != Some(name.as_ref()) {
            return Err(format!("its body, {name}, must lie beside the file"));
        }
        let bytes = self.folders.read(&self.path.with_file_name(name), LARGEST_MIB);
        bytes.map_err(|error| format!("its body, {name}, can't be read: {error}"))
    }

    fn request_body(&self, request: &format::Request) -> Result<Option<Fields>, String> {
        let bytes = match &request.post_data {
            Some(format::PostData { file: Some(name), .. }) => self.attachment(name)?,
            Some(format::PostData { text: Some(text), .. }) if !text.is_empty() => text.clone().into_bytes(),
            None if matches!(&*request.method, "GET" | "HEAD") => Vec::new(),
            _ => return Ok(None),
        };
        Ok(Some(Fields::of_body(&bytes)))
    }

    fn reply_of(&self, recorded: &format::Entry, url: &Url) -> Result<Reply, String> {
        let response = &recorded.response;
        let mut headers: Vec<_> = (response.headers.iter())
            .map(|header| (header.name.to_ascii_lowercase(), header.value.clone()))
            .filter(|(name, value)| is_header(name, value) && !WIRE_HEADERS.contains(&name.as_str()))
            .collect();
        if !headers.iter().any(|(name, _)| name == "content-type") {
            let kind = response.content.mime_type.clone().filter(|kind| is_header("content-type", kind));
            headers.extend(kind.map(|kind| ("content-type".to_owned(), kind)));
        }
        let kind = headers.iter().find(|(name, _)| name == "content-type").map_or("", |(_, kind)| kind);
        let (status, body) = match (response.status as u16, self.response_body(&response.content, kind)?) {
            // The page never sees a 304: the browser gives it what it had kept.
            (304, Body::Whole(bytes)) if !bytes.is_empty() => (200, Body::Whole(bytes)),
            (304, _) => {
                let kept = self.har.entries.iter().rfind(|it| it.sent.url == *url && it.reply.status == 200);
                (200, kept.map_or(Body::Unrecorded, |entry| entry.reply.body.clone()))
            }
            (status @ 200..600, body) => (status, body),
            _ => (0, Body::Failure),
        };
        let latency = Latency::Recorded(duration_of(recorded.time.unwrap_or_default() / 1000.0));
        Ok(Reply { status, headers, body, latency, body_latency: None })
    }

    fn response_body(&self, content: &format::Content, kind: &str) -> Result<Body, String> {
        let was_left_out =
            content.size.is_some_and(|size| size > 0.0) || kind.starts_with("text/event-stream");
        let bytes = match (&content.text, &content.file) {
            (_, Some(name)) => in_charset_of(kind, self.attachment(name)?),
            (Some(text), _) if content.encoding.as_deref() == Some("base64") => STANDARD_PAD_INDIFFERENT
                .decode(text.replace(['\r', '\n'], ""))
                .map_err(|error| format!("its body is not base64: {error}"))?,
            (Some(text), _) => in_charset_of(kind, text.clone().into_bytes()),
            (None, None) if was_left_out => return Ok(Body::Unrecorded),
            (None, None) => Vec::new(),
        };
        Ok(Body::Whole(bytes.into()))
    }

    /// None if the messages weren't recorded, or aren't all text.
    fn socket_of(&self, recorded: &format::Entry, began: Option<f64>) -> Result<Option<Socket>, String> {
        let messages: Vec<format::Message> = match (&recorded.messages, &recorded.response.content.file) {
            (Some(messages), _) => messages.clone(),
            (None, Some(name)) => serde_json::Deserializer::from_slice(&self.attachment(name)?)
                .into_iter()
                .collect::<Result<_, _>>()
                .map_err(|error| format!("its messages, {name}, can't be read: {error}"))?,
            (None, None) => return Ok(None),
        };
        if messages.iter().any(|message| message.opcode == BINARY_OPCODE) {
            return Ok(None);
        }
        let mut socket = Socket::recorded();
        let mut since = began;
        for message in messages.into_iter().filter(|message| message.opcode == TEXT_OPCODE) {
            let time = message.seconds();
            if message.direction == "send" {
                since = Some(time);
                socket.record_sent(message.data);
            } else {
                socket.record_received(duration_of(time - *since.get_or_insert(time)), message.data);
            }
        }
        Ok(Some(socket))
    }
}

fn duration_of(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or_default()
}

/// A recorder saves text decoded, though the header still names the server's charset.
fn in_charset_of(kind: &str, bytes: Vec<u8>) -> Vec<u8> {
    let media_type = kind.parse::<data_url::mime::Mime>().ok();
    let label = media_type.as_ref().and_then(|it| it.get_parameter("charset"));
    match (label.and_then(|label| Encoding::for_label(label.as_bytes())), str::from_utf8(&bytes)) {
        (Some(encoding), Ok(text)) => encoding.encode(text).0.into_owned(),
        _ => bytes,
    }
}
