//! The tree of all orders: which branches are known, and which of them no run has taken.
//!
//! This is stateless model checking (Godefroid, "Model checking for programming languages using VeriSoft", 1997): a
//! node is reached by running again from the start. A node is the *path* of tasks that have run, and stands for all
//! delays that lead there at once, as a zone (Dill, "Timing assumptions and verification of finite-state concurrent
//! systems", 1989). The one reduction is that of [relays](super::relay), which is a sleep set of one task (Godefroid,
//! "Partial-order methods for the verification of concurrent systems", 1996, chapter 5).
//!
//! Invariant: unless `has_gaps` is set, each branch that parts from a recorded run is one of these.
//!
//! | State | Where |
//! |---|---|
//! | A run has taken it, and so its own branches are recorded | `taken` |
//! | It waits for a run, or its run is under way | `untried`, `under_way` |
//! | It ends as another does, so long as a task is only a relay | `asleep` |
//! | Another shard has it | `foreign` |
//! | A run got there, but its cause had begun late. [`late`](super::late) decides it. | `left_to_late` |
//! | Two runs missed it, and `late` decides it for all timings. The tree then needs `late` to end too. | `left_to_late` |
//! | A run got there with the timing that it needs, and the host's rules forbade it | only in `known` |
//!
//! So when nothing is untried or under way, every order has run, by induction on the length of the path.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::branch::{Branch, branches_at, path_taken};
use super::late::Late;
use super::plan::Plan;
use super::relay::{Relays, sequels};
use super::timing::Timing;
use super::zone::Zone;
use crate::EventId;
use crate::log::{Choice, RunLog, order_after};

/// Past this many untried branches, runs are no longer searched for more: no budget would reach them.
const MOST_BRANCHES: usize = 200_000;

#[derive(Debug, Default)]
pub(super) struct Tree {
    /// By depth: how many branches lie between each and the default order. Some have been taken since.
    untried: BTreeMap<u32, VecDeque<Branch>>,
    /// By the relay that makes them needless. Invariant: `relays` holds for each key.
    asleep: FxHashMap<EventId, Vec<Branch>>,
    /// By their paths, each with its depth.
    under_way: FxHashMap<u64, (Branch, u32)>,
    /// The path of every branch that has been found. None is filed twice.
    known: FxHashSet<u64>,
    /// The same branches, by the digests of their orders alone.
    known_orders: FxHashSet<u64>,
    /// Those of `known_orders` that their runs missed, and that lateness may bring about.
    left_to_late: FxHashSet<u64>,
    taken: FxHashSet<u64>,
    /// The paths under which other shards search.
    foreign: FxHashSet<u64>,
    relays: Relays,
    /// Part of the tree is out of reach.
    pub(super) has_gaps: bool,
    /// Part of it may be reached only by `late`.
    pub(super) needs_late: bool,
}

/// What a run adds to the tree.
#[derive(Default)]
pub(super) struct Growth {
    pub(super) branches: Vec<Branch>,
    /// After this many turns, the run is under another shard's branch.
    pub(super) own_turns: usize,
    /// It showed that some task is more than a relay.
    pub(super) disproves_a_relay: bool,
}

/// The tasks that a run needn't put between a relay and its sequel, since they could have gone before both.
struct SleepSet {
    relay: EventId,
    tasks: Vec<EventId>,
}

