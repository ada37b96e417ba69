//! Passes requests on to a real server. The caller has checked that its origin is allowed.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use url::{Host, Position, Url};

use crate::http::Request;

const TIME_TO_CONNECT: Duration = Duration::from_secs(10);

/// Is shown what the server sends.
type Reader<'a> = &'a dyn Fn(&[u8]);

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

pub(crate) fn connect(url: &Url) -> io::Result<TcpStream> {
    let port = url.port_or_known_default().unwrap_or_default();
    // As in a browser, these names are loopback whatever a resolver says: RFC 6761, section 6.3.
    let addresses: Vec<SocketAddr> = match url.domain() {
        Some(_) if is_loopback(url) => {
            vec![(Ipv4Addr::LOCALHOST, port).into(), (Ipv6Addr::LOCALHOST, port).into()]
        }
        _ => url.socket_addrs(|| None)?,
    };
    let mut first_fault = None;
    for address in addresses {
        match TcpStream::connect_timeout(&address, TIME_TO_CONNECT) {
            Ok(stream) => return stream.set_nodelay(true).map(|()| stream),
            Err(fault) => _ = first_fault.get_or_insert(fault),
        }
    }
    Err(first_fault.unwrap_or(io::ErrorKind::NotFound.into()))
}

pub(super) fn head(request: &Request, target: &str) -> Vec<u8> {
    let headers = request.headers.iter().filter(|(name, _)| !name.starts_with("proxy-"));
    let headers: String = headers.map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    format!("{} {target} HTTP/1.1\r\n{headers}\r\n", request.method).into_bytes()
}

/// One request, and all of its response. A `reader` sees the response first, uncompressed.
pub(super) fn forward(
    url: &Url,
    mut request: Request,
    mut browser: TcpStream,
    reader: Option<Reader<'_>>,
) -> io::Result<()> {
    request.headers.retain(|(name, _)| name != "accept-encoding" || reader.is_none());
    match send(url, request) {
        Ok(server) => copy_response(server, browser, reader),
        Err(_) => browser.write_all(super::NETWORK_ERROR),
    }
}

/// Gives the connection, which the server closes after its response.
pub(super) fn send(url: &Url, mut request: Request) -> io::Result<TcpStream> {
    request.headers.retain(|(name, _)| name != "connection");
    request.headers.push(("connection".to_owned(), "close".to_owned()));
    let head = head(&request, &url[Position::BeforePath..Position::AfterQuery]);
    let mut server = connect(url)?;
    server.write_all(&[head, request.body].concat()).map(|()| server)
}

/// A response's head, with those of `headers` that it lacks.
pub(super) fn read_head(server: &mut TcpStream, headers: &[(String, String)]) -> io::Result<Vec<u8>> {
    let (mut head, mut byte) = (Vec::new(), [0]);
    while !head.ends_with(b"\r\n\r\n") {
        io::Read::read_exact(server, &mut byte)?;
        head.extend(byte);
    }
    let text = String::from_utf8_lossy(&head).to_lowercase();
    let lacking = headers.iter().filter(|(name, _)| !text.contains(&format!("\n{name}:")));
    let lines: String = lacking.map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    head.splice(head.len() - 2..head.len() - 2, lines.bytes());
    Ok(head)
}

pub(super) fn copy_response(
    mut server: TcpStream,
    mut browser: TcpStream,
    reader: Option<Reader<'_>>,
) -> io::Result<()> {
    // What else the browser sends here may be for another origin, so it goes nowhere.
    let (mut rest, closer) = (browser.try_clone()?, server.try_clone()?);
    thread::spawn(move || {
        _ = io::Read::read(&mut rest, &mut [0]);
        closer.shutdown(Shutdown::Both)
    });
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = io::Read::read(&mut server, &mut buffer) {
        reader.inspect(|read| read(&buffer[..length]));
        browser.write_all(&buffer[..length])?;
    }
    browser.shutdown(Shutdown::Both)
}

/// Sends `first`, and then all bytes in both directions until either side closes.
pub(super) fn tunnel(origin: &Url, first: &[u8], mut browser: TcpStream) -> io::Result<()> {
    let mut server = connect(origin)?;
    server.write_all(first)?;
    let (mut from, mut to) = (browser.try_clone()?, server.try_clone()?);
    thread::spawn(move || io::copy(&mut from, &mut to).and(to.shutdown(Shutdown::Both)));
    io::copy(&mut server, &mut browser).and(browser.shutdown(Shutdown::Both))
}

/// The body at `url`, if it is there. HTTP/1.0 keeps it in one piece.
pub(super) fn get(url: &Url) -> Option<Vec<u8>> {
    let mut server = connect(url).ok()?;
    server.set_read_timeout(Some(TIME_TO_CONNECT)).ok()?;
    let target = &url[Position::BeforePath..Position::AfterQuery];
    write!(server, "GET {target} HTTP/1.0\r\nhost: {}\r\naccept: */*\r\n\r\n", url.authority()).ok()?;
    let mut bytes = Vec::new();
    io::Read::read_to_end(&mut server, &mut bytes).ok()?;
    let mut slots = [httparse::EMPTY_HEADER; 256];
    let mut response = httparse::Response::new(&mut slots);
    let httparse::Status::Complete(length) = response.parse(&bytes).ok()? else { return None };
    (response.code == Some(200)).then(|| bytes[length..].to_vec())
}
