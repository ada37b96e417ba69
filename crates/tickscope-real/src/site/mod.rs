//! What a browser finds on the network in one run: the page, the files around it, the scenario's replies, and any
//! real server that is allowed.
//!
//! The browser takes the site's server for a proxy, so the page has the URL that it has in the simulator, and no other
//! network.

mod back_ends;
mod files;
mod replies;
mod sequencer;
mod socket;
pub(crate) mod upstream;

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io::{self, Write};
use std::net::TcpStream;

use tickscope::scenario::{Asked, ExternalEvent, Latency, Reply, Router};
use tickscope::trace::PrivateText;
use tickscope_core::EventId;
use url::Url;

use crate::App;
use crate::http::{self, Request};
use crate::monitor::Monitor;
use crate::node::BackEnd;
use files::File;
pub(crate) use files::Files;
pub(crate) use sequencer::{Sequencer, Timing};

/// Stands for `https://` on the way to the proxy.
pub(crate) const SECURE_PREFIX: &str = "http://localhost/.tickscope-https/";
/// An empty page, from which the origin's storage can be filled.
pub(crate) const BLANK_PATH: &str = "/.tickscope-blank";
pub(crate) const LARGEST_BODY: u64 = 256 << 20;
/// A browser tries again when a connection just closes, which would use up the next reply.
const NETWORK_ERROR: &[u8] = b"HTTP/1.1 200 OK\r\ncontent-length: 1\r\ncontent-length: 2\r\n\r\n";

pub(crate) struct Site {
    pub(crate) app: App,
    pub(crate) sequencer: Sequencer,
    /// A search holds responses in the browser, so they leave here at once. Its page may also go to another.
    is_searched: bool,
    /// One for each of the scenario's servers.
    back_ends: Vec<BackEnd>,
    log: Monitor<Log>,
}

struct Log {
    router: Router,
    /// How often each method and URL has been asked for.
    counts: HashMap<(String, String), usize>,
    /// Of the routes' replies that the search has yet to ask about, by method and whole URL.
    latencies: HashMap<(String, String), VecDeque<Latency>>,
    has_sent_page: bool,
    findings: Findings,
}

/// What the page's requests showed.
#[derive(Clone, Default)]
pub(crate) struct Findings {
    /// The first file that the page wanted to run, and that only a build tool can read.
    pub(crate) unbuilt: Option<String>,
    /// About the requests that nothing answered.
    pub(crate) notices: BTreeSet<String>,
    /// A real server got a request that may have changed its state.
    pub(crate) has_written: bool,
    /// The page has opened one of the scenario's sockets, or a real server's.
    pub(crate) has_socket: bool,
    /// What it was given by a HAR file, a real server or `storage_state`.
    pub(crate) private: PrivateText,
}

impl Site {
    pub(crate) fn new(app: &App, sequencer: Sequencer, is_searched: bool) -> anyhow::Result<Self> {
        let servers = app.scenario.world().servers.iter();
        let back_ends =
            servers.map(|it| BackEnd::start(it, app.settings.timeout)).collect::<Result<_, _>>()?;
        let log = Log {
            router: Router::new(&app.scenario),
            counts: HashMap::new(),
            latencies: HashMap::new(),
            has_sent_page: false,
            findings: Findings::default(),
        };
        Ok(Self { app: app.clone(), sequencer, is_searched, back_ends, log: Monitor::new(log) })
    }

    pub(crate) fn findings(&self) -> Findings {
        self.log.lock().findings.clone()
    }

    pub(crate) fn notice(&self, text: String) {
        self.log.lock().findings.notices.insert(text);
    }

    pub(crate) fn mark_private(&self, text: &[u8]) {
        self.log.lock().findings.private.add(text);
    }

    /// The latency of the next reply to this request, unless a real server gave it.
    pub(crate) fn take_latency(&self, method: &str, url: &str) -> Option<Latency> {
        self.log.lock().latencies.get_mut(&(method.to_owned(), url.to_owned()))?.pop_front()
    }

    /// The text of a script or a source map, as the browser would get it.
    pub(crate) fn read(&self, url: &Url) -> Option<String> {
        let bytes = match self.own_files(url) {
            Some(files) if url.path() == self.app.start.path() => {
                files.get(url).unwrap_or_else(|| files.page()).bytes
            }
            Some(files) => files.get(url)?.bytes,
            None if self.app.passes_on(url) && url.scheme() == "http" => upstream::get(url)?,
            None => return None,
        };
        String::from_utf8(bytes).ok()
    }

    fn own_files(&self, url: &Url) -> Option<&Files> {
        if url.origin() == self.app.start.origin() { self.app.files.as_ref() } else { None }
    }

