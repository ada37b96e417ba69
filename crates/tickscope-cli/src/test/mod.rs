//! `tickscope test`: the tests that a project already has, each in many orders.

pub(crate) mod confirm;
mod github;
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
use tickscope_test::baseline::Baseline;
use tickscope_test::results::{self, TestResult};
use tickscope_test::simulator::project::Overrides;
use tickscope_test::suite::{Engines, Outcome, Suite};

use crate::status::Status;
use crate::{diagnostics, terminal};
use progress::Bar;

const MAX_RUNS: usize = 200;
const BUDGET: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// For reading
    #[default]
    Text,
    /// For programs
    Json,
    /// JUnit XML, for CI servers
    Junit,
    /// Annotations and a job summary, for GitHub Actions
    Github,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Fault {
    Flaky,
    /// Flaky, and seen to fail in the real runner
    Confirmed,
    Failed,
    Unsupported,
    None,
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

    /// What runs the tests
    #[arg(long, value_enum, default_value_t)]
    engine: Engines,

    /// How many orders to try for each test; 1 is the default order alone [default: 200 simulated, and 5 real; 13 for one file or -t]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_runs: Option<u32>,

    /// Real time for each test's search in the simulator [default: 20s]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    budget: Option<Duration>,

    /// Real time for the whole command; the likeliest tests are searched first
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration, help_heading = "CI")]
    total_budget: Option<Duration>,

    /// What gives exit status 1
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "flaky,failed,unsupported",
        help_heading = "CI"
    )]
    fail_on: Vec<Fault>,

    /// The flaky tests that FILE lists fail nothing
    #[arg(long, value_name = "FILE", help_heading = "CI")]
    baseline: Option<PathBuf>,

    /// Write this run's flaky tests to the baseline
    #[arg(long, requires = "baseline", help_heading = "CI")]
    update_baseline: bool,

    /// Run only the files that import something changed since REF [default: HEAD]
    #[arg(long, value_name = "REF", num_args = 0..=1, default_missing_value = "HEAD", help_heading = "CI")]
    changed: Option<String>,

    /// The longest that the thread may stop, once in a run
    #[arg(long, value_name = "DURATION", default_value = "50ms", value_parser = humantime::parse_duration)]
    stall: Duration,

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
    fn max_runs(&self) -> usize {
        self.max_runs.map_or(MAX_RUNS, |runs| runs as usize)
    }

    fn explorer(&self) -> Option<Explorer> {
        let explorer = Explorer::new()
            .jitter(self.jitter)
            .stall(self.stall)
            .seed(self.settings.seed)
            .stop_at(self.require.unwrap_or(Coverage::Pairs))
            .stop_at_first_failure()
            .threads(1);
        (self.max_runs() > 1).then_some(explorer)
    }

    fn suite<'a>(&'a self, began: Instant, progress: &'a Bar) -> Suite<'a> {
        let has_time = self.max_runs.is_some() || self.total_budget.is_some();
        Suite {
            paths: &self.paths,
            include: &self.include,
            pattern: self.test_name_pattern.as_deref(),
            changed: self.changed.as_deref(),
            shard: self.shard,
            overrides: &self.overrides,
            settings: &self.settings,
            engines: self.engine,
            explorer: self.explorer(),
            max_runs: self.max_runs(),
            budget: self.budget.unwrap_or(BUDGET),
            rounds: has_time.then(|| self.max_runs() - 1),
            stall: self.stall,
            jitter: self.jitter,
            is_frugal: self.budget.is_none() && self.require.is_none(),
            deadline: self.total_budget.and_then(|budget| began.checked_add(budget)),
            progress,
        }
    }

    fn fails_on(&self, test: &TestResult) -> bool {
        let is_hit = |fault: &Fault| match (fault, &test.flake) {
            (_, Some(flake)) if flake.known => false,
            (Fault::Flaky, _) => test.status == results::Status::Flaky,
            (Fault::Confirmed, flake) => flake.as_ref().is_some_and(|flake| flake.confirmed),
            (Fault::Failed, _) => test.status == results::Status::Failed,
            (Fault::Unsupported, _) => test.status == results::Status::Unsupported,
            (Fault::None, _) => false,
        };
        self.fail_on.iter().any(is_hit)
    }

    fn status(&self, Outcome { tests, not_run, .. }: &Outcome) -> Status {
        let falls_short =
            |test: &TestResult| test.status == results::Status::Passed && Some(test.coverage) < self.require;
        if tests.iter().any(|test| self.fails_on(test)) {
            Status::Failed
        } else if *not_run > 0 {
            Status::Limit
        } else if tests.iter().any(falls_short) {
            Status::Undercovered
        } else {
            Status::Fine
        }
    }
}

pub(crate) fn test(options: &Options) -> Result<Status> {
    let began = Instant::now();
    ensure!(
        options.settings.schedule.is_none(),
        "test finds schedules; give --schedule and --test to run, explain, view or confirm"
    );
    ensure!(
        !options.settings.allow_net,
        "a search repeats each test's requests, so it refuses --allow-net; mock them"
    );
    let read = |path: &PathBuf| Baseline::read(path, options.update_baseline);
    let baseline = options.baseline.as_ref().map(read).transpose()?;
    interrupt::wind_up_first();
    let mut outcome = options.suite(began, &Bar::new()).run()?;
    let updated = baseline.map_or(Ok(()), |mut baseline| {
        let updated = if options.update_baseline { baseline.update(&outcome.tests) } else { Ok(()) };
        baseline.mark(&mut outcome.tests);
        updated
    });
    if options.format != Format::Text {
        summary::remarks(&outcome).iter().for_each(|remark| diagnostics::note(remark));
    }
    match options.format {
        Format::Text => {
            let mut out = terminal::stdout();
            text::files(&outcome.tests, &mut out)?;
            text::faults(&outcome, &mut out)?;
            summary::write(&outcome, options, began.elapsed(), &mut out)?;
            out.flush()?;
        }
        Format::Json => terminal::print_json(&results::Report::new(&outcome.tests))?,
        Format::Junit => junit::write(&outcome.tests, terminal::raw_stdout())?,
        Format::Github => github::write(&outcome, |test| options.fails_on(test), terminal::raw_stdout())?,
    }
    updated.map(|()| options.status(&outcome))
}
