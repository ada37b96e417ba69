//! The search for every order that a program may take.
//!
//! An [`Explorer`] runs a program again and again. It varies which of two near tasks goes first, the frame's
//! phase, and every range of the [`Scenario`](crate::Scenario). Its [`Report`] says how much that covered.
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

mod assumptions;
mod ending;
mod engine;
mod inputs;
mod json;
mod merge;
mod noise;
mod pool;
mod privacy;
mod race;
mod racer;
mod reasons;
mod report;
mod search;
mod settle;
mod tally;
mod trial;

use std::num::NonZero;
use std::time::Duration;

pub use tickscope_core::{Coverage, DelayError, DelayRange, EventId, PairKind, Pairs, Stall};
use tickscope_core::{DEFAULT_JITTER, Instant};

use crate::{Builder, Error, Program, Schedule};
pub use ending::Ending;
#[doc(hidden)]
pub use engine::Engine;
pub use engine::EngineKind;
use pool::Pool;
pub use race::{Race, Shape};
pub use racer::Racer;
pub use report::{Cutoff, Outcome, Report};
#[doc(hidden)]
pub use trial::{Observation, Trial};

/// The settings of a search.
#[derive(Clone, Debug)]
#[must_use]
pub struct Explorer {
    max_runs: usize,
    budget: Option<Duration>,
    wanted: Coverage,
    enough: Option<Coverage>,
    stops_at_failure: bool,
    jitter: Duration,
    stall: Option<Duration>,
    seed: u64,
    shard: Option<(usize, usize)>,
    threads: usize,
}

impl Default for Explorer {
    fn default() -> Self {
        Self {
            max_runs: 4000,
            budget: None,
            wanted: Coverage::Pairs,
            enough: None,
            stops_at_failure: false,
            jitter: DEFAULT_JITTER,
            stall: None,
            seed: 0,
            shard: None,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

impl Explorer {
    /// A search of up to 4,000 runs, on every core. It has 8 seconds, or up to a minute while it lacks a pair.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many orders to try at most. After covering, the first half go to those nearest the default order.
    pub fn max_runs(self, max_runs: usize) -> Self {
        Self { max_runs, ..self }
    }

    /// How much real time the search has. Only a search that this cuts short depends on the machine.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Without a [`budget`](Self::budget), takes up to a minute to reach `coverage`. The default is pairs.
    pub fn aim_for(self, coverage: Coverage) -> Self {
        Self { wanted: coverage, ..self }
    }

    /// Aims for `coverage`, and ends the search once it has that.
    pub fn stop_at(self, coverage: Coverage) -> Self {
        Self { enough: Some(coverage), ..self.aim_for(coverage) }
    }

    /// Ends the search soon after an order has failed.
    pub fn stop_at_first_failure(self) -> Self {
        Self { stops_at_failure: true, ..self }
    }

    /// How near two events must be to come in either order. The default is 4 ms.
    pub fn jitter(self, jitter: Duration) -> Self {
        Self { jitter, ..self }
    }

    /// For how long the thread may stop, once in a run. The default is 10 ms if the program reads the clock, and
    /// otherwise none.
    pub fn stall(self, longest: Duration) -> Self {
        Self { stall: Some(longest), ..self }
    }

    /// Seeds the sampling.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches only share `number` of `count`, counted from 1. [`Report::merge`] joins the shares.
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

    /// As [`explore`](Self::explore), with the runs left to `engine`.
    #[doc(hidden)]
    pub fn explore_with(&self, engine: &impl Engine) -> Result<Report, Error> {
        search::search(self, engine, &Instant::now)
    }

    /// The two events whose order makes `schedule` fail, or else end otherwise than the default order does.
    #[doc(hidden)]
    pub fn race_of(&self, engine: &impl Engine, schedule: &Schedule) -> Option<Race> {
        let pool = Pool::new(engine, self.threads, &Instant::now);
        let [usual, run] = pool.run(&[Default::default(), schedule.clone().into()]).try_into().ok()?;
        let contrast = race::Contrast::between(&run, &usual);
        let others =
            usual.log.iter().filter(|_| contrast.sets_apart(&usual)).map(|log| log.order().collect());
        let is_notable = run.failure.is_some() || run.key() != usual.key();
        is_notable.then(|| race::find(&contrast, &others.collect::<Vec<_>>(), &pool))?
    }
}