    pub(crate) fn serve(&self, request: Request, mut stream: TcpStream) -> io::Result<()> {
        if request.method == "CONNECT" {
            return self.serve_tunnel(stream, &request.target);
        }
        let url = Url::parse(&request.target.replacen(SECURE_PREFIX, "https://", 1));
        let Some(url) = url.ok().filter(Url::has_host) else { return stream.write_all(NETWORK_ERROR) };
        let (is_own, files) = (url.origin() == self.app.start.origin(), self.own_files(&url));
        let destination = request.header("sec-fetch-dest").unwrap_or("empty");
        let send_file = |stream: &mut TcpStream, file: File| {
            http::send(stream, 200, &[("content-type", &file.media_type)], &file.bytes)
        };
        if is_own && url.path() == BLANK_PATH {
            return http::send(&mut stream, 200, &[("content-type", files::HTML)], b"");
        }
        if is_own && url.path() == "/favicon.ico" && destination == "image" {
            return http::send(&mut stream, 404, &[], b"");
        }
        if destination == "document" {
            let has_sent_page = std::mem::replace(&mut self.log.lock().has_sent_page, true);
            if has_sent_page && !self.is_searched {
                // The simulator stays on its page, and so does a browser that gets no content.
                return http::send(&mut stream, 204, &[], b"");
            }
            if let Some(files) = files {
                // Any other address is the app's own page, as on a host for apps with a router.
                let is_start = url.path() == self.app.start.path();
                let other =
                    if is_start && !self.app.starts_elsewhere() { None } else { files.document(&url) };
                return send_file(&mut stream, other.unwrap_or_else(|| files.page()));
            }
        }
        if destination == "script" && files.is_some_and(|files| files.needs_building(&url)) {
            self.log.lock().findings.unbuilt.get_or_insert_with(|| url.path().to_owned());
        }
        // As in the simulator, what an element loads is a file first, and what a script fetches is a route first.
        if destination != "empty"
            && let Some(file) = files.and_then(|files| files.get(&url))
        {
            return send_file(&mut stream, file);
        }
        if request.header("access-control-request-method").is_some() {
            return stream.write_all(&http::head(204, &replies::permissions(&request, &[]), Some(0)));
        }
        let written = self.app.start.make_relative(&url).unwrap_or_default();
        let asked = Asked {
            method: &request.method,
            url: &url,
            written: &written,
            is_same_origin: is_own,
            body: &request.body,
        };
        if let Some(index) = self.app.scenario.server_for(asked) {
            return self.ask_back_end(index, asked, request.clone(), stream);
        }
        let routed = self.log.lock().router.answer(asked);
        if routed.is_none() && self.app.passes_on(&url) && url.scheme() == "http" {
            self.log.lock().findings.has_written |= !matches!(&*request.method, "GET" | "HEAD" | "OPTIONS");
            let is_data = matches!(destination, "empty" | "document");
            return upstream::forward(
                &url,
                request,
                stream,
                is_data.then_some(&|bytes| self.mark_private(bytes)),
            );
        }
        if let Some(recorded) = routed.as_ref().filter(|reply| matches!(reply.latency, Latency::Recorded(_)))
        {
            self.mark_private(&recorded.body.whole().unwrap_or_default());
            recorded.headers.iter().for_each(|(_, value)| self.mark_private(value.as_bytes()));
        }
        let file = || files?.get(&url).map(|file| Reply::file(file.media_type, file.bytes));
        let reply = routed.or_else(file).unwrap_or_else(|| self.refuse(asked, destination));
        if self.is_searched {
            let key = (request.method.clone(), url.to_string());
            self.log.lock().latencies.entry(key).or_default().push_back(reply.latency);
        }
        self.send_reply(&mut stream, &request, asked, reply)
    }

    fn refuse(&self, asked: Asked<'_>, destination: &str) -> Reply {
        if matches!(destination, "empty" | "script" | "document") {
            let mut log = self.log.lock();
            let advice = match log.router.explain_miss(asked) {
                Some(why) => why,
                None if self.app.is_live() => {
                    "add a route, or pass its origin on with --allow-origin".to_owned()
                }
                None => "add a route to the scenario".to_owned(),
            };
            let notice =
                format!("no route matches {} {}, so it fails; {advice}", asked.method, asked.shown());
            log.findings.notices.insert(notice);
        }
        Reply::failure()
    }

    /// Gives what names each part of the answer, as the simulator does.
    fn begin_exchange(&self, asked: Asked<'_>) -> impl Fn(usize) -> EventId + use<> {
        let (method, url) = (asked.method.to_owned(), asked.shown().to_owned());
        let mut log = self.log.lock();
        let count = log.counts.entry((method.clone(), url.clone())).or_default();
        let earlier = std::mem::replace(count, *count + 1);
        move |part| ExternalEvent::reply_id(&method, &url, earlier, part)
    }
}
