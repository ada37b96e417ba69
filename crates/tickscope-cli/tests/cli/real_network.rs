//! `--allow-net` behaves as `fetch` does, against a server of the test's own.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

use crate::support::{command, repository, tickscope};

/// The method, the path and the body.
fn read_request(stream: &TcpStream) -> (String, String, String) {
    let mut reader = BufReader::new(stream);
    let head: Vec<_> =
        (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let length =
        head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let mut body = String::new();
    reader.take(length.unwrap_or(0)).read_to_string(&mut body).unwrap();
    let mut words = head[0].split(' ').map(str::to_owned);
    (words.next().unwrap(), words.next().unwrap(), body)
}

fn answer(mut stream: TcpStream, hung_up: &mpsc::Sender<()>) {
    let (method, path, body) = read_request(&stream);
    let whole = |status: &str, header: &str, body: &str| {
        format!(
            "HTTP/1.1 {status}\r\n{header}Connection: close\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    };
    let redirect = |status: &str, to: &str| whole(status, &format!("Location: {to}\r\n"), "");
    let (reply, waits) = match path[1..].split_once('/').unwrap_or((&path[1..], "")) {
        ("silent", _) => (String::new(), true),
        ("unended", _) => {
            ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nfirst\r\n".into(), true)
        }
        ("cut", _) => ("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf".into(), false),
        ("status", code) => (redirect(&format!("{code} Moved"), "/echo"), false),
        ("hops", "0") | ("echo", _) => (whole("200 Quite Fine", "", &format!("{method}:{body}")), false),
        (_, left) => (redirect("302 Found", &format!("/hops/{}", left.parse::<u8>().unwrap() - 1)), false),
    };
    stream.write_all(reply.as_bytes()).unwrap();
    if waits {
        _ = stream.read(&mut [0]);
        _ = hung_up.send(());
    }
}

/// What `code` prints on Node. It has `get(path, init)`, and `/echo/after-left` waits until a client has hung up.
fn printed_by(code: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (hung_up, has_hung_up) = mpsc::channel();
        for stream in listener.incoming().map(Result::unwrap) {
            let mut start = [0; 20];
            stream.peek(&mut start).unwrap();
            if start.starts_with(b"GET /echo/after-left") {
                has_hung_up.recv().unwrap();
            }
            let hung_up = hung_up.clone();
            thread::spawn(move || answer(stream, &hung_up));
        }
    });
    let code = format!(
        "const get = (path, init) => fetch('{origin}' + path, init);
         const show = async (path, init) => {{
           const r = await get(path, init);
           console.log(r.status, r.statusText, new URL(r.url).pathname, r.redirected, await r.text());
         }};
         const failure = (error) => console.log(error.name);
         (async () => {{ {code} }})();"
    );
    tickscope(&["--allow-net", "--host", "node", "-e", &code]).stdout
}

#[test]
fn a_timeout_ends_a_request_that_is_never_answered() {
    let code = "await get('/silent', { signal: AbortSignal.timeout(100) }).catch(failure)";
    assert_eq!(printed_by(code), "TimeoutError\n");
}

#[test]
fn the_response_comes_before_its_body_and_cancelling_hangs_up() {
    let code = "const reader = (await get('/unended')).body.getReader();
                console.log(new TextDecoder().decode((await reader.read()).value));
                await reader.cancel();
                await show('/echo/after-left');";
    assert_eq!(printed_by(code), "first\n200 Quite Fine /echo/after-left false GET:\n");
}

#[test]
fn a_body_that_breaks_off_is_an_error() {
    let code = "const r = await get('/cut'); console.log(r.status); await r.text().catch(failure)";
    assert_eq!(printed_by(code), "200\nTypeError\n");
}

#[test]
fn redirects_are_followed_as_the_standard_says() {
    let code = "const post = { method: 'POST', body: 'a' };
                await show('/status/302', post);
                await show('/status/307', post);
                await show('/hops/20');
                await show('/hops/21').catch(failure);
                await show('/status/301', { redirect: 'manual' });
                await show('/status/301', { redirect: 'error' }).catch(failure);";
    let lines = [
        "200 Quite Fine /echo true GET:",
        "200 Quite Fine /echo true POST:a",
        "200 Quite Fine /hops/0 true GET:",
        "TypeError",
        "301 Moved /status/301 false ",
        "TypeError",
    ];
    assert_eq!(printed_by(code).lines().collect::<Vec<_>>(), lines);
}

/// Answers one request with its own `x-name`, and with "hello" in the given coding.
fn serve_encoded(coding: &'static str, body: &'static [u8]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines =
            BufReader::new(&stream).split(b'\n').map(Result::unwrap).take_while(|line| line.len() > 1);
        let name: Vec<_> = lines.filter(|line| line.starts_with(b"x-name")).flatten().collect();
        let head =
            format!("HTTP/1.1 200 OK\r\ncontent-encoding: {coding}\r\ncontent-length: {}\r\n", body.len());
        stream.write_all(&[head.as_bytes(), &name, b"\n\r\n", body].concat()).unwrap();
    });
    origin
}

#[test]
fn bodies_are_decoded_headers_are_latin_1_and_no_proxy_is_used() {
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (coding, body) in [
        ("br", &b"\x0b\x02\x80hello\x03"[..]),
        ("deflate", b"\x78\x9c\xcb\x48\xcd\xc9\xc9\x07\x00\x06\x2c\x02\x15"),
    ] {
        let code = format!(
            "fetch('{}', {{ headers: {{ 'x-name': 'café' }} }})
               .then(async (response) => console.log(response.headers.get('x-name'), await response.text()))",
            serve_encoded(coding, body)
        );
        let mut run = command(&repository(), &["--allow-net", "--host", "node", "-e", &code]);
        let output = run
            .env("HTTPS_PROXY", format!("http://{proxy}"))
            .env_remove("NO_PROXY")
            .env_remove("no_proxy")
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "café hello\n", "{coding}");
    }
}
