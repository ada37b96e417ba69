//! Drives one search: asks for plans, has them run, and decides when to stop.

use std::rc::Rc;
use std::time::Duration;

use tickscope_core::{Instant, Plan, Search, SearchSettings};

use super::assumptions::{assumptions, settling};
use super::inputs::Inputs;
use super::pool::{Clock, Pool};
use super::report::VERSION;
use super::tally::{Group, Tally};
use super::{Coverage, Cutoff, Engine, EngineKind, Explorer, Observation, Report, reasons};
use crate::{Error, ErrorKind, Limit};

const USUAL_BUDGET: Duration = Duration::from_secs(8);
/// While nothing has failed, and either the coverage is lower than wanted or the engine is a real one.
const LONG_BUDGET: Duration = Duration::from_secs(60);

/// Shrinking, and then finding reasons, each have the time of so many default runs, or else a quarter of the budget.
const RUNS_FOR_REASONS: u32 = 16;

struct Searching<'s> {
    explorer: &'s Explorer,
    search: Search,
    tally: Tally,
    engine: &'s dyn Engine,
    pool: Pool<'s>,
    inputs: Inputs,
    default_order_took: Duration,
    default_order_timed_out: bool,
    /// The budget counts from here.
    began: Instant,
}

pub(super) fn search(explorer: &Explorer, engine: &dyn Engine, clock: Clock) -> Result<Report, Error> {
    // A real engine is as late as it is, and stalls only if its caller can make it.
    let is_real = engine.kind() == EngineKind::Real;
    let search = Search::new(SearchSettings {
        jitter: explorer.jitter,
        stall: explorer.stall.or(is_real.then_some(Duration::ZERO)),
        adds_lateness: !is_real,
        systematic: explorer.max_runs / 2,
        seed: explorer.seed,
        shard: share(explorer)?,
    });
    let mut pool = Pool::new(engine, explorer.threads, clock);
    pool.wants_inputs = explorer.shard.is_some();
    let mut searching = Searching {
        explorer,
        search,
        tally: Tally::default(),
        engine,
        pool,
        inputs: if explorer.shard.is_some() { explorer.inputs() } else { Inputs::new() },
        default_order_took: Duration::ZERO,
        default_order_timed_out: false,
        began: clock(),
    };
    let mut plans = Vec::new();
    let cut_short_by = loop {
        if let Some(cutoff) = searching.cutoff() {
            break Some(cutoff);
        }
        if plans.is_empty() {
            plans = searching.search.next_batch(explorer.max_runs.saturating_sub(searching.tally.runs));
        }
        if plans.is_empty() {
            break None;
        }
        let count = searching.run(&plans)?;
        if searching.pool.is_refused() {
            break Some(Cutoff::Interrupt);
        }
        // A batch that was cut short ends nothing: its runs may have met new pairs, which moves the deadline.
        if count == 0 {
            break Some(Cutoff::Budget);
        }
        plans.drain(..count);
        engine.progress(searching.tally.runs, searching.search.untried());
    };
    Ok(searching.into_report(cut_short_by))
}

fn share(explorer: &Explorer) -> Result<Option<(usize, usize)>, Error> {
    match explorer.shard {
        Some((number, count)) if !(1..=count).contains(&number) => {
            let message = format!("there is no shard {number} of {count}");
            Err(Error::new(ErrorKind::Settings, message).with_help("shards count from 1, as in 1/4 to 4/4"))
        }
        shard => Ok(shard.map(|(number, count)| (number - 1, count))),
    }
}

