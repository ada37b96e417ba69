//! `tickscope play`: the playground, served on loopback, with the user's own files and packages.

mod gate;
mod project;

use std::io::{Read, Write};
use std::net::Ipv4Addr;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tickscope::Language;
use tickscope_explain::playground::{self, Question};
use tickscope_process::Settings;
use tiny_http::{Header, Method, Request, Response, Server};

use crate::status::Status;
use crate::{diagnostics, terminal};
use gate::Gate;
use project::Project;

const LARGEST_QUESTION: usize = 2 << 20;
/// One may be busy with a runaway while the page asks again.
const THREADS: usize = 4;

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
    let server = Server::http((Ipv4Addr::LOCALHOST, options.port.unwrap_or(0))).map_err(|error| {
        anyhow!("cannot listen on that port: {error}; name another with --port, or leave it out")
    })?;
    let gate = Gate::new(server.server_addr().to_ip().context("the server has no port")?.port())?;
    // Unless it is told, the page follows the browser's language.
    let url = match options.settings.language {
        Language::English => gate.url(),
        language => format!("{}?lang={language}", gate.url()),
    };
    let mut stdout = terminal::raw_stdout();
    writeln!(stdout, "{url}").and_then(|()| stdout.flush())?;
    if !options.no_open && open::that_detached(&url).is_err() {
        diagnostics::note("open that address in a browser");
    }
    std::thread::scope(|scope| {
        for _ in 0..THREADS {
            scope.spawn(|| server.incoming_requests().for_each(|request| serve(request, &gate, &project)));
        }
    });
    Ok(Status::Fine)
}

fn serve(mut request: Request, gate: &Gate, project: &Project) {
    let Reply { status, kind, body } = match gate.admit(&request) {
        None => {
            Reply::refusal(403, "this server answers only its own page; open the address that it printed")
        }
        Some(path) if path == "ask" && *request.method() == Method::Post => answer(&mut request, project),
        Some(path) if path == "project" => Reply::json(project.describe()),
        Some(path) => file(&path).unwrap_or_else(|| Reply::refusal(404, "there is no such file")),
    };
    let kind = format!("{kind}; charset=utf-8");
    let headers = [
        ("Content-Type", kind.as_str()),
        ("Cache-Control", "no-store"),
        ("Referrer-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
        ("X-Frame-Options", "DENY"),
    ];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let response = headers.fold(Response::from_data(body).with_status_code(status), Response::with_header);
    let _the_page_may_have_gone = request.respond(response);
}

fn answer(request: &mut Request, project: &Project) -> Reply {
    if request.body_length().is_none_or(|length| length > LARGEST_QUESTION) {
        return Reply::refusal(413, "a program may have at most 2 MiB, and a request must state its length");
    }
    match serde_json::from_reader::<_, Question>(request.as_reader().take(LARGEST_QUESTION as u64)) {
        Ok(question) => Reply::json(question.answer(project.engine(&question))),
        Err(error) => Reply::refusal(400, error),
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
        _ => return None,
    };
    Some(Reply { status: 200, kind, body: playground::file(path)?.to_owned() })
}
