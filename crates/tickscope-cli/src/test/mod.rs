//! `tickscope test`: the tests that a project already has, each in many orders.

mod junit;
mod progress;
mod summary;
mod text;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tickscope::explore::{Coverage, Explorer};
use tickscope_process::{Settings, interrupt};
use tickscope_test::results::{self, TestResult};
use tickscope_test::simulator::project::{self, Overrides};
use tickscope_test::simulator::run;
use tickscope_test::simulator::search::Searcher;

use crate::status::Status;
use crate::{diagnostics, terminal};
use progress::Progress;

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

    /// How many orders to try at most for each test; 1 is the default order alone
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    max_runs: u32,

    /// Real time for each test's search
    #[arg(long, value_name = "DURATION", default_value = "20s", value_parser = humantime::parse_duration)]
    budget: Duration,

    /// Search up to pairs, triples or complete, and exit with 4 if nothing fails but a test falls short
    #[arg(long, value_name = "COVERAGE")]
    require: Option<Coverage>,

    /// Events this near each other may come in either order
    #[arg(long, value_name = "DURATION", default_value = "4ms", value_parser = humantime::parse_duration)]
    jitter: Duration,

    /// Run only one share of the files, as in 2/4
    #[arg(long, value_name = "I/N", value_parser = crate::explore::shard)]
    shard: Option<(u16, u16)>,

    /// Look for tests in the files that match GLOB, in place of those that the configuration names
    #[arg(long, value_name = "GLOB", help_heading = "Test files")]
    include: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,

    #[command(flatten)]
    settings: Settings,
}

impl Options {
    fn searcher(&self) -> Option<Searcher> {
        let explorer = Explorer::new()
            .max_runs(self.max_runs as usize)
            .budget(self.budget)
            .jitter(self.jitter)
            .seed(self.settings.seed)
            .stop_at(self.require.unwrap_or(Coverage::Pairs))
            .stop_at_first_failure()
            .threads(1);
        let options = [self.overrides.as_options(), self.settings.as_options()].concat();
        (self.max_runs > 1).then_some(Searcher { explorer, options })
    }

    fn status(&self, results: &[TestResult]) -> Status {
        let falls_short =
            |test: &TestResult| test.status == results::Status::Passed && Some(test.coverage) < self.require;
        match results.iter().any(|test| test.status.is_fault()) {
            true => Status::Failed,
            false if results.iter().any(falls_short) => Status::Undercovered,
            false => Status::Fine,
        }
    }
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
    let mut files = project::find(paths, include, overrides, settings, diagnostics::note)?;
    ensure!(!files.is_empty(), "found no test files; name one, or give a pattern with --include");
    if let Some((number, count)) = options.shard {
        files = files.into_iter().skip(usize::from(number) - 1).step_by(count.into()).collect();
    }
    interrupt::wind_up_first();
    let mut progress = Progress::new(&files, options.format == Format::Text);
    run::run(&files, options.test_name_pattern.as_deref(), options.searcher().as_ref(), |news| {
        progress.hear(news)
    });
    let results = progress.finish()?;
    match options.format {
        Format::Text => {
            let mut out = terminal::stdout();
            text::faults(&results, &mut out)?;
            summary::write(&results, options, began.elapsed(), &mut out)?;
            out.flush()?;
        }
        Format::Json => terminal::print_json(&results::Report::new(&results))?,
        Format::Junit => junit::write(&results, terminal::raw_stdout())?,
    }
    Ok(options.status(&results))
}
