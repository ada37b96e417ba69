//! The search over orders. It plans runs and reads their logs; running them is the caller's job.
//!
//! Every run is concrete, with real delays. Its log says, for each turn, which other tasks could have gone next
//! under some delays that keep the order up to there. Each of those is a branch, tried at most once.

mod branch;
mod zone;

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::schedule::DIGEST_MASK;
use crate::{DEFAULT_JITTER, RunLog, Schedule};
use branch::Branch;

/// The same on every machine, so that the order of runs doesn't depend on how many go at once.
const BATCH: usize = 64;
/// Shards take the same runs until there are this many branches for each to take away.
const BRANCHES_PER_SHARD: usize = 8;
/// Past this many untried branches, deeper ones are dropped: no budget would reach them.
const MOST_BRANCHES: usize = 1_000_000;

/// An order to try. A run follows it as far as it fits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) wishes: Schedule,
    /// Other runs cover the branches up to this turn.
    settled: u32,
    depth: u32,
}

impl Plan {
    /// The plans that have one departure fewer than `schedule`.
    pub fn simpler_than(schedule: &Schedule) -> Vec<Self> {
        let without = |remove: &dyn Fn(&mut Schedule)| {
            let mut wishes = schedule.clone();
            remove(&mut wishes);
            Self { wishes, ..Self::default() }
        };
        let picks = schedule.picks.keys().map(|turn| without(&|wishes| _ = wishes.picks.remove(turn)));
        let delays = schedule.delays.keys().map(|index| without(&|wishes| _ = wishes.delays.remove(index)));
        picks.chain(delays).collect()
    }

    /// The orders that part from that of `log`, those that share the most with it first.
    pub fn parting_from(log: RunLog) -> impl Iterator<Item = Self> {
        branch::branches(&Rc::new(log), 0, 1).into_iter().rev().map(|branch| branch.plan())
    }

    /// The plan as a schedule for the program with this digest.
    pub fn schedule(&self, digest: u32) -> Schedule {
        Schedule { program: digest & DIGEST_MASK, ..self.wishes.clone() }
    }
}

impl From<Schedule> for Plan {
    fn from(wishes: Schedule) -> Self {
        Self { wishes, ..Self::default() }
    }
}

#[derive(Debug)]
pub struct Search {
    first: Option<Plan>,
    /// The untried branches, by depth.
    untried: BTreeMap<u32, VecDeque<Branch>>,
    planned: usize,
    /// After this many runs in order of depth, the rest are sampled.
    systematic: usize,
    rng: fastrand::Rng,
    /// This search's index and the number of shards, until it has taken its share.
    shard: Option<(usize, usize)>,
    gaps: bool,
}

impl Search {
    pub fn new(jitter: Duration, systematic: usize, seed: u64, shard: Option<(usize, usize)>) -> Self {
        let wishes =
            Schedule { jitter: Some(jitter).filter(|own| *own != DEFAULT_JITTER), ..Schedule::default() };
        Self {
            first: Some(wishes.into()),
            untried: BTreeMap::new(),
            planned: 0,
            systematic,
            rng: fastrand::Rng::with_seed(seed),
            shard,
            gaps: false,
        }
    }

    /// Up to `most` orders to try, the default one first of all. Record them in this order before asking again.
    pub fn next_batch(&mut self, most: usize) -> Vec<Plan> {
        if let Some(first) = self.first.take() {
            return vec![first];
        }
        let mut size = BATCH.min(most);
        match self.shard {
            Some((index, count)) if self.untried() >= count * BRANCHES_PER_SHARD => {
                self.take_share(index, count)
            }
            Some(_) => size = size.min(BRANCHES_PER_SHARD),
            None => {}
        }
        std::iter::from_fn(|| self.take_branch()).take(size).map(|branch| branch.plan()).collect()
    }

    /// Takes in what became of `plan`. A run that was killed has no log.
    pub fn record(&mut self, plan: &Plan, log: Option<RunLog>) {
        self.gaps |= log.as_ref().is_none_or(|log| log.inexact);
        let Some(log) = log else { return };
        let found = branch::branches(&Rc::new(log), plan.settled, plan.depth + 1);
        if self.untried() > MOST_BRANCHES {
            self.gaps |= !found.is_empty();
        } else if !found.is_empty() {
            self.untried.entry(plan.depth + 1).or_default().extend(found);
        }
    }

    /// How many orders are known and untried.
    pub fn untried(&self) -> usize {
        self.untried.values().map(VecDeque::len).sum()
    }

    /// Whether every order has been planned, and every plan ran as it was meant to.
    pub fn is_complete(&self) -> bool {
        self.first.is_none() && self.untried.is_empty() && !self.gaps
    }

    fn take_share(&mut self, index: usize, count: usize) {
        let mut owners = (0..count).cycle();
        self.untried.retain(|_, branches| {
            branches.retain(|_| owners.next() == Some(index));
            !branches.is_empty()
        });
        self.shard = None;
    }

    /// The shallowest branch; or, when sampling, a random one, each depth being a third less likely than the last.
    fn take_branch(&mut self) -> Option<Branch> {
        let sampling = self.planned >= self.systematic && self.shard.is_none();
        self.planned += 1;
        let mut depths = self.untried.keys().copied();
        let mut depth = depths.next()?;
        while sampling && self.rng.u32(0..3) > 0 {
            let Some(deeper) = depths.next() else { break };
            depth = deeper;
        }
        let branches = self.untried.get_mut(&depth)?;
        let index = if sampling { self.rng.u32(0..branches.len() as u32) as usize } else { 0 };
        let branch = branches.swap_remove_front(index);
        if branches.is_empty() {
            self.untried.remove(&depth);
        }
        branch
    }
}
