//! `tickscope confirm`: one order, in tickscope and in a real Chromium.

mod attempt;
mod comparison;
mod prediction;
mod printed;
mod text;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tickscope::{Error, ErrorKind, Host};
use tickscope_process::Job;
use tickscope_real::browser::Kind;
use tickscope_real::{Pages, Play, Stage, Tempo};

use crate::status::Status;
use crate::target::Target;
use crate::terminal;
use prediction::Prediction;

/// An event that falls near a timer may need a push either way, and a slow page more room between replies.
const TEMPOS: [Tempo; 5] = [tempo(0, 30), tempo(20, 30), tempo(-20, 30), tempo(0, 1), tempo(0, 150)];

const fn tempo(nudge_ms: i32, gap_ms: u64) -> Tempo {
    Tempo { nudge_ms, gap: Duration::from_millis(gap_ms) }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// The Chromium or Chrome to start [default: one on the PATH, or in the usual places]
    #[arg(long, value_name = "PROGRAM", value_hint = clap::ValueHint::CommandName)]
    browser: Option<PathBuf>,

    /// How often to run the browser before calling it a disagreement
    #[arg(long, value_name = "N", default_value_t = TEMPOS.len() as u16, value_parser = clap::value_parser!(u16).range(1..))]
    tries: u16,

    /// With --test: make the runner wait for a debugger
    #[arg(long, requires = "test")]
    inspect: bool,

    #[command(flatten)]
    target: Target,
}

pub(crate) fn confirm(options: &Options) -> Result<Status> {
    if !options.target.test.test.is_empty() {
        return crate::test::confirm::confirm(&options.target, options.tries.into(), options.inspect);
    }
    let job = options.target.job()?;
    check_settings(&job)?;
    let program = Kind::Chromium.find(options.browser.as_deref())?;
    let prediction = Prediction::of(&job)?;
    let stage = Stage::open(Kind::Chromium, &program)?;
    let (pages, chance) =
        (Pages::new(&job.program, &job.scenario, HashMap::new()), prediction::chance(&job)?);

    let mut attempts = Vec::new();
    for tempo in TEMPOS.into_iter().cycle().take(options.tries.into()) {
        let play = Play {
            pages: &pages,
            scenario: &job.scenario,
            latency: job.settings.latency,
            script: Some(&prediction.happenings),
            tempo,
            chance: &chance,
            until: job.settings.until,
        };
        attempts.push(attempt::run(&stage, &play, &job, &prediction)?);
        if attempts.last().is_some_and(|attempt| attempt.differences.is_empty()) {
            break;
        }
    }
    let mut out = terminal::stdout();
    let agrees = text::write(&mut out, stage.version(), &prediction, &attempts)?;
    out.flush()?;
    Ok(if agrees { Status::Fine } else { Status::Failed })
}

fn check_settings(Job { settings, .. }: &Job) -> Result<(), Error> {
    let (option, why) = match settings {
        _ if settings.host != Host::Chromium => ("--host", "the browser is Chromium"),
        _ if settings.allow_net => ("--allow-net", "the page gets no network but the scenario"),
        _ if !settings.priority.is_empty() => ("--priority", "a browser keeps to its own rule"),
        _ => return Ok(()),
    };
    Err(Error::new(ErrorKind::Settings, format!("`confirm` can't take {option}: {why}")))
}
