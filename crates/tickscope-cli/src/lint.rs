//! `tickscope lint`: only the findings.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;
use tickscope::{Finding, Language, Stop};
use tickscope_process::{Job, Run, Settings};

use crate::diagnostics;
use crate::status::Status;
use crate::target::TextOrJson;
use crate::terminal;
use crate::words::tell;

const PAGES: [&str; 2] = [".html", ".htm"];
const SCRIPTS: [&str; 8] = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".jsx", ".tsx"];
const NOT_PROGRAMS: [&str; 4] = [".d.ts", ".d.mts", ".d.cts", ".tickscope.html"];

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How to write the findings
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// .js, .mjs, .cjs, .ts, .jsx, .tsx or .html files, folders to search for them, or - for stdin
    #[arg(value_name = "PATH", required_unless_present = "code", value_hint = clap::ValueHint::AnyPath)]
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
    let Options { files, code, settings, format } = options;
    let language = if *format == TextOrJson::Json { Language::English } else { settings.language };
    let settings = Settings { language, ..settings.clone() };
    let mut linter =
        Linter { format: *format, findings: Vec::new(), loaded: HashSet::new(), status: Status::Fine };
    for path in files {
        if !path.is_dir() {
            linter.lint(settings.job_for_file(path))?;
            continue;
        }
        for file in programs_in(path)? {
            // A page's script may not run without its page.
            if !fs::canonicalize(&file).is_ok_and(|file| linter.loaded.contains(&file)) {
                linter.lint(settings.job_for_file(&file))?;
            }
        }
    }
    code.iter().try_for_each(|code| linter.lint(settings.job_for_code(code)))?;

    let Linter { findings, status, .. } = linter;
    match format {
        TextOrJson::Json => terminal::print_json(&json!({ "version": 1, "findings": findings }))?,
        TextOrJson::Text if findings.is_empty() => {}
        TextOrJson::Text => {
            writeln!(terminal::raw_stdout(), "{}", tell!("findings", count = findings.len()))?
        }
    }
    Ok(if findings.is_empty() { status } else { status.max(Status::Failed) })
}

/// The programs under `folder` that Git wouldn't ignore, pages first.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let ends_with = |path: &Path, endings: &[&str]| {
        let name = path.to_string_lossy().to_lowercase();
        endings.iter().any(|ending| name.ends_with(ending))
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.sort_by_file_name(Ord::cmp).filter_entry(|entry| entry.file_name() != "node_modules");
    let mut files = walk.build().map(|entry| Ok(entry?.into_path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| {
        (ends_with(file, &PAGES) || ends_with(file, &SCRIPTS))
            && !ends_with(file, &NOT_PROGRAMS)
            && file.is_file()
    });
    ensure!(
        !files.is_empty(),
        "{} has no script or page in it, outside node_modules and what Git ignores",
        folder.display()
    );
    files.sort_by_key(|file| !ends_with(file, &PAGES));
    Ok(files)
}

struct Linter {
    format: TextOrJson,
    findings: Vec<Finding>,
    /// The files that have been part of a run.
    loaded: HashSet<PathBuf>,
    status: Status,
}

impl Linter {
    fn lint(&mut self, job: Result<Job>) -> Result<()> {
        let mut run = match job.and_then(|job| Run::with_findings(&job)) {
            Ok(run) => run,
            Err(error) => {
                self.status = self.status.max(diagnostics::give_up(&error));
                return Ok(());
            }
        };
        self.loaded.extend(run.trace.files.iter().filter_map(|file| fs::canonicalize(&*file.name).ok()));
        // Two entries may import the same file.
        let is_known =
            |new: &Finding| self.findings.iter().any(|old| (&old.rule, &old.site) == (&new.rule, &new.site));
        run.trace.findings.retain(|new| !is_known(new));
        if self.format == TextOrJson::Text {
            let mut out = terminal::stdout();
            run.explanation().coloured(true).write_findings(&mut out)?;
            out.flush()?;
        }
        self.status = self.status.max(report_what_no_finding_covers(&run));
        self.findings.extend(run.trace.redacted().findings.iter().cloned());
        Ok(())
    }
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
            Status::of_traced(run)
        }
        _ => status,
    }
}
