//! `tickscope observe`: runs programs in a real browser alone, for the tools that record fixtures and fuzz.
//!
//! It writes the browser's version, and then answers each line of stdin with one of stdout, all as JSON.

use std::collections::HashMap;
use std::io::stdin;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::json;
use tickscope::{Program, Scenario};
use tickscope_real::browser::Kind;
use tickscope_real::{Pages, Play, Sighting, Stage, Tempo};

use crate::status::Status;
use crate::terminal::print_json;

const TIME_TO_END: Duration = Duration::from_secs(30);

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
    let stage = Stage::open(options.kind, &options.kind.find(options.browser.as_deref())?)?;
    print_json(&json!({ "version": stage.version() }))?;
    for line in stdin().lines() {
        match run(&stage, serde_json::from_str(&line?)?) {
            Ok(sighting) => print_json(&sighting)?,
            Err(error) => print_json(&json!({ "error": format!("{error:#}") }))?,
        }
    }
    Ok(Status::Fine)
}

fn run(stage: &Stage, order: Order) -> Result<Sighting> {
    let scenario = order.scenario.map(Scenario::from_file).transpose()?.unwrap_or_default();
    let pages = Pages::new(&Program::from_file(order.file)?, &scenario, order.compiled);
    let play = Play {
        pages: &pages,
        scenario: &scenario,
        latency: None,
        script: None,
        tempo: Tempo::default(),
        chance: &[],
        until: None,
    };
    let performance = stage.perform(&play)?;
    let deadline = Instant::now() + TIME_TO_END;
    let mut printed = performance.count_calls()?;
    while Instant::now() < deadline {
        thread::sleep(Duration::from_millis(order.quiet_ms));
        let before = std::mem::replace(&mut printed, performance.count_calls()?);
        if printed == before {
            return performance.sighting();
        }
    }
    bail!("still printing after {} s: a fixture must end by itself", TIME_TO_END.as_secs())
}
