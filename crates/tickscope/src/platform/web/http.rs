//! The real network. The client blocks, so each request has a thread. Redirects are left to `js/web/redirects.js`.

use std::future::poll_fn;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use brotli_decompressor::Decompressor;
use flate2::read::{MultiGzDecoder, ZlibDecoder};
use futures_channel::{mpsc, oneshot};
use futures_lite::StreamExt;
use futures_lite::future::block_on;
use ureq::tls::TlsConfig;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::time::Duration;
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport,
};

use crate::scenario::Incoming;
use crate::{Request, Response};

/// How often a silent connection asks whether it is still wanted.
const PATIENCE: Duration = Duration::from_millis(50);
const PIECE_SIZE: usize = 64 << 10;

type PieceSender = mpsc::Sender<Result<Vec<u8>, String>>;

/// Dropping the future, or the body's pieces, hangs up.
pub(crate) async fn send_over_http(request: Request) -> Result<Incoming, String> {
    let (send_head, head) = oneshot::channel();
    let (pieces, rest) = mpsc::channel(0);
    let watch = Watch { pieces: pieces.clone(), status_text: Arc::default() };
    let status_text = Arc::clone(&watch.status_text);
    let converse = move || match exchange(request, watch) {
        Ok((response, body)) => {
            let body = decoded(&response, body);
            _ = send_head.send(Ok(response));
            pass_on(body, pieces);
        }
        Err(error) => _ = send_head.send(Err(error.to_string())),
    };
    std::thread::Builder::new().spawn(converse).map_err(|error| error.to_string())?;
    let response = head.await.map_err(|error| error.to_string())??;
    Ok(Incoming { response, status_text: status_text.get().cloned(), rest: Some(rest.boxed_local()) })
}

fn exchange(request: Request, watch: Watch) -> Result<(Response, ureq::Body), ureq::Error> {
    let mut outgoing = ureq::http::Request::builder().method(&*request.method).uri(&request.url);
    for (name, value) in &request.headers {
        outgoing = outgoing.header(name, Vec::from_iter(value.chars().map(|letter| letter as u8)));
    }
    if outgoing.headers_ref().is_some_and(|headers| !headers.contains_key("accept-encoding")) {
        let is_secure = request.url.starts_with("https:");
        outgoing =
            outgoing.header("accept-encoding", if is_secure { "br, gzip, deflate" } else { "gzip, deflate" });
    }
    // As Node's `fetch`, which uses no proxy unless it is told to.
    let uses_proxy = std::env::var_os("NODE_USE_ENV_PROXY").is_some_and(|value| value == "1");
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, which no server demands")]
    let ciphers = Arc::new(rustls::crypto::ring::default_provider());
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().unversioned_rustls_crypto_provider(ciphers).build())
        .proxy(uses_proxy.then(ureq::Proxy::try_from_env).flatten())
        .http_status_as_error(false)
        .allow_non_standard_methods(true)
        .max_redirects(0);
    let connector = DefaultConnector::new().chain(watch);
    let agent = ureq::Agent::with_parts(config.build(), connector, DefaultResolver::default());
    let incoming = match request.body {
        body if body.is_empty() && !matches!(&*request.method, "POST" | "PUT") => {
            agent.run(outgoing.body(())?)?
        }
        body => agent.run(outgoing.body(body)?)?,
    };
    let (head, body) = incoming.into_parts();
    let response =
        head.headers.iter().fold(Response::new(head.status.as_u16(), []), |response, (name, value)| {
            response.with_header(name.as_str(), latin1(value.as_bytes()))
        });
    Ok((response, body))
}

/// <https://fetch.spec.whatwg.org/#handle-content-codings>
fn decoded(response: &Response, body: ureq::Body) -> Box<dyn Read> {
    let fields = response.headers.iter().filter(|(name, _)| name == "content-encoding");
    let codings = fields.flat_map(|(_, value)| value.split(',')).rev();
    codings.fold(Box::new(body.into_reader()), |body, coding| match &*coding.trim().to_ascii_lowercase() {
        "gzip" | "x-gzip" => Box::new(MultiGzDecoder::new(body)),
        "deflate" => Box::new(ZlibDecoder::new(body)),
        "br" => Box::new(Decompressor::new(body, PIECE_SIZE)),
        _ => body,
    })
}

fn pass_on(mut body: impl Read, mut pieces: PieceSender) {
    let mut buffer = vec![0; PIECE_SIZE];
    while block_on(poll_fn(|cx| pieces.poll_ready(cx))).is_ok() {
        match body.read(&mut buffer) {
            Ok(0) => break,
            Ok(size) => _ = pieces.start_send(Ok(buffer[..size].to_vec())),
            Err(error) => {
                _ = pieces.start_send(Err(error.to_string()));
                break;
            }
        }
    }
    pieces.close_channel();
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

/// Stands between ureq and its connection, since ureq can't be interrupted and drops the status text.
#[derive(Clone, Debug)]
struct Watch {
    pieces: PieceSender,
    status_text: Arc<OnceLock<String>>,
}

#[derive(Debug)]
struct Watched(Box<dyn Transport>, Watch);

impl Connector<Box<dyn Transport>> for Watch {
    type Out = Watched;

    fn connect(
        &self,
        details: &ConnectionDetails,
        chained: Option<Box<dyn Transport>>,
    ) -> Result<Option<Watched>, ureq::Error> {
        // The answer of a proxy to CONNECT is not the server's.
        let is_proxy = details.config.proxy().is_some_and(|proxy| proxy.uri() == details.uri);
        let watch =
            if is_proxy { Self { status_text: Arc::default(), ..self.clone() } } else { self.clone() };
        Ok(chained.map(|transport| Watched(transport, watch)))
    }
}

impl Transport for Watched {
    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        let Self(transport, Watch { pieces, status_text }) = self;
        let progress = loop {
            match transport.await_input(NextTimeout { after: PATIENCE, ..timeout }) {
                Err(ureq::Error::Timeout(_)) if !pieces.is_closed() => {}
                result => break result?,
            }
        };
        if let Some(text) = status_text.get().is_none().then(|| status_text_in(transport.buffers().input())) {
            _ = text.map(|text| status_text.set(text));
        }
        Ok(progress)
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        self.0.transmit_output(amount, timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}

/// From the first whole status line that is not informational.
fn status_text_in(input: &[u8]) -> Option<String> {
    input.split_inclusive(|byte| *byte == b'\n').find_map(|line| {
        let line = line.strip_prefix(b"HTTP/")?.strip_suffix(b"\n")?.trim_ascii_end();
        let mut words = line.splitn(3, |byte| *byte == b' ').skip(1);
        (!words.next()?.starts_with(b"1")).then(|| latin1(words.next().unwrap_or_default()))
    })
}