impl Tree {
    /// Takes in a run. Its branches before `first_turn` are another tree's.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, first_turn: usize, depth: u32) -> Growth {
        self.taken.extend(log.choices.iter().map(path_taken));
        let disproved = self.relays.record(log);
        for relay in &disproved {
            let woken = self.asleep.remove(relay).unwrap_or_default();
            self.untried.entry(depth).or_default().extend(woken);
            // Another shard may have relied on it, and won't hear of this.
            self.has_gaps |= !self.foreign.is_empty();
        }
        self.has_gaps |= log.overflowed;
        let mut growth = Growth { disproves_a_relay: !disproved.is_empty(), ..Growth::default() };
        if self.known.len() > self.taken.len() + MOST_BRANCHES {
            self.has_gaps = true;
        } else {
            self.find_branches(log, first_turn, &mut growth);
            self.untried.entry(depth).or_default().extend(growth.branches.iter().cloned());
        }
        debug_assert!(self.asleep.keys().all(|relay| self.relays.holds(*relay)));
        growth
    }

    fn find_branches(&mut self, log: &Rc<RunLog>, first_turn: usize, growth: &mut Growth) {
        let timing = Timing::of(log);
        let (sequels, prefixes) = (sequels(log), log.prefixes());
        // Invariant: it holds the delays that lead to the present choice, the run's own among them.
        let mut zone = Zone::new(&log.delays);
        // From the choice in the turn before, if that was a relay's.
        let mut sleep_set: Option<(usize, SleepSet)> = None;
        // The relay that makes all the rest of this run needless.
        let mut asleep_since = None;
        growth.own_turns = log.turns.len();

        for (index, choice) in log.choices.iter().enumerate() {
            let asleep = sleep_set.take().filter(|(turn, _)| turn + 1 == choice.turn).map(|(_, set)| set);
            let put_to_sleep_by =
                |task| asleep.as_ref().filter(|set| set.tasks.contains(&task)).map(|set| set.relay);
            let mut branches = Vec::new();
            if choice.turn >= first_turn {
                branches = branches_at(log, index, &timing, &zone);
            }
            for branch in &branches {
                self.known_orders.insert(order_after(prefixes[choice.turn], branch.task().name));
                if self.taken.contains(&branch.path()) || !self.known.insert(branch.path()) {
                    continue;
                }
                match asleep_since.or(put_to_sleep_by(branch.task().name)) {
                    Some(relay) => self.asleep.entry(relay).or_default().push(branch.clone()),
                    None => growth.branches.push(branch.clone()),
                }
            }
            if self.foreign.contains(&path_taken(choice)) {
                growth.own_turns = log.turns.len().min(choice.turn + 1);
                return;
            }
            asleep_since = asleep_since.or(put_to_sleep_by(choice.winner().name));
            if self.is_relay_with_free_sequel(log, &sequels, choice, log.choices.get(index + 1)) {
                let tasks = branches.iter().map(|branch| branch.task().name).collect();
                sleep_set = Some((choice.turn, SleepSet { relay: choice.winner().name, tasks }));
            }
            timing.follow(choice, &mut zone);
            debug_assert!(timing.is_in(&zone, choice), "the zone has lost the run's own delays");
        }
    }

    /// Whether the winner of `choice` is a relay, whose sequel may go at the `next` choice.
    fn is_relay_with_free_sequel(
        &self,
        log: &RunLog,
        sequels: &FxHashMap<usize, usize>,
        choice: &Choice,
        next: Option<&Choice>,
    ) -> bool {
        let sequel = log.turns.get(choice.turn).and_then(|event| sequels.get(event));
        let Some((sequel, next)) = sequel.zip(next) else { return false };
        self.relays.holds(choice.winner().name)
            && next.candidates.iter().any(|task| task.name == log.events[*sequel].name && task.legal)
    }

    /// Whether a branch is known for the order with this digest.
    pub(super) fn has_branch_for(&self, order: u64) -> bool {
        self.known_orders.contains(&order) && !self.left_to_late.contains(&order)
    }

    /// Keeps every `count`th branch from number `index` on. Every shard must do so after the same runs.
    pub(super) fn take_share(&mut self, index: usize, count: usize) {
        let mut owners = (0..count).cycle();
        for branches in self.untried.values_mut() {
            for branch in std::mem::take(branches) {
                if owners.next() == Some(index) {
                    branches.push_back(branch);
                } else {
                    self.foreign.insert(branch.path());
                }
            }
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
            debug_assert!(self.known.contains(&branch.path()) && !self.foreign.contains(&branch.path()));
            if !self.taken.contains(&branch.path()) {
                let plan = branch.plan();
                let twin = self.under_way.insert(branch.path(), (branch, *depth));
                debug_assert!(twin.is_none(), "a branch was filed twice");
                return Some(plan);
            }
        }
    }

    /// Takes in what became of the branch with this `path`, and gives its depth. A run that was killed has no log.
    /// A branch that is missed for no known reason goes to `late`, if there is one.
    pub(super) fn settle(&mut self, path: u64, log: Option<&RunLog>, late: Option<&mut Late>) -> Option<u32> {
        let (branch, depth) = self.under_way.remove(&path)?;
        let Some(log) = log else {
            self.has_gaps = true;
            return Some(depth);
        };
        if !branch.is_taken_by(log) {
            match branch.second_try() {
                Some(again) => self.untried.entry(depth).or_default().push_front(again),
                None if branch.is_forbidden_in(log) => self.left_to_late.extend(branch.order_if_late_in(log)),
                None => match late.zip(branch.turn_and_event_if_punctual()) {
                    Some((late, (turn, event))) => {
                        self.left_to_late.insert(late.take_over(branch.log(), turn, event));
                        self.needs_late = true;
                    }
                    None => self.has_gaps = true,
                },
            }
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
