//! Chromium as an engine of the search.

mod noise;
mod order;
mod settling;

use std::collections::{BTreeSet, HashSet};
use std::process::{Command, Stdio};
use std::sync::{OnceLock, PoisonError, RwLock};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tickscope::explore::{Engine, EngineKind, Observation, Report, Trial};
use tickscope::scenario::DelayRange;
use tickscope::{Error, ErrorKind, Schedule};
use tickscope_core::Scheduler;
use tickscope_process::interrupt;

use crate::monitor::Monitor;
use crate::{App, BrowserSession, random};
use noise::Noise;
use order::Detail;
pub use order::{RealEvent, RealRun};

/// How long a real server's response may take, unless `--latency` says.
const LIVE_LATENCY: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(500)];
const MOST_NOTICES: usize = 10;

/// Runs the orders of one search, each in a new context of one browser.
pub struct BrowserEngine {
    session: BrowserSession,
    app: App,
    random: Vec<f64>,
    /// A shell command that resets the back end.
    reset: Option<String>,
    /// A run has this to itself once runs can disturb each other through a real server.
    back_end: RwLock<()>,
    /// Known once the first order has run twice.
    noise: OnceLock<Noise>,
    state: Monitor<State>,
}

#[derive(Default)]
struct State {
    notices: BTreeSet<String>,
    has_written: bool,
    has_cut_timers: bool,
    /// The messages of the failures that came again when their order was repeated.
    repeated: HashSet<String>,
    /// What ended the search.
    trouble: Option<anyhow::Error>,
}

impl BrowserEngine {
    /// `reset` is a shell command to run before each order.
    pub fn new(session: BrowserSession, app: App, reset: Option<String>) -> Result<Self> {
        let random = random::numbers(app.settings.seed, &Schedule::default())?;
        let (back_end, noise, state) = Default::default();
        Ok(Self { session, app, random, reset, back_end, noise, state })
    }

    /// Such as `Chrome/156.0.8078.159`.
    pub fn version(&self) -> &str {
        self.session.version()
    }

    /// Runs the order of a token, or else the default one, and says what each of its events was.
    pub fn replay(&self, schedule: Option<&Schedule>, takes_screenshots: bool) -> Result<RealRun> {
        let mut scheduler = Scheduler::probe(schedule.cloned().unwrap_or_default().into());
        scheduler.identify(self.app.digest()).map_err(Error::from)?;
        let run =
            self.run_once(scheduler, if takes_screenshots { Detail::Screenshots } else { Detail::Sources })?;
        let has_left_its_order =
            run.observation.schedule().departures() < schedule.map_or(0, Schedule::departures);
        Ok(RealRun { has_left_its_order, ..run })
    }

    /// Ends a search that had this as its engine. A browser that broke down spoils the report.
    pub fn finish(&self, report: Result<Report, Error>) -> Result<Report> {
        self.state.lock().trouble.take().map_or_else(|| Ok(report?), Err)
    }

    /// Remarks on the runs, such as a route that is missing.
    pub fn notices(&self) -> Vec<String> {
        self.state.lock().notices.iter().take(MOST_NOTICES).cloned().collect()
    }

    fn live_latency(&self) -> DelayRange {
        self.app.settings.latency.unwrap_or(DelayRange::new(LIVE_LATENCY[0], LIVE_LATENCY[1]))
    }

    fn run_once(&self, scheduler: Scheduler, detail: Detail) -> Result<RealRun> {
        let is_alone = self.reset.is_some() || self.state.lock().has_written;
        let _alone = is_alone.then(|| self.back_end.write().unwrap_or_else(PoisonError::into_inner));
        let _beside_others =
            (!is_alone).then(|| self.back_end.read().unwrap_or_else(PoisonError::into_inner));
        self.reset.as_deref().map(run_in_shell).transpose()?;
        let run = order::run(self, scheduler, detail)?;
        let mut state = self.state.lock();
        state.notices.extend(run.findings.notices.iter().cloned());
        state.has_written |= run.findings.has_written;
        state.has_cut_timers |= run.has_cut_timers;
        Ok(run)
    }

    /// A failure counts only if it comes twice. The first order also runs twice, to show what varies by itself.
    fn observe(&self, trial: &Trial) -> Result<Observation> {
        let detail = if trial.describes() { Detail::Sources } else { Detail::Outcome };
        let run = || self.run_once(trial.scheduler(self.app.digest()), detail);
        let mut kept = run()?;
        let message = kept.observation.failure.as_ref().map(|failure| failure.message.clone());
        let is_new_failure = message.as_ref().is_some_and(|it| !self.state.lock().repeated.contains(it));
        if is_new_failure || self.noise.get().is_none() {
            let again = run()?;
            let mut state = self.state.lock();
            if self.noise.get().is_none() {
                let noise = Noise::between(&kept.observation, &again.observation);
                state.notices.extend(noise.notice());
                self.noise.get_or_init(|| noise);
            }
            match (message, &again.observation.failure) {
                (Some(message), Some(_)) => _ = state.repeated.insert(message),
                (Some(_), None) => {
                    state.notices.insert(UNREPEATED.to_owned());
                    kept = again;
                }
                (None, Some(_)) => _ = state.notices.insert(UNREPEATED.to_owned()),
                (None, None) => {}
            }
        }
        self.noise.get().into_iter().for_each(|noise| noise.mask(&mut kept.observation));
        Ok(kept.into_observation())
    }
}

const UNREPEATED: &str = "an order failed in one run and passed in another, so that failure isn't reported; \
    something that the search doesn't control plays a part";

impl Engine for BrowserEngine {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        let fault = match self.observe(trial) {
            _ if interrupt::happened() => return None,
            Ok(observation) => return Some(observation),
            Err(fault) => fault,
        };
        match fault.downcast_ref::<Error>() {
            // If even the default order exceeds a limit, there is nothing to search.
            Some(error) if matches!(error.kind, ErrorKind::Limit(_)) && self.noise.get().is_some() => {
                Some(Observation::stopped(trial.schedule(self.app.digest()), error.clone()))
            }
            _ => {
                self.state.lock().trouble.get_or_insert(fault);
                None
            }
        }
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Real
    }

    fn assumptions(&self) -> Vec<String> {
        let mut all = vec![
            format!(
                "in {}, the search orders the top page's responses to fetch and XMLHttpRequest, its timers from 18 ms \
                 and the scenario's inputs; all else, such as scripts, frames, workers and sockets, comes as it does",
                self.version()
            ),
            "the page has dealt with each event before the next one comes".to_owned(),
            "latencies and inputs stay in the ranges that were given, and a route with no range takes a fixed time \
             (--latency gives it one)"
                .to_owned(),
        ];
        if self.app.is_live() {
            all.push(format!(
                "a real server's responses take {} (--latency changes that), and it gets the requests in the order \
                 that the page sends them",
                self.live_latency()
            ));
        }
        if self.app.is_live() && self.reset.is_none() {
            all.push(
                "the back end's state isn't reset between orders (--reset COMMAND does that)".to_owned(),
            );
        }
        if self.state.lock().has_cut_timers {
            all.push(
                "a run ended with timers pending, 10 s after its last input (--until sets the end)"
                    .to_owned(),
            );
        }
        all
    }
}

fn run_in_shell(line: &str) -> Result<()> {
    let (shell, option) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let output = Command::new(shell).args([option, line]).stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot start {shell} for --reset"))?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the command of --reset ended with {}\n{}", output.status, said.trim());
    Ok(())
}
