//! Which engine a search runs in, and the move from the simulator to Chromium.

use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Result, ensure};
use tickscope::explore::{Engine, Explorer, Observation, Report, Trial};
use tickscope::{Error, ErrorKind, Host, Limit};
use tickscope_process::{Job, Pool};
use tickscope_real::search::BrowserEngine;

use super::Options;
use super::progress::WithProgress;
use crate::diagnostics;

/// A browser does an order that takes the simulator this much processor time sooner.
const SLOW_RUN: Duration = Duration::from_secs(2);
/// How the simulator's notices and advice begin when it lacks something.
const ABSENT: [&str; 3] = ["tickscope doesn't ", "tickscope runs no ", "the page tried to load "];
const NO_LAYOUT: &str = "there is no layout";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum EngineChoice {
    /// The simulator, until a page needs more or is slow there
    #[default]
    Auto,
    /// tickscope's own event loop
    Simulator,
    /// Chromium, or Node with --host node
    Real,
}

/// Why the simulator doesn't suit a page, the gravest first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    /// The run failed for want of something.
    Fatal(String),
    Absent(String),
    Layout,
    Slow,
}

impl Gap {
    fn reason(&self) -> &str {
        match self {
            Self::Fatal(what) | Self::Absent(what) => what,
            Self::Layout => "the page depends on sizes or positions, and the simulator has no layout",
            Self::Slow => "a run takes over 2 s in the simulator",
        }
    }
}

/// The simulator, which ends its search at a gap if a browser can take over.
struct Watched<'a> {
    workers: &'a Pool<'a>,
    options: &'a Options,
    fatal: OnceLock<String>,
    successor: OnceLock<Result<(Gap, BrowserEngine)>>,
}

impl Watched<'_> {
    fn gap(&self) -> Option<Gap> {
        let noticed = self.workers.notices().into_iter().filter_map(|notice| {
            if ABSENT.iter().any(|start| notice.starts_with(start)) {
                return Some(Gap::Absent(notice));
            }
            notice.starts_with(NO_LAYOUT).then_some(Gap::Layout)
        });
        // Shards must choose alike on any machine.
        let is_slow = self.options.shard.is_none() && self.workers.default_order_took() > Some(SLOW_RUN);
        noticed.chain(self.fatal.get().cloned().map(Gap::Fatal)).chain(is_slow.then_some(Gap::Slow)).min()
    }

    /// One run shows whether the browser can take the files as they are.
    fn try_the_browser(&self) -> Result<BrowserEngine> {
        let Options { browser, target, .. } = self.options;
        refuse_servers(self.workers.job)?;
        let engine = browser.engine(browser.app(target, Some(self.workers.job))?)?;
        engine.replay(None, false).map(|_| engine)
    }
}

impl Engine for Watched<'_> {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        let seen = self.workers.run(trial)?;
        let failure = seen.failure.as_ref();
        let words = failure.iter().flat_map(|it| it.help.iter().chain([&it.message]));
        if let Some(what) = words.filter_map(|text| Some(&text[text.find(ABSENT[0])?..])).next() {
            self.fatal.get_or_init(|| what.to_owned());
        }
        let gap = match failure.map(|it| it.kind) {
            // The default order may be merely slow, unless the user has set the limit.
            Some(ErrorKind::Limit(Limit::Timeout)) if seen.schedule().is_default() => {
                self.options.target.settings.timeout.is_none().then_some(Gap::Slow)
            }
            Some(ErrorKind::Limit(_)) => None,
            _ => self.gap(),
        };
        if self.options.engine == EngineChoice::Auto
            && let Some(gap) = gap
            && self.successor.get_or_init(|| Ok((gap, self.try_the_browser()?))).is_ok()
        {
            return None;
        }
        Some(seen)
    }

    fn assumptions(&self) -> Vec<String> {
        match self.gap() {
            Some(Gap::Absent(what)) => vec![format!("what the simulator lacks makes no difference: {what}")],
            Some(Gap::Layout) => {
                vec!["sizes and positions read as 0, unless a style gives them in pixels".to_owned()]
            }
            _ => Vec::new(),
        }
    }
}

/// For a search that would move to the browser by itself.
fn refuse_servers(job: &Job) -> Result<()> {
    ensure!(
        job.scenario.world().servers.is_empty(),
        "its [[server]] would run in real Node, which reaches the disk and the network; ask for that with --engine real"
    );
    Ok(())
}

/// The workers, if the search begins in the simulator. `job` is the target's, unless that is an address.
pub(super) fn simulator_for<'j>(options: &Options, job: Option<&'j Job>) -> Result<Option<Pool<'j>>> {
    let needs_a_server = options.browser.need_a_browser(&options.target);
    ensure!(
        !needs_a_server || options.engine != EngineChoice::Simulator,
        "the simulator reaches no server, so an address, --allow-origin and --reset need --engine real"
    );
    let navigates = job.is_some_and(|job| job.scenario.world().navigation().is_some());
    match options.engine {
        EngineChoice::Real => Ok(None),
        EngineChoice::Auto if needs_a_server || navigates => {
            job.map_or(Ok(()), refuse_servers).map(|()| None)
        }
        _ => job.map(Pool::new).transpose(),
    }
}

pub(super) fn search_in_simulator(options: &Options, explorer: &Explorer, workers: &Pool) -> Result<Report> {
    let Job { settings, test, .. } = workers.job;
    if settings.host != Host::Chromium || test.is_some() {
        let report = workers.finish(explorer.explore_with(&WithProgress::new(workers, options)?))?;
        workers.notices().iter().for_each(|notice| diagnostics::note(notice));
        return Ok(report);
    }
    let watched = Watched { workers, options, fatal: OnceLock::new(), successor: OnceLock::new() };
    let report = workers.finish(explorer.explore_with(&WithProgress::new(&watched, options)?));
    let gap = watched.gap();
    let obstacle = match watched.successor.into_inner() {
        Some(Ok((gap, engine))) => {
            diagnostics::note(&format!("searching in {}, because {}", engine.version(), gap.reason()));
            return search_in_browser(options, explorer, &engine);
        }
        Some(Err(obstacle)) => Some(diagnostics::as_error(&obstacle)),
        None => None,
    };
    let report = report?;
    workers.notices().iter().for_each(|notice| diagnostics::note(notice));
    let cannot_search = |what| Error::new(ErrorKind::Settings, format!("cannot search this page: {what}"));
    match (gap, obstacle) {
        (Some(Gap::Fatal(what) | Gap::Absent(what)), Some(Error { message, help, .. })) => {
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            Err(cannot_search(what)
                .with_help(format!("Chromium would take over, but {message}{help}"))
                .into())
        }
        (Some(Gap::Fatal(what)), None) => Err(cannot_search(what).with_help("try --engine real").into()),
        _ => Ok(report),
    }
}

pub(super) fn search_in_browser(
    options: &Options,
    explorer: &Explorer,
    engine: &BrowserEngine,
) -> Result<Report> {
    let report = engine.finish(explorer.explore_with(&WithProgress::new(engine, options)?));
    engine.notices().iter().for_each(|notice| diagnostics::note(notice));
    report
}
