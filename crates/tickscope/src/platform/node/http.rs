//! The head of an HTTP/1 message. `js/node-http/parser.js` frames the bodies.

use boa_engine::{JsError, JsResult, JsString};
use httparse::{EMPTY_HEADER, Error, Header, Status};

use crate::platform::bindings::{Bytes, Ops, ops, record};

pub(super) const OPS: Ops = ops! {
    /// These two give undefined until the head is whole. They throw the code of Node's parser, as a string.
    parseRequestHead(bytes) = parse_request_head;
    parseResponseHead(bytes) = parse_response_head;
};

record! {
    struct Head {
        /// In bytes.
        length: usize,
        minor_version: u16,
        /// A request's method and target.
        method: Option<String>,
        url: Option<String>,
        /// A response's status line.
        status_code: Option<u16>,
        status_message: Option<String>,
        /// Each name, then its value.
        raw_headers: Vec<String>,
    }
}

fn room_for_headers(bytes: &[u8]) -> Vec<Header<'_>> {
    vec![EMPTY_HEADER; bytes.split(|byte| *byte == b'\n').count()]
}

fn parse_request_head(Bytes(bytes): Bytes) -> JsResult<Option<Head>> {
    let mut headers = room_for_headers(&bytes);
    let mut request = httparse::Request::new(&mut headers);
    let parsed = request.parse(&bytes).map_err(|error| match error {
        Error::Token if request.method.is_none() => code("HPE_INVALID_METHOD"),
        other => code_of(other),
    });
    let Status::Complete(length) = parsed? else { return Ok(None) };
    let (method, url) = (request.method.map(String::from), request.path.map(|path| latin1(path.as_bytes())));
    Ok(Some(Head { method, url, ..head(length, request.version, request.headers) }))
}

fn parse_response_head(Bytes(bytes): Bytes) -> JsResult<Option<Head>> {
    let mut headers = room_for_headers(&bytes);
    let mut response = httparse::Response::new(&mut headers);
    let Status::Complete(length) = response.parse(&bytes).map_err(code_of)? else { return Ok(None) };
    let (status_code, status_message) = (response.code, response.reason.map(String::from));
    Ok(Some(Head { status_code, status_message, ..head(length, response.version, response.headers) }))
}

fn head(length: usize, version: Option<u8>, headers: &[Header]) -> Head {
    Head {
        length,
        minor_version: version.unwrap_or(1).into(),
        method: None,
        url: None,
        status_code: None,
        status_message: None,
        raw_headers: headers.iter().flat_map(|header| [header.name.into(), latin1(header.value)]).collect(),
    }
}

fn latin1(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

fn code_of(error: Error) -> JsError {
    code(match error {
        Error::HeaderName | Error::HeaderValue => "HPE_INVALID_HEADER_TOKEN",
        Error::NewLine => "HPE_LF_EXPECTED",
        Error::Status => "HPE_INVALID_STATUS",
        Error::Token => "HPE_INVALID_URL",
        Error::TooManyHeaders => "HPE_HEADER_OVERFLOW",
        Error::Version => "HPE_INVALID_CONSTANT",
    })
}

fn code(name: &str) -> JsError {
    JsError::from_opaque(JsString::from(name).into())
}
