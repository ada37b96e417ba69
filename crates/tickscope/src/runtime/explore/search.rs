//! Drives one search: asks for plans, has them run, and decides when to stop.

use std::rc::Rc;
use std::time::Duration;

use tickscope_core::{Instant, Plan, Search};

use super::assumptions::assumptions;
use super::pool::Pool;
use super::report::VERSION;
use super::tally::{Group, Tally};
use super::{Coverage, Cutoff, Explorer, Observation, Report, Runner, reasons};
use crate::{Error, ErrorKind};

const USUAL_BUDGET: Duration = Duration::from_secs(8);
/// While nothing has failed and the coverage is lower than wanted.
const LONG_BUDGET: Duration = Duration::from_secs(60);

struct Searching<'s> {
    explorer: &'s Explorer,
    search: Search,
    tally: Tally,
    pool: Pool<'s>,
    /// The budget counts from here.
    began: Instant,
}

pub(super) fn search(explorer: &Explorer, runner: &dyn Runner) -> Result<Report, Error> {
    let search = Search::new(explorer.jitter, explorer.max_runs / 2, explorer.seed, share(explorer)?);
    let pool = Pool::new(runner, explorer.threads);
    let mut searching = Searching { explorer, search, tally: Tally::default(), pool, began: Instant::now() };
    let cut_short_by = loop {
        if let Some(cutoff) = searching.cutoff() {
            break Some(cutoff);
        }
        let plans = searching.search.next_batch(explorer.max_runs.saturating_sub(searching.tally.runs));
        if plans.is_empty() {
            break None;
        }
        if !searching.run(&plans)? {
            break Some(if searching.pool.is_refused() { Cutoff::Interrupt } else { Cutoff::Budget });
        }
        runner.progress(searching.tally.runs, searching.search.untried());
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
        let Explorer { budget, wanted, enough, stops_at_failure, max_runs, .. } = *self.explorer;
        let (coverage, has_failure) = (self.search.coverage(), self.tally.has_failure());
        let budget =
            budget.unwrap_or(if coverage < wanted && !has_failure { LONG_BUDGET } else { USUAL_BUDGET });
        self.pool.deadline = self.began.checked_add(budget);
        if enough.is_some_and(|enough| coverage >= enough) || (stops_at_failure && has_failure) {
            return Some(Cutoff::Goal);
        }
        (self.tally.runs >= max_runs).then_some(Cutoff::MaxRuns)
    }

    /// Gives whether all of `plans` were run.
    fn run(&mut self, plans: &[Plan]) -> Result<bool, Error> {
        let began = Instant::now();
        let observations = self.pool.run(plans);
        let are_all_run = observations.len() == plans.len();
        // So that one runaway doesn't use up the search.
        let is_first_runaway = |seen: &Observation| {
            seen.log.is_none() && self.tally.groups.iter().all(|group| !group.was_killed)
        };
        if observations.iter().any(is_first_runaway) {
            self.began += began.elapsed();
        }
        for (plan, mut observation) in plans.iter().zip(observations) {
            if self.tally.runs == 0 {
                observation.check_that_it_started()?;
                self.pool.usual = observation.log.clone();
                self.pool.modules.clone_from(&observation.modules);
            }
            let log = observation.log.take().map(Rc::new);
            self.tally.add(observation, log.as_deref());
            self.search.record(plan, log);
        }
        Ok(are_all_run)
    }

    fn into_report(mut self, cut_short_by: Option<Cutoff>) -> Report {
        let coverage = self.search.coverage();
        let mut report = Report {
            version: VERSION,
            complete: coverage == Coverage::Complete,
            coverage,
            exhausted: self.search.is_exhausted(),
            cut_short_by: cut_short_by.filter(|_| coverage != Coverage::Complete),
            assumes: assumptions(self.search.premises(), self.explorer.jitter),
            shard: self.explorer.shard,
            runs: self.tally.runs,
            outcomes: self.tally.groups.iter().map(Group::outcome).collect(),
        };
        let time = self.explorer.budget.unwrap_or(USUAL_BUDGET) / 4;
        reasons::explain(&mut report, self.tally, &mut self.pool, time);
        report
    }
}
