//! What a browser finds on the network in one run: the page, the files around it, and the scenario's replies.

mod http;
mod pages;
mod proxy;
mod socket;

use std::collections::HashMap;
use std::io::{self, BufReader, Write};
use std::net::TcpStream;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tickscope::Scenario;
use tickscope::scenario::{Asked, Body, DelayRange, Occurrence, Reply, Router};
use url::Url;

use self::http::Request;
pub use self::pages::Pages;
pub(crate) use self::proxy::Proxy;
use super::Play;
use super::conductor::Conductor;

/// Stands for `https://` on the way to the proxy.
pub(crate) const SECURE_PREFIX: &str = "http://localhost/.tickscope-https/";

pub(crate) struct Site {
    pub conductor: Conductor,
    pages: Pages,
    scenario: Scenario,
    latency: Option<DelayRange>,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    router: Router,
    /// How often each method and URL has been asked for.
    requests: HashMap<(String, String), usize>,
    /// The first file that the page wanted to run, and that only a build tool can read.
    unbuilt: Option<String>,
}

impl Site {
    pub(crate) fn new(play: &Play<'_>) -> Self {
        let ledger = Ledger { router: Router::new(play.scenario), requests: HashMap::new(), unbuilt: None };
        let conductor = Conductor::new(play.script.unwrap_or_default(), play.tempo);
        Self {
            conductor,
            pages: play.pages.clone(),
            scenario: play.scenario.clone(),
            latency: play.latency,
            ledger: ledger.into(),
        }
    }

    pub(crate) fn unbuilt(&self) -> Option<String> {
        self.ledger().unbuilt.clone()
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let request = Request::read(&mut BufReader::new(&stream))?;
        if request.method == "CONNECT" {
            return self.serve_tunnel(stream, &request.target);
        }
        let Some(url) =
            Url::parse(&request.target.replacen(SECURE_PREFIX, "https://", 1)).ok().filter(Url::has_host)
        else {
            return http::fail(&mut stream);
        };
        let is_own = url.origin() == self.pages.start.origin();
        let is_the_browsers = match is_own {
            true => url.path() == "/favicon.ico",
            false => request.header("origin").or(request.header("referer")).is_none(),
        };
        let send_file = |stream: &mut TcpStream, (kind, body): (String, Vec<u8>)| {
            http::send(stream, 200, &[("content-type".to_owned(), kind)], &body)
        };
        let destination = request.header("sec-fetch-dest").unwrap_or("empty");
        if destination == "document" {
            // tickscope stays on its page, and so does a browser that gets no content.
            return match self.ledger().count("document", "") {
                0 => send_file(&mut stream, self.pages.page()),
                _ => http::send(&mut stream, 204, &[], b""),
            };
        }
        if is_the_browsers {
            return http::send(&mut stream, 404, &[], b"");
        }
        if request.header("access-control-request-method").is_some() {
            return http::send(&mut stream, 204, &http::permissions(&request, &[]), b"");
        }
        if destination == "script" && self.pages.needs_building(&url) {
            self.ledger().unbuilt.get_or_insert_with(|| url.path().to_owned());
        }

        // As in tickscope, what an element loads is a file first, and what a script fetches is a route first.
        let file = || self.pages.file(&url).filter(|_| is_own);
        if let Some(file) = (destination != "empty").then(file).flatten() {
            return send_file(&mut stream, file);
        }
        let written = self.pages.start.make_relative(&url).unwrap_or_default();
        let asked = Asked {
            method: &request.method,
            url: &url,
            written: &written,
            is_same_origin: is_own,
            body: &request.body,
        };
        let reply = self.ledger().router.answer(asked);
        let reply = reply.or_else(|| file().map(|(kind, body)| Reply::file(kind, body)));
        let mut reply = reply.unwrap_or_else(Reply::failure);
        reply.headers.retain(|(name, _)| !name.starts_with("access-control-"));
        if !is_own {
            reply.headers.extend(http::permissions(&request, &reply.headers));
        }
        if reply.body_latency.is_some() || matches!(reply.body, Body::Chunks { .. }) {
            // A browser would hold the headers back until it had enough of the body to guess its type.
            reply.headers.push(("x-content-type-options".to_owned(), "nosniff".to_owned()));
        }
        self.send_in_time(&mut stream, asked, &reply)
    }

    /// Gives what names each part of the answer, as the script does.
    fn begin_exchange(&self, asked: Asked<'_>) -> impl Fn(usize) -> Occurrence + use<> {
        let (method, url) = (asked.method.to_owned(), asked.shown().to_owned());
        let earlier = self.ledger().count(&method, &url);
        move |part| Occurrence::Reply { method: method.clone(), url: url.clone(), earlier, part }
    }

    fn send_in_time(&self, stream: &mut TcpStream, asked: Asked<'_>, reply: &Reply) -> io::Result<()> {
        let name_of = self.begin_exchange(asked);
        let mut result = Ok(());
        for (part, (usual, bytes)) in self.parts_of(reply)?.into_iter().enumerate() {
            let Some(_turn) = self.conductor.turn_of(&name_of(part), Instant::now(), usual) else { break };
            // Even if the page has stopped listening, the later parts take their turns, since others wait for them.
            result = result.and_then(|()| stream.write_all(&bytes));
        }
        result
    }

    /// What to write, each piece after its usual wait.
    fn parts_of(&self, reply: &Reply) -> io::Result<Vec<(Duration, Vec<u8>)>> {
        let (_, latency) = reply.latency.range_and_usual(self.latency);
        let body_latency = reply.body_latency.map(DelayRange::middle);
        let whole = match &reply.body {
            Body::Whole(bytes) => &bytes[..],
            Body::Unrecorded => &[],
            Body::Failure => {
                let mut bytes = Vec::new();
                return http::fail(&mut bytes).map(|()| vec![(latency, bytes)]);
            }
            Body::Chunks { chunks, every } => {
                let waits =
                    [body_latency.unwrap_or_default()].into_iter().chain(std::iter::repeat(every.middle()));
                let chunks = waits.zip(chunks.iter().map(|chunk| chunk.clone().into_bytes()));
                // The end of the body is a part of its own.
                let chunks = chunks.chain([Default::default()]);
                return Ok([(latency, http::head(reply.status, &reply.headers, None))]
                    .into_iter()
                    .chain(chunks)
                    .collect());
            }
        };
        let head = http::head(reply.status, &reply.headers, Some(whole.len()));
        Ok(match body_latency {
            Some(wait) => vec![(latency, head), (wait, whole.to_vec())],
            None => vec![(latency, [&head, whole].concat())],
        })
    }
}

impl Ledger {
    /// Gives the number of earlier ones.
    fn count(&mut self, method: &str, url: &str) -> usize {
        let count = self.requests.entry((method.to_owned(), url.to_owned())).or_default();
        std::mem::replace(count, *count + 1)
    }
}
