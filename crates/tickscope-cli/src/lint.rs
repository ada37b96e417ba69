//! `tickscope lint`: only the findings.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use tickscope::{Finding, Stop};
use tickscope_explain::Explanation;
use tickscope_explain::wording::count;

use crate::diagnostics;
use crate::job::Settings;
use crate::status::Status;
use crate::supervisor::{self, Run};
use crate::target::TextOrJson;
use crate::terminal;

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How to write the findings
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// .js, .mjs, .cjs, .ts, .jsx, .tsx or .html files, or - for stdin
    #[arg(value_name = "FILE", required_unless_present = "code", value_hint = clap::ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Run CODE in place of a file
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "CODE",
        conflicts_with = "files",
        allow_hyphen_values = true
    )]
    code: Option<String>,

    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn lint(options: &Options) -> Result<Status> {
    let Options { files, code, settings, .. } = options;
    let jobs = files.iter().map(|file| settings.job_for_file(file));
    let mut out = terminal::stdout();
    let mut findings: Vec<Finding> = Vec::new();
    let mut status = Status::Fine;
    for job in jobs.chain(code.iter().map(|code| settings.job_for_code(code))) {
        let mut run = match job.and_then(|job| supervisor::trace_with_findings(&job)) {
            Ok(run) => run,
            Err(error) => {
                status = status.max(diagnostics::give_up(&error));
                continue;
            }
        };
        // Two entries may import the same file.
        run.trace
            .findings
            .retain(|new| !findings.iter().any(|old| (&old.rule, &old.site) == (&new.rule, &new.site)));
        if options.format == TextOrJson::Text {
            Explanation::new(&run.trace).coloured(true).write_findings(&mut out)?;
            out.flush()?;
        }
        status = status.max(report_what_no_finding_covers(&run));
        findings.append(&mut run.trace.findings);
    }
    match options.format {
        TextOrJson::Json => terminal::print_json(&json!({ "version": 1, "findings": findings }))?,
        TextOrJson::Text if findings.is_empty() => {}
        TextOrJson::Text => writeln!(out, "{}", count(findings.len(), "finding"))?,
    }
    out.flush()?;
    Ok(if findings.is_empty() { status } else { status.max(Status::Failed) })
}

/// A run that threw or was stopped has left code unseen, so silence would mislead.
fn report_what_no_finding_covers(run: &Run) -> Status {
    run.notices.iter().for_each(|text| diagnostics::note(text));
    let mut status = Status::Fine;
    for error in run.failures.iter().filter(|error| error.kind != tickscope::ErrorKind::UnhandledRejection) {
        diagnostics::report(error);
        status = Status::Failed;
    }
    let is_a_finding = run.trace.findings.iter().any(|finding| finding.rule == "microtask-starvation");
    match &run.trace.stop {
        Some(Stop::Halted(error)) if !is_a_finding => {
            diagnostics::report(error);
            run.status()
        }
        _ => status,
    }
}
