//! The search over orders. It plans runs and reads their logs; running them is the caller's job.
//!
//! Every run is concrete, with real delays. Three planners share the runs, and each reads all of the logs:
//!
//! - `cover` puts every two racing events in both orders, and then every three, in few runs.
//! - `inputs` varies what the program reads from the clock, and its random numbers.
//! - `tree` goes on to every order. A log says, for each turn, which other tasks could have gone next under some
//!   delays that keep the order up to there. Each of those is a branch, tried once.

mod branch;
mod cover;
mod coverage;
mod inputs;
mod partial_order;
mod plan;
mod race_set;
mod relay;
mod seen;
mod swap;
mod timing;
mod tree;
mod zone;

use std::iter::from_fn;
use std::rc::Rc;
use std::time::Duration;

use crate::{Assumptions, DEFAULT_JITTER, RunLog, Schedule};
use cover::Cover;
pub use coverage::Coverage;
use inputs::Inputs;
pub use plan::Plan;
use plan::Purpose;
pub use swap::Swap;
use tree::Tree;

// Batches are the same on every machine, so that the order of runs doesn't depend on how many go at once.
const COVER_BATCH: usize = 8;
const TREE_BATCH: usize = 64;
/// A search whose default order has at most this many branches begins with so many runs of the tree alone, which
/// may well exhaust it.
const SMALL_SEARCH: (usize, usize) = (4, 24);
/// The same for a shard. Covering can't be split as finely as the tree.
const SMALL_SHARD: (usize, usize) = (10, 128);
/// The depth in the tree of a run that wasn't planned as a branch.
const UNPLANNED_DEPTH: u32 = 1;

/// One of `count` searches that split the work, counted from 0.
#[derive(Clone, Copy, Debug)]
struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    fn owns(self, number: u64) -> bool {
        number % self.count as u64 == self.index as u64
    }
}

#[derive(Debug)]
pub struct Search {
    /// The default order, and then the same with each other length of the start-up.
    roots: Vec<Plan>,
    tree: Tree,
    cover: Cover,
    inputs: Inputs,
    assumed: Assumptions,
    shard: Shard,
    planned: usize,
    recorded: usize,
    /// How many runs there had to be before anything is covered.
    groundwork: usize,
    /// For this many runs, only the tree plans.
    head_start: usize,
    /// After this many runs, the tree's branches are sampled and no longer taken by depth.
    systematic: usize,
    rng: fastrand::Rng,
}

