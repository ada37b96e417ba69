//! `tickscope check`: stated outputs against what really happens.

mod report;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tickscope::explore::Explorer;
use tickscope_check::{Claim, Document, Fix, Judge, Judgement, RealEngines, Subject, Verdict, documents_in};
use tickscope_process::Settings;

use crate::diagnostics;
use crate::status::Status;
use crate::target::TextOrJson;
use report::{Entry, Form, Report, Update};

#[derive(Debug, clap::Args)]
#[command(mut_arg("schedule", |schedule| schedule.hide(true)))]
pub(crate) struct Options {
    /// Articles and scripts, or folders of them
    #[arg(required = true, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Also fail an output that only some legal orders print
    #[arg(long)]
    strict: bool,

    /// Rewrite wrong outputs in place; a new value must also be printed by real Node or Chromium
    #[arg(long)]
    update: bool,

    /// Print what --update would change, as a patch
    #[arg(long, conflicts_with_all = ["format", "verbose"])]
    diff: bool,

    /// Say why each doubtful output was skipped
    #[arg(short, long)]
    verbose: bool,

    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// How many orders to try for each example
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    max_runs: u32,

    /// Real time for the search of each example
    #[arg(long, value_name = "DURATION", default_value = "4s", value_parser = humantime::parse_duration)]
    budget: Duration,

    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn check(options: &Options) -> Result<Status> {
    let settings = &options.settings;
    ensure!(settings.schedule.is_none(), "check tries every order; give --schedule to run, explain or view");
    ensure!(
        !settings.allow_net,
        "check runs each example many times, so it refuses --allow-net; use --scenario"
    );
    // With a stall, no time that an example measures would be guaranteed.
    let explorer =
        Explorer::new().stall(Duration::ZERO).max_runs(options.max_runs as usize).budget(options.budget);
    let judge =
        Judge { settings, explorer, real: (options.update || options.diff).then(RealEngines::default) };
    let mut report = Report::new(match options.format {
        _ if options.diff => Form::Diff,
        TextOrJson::Text => Form::Text { shows_skipped: options.verbose },
        TextOrJson::Json => Form::Json,
    });
    let mut trouble = Status::Fine;
    for document in options.paths.iter().flat_map(|path| documents_in(path)) {
        if let Err(error) =
            document.and_then(|document| check_document(&document, options, &judge, &mut report))
        {
            trouble = trouble.max(diagnostics::give_up(&error));
        }
    }
    let status = report.finish(options.strict)?;
    ensure!(
        report.has_verdicts() || trouble != Status::Fine,
        "found no stated output to check; write `// Output: a b c` in a script or a js fence, \
         or follow the fence with a text fence"
    );
    Ok(status.max(trouble))
}

fn check_document(document: &Document, options: &Options, judge: &Judge, report: &mut Report) -> Result<()> {
    let (name, examples) = (document.name(), tickscope_check::examples(&document.text, &document.extension));
    let mut judged = examples.iter().enumerate().flat_map(|(index, example)| {
        judge.judge(Subject {
            path: &document.path,
            is_script: document.is_script(),
            example,
            earlier: &examples[..index],
        })
    });
    if !options.update && !options.diff {
        let mut add = |claim: &Claim, judgement: &Judgement| {
            report.add(&Entry { file: &name, line: claim.line, judgement, update: Update::NotAsked })
        };
        return Ok(judged.try_for_each(|(claim, judgement)| add(claim, &judgement))?);
    }

    let judged: Vec<_> = judged.collect();
    let fixes = judged.iter().filter_map(|(claim, judgement)| match &judgement.verdict {
        Verdict::Wrong { truth, .. } => Fix::new(&document.text, claim, truth),
        _ => None,
    });
    let mut fixes: Vec<_> = fixes.collect();
    let edited = tickscope_check::apply(&document.text, &document.extension, &mut fixes);
    let saved = if options.update && !fixes.is_empty() { document.save(&edited) } else { Ok(()) };
    let fixed: HashSet<_> = fixes.iter().map(Fix::line).filter(|_| options.update && saved.is_ok()).collect();
    for (claim, judgement) in &judged {
        let update = if fixed.contains(&claim.line) { Update::Made } else { Update::Refused };
        report.add(&Entry { file: &name, line: claim.line, judgement, update })?;
    }
    report.edited(&name, &document.as_saved(&document.text), &document.as_saved(&edited))?;
    saved.with_context(|| format!("cannot update {name}"))
}
