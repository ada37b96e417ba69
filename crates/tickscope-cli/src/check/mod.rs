//! `tickscope check`: stated outputs against what really happens.

mod comments;
mod example;
mod items;
mod label;
mod markdown;
mod report;
mod stated;
#[cfg(test)]
mod tests;
mod update;
mod verdict;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tickscope::explore::Explorer;
use tickscope::{Format, Program};

use crate::diagnostics;
use crate::job::{Job, Settings};
use crate::status::Status;
use example::{Claim, Example, MARKDOWN_EXTENSIONS, SCRIPT_EXTENSIONS};
use report::Report;
use verdict::Verdict;

#[derive(Debug, clap::Args)]
#[command(mut_arg("schedule", |schedule| schedule.hide(true)))]
pub(crate) struct Options {
    /// Markdown and script files, or folders of them
    #[arg(required = true, value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Also fail an output that only some legal orders print
    #[arg(long)]
    strict: bool,

    /// Rewrite wrong outputs in place
    #[arg(long)]
    update: bool,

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
    let mut report = Report::new(options.strict);
    let mut trouble = Status::Fine;
    for file in options.paths.iter().flat_map(|path| files_in(path)) {
        if let Err(error) = file.and_then(|file| check_file(&file, options, &mut report)) {
            trouble = trouble.max(diagnostics::give_up(&error));
        }
    }
    if report.is_empty() && trouble == Status::Fine {
        bail!(
            "found no stated output to check; write `// Output: a b c` in a script or a js fence, \
             or follow the fence with a text fence"
        );
    }
    Ok(report.finish()?.max(trouble))
}

/// A file as it is; of a folder, the Markdown and scripts that Git wouldn't ignore.
fn files_in(path: &Path) -> impl Iterator<Item = Result<PathBuf>> + use<> {
    let mut walk = ignore::WalkBuilder::new(path);
    walk.sort_by_file_name(Ord::cmp).filter_entry(|entry| entry.file_name() != "node_modules");
    walk.build().filter_map(|entry| match entry {
        Err(error) => Some(Err(anyhow::anyhow!("cannot read {error}"))),
        Ok(entry) => {
            let extension = extension(entry.path());
            let is_known =
                MARKDOWN_EXTENSIONS.iter().chain(&SCRIPT_EXTENSIONS).any(|known| *known == extension);
            (!entry.path().is_dir() && (is_known || entry.depth() == 0)).then(|| Ok(entry.into_path()))
        }
    })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn check_file(path: &Path, options: &Options, report: &mut Report) -> Result<()> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    // This names bytes that aren't text. Edits need the line endings as they are, which a program doesn't keep.
    Program::from_bytes(&name, &bytes)?;
    let (saved, ..) = encoding_rs::UTF_8.decode(&bytes);
    // The Markdown parser misses a line that ends with CR alone. The swap keeps every offset.
    let ends_with_cr = !saved.contains('\n');
    let text = if ends_with_cr { saved.replace('\r', "\n") } else { saved.to_string() };
    let extension = extension(path);
    let explorer = Explorer::new().max_runs(options.max_runs as usize).budget(options.budget);

    let mut edits = Vec::new();
    for example in example::examples(&text, &extension) {
        for claim in &example.claims {
            let verdict = job(path, &example, claim, &options.settings)
                .and_then(|job| verdict::judge(claim, &job, &explorer))
                .unwrap_or_else(Verdict::from_error)
                .in_file(&name);
            let edit = verdict.correction().filter(|_| options.update).and_then(|lines| {
                update::edit(&text, &extension, claim, &lines.iter().map(String::as_str).collect::<Vec<_>>())
            });
            report.add(&name, claim, &verdict, options.update && edit.is_none())?;
            edits.extend(edit);
        }
    }
    if !edits.is_empty() {
        let edited = update::apply(&text, &edits);
        update::save(path, &saved, &if ends_with_cr { edited.replace('\n', "\r") } else { edited })
            .with_context(|| format!("cannot update {name}"))?;
        report.updated(&name, edits.len())?;
    }
    Ok(())
}

fn job(path: &Path, example: &Example, claim: &Claim, settings: &Settings) -> Result<Job> {
    if let Some(mistake) = &example.mistake {
        bail!("{mistake}");
    }
    let settings = Settings { host: claim.host.unwrap_or(settings.host), ..settings.clone() };
    if SCRIPT_EXTENSIONS.contains(&&*extension(path)) {
        return settings.job_for_file(path);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // The extension gives the language.
    let program = Program::new(format!("{}.{}", path.display(), example.extension), example.source());
    let program = if example.extension == "html" { program.with_format(Format::Page) } else { program };
    settings.with_scenario_beside(path).job(program.in_folder(folder)?)
}