impl Searching<'_> {
    /// Why not to go on, if there is a reason. It also sets the deadline. The default order always runs.
    fn cutoff(&mut self) -> Option<Cutoff> {
        if self.tally.runs == 0 {
            return None;
        }
        if self.default_order_timed_out {
            return Some(Cutoff::Timeout);
        }
        let Explorer { budget, wanted, enough, stops_at_failure, max_runs, .. } = *self.explorer;
        let (coverage, has_failure) = (self.search.coverage(), self.tally.has_failure());
        self.pool.deadline_on_failure = self.began.checked_add(budget.unwrap_or(USUAL_BUDGET));
        let needs_longer = coverage < wanted || self.engine.kind() == EngineKind::Real;
        let budget = budget.unwrap_or(if needs_longer && !has_failure { LONG_BUDGET } else { USUAL_BUDGET });
        self.pool.deadline = self.began.checked_add(budget);
        let has_enough =
            enough.is_some_and(|enough| coverage >= enough) && self.search.has_tried_first_stalls();
        if has_enough || (stops_at_failure && has_failure) {
            return Some(Cutoff::Goal);
        }
        (self.tally.runs >= max_runs).then_some(Cutoff::MaxRuns)
    }

    /// Gives how many of `plans` were run.
    fn run(&mut self, plans: &[Plan]) -> Result<usize, Error> {
        let began = self.pool.now();
        let observations = self.pool.run(plans);
        let count = observations.len();
        // So that one runaway doesn't use up the search.
        let is_first_runaway = |seen: &Observation| {
            seen.log.is_none() && self.tally.groups.iter().all(|group| !group.was_killed)
        };
        if observations.iter().any(is_first_runaway) {
            self.began += self.pool.now().saturating_duration_since(began);
        }
        for (plan, mut observation) in plans.iter().zip(observations) {
            if self.tally.runs == 0 {
                observation.check_that_it_started()?;
                // It may be merely slow, which is no failing order.
                let timeout =
                    observation.failure.take_if(|error| error.kind == ErrorKind::Limit(Limit::Timeout));
                if timeout.is_some() {
                    self.default_order_timed_out = true;
                    observation.log = None;
                }
                self.default_order_took = self.pool.now().saturating_duration_since(began);
                self.pool.usual = observation.log.clone();
                self.pool.modules.clone_from(&observation.modules);
            }
            for (name, digest) in std::mem::take(&mut observation.inputs) {
                self.inputs.entry(name).or_insert(digest);
            }
            self.engine.tried(plan.purpose(), &observation.schedule);
            let log = observation.log.take().map(Rc::new);
            self.tally.add(observation, log.as_deref());
            self.search.record(plan, log);
        }
        Ok(count)
    }

    fn into_report(mut self, cut_short_by: Option<Cutoff>) -> Report {
        let engine = self.engine;
        let (mut coverage, mut assumes) = match engine.kind() {
            EngineKind::Simulator => {
                (self.search.coverage(), assumptions(self.search.assumptions(), self.explorer.jitter))
            }
            EngineKind::Real => (self.search.coverage().min(Coverage::Triples), Vec::new()),
        };
        if self.tally.has_settled_run {
            coverage = coverage.min(Coverage::Triples);
            assumes.push(settling());
        }
        assumes.extend(engine.assumptions());
        self.pool.noise = self.tally.remove_noise();
        self.pool.wants_inputs = false;
        self.pool.deadline_on_failure = None;
        let mut report = Report {
            version: VERSION,
            engine: engine.kind(),
            coverage,
            pairs: self.search.pairs(),
            exhausted: self.search.is_exhausted(),
            cut_short_by: cut_short_by.filter(|_| coverage != Coverage::Complete),
            assumes,
            shard: self.explorer.shard,
            inputs: self.inputs,
            runs: self.tally.runs,
            outcomes: self.tally.groups.iter().map(Group::outcome).collect(),
        };
        let time = (self.explorer.budget.unwrap_or(USUAL_BUDGET) / 4)
            .max(self.default_order_took * RUNS_FOR_REASONS);
        reasons::explain(&mut report, self.tally, &mut self.pool, time);
        report
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;
    use crate::explore::Trial;
    use crate::{Program, Runtime, Scenario};

    /// One order of the first four responses makes two more requests. The search meets it after covering the rest.
    const LATE_PAIR: &str = "
        let order = '';
        for (const name of 'abcde') fetch(name).then(() => {
            order += name;
            if (order === 'cadb') { fetch('x'); fetch('y'); }
        });";
    const RUNS_BEFORE_THE_LATE_PAIR: u32 = 64;

    /// Searches on a machine that has done `runs_in_budget` runs when the usual budget ends. The run with the number
    /// `runaway` takes ten budgets, and is killed.
    fn search_at_pace(runs_in_budget: u32, runaway: Option<u32>) -> Report {
        let scenario = Scenario::parse("a.toml", "[[route]]\nurl = '/*'\nlatency = '20ms..400ms'").unwrap();
        let builder = || Runtime::builder().scenario(scenario.clone());
        let (program, start, spent) = (Program::new("a.js", LATE_PAIR), Instant::now(), AtomicU32::new(0));
        let engine = |trial: &Trial| {
            if runaway != Some(spent.fetch_add(1, Ordering::Relaxed)) {
                return Some(trial.run(builder(), &program));
            }
            spent.fetch_add(10 * runs_in_budget, Ordering::Relaxed);
            let error = Error::new(ErrorKind::Limit(Limit::Timeout), "still going");
            Some(trial.killed(&builder(), &program, String::new(), error))
        };
        let clock = || start + USUAL_BUDGET * spent.load(Ordering::Relaxed) / runs_in_budget;
        search(&Explorer::new().threads(1), &engine, &clock).unwrap()
    }

    #[test]
    #[ignore = "slow"]
    fn pairs_that_turn_up_as_the_usual_budget_ends_get_the_long_one() {
        let ends_before = search_at_pace(RUNS_BEFORE_THE_LATE_PAIR, None);
        assert_eq!(
            (ends_before.runs as u32, ends_before.coverage),
            (RUNS_BEFORE_THE_LATE_PAIR, Coverage::Triples)
        );
        let meets_it = search_at_pace(RUNS_BEFORE_THE_LATE_PAIR + 2, None);
        assert_eq!(meets_it.coverage, Coverage::Pairs);
    }

    #[test]
    fn a_runaway_in_the_middle_of_a_batch_leaves_the_search_its_budget() {
        let report = search_at_pace(30, Some(2));
        assert!(report.runs >= 30, "{} runs", report.runs);
    }
}
