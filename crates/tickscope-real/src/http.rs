//! A small HTTP/1.1 server on loopback. Each connection has its own thread and carries one request, so a client that
//! stalls blocks no other.
//!
//! A handler gets the socket itself, because the proxy times each piece of a response and tunnels WebSockets.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use tungstenite::http::StatusCode;

const LARGEST_HEAD: u64 = 1 << 20;
/// A client that sends or takes nothing for this long is dropped.
const LONGEST_STALL: Duration = Duration::from_secs(30);

/// It accepts connections until it is dropped.
pub struct Server {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

/// A request with its whole body.
#[derive(Clone)]
pub struct Request {
    /// Such as `GET`.
    pub method: String,
    /// As the request line has it: a path and query, or a whole URL for a proxy.
    pub target: String,
    /// Names are in lower case.
    pub headers: Vec<(String, String)>,
    /// Empty if there is none.
    pub body: Vec<u8>,
}

impl Server {
    /// Listens on 127.0.0.1. Port 0 is any that is free. A body of over `largest_body` bytes gets 413, and one of
    /// unstated length 411. An error from `handler` only closes its connection.
    pub fn start(
        port: u16,
        largest_body: u64,
        handler: impl Fn(Request, TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let server = Self { address: listener.local_addr()?, is_closed: Arc::default() };
        let (handler, is_closed) = (Arc::new(handler), server.is_closed.clone());
        thread::Builder::new().spawn(move || {
            for stream in listener.incoming().take_while(|_| !is_closed.load(Ordering::SeqCst)) {
                let handler = handler.clone();
                let serving = stream.and_then(|stream| {
                    thread::Builder::new().spawn(move || serve(stream, largest_body, &*handler))
                });
                if serving.is_err() {
                    // Out of descriptors or threads, until a stalled client is dropped.
                    thread::sleep(Duration::from_millis(50));
                }
            }
        })?;
        Ok(server)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        let _wakes_the_listener = TcpStream::connect(self.address);
    }
}

fn serve(
    mut stream: TcpStream,
    largest_body: u64,
    handler: &dyn Fn(Request, TcpStream) -> io::Result<()>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(LONGEST_STALL))?;
    stream.set_write_timeout(Some(LONGEST_STALL))?;
    let mut input = BufReader::new(stream.try_clone()?);
    let mut request = Request::read_head(&mut input)?;
    let length = request.header("content-length").map_or(Ok(0), str::parse::<u64>);
    let (status, why) = match length {
        Ok(length) if length > largest_body => (413, format!("a body may have at most {largest_body} bytes")),
        Ok(length) if request.header("transfer-encoding").is_none() => {
            if input.take(length).read_to_end(&mut request.body)? as u64 != length {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            stream.set_read_timeout(None)?;
            return handler(request, stream);
        }
        _ => (411, "a request must state the length of its body".to_owned()),
    };
    send(&mut stream, status, &[("content-type", "text/plain")], why.as_bytes())?;
    // To close with input unread would reset the connection, and the client might lose the answer.
    stream.shutdown(std::net::Shutdown::Write)?;
    io::copy(&mut input, &mut io::sink()).map(drop)
}

impl Request {
    pub(crate) fn read_head(input: &mut impl BufRead) -> io::Result<Self> {
        let mut head = Vec::new();
        let mut limited = input.take(LARGEST_HEAD);
        while !head.ends_with(b"\r\n\r\n") && limited.read_until(b'\n', &mut head)? > 0 {}
        let mut slots = [httparse::EMPTY_HEADER; 256];
        let mut parsed = httparse::Request::new(&mut slots);
        if !parsed.parse(&head).map_err(io::Error::other)?.is_complete() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let pair = |it: &httparse::Header<'_>| {
            (it.name.to_ascii_lowercase(), String::from_utf8_lossy(it.value).into())
        };
        Ok(Self {
            method: parsed.method.unwrap_or_default().to_owned(),
            target: parsed.path.unwrap_or_default().to_owned(),
            headers: parsed.headers.iter().map(pair).collect(),
            body: Vec::new(),
        })
    }

    /// The first header with this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// Without a `length`, the body ends when the connection does.
pub(crate) fn head<S: AsRef<str>>(status: u16, headers: &[(S, S)], length: Option<usize>) -> Vec<u8> {
    let reason = StatusCode::from_u16(status).ok().and_then(|it| it.canonical_reason());
    let mut head = format!("HTTP/1.1 {status} {}\r\nconnection: close\r\n", reason.unwrap_or_default());
    head.extend(headers.iter().map(|(name, value)| format!("{}: {}\r\n", name.as_ref(), value.as_ref())));
    head.extend(length.map(|length| format!("content-length: {length}\r\n")));
    (head + "\r\n").into_bytes()
}

/// Writes a whole response.
pub fn send(out: &mut impl Write, status: u16, headers: &[(&str, &str)], body: &[u8]) -> io::Result<()> {
    out.write_all(&[&head(status, headers, Some(body.len())), body].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn echo() -> Server {
        Server::start(0, 8, |request, mut stream| send(&mut stream, 200, &[], &request.body)).unwrap()
    }

    fn begin(server: &Server, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(server.address()).unwrap();
        stream.set_read_timeout(Some(LONGEST_STALL / 2)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn ask(server: &Server, text: &str) -> String {
        io::read_to_string(begin(server, text)).unwrap()
    }

    #[test]
    fn clients_that_stall_block_no_other() {
        let server = echo();
        let halves = ["", "GET / HTTP/1.1\r\n", "POST / HTTP/1.1\r\ncontent-length: 5\r\n\r\nab"];
        let _stalled: Vec<_> = halves.iter().cycle().take(60).map(|half| begin(&server, half)).collect();
        assert!(ask(&server, "POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi").ends_with("\r\n\r\nhi"));
    }

    #[test]
    fn a_body_must_be_small_and_of_a_stated_length() {
        let server = echo();
        assert!(ask(&server, "POST / HTTP/1.1\r\ncontent-length: 9\r\n\r\n").starts_with("HTTP/1.1 413"));
        for header in ["transfer-encoding: chunked", "content-length: some"] {
            assert!(
                ask(&server, &format!("POST / HTTP/1.1\r\n{header}\r\n\r\n")).starts_with("HTTP/1.1 411")
            );
        }
    }
}
