//! `tickscope test`: the tests that a project already has, each in many orders.

mod default_order;
mod junit;
mod progress;
mod project;
pub(crate) mod replay;
mod results;
mod run;
mod search;
mod text;
pub(crate) mod worker;

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::job::Settings;
use crate::status::Status;
use crate::{interrupt, terminal};
use progress::Progress;
use project::Overrides;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For reading
    #[default]
    Text,
    /// For programs
    Json,
    /// JUnit XML, for CI servers
    Junit,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Test files, folders to search, or parts of the files' paths [default: the whole project]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Run only the tests whose full name has this text, or matches it as a regular expression
    #[arg(short = 't', long, value_name = "NAME", visible_alias = "testNamePattern")]
    test_name_pattern: Option<String>,

    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Look for tests in the files that match GLOB, in place of those that the configuration names
    #[arg(long, value_name = "GLOB", help_heading = "Test files")]
    include: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    settings: Settings,
}

pub(crate) fn test(options: &Options) -> Result<Status> {
    let began = Instant::now();
    let Options { paths, include, overrides, settings, .. } = options;
    ensure!(
        settings.schedule.is_none(),
        "test finds schedules; give --schedule and --test to run, explain or view"
    );
    ensure!(
        !settings.allow_net,
        "a search repeats each test's requests, so it refuses --allow-net; mock them"
    );
    let files = project::find(paths, include, overrides, settings)?;
    ensure!(!files.is_empty(), "found no test files; name one, or give a pattern with --include");
    interrupt::wind_up_first();
    let mut progress = Progress::new(&files, options.format == Format::Text);
    run::run(&files, options.test_name_pattern.as_deref(), None, |news| progress.hear(news));
    let results = progress.finish()?;
    let mut out = terminal::stdout();
    match options.format {
        Format::Text => text::ending(&results, None, began.elapsed(), &mut out)?,
        Format::Json => terminal::print_json(&results::Report::new(&results, &[]))?,
        Format::Junit => junit::write(&results, terminal::raw_stdout())?,
    }
    out.flush()?;
    Ok(if results.iter().any(|test| test.status.is_fault()) { Status::Failed } else { Status::Fine })
}
