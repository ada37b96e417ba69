//! `tickscope observe`: runs programs in a real browser alone, for the tools that record fixtures and fuzz.
//!
//! It writes the browser's version, and then answers each line of stdin with one of stdout, all as JSON.

use std::collections::HashMap;
use std::io::stdin;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tickscope::{Program, Scenario};
use tickscope_process::interrupt;
use tickscope_real::{App, BrowserKind, BrowserSession, Call};

use crate::status::Status;
use crate::terminal::print_json;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Kind {
    Chromium,
    Firefox,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    kind: Kind,

    /// The browser's program [default: one that is installed]
    #[arg(long, value_name = "PROGRAM")]
    browser: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Order {
    file: PathBuf,
    scenario: Option<PathBuf>,
    /// How long a silence ends the run.
    quiet_ms: u64,
    /// JavaScript for the TypeScript files, by paths from the program.
    #[serde(default)]
    compiled: HashMap<String, String>,
}

pub(crate) fn observe(options: &Options) -> Result<Status> {
    let kind = match options.kind {
        Kind::Chromium => BrowserKind::Chromium,
        Kind::Firefox => BrowserKind::Firefox,
    };
    let browser = BrowserSession::start(kind, options.browser.as_deref())?;
    print_json(&json!({ "version": browser.version() }))?;
    // A signal doesn't end a read of stdin.
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || stdin().lines().try_for_each(|line| sender.send(line)));
    while !interrupt::happened() {
        let order = match lines.recv_timeout(Duration::from_millis(100)) {
            Ok(line) => serde_json::from_str(&line?)?,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        match record(&browser, order) {
            Ok(calls) => print_json(&json!({ "calls": Vec::from_iter(calls.iter().map(describe)) }))?,
            Err(error) => print_json(&json!({ "error": format!("{error:#}") }))?,
        }
    }
    Ok(Status::Fine)
}

fn record(browser: &BrowserSession, order: Order) -> Result<Vec<Call>> {
    let program = Program::from_file(order.file)?;
    let scenario = order.scenario.map(|path| Scenario::for_program(path, &program)).transpose()?;
    let app = App::compiled(&program, &scenario.unwrap_or_default(), order.compiled);
    browser.record(&app, Duration::from_millis(order.quiet_ms))
}

/// A value has a source only if plain JavaScript rebuilds it.
fn describe(call: &Call) -> Value {
    let values =
        call.values.iter().map(|it| json!({ "source": it.is_exact.then_some(&it.source), "text": it.text }));
    json!({ "method": call.method, "values": Vec::from_iter(values) })
}
