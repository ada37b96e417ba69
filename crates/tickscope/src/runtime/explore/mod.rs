//! The search for every order that a program may take.
//!
//! An [`Explorer`] runs a program again and again. It varies which of two near tasks goes first, the frame's
//! phase, and every range of the [`Scenario`](crate::Scenario).
//!
//! ```
//! use tickscope::explore::Explorer;
//! use tickscope::{Program, Runtime, Scenario};
//!
//! let scenario = Scenario::parse("api.toml", "[[route]]\nurl = '/*'\nlatency = '10ms..200ms'")?;
//! let program = Program::new("race.js", "for (const url of ['/a', '/b']) fetch(url).then(() => console.log(url))");
//! let report = Explorer::new().explore(&program, || Runtime::builder().scenario(scenario.clone()))?;
//!
//! assert!(report.all_pass());
//! assert_eq!(report.outcomes[0].lines, ["/a", "/b"]);
//! assert_eq!(report.outcomes[1].lines, ["/b", "/a"]);
//! # Ok::<(), tickscope::Error>(())
//! ```

mod pool;
mod report;
mod shrink;
mod trial;

use std::num::NonZero;
use std::time::{Duration, Instant};

use tickscope_core::{DEFAULT_JITTER, Search};
pub use tickscope_core::{DelayError, DelayRange};

use crate::{Builder, Error, ErrorKind, Program};
use pool::Pool;
use report::Tally;
pub use report::{Outcome, Report};
pub use trial::{Observation, Trial};

/// The settings of a search.
#[derive(Clone, Debug)]
#[must_use]
pub struct Explorer {
    max_runs: usize,
    budget: Duration,
    jitter: Duration,
    seed: u64,
    shard: Option<(usize, usize)>,
    threads: usize,
}

/// Runs a search's trials somewhere else, such as in processes that can be killed.
pub trait Runner: Sync {
    /// Gives what [`Trial::run`] or [`Trial::killed`] gave, or `None` to end the search. Several threads call it.
    fn run(&self, trial: &Trial) -> Option<Observation>;

    /// Hears how many orders have been tried, and how many more are known so far.
    fn progress(&self, _tried: usize, _untried: usize) {}
}

impl<F: Fn(&Trial) -> Option<Observation> + Sync> Runner for F {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        self(trial)
    }
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            max_runs: 4000,
            budget: Duration::from_secs(8),
            jitter: DEFAULT_JITTER,
            seed: 0,
            shard: None,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

impl Builder {
    /// How long a request may take if its route doesn't say, or if it comes from a HAR file.
    pub fn latency(mut self, range: DelayRange) -> Self {
        self.settings.latency = Some(range);
        self
    }
}

impl Explorer {
    /// A search of up to 4,000 runs or 8 seconds, on every core.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many orders to try at most. Half go to those nearest the default order, and the rest are sampled.
    pub fn max_runs(self, max_runs: usize) -> Self {
        Self { max_runs, ..self }
    }

    /// How much real time the search has. Only a search that this cuts short depends on the machine.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// How near two events must be to come in either order. The default is 4 ms.
    pub fn jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// Seeds the sampling.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches only share `number` of `count`, counted from 1. Together the shares cover the whole search.
    pub fn shard(self, number: usize, count: usize) -> Self {
        Self { shard: Some((number, count)), ..self }
    }

    /// How many runs go at once. The report doesn't depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Searches in this process, with a runtime from `builder` for each run. It fails if the program can't start.
    pub fn explore(&self, program: &Program, builder: impl Fn() -> Builder + Sync) -> Result<Report, Error> {
        self.explore_with(&|trial: &Trial| Some(trial.run(builder(), program)))
    }

    /// As [`explore`](Self::explore), with the runs left to `runner`.
    pub fn explore_with(&self, runner: &impl Runner) -> Result<Report, Error> {
        let mut search = Search::new(self.jitter, self.max_runs / 2, self.seed, self.share()?);
        let mut pool = Pool::new(runner, self.threads, self.budget);
        let mut tally = Tally::default();
        let mut is_cut_short = false;
        while !is_cut_short && (tally.runs == 0 || tally.runs < self.max_runs) {
            let plans = search.next_batch(self.max_runs.saturating_sub(tally.runs));
            if plans.is_empty() {
                break;
            }
            let began = Instant::now();
            let observations = pool.run(&plans);
            is_cut_short = observations.len() < plans.len();
            // So that one runaway doesn't use up the search.
            if tally.killed == 0 && observations.iter().any(|seen| seen.log.is_none()) {
                pool.extend(began.elapsed());
            }
            for (plan, mut observation) in plans.iter().zip(observations) {
                if tally.runs == 0 {
                    observation.check_that_it_started()?;
                }
                tally.killed += usize::from(observation.log.is_none());
                search.record(plan, observation.log.take().map(std::rc::Rc::new));
                tally.add(observation);
            }
            runner.progress(tally.runs, search.untried());
        }
        let mut report = tally.into_report(search.is_exhausted() && !is_cut_short);
        shrink::failures(&mut report, &Pool::new(runner, self.threads, self.budget / 4));
        Ok(report)
    }

    fn share(&self) -> Result<Option<(usize, usize)>, Error> {
        match self.shard {
            Some((number, count)) if !(1..=count).contains(&number) => {
                let message = format!("there is no shard {number} of {count}");
                Err(Error::new(ErrorKind::Settings, message)
                    .with_help("shards count from 1, as in 1/4 to 4/4"))
            }
            shard => Ok(shard.map(|(number, count)| (number - 1, count))),
        }
    }
}
