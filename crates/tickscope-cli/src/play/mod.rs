//! `tickscope play`: the playground, served on loopback, with the user's own files and packages.

mod gate;
mod project;
mod store;

use std::io::{self, Write};
use std::net::TcpStream;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use tickscope::Language;
use tickscope_explain::playground::{self, Question};
use tickscope_process::Settings;
use tickscope_real::http::{self, Request, Server};

use crate::status::Status;
use crate::{diagnostics, terminal};
use gate::Gate;
use project::Project;

const LARGEST_QUESTION: u64 = 2 << 20;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The program to open; it runs again whenever it, its scenario or a file that it imports is saved
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    settings: Settings,
}

struct Reply {
    status: u16,
    kind: &'static str,
    body: String,
}

impl Reply {
    fn refusal(status: u16, why: impl ToString) -> Self {
        Self { status, kind: "text/plain", body: why.to_string() }
    }

    fn json(body: String) -> Self {
        Self { status: 200, kind: "application/json", body }
    }
}

pub(crate) fn play(options: &Options) -> Result<Status> {
    let project = Project::open(options.file.as_deref(), &options.settings)?;
    let gate = Gate::new()?;
    let own_gate = gate.clone();
    let handler = move |request, stream| serve(&request, stream, &own_gate, &project);
    let server = Server::start(options.port.unwrap_or(0), LARGEST_QUESTION, handler).map_err(|error| {
        anyhow!("cannot listen on that port: {error}; name another with --port, or leave it out")
    })?;
    let mut url = gate.url(server.address().port());
    // Unless it is told, the page follows the browser's language.
    if options.settings.language != Language::English {
        url += &format!("?lang={}", options.settings.language);
    }
    let mut stdout = terminal::raw_stdout();
    writeln!(stdout, "{url}").and_then(|()| stdout.flush())?;
    if !options.no_open && open::that_detached(&url).is_err() {
        diagnostics::note("open that address in a browser");
    }
    // A signal ends the command.
    loop {
        std::thread::park();
    }
}

fn serve(request: &Request, mut stream: TcpStream, gate: &Gate, project: &Project) -> io::Result<()> {
    let Reply { status, kind, body } = match gate.admit(request, stream.local_addr()?.port()) {
        Some(path) => reply_to(request, &path, project),
        None => {
            Reply::refusal(403, "this server answers only its own page; open the address that it printed")
        }
    };
    let kind = format!("{kind}; charset=utf-8");
    let headers = [
        ("Content-Type", kind.as_str()),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ];
    http::send(&mut stream, status, &headers, body.as_bytes())
}

fn reply_to(request: &Request, path: &str, project: &Project) -> Reply {
    match (&*request.method, path, path.strip_prefix("programs/")) {
        ("POST", "ask", _) => match serde_json::from_slice::<Question>(&request.body) {
            Ok(question) => Reply::json(question.answer(project.engine(&question))),
            Err(error) => Reply::refusal(400, error),
        },
        ("GET", "project", _) => Reply::json(project.describe()),
        ("GET", "programs", _) => Reply::json(serde_json::json!(store::read_all()).to_string()),
        ("PUT", _, Some(key)) => match store::write(key, &request.body) {
            Ok(()) => Reply::json("null".to_owned()),
            Err(error) => Reply::refusal(400, error),
        },
        _ => file(path).unwrap_or_else(|| Reply::refusal(404, "there is no such file")),
    }
}

fn file(path: &str) -> Option<Reply> {
    if path.is_empty() {
        let body = playground::file("playground/index.html")?
            .replace("data-engine=\"wasm\"", "data-engine=\"server\"");
        return Some(Reply { status: 200, kind: "text/html", body });
    }
    let kind = match path.rsplit_once('.')?.1 {
        "js" => "text/javascript",
        "css" => "text/css",
        "json" => "application/json",
        "ftl" | "html" => "text/plain",
        _ => return None,
    };
    Some(Reply { status: 200, kind, body: playground::file(path)?.to_owned() })
}
