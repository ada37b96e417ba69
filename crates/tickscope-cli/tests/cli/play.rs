//! Whom `tickscope play` answers, and what it lets a program read. `tools/checks/playground` drives its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::support::{command, folder};

struct Server {
    process: Child,
    address: String,
    secret: String,
    _folder: TempDir,
}

impl Server {
    fn start() -> Self {
        let files = [
            ("app/main.mjs", ""),
            ("app/own.mjs", "console.log('own')"),
            ("other.mjs", "console.log('other')"),
        ];
        let folder = folder(&files);
        let mut command = command(folder.path(), &["play", "--no-open", "app/main.mjs"]);
        command.env("XDG_DATA_HOME", folder.path()).env("HOME", folder.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = url.split('/').map(String::from).collect();
        Self { process, address: parts[2].clone(), secret: parts[3].clone(), _folder: folder }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // Shorter than the time after which a stalled request is dropped.
        stream.set_read_timeout(Some(std::time::Duration::from_secs(25))).unwrap();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\n\r\n{body}").unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    fn ask(&self, name: &str, text: &str) -> String {
        let question = json!({ "wants": "lines", "name": name, "text": text, "scenario": "", "host": "node", "language": "en" });
        let body = question.to_string();
        let headers = format!("Host: {}\r\nContent-Length: {}", self.address, body.len());
        self.send(&format!("POST /{}/ask", self.secret), &headers, &body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    assert!(server.address.starts_with("127.0.0.1:"));
    let (page, host) = (format!("GET /{}/", server.secret), format!("Host: {}", server.address));
    let status = |start: &str, headers: &str| server.send(start, headers, "")[9..12].to_owned();
    assert_eq!(status(&page, &host), "200");
    assert_eq!(status(&page, &format!("{host}\r\nOrigin: http://{}", server.address)), "200");
    assert_eq!(status(&page, &format!("{host}\r\nOrigin: http://example.com")), "403");
    assert_eq!(status(&page, &host.replace("127.0.0.1", "example.com")), "403");
    assert_eq!(status("GET /", &host), "403");
    assert_eq!(status(&format!("{page}page/../Cargo.toml"), &host), "404");
    let ask = format!("POST /{}/ask", server.secret);
    assert_eq!(status(&ask, &format!("{host}\r\nContent-Length: 3000000")), "413");
}

#[test]
fn a_program_reads_only_under_its_root() {
    let server = Server::start();
    assert!(server.ask("main.mjs", "import './own.mjs'").contains(r#""lines":["own"]"#));
    for (name, text) in [("main.mjs", "import '../other.mjs'"), ("../main.mjs", "import './other.mjs'")] {
        let reply = server.ask(name, text);
        assert!(reply.contains("other.mjs") && !reply.contains(r#"["other"]"#), "{reply}");
    }
}

#[test]
fn requests_that_stall_block_no_other() {
    let server = Server::start();
    let head = format!("POST /{}/ask HTTP/1.1\r\nHost: {}\r\n", server.secret, server.address);
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        write!(stream, "{head}Content-Length: 5000\r\n\r\n{{").unwrap();
        stream
    };
    let _stalled: Vec<_> = (0..12).map(stall).collect();
    assert!(server.ask("main.mjs", "console.log('served')").contains(r#""lines":["served"]"#));
}

#[test]
fn a_program_is_stored_only_under_a_plain_key() {
    let server = Server::start();
    let headers = format!("Host: {}\r\nContent-Length: 2", server.address);
    let send = |method: &str, path: &str| {
        server.send(&format!("{method} /{}/{path}", server.secret), &headers, "{}")
    };
    assert!(send("PUT", "programs/../a").starts_with("HTTP/1.1 400"));
    assert!(send("PUT", "programs/a1").starts_with("HTTP/1.1 200"));
    assert!(send("GET", "programs").ends_with(r#"{"a1":"{}"}"#));
}