impl Search {
    /// `shard` is this search's index, and how many there are.
    pub fn new(jitter: Duration, systematic: usize, seed: u64, shard: Option<(usize, usize)>) -> Self {
        let wishes =
            Schedule { jitter: Some(jitter).filter(|own| *own != DEFAULT_JITTER), ..Schedule::default() };
        let (index, count) = shard.unwrap_or((0, 1));
        Self {
            roots: vec![wishes.into()],
            tree: Tree::default(),
            cover: Cover::new(seed.wrapping_add(index as u64)),
            inputs: Inputs::default(),
            assumed: Assumptions::default(),
            shard: Shard { index, count },
            planned: 0,
            recorded: 0,
            groundwork: 1,
            head_start: 0,
            systematic,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// Up to `most` orders to try, the default one first of all. Record them in this order before asking again.
    pub fn next_batch(&mut self, most: usize) -> Vec<Plan> {
        let plans =
            if self.has_groundwork_to_plan() { self.plan_groundwork(most.max(1)) } else { self.plan(most) };
        self.planned += plans.len();
        plans
    }

    fn has_groundwork_to_plan(&self) -> bool {
        !self.roots.is_empty() || !self.inputs.first_are_planned()
    }

    fn plan_groundwork(&mut self, most: usize) -> Vec<Plan> {
        let next = || {
            self.roots
                .pop()
                .or_else(|| (!self.inputs.first_are_planned()).then(|| self.inputs.next_plan())?)
        };
        let plans: Vec<_> = from_fn(next).take(most).collect();
        self.groundwork = self.planned + plans.len();
        if plans.is_empty() { self.plan(most) } else { plans }
    }

    fn plan(&mut self, most: usize) -> Vec<Plan> {
        let mut plans = Vec::new();
        if self.planned < self.head_start {
            plans = self.plan_branches(COVER_BATCH.min(most));
        }
        for size in [2, 3] {
            if plans.is_empty() && !self.tree.is_exhausted() {
                plans = self.cover.plans(size, COVER_BATCH.min(most));
            }
        }
        // While covering goes on, the others get a little. That ends a search whose tree is smaller than it seems.
        let share = if plans.is_empty() { TREE_BATCH } else { plans.len() / 4 };
        plans.extend(
            from_fn(|| self.inputs.next_plan())
                .take(share.div_ceil(4).min(most - plans.len()))
                .collect::<Vec<_>>(),
        );
        plans.extend(self.plan_branches(share.min(most - plans.len())));
        plans
    }

    fn plan_branches(&mut self, most: usize) -> Vec<Plan> {
        let samples = self.planned >= self.systematic;
        from_fn(|| self.tree.next_plan(samples.then_some(&mut self.rng))).take(most).collect()
    }

    /// Takes in what became of `plan`. A run that was killed has no log.
    pub fn record(&mut self, plan: &Plan, log: Option<Rc<RunLog>>) {
        self.recorded += 1;
        let mut depth = if self.recorded == 1 { 0 } else { UNPLANNED_DEPTH };
        match &plan.purpose {
            Purpose::Branch(path) => depth = self.tree.settle(*path, log.as_deref()).unwrap_or(depth),
            Purpose::Cover { events, is_alone } => self.cover.note_attempt(events, *is_alone),
            Purpose::None => {}
        }
        let Some(log) = log else {
            self.tree.has_gaps = true;
            self.groundwork = if self.recorded == 1 { usize::MAX } else { self.groundwork };
            return;
        };
        self.assumed.include(&log.assumed);
        // Each seed would have a tree of its own, and there is no end to seeds.
        let branches =
            if log.schedule.is_reseeded() { Vec::new() } else { self.tree.record(&log, depth + 1) };
        if self.recorded == 1 {
            self.begin(&log, branches.len());
        } else {
            self.inputs.record(&log, None);
        }
        if log.schedule.is_reseeded() && !self.cover.knows_cast_of(&log) {
            self.inputs.note_that_chance_moves_events();
        }
        self.cover.record(&log, branches);
    }

    /// Takes this shard's share of what follows from the `usual` run, which all shards have.
    fn begin(&mut self, usual: &Rc<RunLog>, branches: usize) {
        let shard = self.shard;
        let (most_branches, runs) = if shard.count > 1 { SMALL_SHARD } else { SMALL_SEARCH };
        if branches <= most_branches {
            // A shard that then exhausts its part covers nothing more, so the others must each cover all.
            self.head_start = runs;
        } else if shard.count > 1 {
            self.cover.take_share(shard, usual);
        }
        self.tree.take_share(shard.index, shard.count);
        self.inputs.record(usual, Some(&|number| shard.owns(number)));
        let start_ups = usual.start_ups.iter().zip(0..).filter(|(_, number)| shard.owns(*number));
        let root =
            |(start_up, _): (&_, _)| Schedule { delays: [*start_up].into(), ..usual.schedule.clone() }.into();
        self.roots = start_ups.map(root).collect();
    }

    /// How many orders are known and untried, or somewhat more.
    pub fn untried(&self) -> usize {
        self.roots.len() + self.tree.untried() + self.inputs.len()
    }

    /// What all of the runs took for granted.
    pub fn assumptions(&self) -> &Assumptions {
        &self.assumed
    }

    fn has_done_groundwork(&self) -> bool {
        !self.has_groundwork_to_plan() && self.recorded >= self.groundwork
    }

    /// Whether every order has run as it was meant to, given the times that were read and the numbers drawn.
    pub fn is_exhausted(&self) -> bool {
        self.has_done_groundwork() && self.tree.is_exhausted()
    }

    /// How much the recorded runs cover.
    pub fn coverage(&mut self) -> Coverage {
        match (self.has_done_groundwork(), self.is_exhausted()) {
            (false, _) => Coverage::None,
            (_, false) => self.cover.coverage(),
            _ if self.assumed.reads_clock || self.assumed.draws_random => Coverage::Triples,
            _ => Coverage::Complete,
        }
    }
}
