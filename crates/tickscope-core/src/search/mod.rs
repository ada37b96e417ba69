//! The search over orders. It plans runs and reads their logs; running them is the caller's job.
//!
//! Every run is concrete, with real delays. The planners share the runs, and each reads all of the logs:
//!
//! - `cover` puts every two racing events in both orders, the likeliest first, and then every three, in few runs.
//! - `inputs` varies what the program reads from the clock, and its random numbers.
//! - `stalls` stops the thread once, where that is likeliest to matter.
//! - `tree` goes on to every order. A log says, for each turn, which other tasks could have gone next under some
//!   delays that keep the order up to there. Each of those is a branch, tried once.
//! - `late` adds the orders that need lateness to add up, or a stall.

mod branch;
mod cover;
mod coverage;
mod inputs;
mod late;
mod miss;
mod network;
mod partial_order;
mod phases;
mod plan;
mod race_set;
mod relay;
mod seen;
mod stalls;
mod swap;
mod timing;
mod tree;
mod zone;

use std::iter::from_fn;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::log::micros;
use crate::{Assumptions, DEFAULT_JITTER, EventId, RunLog, Schedule};
use cover::Cover;
pub use coverage::{Coverage, PairKind, Pairs};
use inputs::Inputs;
use late::Late;
pub use plan::{Plan, Purpose};
use race_set::Goal;
use stalls::Stalls;
pub use swap::{Swap, SwapPath};
use tree::Tree;

/// For a program that reads the clock, unless the settings say. React gives way after 5 ms.
const USUAL_STALL: Duration = Duration::from_millis(10);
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

/// What a [`Search`] may vary, and how it spends its runs.
#[derive(Clone, Copy, Debug)]
pub struct SearchSettings {
    pub jitter: Duration,
    /// The longest stall. With none given, there is one only if the default order reads the clock.
    pub stall: Option<Duration>,
    /// Whether to look for the orders that need lateness to add up.
    pub adds_lateness: bool,
    /// After this many runs, the tree's branches are sampled and no longer taken by depth.
    pub systematic: usize,
    pub seed: u64,
    /// This search's index, and how many there are.
    pub shard: Option<(usize, usize)>,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { jitter: DEFAULT_JITTER, stall: None, adds_lateness: true, systematic: 0, seed: 0, shard: None }
    }
}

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
    settings: SearchSettings,
    shard: Shard,
    /// The default order, and then the same with each other length of the start-up.
    roots: Vec<Plan>,
    cover: Cover,
    inputs: Inputs,
    stalls: Stalls,
    tree: Tree,
    /// The orders that follow a stall inside a task, where that has led to new events. They count towards no claim.
    stalled_tree: Tree,
    /// The events that the runs have had, but for those that only such a stall has led to.
    events: FxHashSet<EventId>,
    late: Late,
    assumed: Assumptions,
    planned: usize,
    recorded: usize,
    /// How many runs there must have been before any coverage is claimed.
    required: usize,
    /// For this many runs, only the tree plans.
    head_start: usize,
    rng: fastrand::Rng,
}

