//! `tickscope merge`: one verdict from the JSON reports of a search's shards.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tickscope::explore::Report;

use super::verdict::{self, Demands};
use crate::diagnostics;
use crate::status::Status;
use crate::target::TextOrJson;
use crate::terminal::{self, BOLD, RED};
use crate::words::tell;

const FAILURES_SHOWN: usize = 3;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// What `explore --shard I/N --format json` wrote, one file for each shard
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,

    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// The language of the report: en or zh
    #[arg(long = "lang", value_name = "LANG", default_value_t)]
    language: tickscope::Language,

    #[command(flatten)]
    demands: Demands,
}

pub(crate) fn merge(options: &Options) -> Result<Status> {
    let report = Report::merge(options.reports.iter().map(|path| read(path)).collect::<Result<Vec<_>>>()?)?;
    match options.format {
        TextOrJson::Text => write(&report, options.demands, &mut terminal::stdout())?,
        TextOrJson::Json => terminal::print_json(&report)?,
    }
    Ok(options.demands.status(&report))
}

fn read(path: &Path) -> Result<Report> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    // PowerShell's `>` writes UTF-16, with a byte order mark.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    serde_json::from_str(&text)
        .with_context(|| format!("{} is not a report of `tickscope explore --format json`", path.display()))
}

fn write(report: &Report, demands: Demands, out: &mut impl Write) -> Result<()> {
    let failures = report.outcomes.iter().zip(1..).filter(|(outcome, _)| outcome.failed());
    for (outcome, number) in failures.take(FAILURES_SHOWN) {
        writeln!(out, "{BOLD}{}{BOLD:#} {RED}{}{RED:#}", tell!("outcome", number), tell!("outcome-fails"))?;
        let error = outcome.failure.as_ref().map(diagnostics::render).unwrap_or_default();
        error.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
        if let Some(race) = &outcome.race {
            super::why::write_race(race, outcome, out)?;
            super::why::write_usual_fix(race, out)?;
        }
        let replay = format!("{BOLD}{}{BOLD:#}", tell!("row-replay"));
        writeln!(out, "  {}\n", tell!("replay-with", replay, schedule = outcome.schedule))?;
    }
    verdict::write(report, demands, out)?;
    Ok(out.flush()?)
}
