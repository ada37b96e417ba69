//! Recorded traffic: <https://w3c.github.io/web-performance/specs/HAR/Overview.html>

mod format;

use std::path::Path;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use url::{Origin, Position, Url};

use super::route_table::is_header;
use super::values::Placed;
use super::{Asked, Body, Latency, Reply, Scenario, read_at_most};
use crate::report::Error;
use crate::source::text;

const LARGEST_MIB: u64 = 128;
/// They describe the bytes on the wire, which the file doesn't hold.
const WIRE_HEADERS: [&str; 4] = ["connection", "content-encoding", "content-length", "transfer-encoding"];
const HOW_TO_SAVE: &str = "save it from the browser's Network panel, or with Playwright's `recordHar`";

#[derive(Debug, Default)]
pub(super) struct Har {
    pub(super) entries: Vec<Entry>,
    /// Where the recorded page was.
    home: Option<Origin>,
}

#[derive(Debug)]
pub(super) struct Entry {
    method: String,
    url: Url,
    sent: String,
    pub(super) reply: Reply,
}

impl Har {
    /// The entries that could answer, in the order of the file.
    ///
    /// The page runs on `localhost`, wherever it was recorded, so its own requests match on any origin.
    pub(super) fn matching(&self, asked: Asked<'_>) -> Vec<usize> {
        let fits = |entry: &Entry| {
            entry.method.eq_ignore_ascii_case(asked.method)
                && &entry.url[Position::BeforePath..Position::AfterQuery] == asked.path_and_query()
                && (asked.is_same_origin || entry.url.origin() == asked.url.origin())
        };
        let mut found: Vec<_> = (0..self.entries.len()).filter(|index| fits(&self.entries[*index])).collect();
        let mut prefer = |is_better: &dyn Fn(&Entry) -> bool| {
            if found.iter().any(|index| is_better(&self.entries[*index])) {
                found.retain(|index| is_better(&self.entries[*index]));
            }
        };
        prefer(&|entry| Some(entry.url.origin()) == self.home);
        prefer(&|entry| entry.sent.as_bytes() == asked.body);
        found
    }
}

impl Scenario {
    pub(super) fn read_har(&self, name: &Placed<String>) -> Result<Har, Error> {
        let refuse = |why: String| self.error(format!("{} {why}", **name), name.span());
        let bytes = self.read_beside(name, LARGEST_MIB)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\x1f\x8b") {
            return Err(refuse("is compressed".into()).with_help("unpack it, and name the .har file inside"));
        }
        let file: format::File = serde_json::from_str(&text::decode(name, &bytes)?).map_err(|error| {
            let what = if error.is_eof() { "is cut short" } else { "is not a HAR file" };
            refuse(format!("{what}: {error}")).with_help(HOW_TO_SAVE)
        })?;
        let path = self.path_beside(name)?;
        let mut har = Har::default();
        for (number, recorded) in (1..).zip(file.log.entries) {
            let is_page = recorded.response.content.is_html();
            let entry = entry_of(recorded, &har.entries, path.parent().unwrap_or(&path))
                .map_err(|why| refuse(format!("has a broken entry, number {number}: {why}")))?;
            if let Some(entry) = entry {
                har.home = har.home.or_else(|| is_page.then(|| entry.url.origin()));
                har.entries.push(entry);
            }
        }
        Ok(har)
    }
}

/// None for what no server answered: a `data:` URL, a socket, or a request that the page gave up.
fn entry_of(recorded: format::Entry, earlier: &[Entry], folder: &Path) -> Result<Option<Entry>, String> {
    let format::Entry { request, response, time } = recorded;
    let url = Url::parse(&request.url).map_err(|error| format!("its URL can't be read: {error}"))?;
    if !matches!(url.scheme(), "http" | "https") || response.status == 101.0 || response.was_abandoned() {
        return Ok(None);
    }
    let mut headers: Vec<_> = (response.headers.iter())
        .map(|header| (header.name.to_ascii_lowercase(), header.value.clone()))
        .filter(|(name, value)| is_header(name, value) && !WIRE_HEADERS.contains(&name.as_str()))
        .collect();
    let kind = response.content.mime_type.clone().filter(|kind| is_header("content-type", kind));
    if !headers.iter().any(|(name, _)| name == "content-type") {
        headers.extend(kind.map(|kind| ("content-type".to_owned(), kind)));
    }
    let (status, body) = match (response.status as u16, body_of(&response.content, folder)?) {
        // The page never sees a 304: the browser gives it what it had kept.
        (304, Body::Whole(bytes)) if !bytes.is_empty() => (200, Body::Whole(bytes)),
        (304, _) => {
            let kept = earlier.iter().rfind(|entry| entry.url == url && entry.reply.status == 200);
            (200, kept.map_or(Body::Unrecorded, |entry| entry.reply.body.clone()))
        }
        (status @ 200..600, body) => (status, body),
        _ => (0, Body::Failure),
    };
    let time = Duration::try_from_secs_f64(time.unwrap_or_default() / 1000.0).unwrap_or_default();
    let reply = Reply { status, headers, body, latency: Latency::Recorded(time), body_latency: None };
    let sent = request.post_data.and_then(|data| data.text).unwrap_or_default();
    Ok(Some(Entry { method: request.method, url, sent, reply }))
}

fn body_of(content: &format::Content, folder: &Path) -> Result<Body, String> {
    let bytes = match (&content.text, &content.file) {
        (_, Some(name)) if Path::new(name).file_name() != Some(name.as_ref()) => {
            return Err(format!("its body, {name}, must lie beside the file"));
        }
        (_, Some(name)) => read_at_most(&folder.join(name), LARGEST_MIB)
            .map_err(|error| format!("its body, {name}, can't be read: {error}"))?,
        (Some(text), _) if content.encoding.as_deref() == Some("base64") => STANDARD_PAD_INDIFFERENT
            .decode(text.replace(['\r', '\n'], ""))
            .map_err(|error| format!("its body is not base64: {error}"))?,
        (Some(text), _) => text.clone().into_bytes(),
        (None, None) if content.size.is_some_and(|size| size > 0.0) => return Ok(Body::Unrecorded),
        (None, None) => Vec::new(),
    };
    Ok(Body::Whole(bytes.into()))
}
