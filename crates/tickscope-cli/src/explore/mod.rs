//! `tickscope explore`: every distinct outcome, each with a schedule that replays it.

mod engine;
mod luck;
pub(crate) mod merge;
mod progress;
mod text;
pub(crate) mod verdict;
pub(crate) mod why;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use tickscope::explore::{EngineKind, Explorer};

use crate::browser::BrowserOptions;
use crate::status::Status;
use crate::target::{Target, TextOrJson};
use crate::terminal;
use engine::EngineChoice;
use verdict::Demands;

const LONGEST_STALL: Duration = Duration::from_secs(60);

#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,

    /// Where to run the orders
    #[arg(long, value_enum, default_value_t)]
    engine: EngineChoice,

    /// How many orders to try at most
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = clap::value_parser!(u32).range(1..))]
    max_runs: u32,

    /// Real time for the whole search [default: 8s, or up to 1m to cover pairs or what --require asks for]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    budget: Option<Duration>,

    #[command(flatten)]
    demands: Demands,

    /// Events this near each other may come in either order
    #[arg(long, value_name = "DURATION", default_value = "4ms", value_parser = humantime::parse_duration)]
    jitter: Duration,

    /// The thread may stop once in a run, for up to this long [default: 10ms if the program reads the clock, else 0ms]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    stall: Option<Duration>,

    /// Search only one share, as in 2/4; `tickscope merge` joins the shares' JSON reports
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u16, u16)>,

    /// Show every outcome, not only the first few
    #[arg(long)]
    all: bool,

    /// List each order on stderr, with why it was planned
    #[arg(long)]
    list_orders: bool,

    #[command(flatten)]
    target: Target,

    #[command(flatten)]
    browser: BrowserOptions,
}

pub(crate) fn shard(text: &str) -> Result<(u16, u16), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|(number, count)| (1..=*count).contains(number))
        .ok_or("write one of 1/N to N/N, as in 2/4")
}

pub(crate) fn explore(options: &Options) -> Result<Status> {
    let (job, settings) = (options.target.job_unless_address()?, &options.target.settings);
    ensure!(settings.schedule.is_none(), "explore finds schedules; give --schedule to run, explain or view");
    ensure!(options.stall <= Some(LONGEST_STALL), "--stall is at most 1m");
    let mut explorer = Explorer::new()
        .max_runs(options.max_runs as usize)
        .aim_for(options.demands.coverage())
        .jitter(options.jitter)
        .seed(settings.seed);
    explorer = options.budget.into_iter().fold(explorer, Explorer::budget);
    explorer = options.stall.into_iter().fold(explorer, Explorer::stall);
    if let Some((number, count)) = options.shard {
        explorer = explorer.shard(number.into(), count.into());
    }
    let workers = engine::simulator_for(options, job.as_ref())?;
    let report = match &workers {
        Some(workers) => engine::search_in_simulator(options, &explorer, workers)?,
        None if !options.target.test.test.is_empty() => {
            bail!("to search a test in its runner, use `tickscope test FILE -t NAME --engine real`")
        }
        None if settings.host.is_node() => {
            ensure!(options.shard.is_none(), "a search in real Node has no shards");
            crate::real_node::explore(
                &options.target,
                options.max_runs as usize,
                options.budget,
                options.stall,
            )?
        }
        None => {
            let app = options.browser.app(&options.target, job.as_ref())?;
            engine::search_in_browser(options, &explorer, &options.browser.engine(app)?)?
        }
    };
    let workers = workers.as_ref().filter(|_| report.engine == EngineKind::Simulator);
    let mut out = terminal::stdout();
    match options.format {
        TextOrJson::Text => text::write(&report, workers, options, &mut out)?,
        TextOrJson::Json if settings.reveal => terminal::print_json(&report)?,
        TextOrJson::Json => terminal::print_json(&report.redacted())?,
    }
    out.flush()?;
    Ok(options.demands.status(&report))
}
