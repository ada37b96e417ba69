//! The tree of all orders: which branches are known, and which of them no run has taken.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::branch::{Branch, branches_at, path_taken};
use super::plan::Plan;
use super::relay::{Relays, sequels};
use super::timing::Timing;
use super::zone::Zone;
use crate::EventId;
use crate::log::RunLog;

/// Past this many untried branches, runs are no longer searched for more: no budget would reach them.
const MOST_BRANCHES: usize = 200_000;

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// By depth: how many branches lie between each and the default order. Some have been taken since.
    untried: BTreeMap<u32, VecDeque<Branch>>,
    /// Those that are spare for as long as a task is a relay.
    set_aside: FxHashMap<EventId, Vec<Branch>>,
    under_way: FxHashMap<u64, (Branch, u32)>,
    known: FxHashSet<u64>,
    taken: FxHashSet<u64>,
    /// The paths under which other shards search.
    foreign: FxHashSet<u64>,
    relays: Relays,
    /// Part of the tree is out of reach.
    pub(super) has_gaps: bool,
}

impl Tree {
    /// Takes in a run, and gives its new branches.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, depth: u32) -> Vec<Branch> {
        self.taken.extend(log.choices.iter().map(path_taken));
        for relay in self.relays.record(log) {
            self.untried.entry(depth).or_default().extend(self.set_aside.remove(&relay).unwrap_or_default());
            // Another shard may have relied on it, and won't hear of this.
            self.has_gaps |= !self.foreign.is_empty();
        }
        self.has_gaps |= log.overflowed;
        if self.known.len() > self.taken.len() + MOST_BRANCHES {
            self.has_gaps = true;
            return Vec::new();
        }
        let found = self.new_branches(log);
        self.untried.entry(depth).or_default().extend(found.iter().cloned());
        found
    }

    fn new_branches(&mut self, log: &Rc<RunLog>) -> Vec<Branch> {
        let (timing, mut zone, sequels) = (Timing::of(log), Zone::new(&log.delays), sequels(log));
        let mut found = Vec::new();
        // The tasks that could have gone ahead of the last choice's winner, and that choice's turn.
        let mut could_have_gone: (Vec<EventId>, usize) = Default::default();
        // The relay that makes all the rest of this run spare.
        let mut spare_since = None;
        for (index, choice) in log.choices.iter().enumerate() {
            let last = choice
                .turn
                .checked_sub(1)
                .filter(|turn| *turn == could_have_gone.1)
                .map(|turn| log.turns[turn]);
            let relay =
                last.and_then(|last| Some((log.events[last].name, log.events[*sequels.get(&last)?].name)));
            let can_follow =
                |sequel: EventId| choice.candidates.iter().any(|task| task.name == sequel && task.legal);
            let relay = relay.filter(|(relay, sequel)| self.relays.holds(*relay) && can_follow(*sequel));
            let spare =
                |task: EventId| relay.filter(|_| could_have_gone.0.contains(&task)).map(|(relay, _)| relay);

            let branches = branches_at(log, index, &timing, &zone);
            for branch in branches.iter().filter(|branch| !self.taken.contains(&branch.path())) {
                match spare_since.or(spare(branch.task().name)) {
                    _ if !self.known.insert(branch.path()) => {}
                    Some(relay) => self.set_aside.entry(relay).or_default().push(branch.clone()),
                    None => found.push(branch.clone()),
                }
            }
            if self.foreign.contains(&path_taken(choice)) {
                break;
            }
            spare_since = spare_since.or(spare(choice.winner().name));
            could_have_gone = (branches.iter().map(|branch| branch.task().name).collect(), choice.turn);
            timing.follow(choice, &mut zone);
        }
        found
    }

    /// Keeps every `count`th branch from number `index` on. Every shard must do so after the same runs.
    pub(super) fn take_share(&mut self, index: usize, count: usize) {
        let mut owners = (0..count).cycle();
        for branches in self.untried.values_mut() {
            let mut is_own =
                |branch: &Branch| owners.next() == Some(index) || !self.foreign.insert(branch.path());
            branches.retain(&mut is_own);
        }
    }

    /// The plan for the shallowest branch; or, with `rng`, for a random one, each depth a third less likely than the last.
    pub(super) fn next_plan(&mut self, mut rng: Option<&mut fastrand::Rng>) -> Option<Plan> {
        loop {
            self.untried.retain(|_, branches| !branches.is_empty());
            let deeper = rng.as_mut().map_or(0, |rng| (0..).take_while(|_| rng.u32(0..3) > 0).count());
            let (depth, branches) = self.untried.iter_mut().take(deeper + 1).last()?;
            let place = rng.as_mut().map_or(0, |rng| rng.u32(0..branches.len() as u32) as usize);
            let branch = branches.swap_remove_front(place)?;
            if !self.taken.contains(&branch.path()) {
                let plan = branch.plan();
                self.under_way.insert(branch.path(), (branch, *depth));
                return Some(plan);
            }
        }
    }

    /// Takes in what became of the branch with this `path`, and gives its depth. A run that was killed has no log.
    pub(super) fn settle(&mut self, path: u64, log: Option<&RunLog>) -> Option<u32> {
        let (branch, depth) = self.under_way.remove(&path)?;
        match (log, branch.second_try()) {
            (Some(log), _) if branch.is_taken_by(log) => {}
            (Some(_), Some(again)) => self.untried.entry(depth).or_default().push_front(again),
            (Some(log), None) if branch.is_forbidden_in(log) => {}
            _ => self.has_gaps = true,
        }
        Some(depth)
    }

    /// How many branches are left, or somewhat more.
    pub(super) fn untried(&self) -> usize {
        self.untried.values().map(VecDeque::len).sum()
    }

    /// Whether every order has been run.
    pub(super) fn is_exhausted(&self) -> bool {
        let is_taken = |branch: &Branch| self.taken.contains(&branch.path());
        !self.has_gaps && self.under_way.is_empty() && self.untried.values().flatten().all(is_taken)
    }
}
