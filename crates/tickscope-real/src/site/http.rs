//! As much of HTTP/1.1 as a browser needs from its proxy. Each connection carries one request.

use std::io::{self, BufRead, Read, Write};

const LARGEST_HEAD: u64 = 1 << 20;
const LARGEST_BODY: u64 = 256 << 20;

pub(super) struct Request {
    pub(super) method: String,
    pub(super) target: String,
    headers: Vec<(String, String)>,
    pub(super) body: Vec<u8>,
}

impl Request {
    pub(super) fn read(input: &mut impl BufRead) -> io::Result<Self> {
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
        let mut request = Self {
            method: parsed.method.unwrap_or_default().to_owned(),
            target: parsed.path.unwrap_or_default().to_owned(),
            headers: parsed.headers.iter().map(pair).collect(),
            body: Vec::new(),
        };
        let length = request.header("content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
        input.take(LARGEST_BODY.min(length)).read_to_end(&mut request.body)?;
        Ok(request)
    }

    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

/// Without a `length`, the body ends when the connection does.
pub(super) fn head(status: u16, headers: &[(String, String)], length: Option<usize>) -> Vec<u8> {
    let reason = tungstenite::http::StatusCode::from_u16(status).ok().and_then(|it| it.canonical_reason());
    let mut head = format!("HTTP/1.1 {status} {}\r\nconnection: close\r\n", reason.unwrap_or_default());
    head.extend(headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")));
    head.extend(length.map(|length| format!("content-length: {length}\r\n")));
    (head + "\r\n").into_bytes()
}

pub(super) fn send(
    out: &mut impl Write,
    status: u16,
    headers: &[(String, String)],
    body: &[u8],
) -> io::Result<()> {
    out.write_all(&[&head(status, headers, Some(body.len())), body].concat())
}

/// A network error. A browser tries again when a connection just closes, which would use up the next reply.
pub(super) fn fail(out: &mut impl Write) -> io::Result<()> {
    out.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 1\r\ncontent-length: 2\r\n\r\n")
}

/// What lets another origin's page read a response. tickscope lets it read any.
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
