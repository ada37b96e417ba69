//! No request leaves a run unless the user says so.

use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::TcpListener;
use std::thread;

use crate::support::tickscope;

fn server() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/user", listener.local_addr().unwrap());
    (
        listener,
        format!("fetch('{url}').then((r) => r.json()).then(console.log, (error) => console.log(error.name))"),
    )
}

#[test]
fn an_unmatched_request_fails_and_shows_the_route_to_add() {
    let (listener, code) = server();
    let output = tickscope(&["-e", &code]);
    assert_eq!(output.stdout, "TypeError\n");
    output.assert_says(&["[[route]]", "/user"]);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn allow_net_reaches_a_real_server() {
    let (listener, code) = server();
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\n{\"id\":7}").unwrap();
    });
    assert_eq!(tickscope(&["--allow-net", "-e", &code]).stdout, "{ id: 7 }\n");
}