impl Search {
    pub fn new(settings: SearchSettings) -> Self {
        let SearchSettings { jitter, seed, .. } = settings;
        let wishes = Schedule { jitter: (jitter != DEFAULT_JITTER).then_some(jitter), ..Schedule::default() };
        let (index, count) = settings.shard.unwrap_or((0, 1));
        Self {
            settings,
            shard: Shard { index, count },
            roots: vec![Plan::from(wishes).with_purpose(Purpose::Default)],
            cover: Cover::new(seed.wrapping_add(index as u64)),
            inputs: Inputs::default(),
            stalls: Stalls::default(),
            tree: Tree::default(),
            stalled_tree: Tree::default(),
            events: FxHashSet::default(),
            late: Late::default(),
            assumed: Assumptions::default(),
            planned: 0,
            recorded: 0,
            required: 1,
            head_start: 0,
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    /// Up to `most` orders to try, the default one first of all. Record them in this order before asking again.
    pub fn next_batch(&mut self, most: usize) -> Vec<Plan> {
        let few = COVER_BATCH.min(most);
        let mut plans = self.plan_roots(most.max(1));
        if plans.is_empty() && self.planned >= self.head_start {
            plans = self.plan_cover(&[Goal::Conflicts, Goal::Responses], few);
        }
        if plans.is_empty() {
            plans = self.plan_first_inputs(most);
        }
        if plans.is_empty() {
            plans = self.plan_the_rest(most);
        }
        self.planned += plans.len();
        plans
    }

    fn plan_roots(&mut self, most: usize) -> Vec<Plan> {
        let plans: Vec<_> = from_fn(|| self.roots.pop()).take(most).collect();
        self.require(&plans);
        plans
    }

    fn plan_first_inputs(&mut self, most: usize) -> Vec<Plan> {
        let mut plans = Vec::new();
        while plans.len() < most && !self.inputs.first_are_planned() {
            plans.extend(self.inputs.next_plan());
        }
        self.require(&plans);
        plans
    }

    fn require(&mut self, plans: &[Plan]) {
        if !plans.is_empty() {
            self.required = self.required.max(self.planned + plans.len());
        }
    }

    /// Plans towards the first of `goals` that lacks some orders.
    fn plan_cover(&mut self, goals: &[Goal], most: usize) -> Vec<Plan> {
        if self.tree.is_exhausted() && !self.tree.needs_late {
            return Vec::new();
        }
        let mut batches = goals.iter().map(|goal| self.cover.plans(*goal, most));
        batches.find(|plans| !plans.is_empty()).unwrap_or_default()
    }

    fn plan_the_rest(&mut self, most: usize) -> Vec<Plan> {
        let few = COVER_BATCH.min(most);
        let mut plans = Vec::new();
        if self.planned < self.head_start {
            plans = from_fn(|| self.next_branch()).take(few).collect();
        }
        if plans.is_empty() {
            plans = self.plan_cover(&[Goal::ResponsesAndInputs, Goal::Pairs], few);
        }
        while plans.len() < few && !self.stalls.first_are_planned() {
            plans.extend(self.stalls.next_plan());
        }
        if plans.is_empty() {
            plans = self.plan_cover(&[Goal::Triples], few);
        }
        // While covering goes on, the others get a little. That ends a search whose tree is smaller than it seems.
        let is_covering = !plans.is_empty();
        let share = if is_covering { plans.len() / 4 } else { TREE_BATCH };
        let mut add = |count: usize, next: fn(&mut Self) -> Option<Plan>| {
            let room = count.min(most - plans.len());
            plans.extend(from_fn(|| next(self)).take(room));
        };
        add(share.div_ceil(4), |search| search.inputs.next_plan());
        add(share.div_ceil(4), |search| search.stalls.next_plan());
        add(share.div_ceil(4), |search| search.stalled_tree.next_plan(None));
        add(share, Self::next_branch);
        // Many of these would be branches of runs that are under way, so a batch has few.
        add(share.div_ceil(8), Self::next_late);
        plans
    }

    fn next_branch(&mut self) -> Option<Plan> {
        let samples = self.planned >= self.settings.systematic;
        self.tree.next_plan(samples.then_some(&mut self.rng))
    }

    fn next_late(&mut self) -> Option<Plan> {
        self.late.next_plan(&|order| self.tree.has_branch_for(order))
    }

    /// Takes in what became of `plan`. A run that was killed has no log.
    pub fn record(&mut self, plan: &Plan, log: Option<Rc<RunLog>>) {
        self.recorded += 1;
        let is_first = self.recorded == 1;
        let is_stalled = plan.wishes.disturbs_a_task();
        let tree = if is_stalled { &mut self.stalled_tree } else { &mut self.tree };
        let mut depth = if is_first { 0 } else { UNPLANNED_DEPTH };
        match &plan.purpose {
            Purpose::Branch { path, .. } => {
                let late = (self.settings.adds_lateness && !is_stalled).then_some(&mut self.late);
                depth = tree.settle(*path, log.as_deref(), late).unwrap_or(depth);
            }
            Purpose::Cover { events, is_alone } => self.cover.settle(events, *is_alone, log.as_deref()),
            Purpose::Late { prefix, turn, task } => self.late.settle(*prefix, *turn, *task, log.as_deref()),
            _ => {}
        }
        let Some(log) = log else {
            self.tree.has_gaps = true;
            if is_first {
                self.required = usize::MAX;
            }
            return;
        };
        self.assumed.include(&log.assumed);
        if log.schedule.disturbs_a_task() {
            self.record_stalled(&log, depth);
        } else if log.schedule.is_slow() {
            // The tree and the cover are of a machine that keeps up, so only `late` goes on from here.
            self.cover.count(&log);
            self.late.record(&log, self.turns_for_late(log.turns.len()));
        } else {
            self.record_punctual(&log, depth);
        }
    }

    fn record_punctual(&mut self, log: &Rc<RunLog>, depth: u32) {
        self.events.extend(log.events.iter().map(|event| event.name));
        // Each seed would have a tree of its own, and there is no end to seeds.
        let mut branches = Vec::new();
        if !log.schedule.is_reseeded() {
            let growth = self.tree.record(log, 0, depth + 1);
            if growth.disproves_a_relay {
                self.late.distrust_relays();
            }
            self.late.record(log, self.turns_for_late(growth.own_turns));
            branches = growth.branches;
        } else if !self.cover.knows_events_of(log) {
            self.inputs.note_that_chance_moves_events();
        }
        if self.recorded == 1 {
            self.begin(log, branches.len());
        } else {
            self.inputs.record(log, None);
        }
        self.cover.record(log, branches);
    }

    fn turns_for_late(&self, own_turns: usize) -> usize {
        if self.settings.adds_lateness { own_turns } else { 0 }
    }

    fn record_stalled(&mut self, log: &Rc<RunLog>, depth: u32) {
        self.cover.count(log);
        let first_new = log.events.iter().find(|event| !self.events.contains(&event.name));
        if let Some(event) = first_new {
            let cause = log.turns.iter().position(|ran| Some(*ran) == event.parent);
            self.stalled_tree.record(log, cause.map_or(0, |turn| turn + 1), depth + 1);
        }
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
        for (start_up, number) in usual.start_ups.iter().zip(0..) {
            if shard.owns(number) {
                let wishes = Schedule { delays: [*start_up].into(), ..usual.schedule.clone() };
                self.roots.push(Plan::from(wishes).with_purpose(Purpose::StartUp));
            }
        }

        let stall = self.settings.stall.unwrap_or(if usual.assumed.reads_clock {
            USUAL_STALL
        } else {
            Duration::ZERO
        });
        if !stall.is_zero() {
            self.assumed.stall = stall;
            self.assumed.reads_clock |= usual.first_readings > 0;
            self.late.longest_stall = micros(stall);
            self.stalls = Stalls::new(usual, stall);
            self.stalls.take_share(shard.index, shard.count);
        }
    }

    /// How many orders are known and untried, or somewhat more.
    pub fn untried(&self) -> usize {
        let branches = self.tree.untried() + self.stalled_tree.untried() + self.late.untried();
        self.roots.len() + self.inputs.len() + self.stalls.len() + branches
    }

    /// What all of the runs took for granted.
    pub fn assumptions(&self) -> &Assumptions {
        &self.assumed
    }

    fn has_done_the_required(&self) -> bool {
        self.roots.is_empty() && self.inputs.first_are_planned() && self.recorded >= self.required
    }

    /// Whether the stalls that are likeliest to matter have been run.
    pub fn has_tried_first_stalls(&self) -> bool {
        self.stalls.first_are_planned() && self.recorded == self.planned
    }

    /// Whether every order has run as it was meant to, given the times that were read and the numbers drawn.
    pub fn is_exhausted(&mut self) -> bool {
        self.has_done_the_required()
            && self.tree.is_exhausted()
            && self.late.is_exhausted(&|order| self.tree.has_branch_for(order))
    }

    /// How much the recorded runs cover.
    pub fn coverage(&mut self) -> Coverage {
        if !self.has_done_the_required() {
            Coverage::None
        } else if !self.tree.is_exhausted() || (self.tree.needs_late && !self.is_exhausted()) {
            self.cover.coverage()
        } else if self.assumed.reads_clock || self.assumed.draws_random || !self.is_exhausted() {
            Coverage::Triples
        } else {
            Coverage::Complete
        }
    }

    /// How many of the pairs of events that can race have run in both orders.
    pub fn pairs(&mut self) -> Pairs {
        let is_whole = self.coverage() >= Coverage::Pairs;
        self.cover.pairs(is_whole)
    }
}
