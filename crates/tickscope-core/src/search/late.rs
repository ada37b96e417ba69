//! The orders that need a slow machine: lateness that adds up along a chain of tasks, or a stall between two tasks.
//!
//! The tree has the orders in which each chain is, as a whole, within the jitter. This planner goes through the turns
//! of each run, and asks of each pending task that the tree has no branch for whether it could have gone next. A
//! [`Network`](super::network::Network) answers that for all timings of the turns before, so each question is asked once.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::network::{Solution, StallWindow, Timeline};
use super::phases::{Phases, SLACKS};
use super::plan::{Plan, Purpose};
use super::relay::relay_of;
use crate::EventId;
use crate::log::{EventKind, RunLog, order_after};

/// How many constraints one search may build. Past that it has a gap.
const MOST_EFFORT: usize = 20_000_000;
/// Placing a stall takes cubic time, so later turns get only the stalls that `stalls` tries.
const MOST_TURNS_WITH_A_STALL: usize = 24;

/// A run whose first `turns` have yet to be examined. The last goes first, since it needs the least lateness.
#[derive(Debug)]
struct Unexamined {
    log: Rc<RunLog>,
    turns: usize,
}

/// Whether `event` can go in `turn` of `log`.
#[derive(Debug)]
struct Question {
    log: Rc<RunLog>,
    turn: usize,
    event: usize,
    /// Node's phases cost more to solve for, so they count only once a plan without them has missed.
    heeds_phases: bool,
}

#[derive(Debug, Default)]
pub(super) struct Late {
    unexamined: VecDeque<Unexamined>,
    /// Each plan, by the digest of the order that it begins with.
    untried: VecDeque<(u64, Plan)>,
    under_way: usize,
    /// By the same digests, the questions whose plans Node's phases may defeat.
    retries: FxHashMap<u64, Question>,
    /// The digests of the orders that a run has begun with.
    taken: FxHashSet<u64>,
    /// Those that have been asked about. Invariant: each is impossible, taken, untried or under way, or `has_gaps`.
    examined: FxHashSet<u64>,
    /// The runs in which orders were skipped because a task seemed to be only a relay.
    relying_on_relays: Vec<Rc<RunLog>>,
    distrusts_relays: bool,
    /// In microseconds.
    pub(super) longest_stall: i64,
    effort: usize,
    has_gaps: bool,
}

impl Late {
    /// Takes in a run, of which the first `turns` are this search's to examine.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, turns: usize) {
        self.taken.extend(log.prefixes());
        self.has_gaps |= log.overflowed;
        if !log.overflowed && turns > 0 {
            self.unexamined.push_back(Unexamined { log: log.clone(), turns });
        }
    }

    /// Takes in that a task has turned out to be more than a relay.
    pub(super) fn distrust_relays(&mut self) {
        self.distrusts_relays = true;
        let again = self.relying_on_relays.drain(..).map(|log| Unexamined { turns: log.turns.len(), log });
        self.unexamined.extend(again);
    }

    /// Decides in the tree's place whether `event` can go in `turn` of `log`. Gives the digest of that order.
    pub(super) fn take_over(&mut self, log: &Rc<RunLog>, turn: usize, event: usize) -> u64 {
        let prefix = log.prefixes()[turn];
        let order = order_after(prefix, log.events[event].name);
        if self.examined.insert(order) {
            self.ask(
                &Timeline::of(log),
                prefix,
                Question { log: log.clone(), turn, event, heeds_phases: false },
            );
        }
        order
    }

    /// `is_in_tree` tells by its digest whether the tree has a branch for an order.
    pub(super) fn next_plan(&mut self, is_in_tree: &dyn Fn(u64) -> bool) -> Option<Plan> {
        self.find_one(is_in_tree);
        let (_, plan) = self.untried.pop_front()?;
        self.under_way += 1;
        Some(plan)
    }

    /// Whether every such order has been run. The tree must be exhausted first, so that its branches are all known.
    pub(super) fn is_exhausted(&mut self, is_in_tree: &dyn Fn(u64) -> bool) -> bool {
        self.find_one(is_in_tree);
        debug_assert!(!self.untried.is_empty() || self.unexamined.is_empty());
        self.untried.is_empty() && self.under_way == 0 && !self.has_gaps
    }

    pub(super) fn untried(&self) -> usize {
        self.untried.len()
    }

    /// Takes in what became of the plan that had `task` go next in `turn`, after the order with the digest `prefix`.
    pub(super) fn settle(&mut self, prefix: u64, turn: usize, task: EventId, log: Option<&RunLog>) {
        self.under_way -= 1;
        let order = order_after(prefix, task);
        let prefixes = log.map(RunLog::prefixes).unwrap_or_default();
        let has_missed = log.is_some() && prefixes.get(turn + 1) != Some(&order);
        if let Some(question) = self.retries.remove(&order).filter(|_| has_missed) {
            if !question.heeds_phases {
                let log = question.log.clone();
                return self.ask(&Timeline::of(&log), prefix, Question { heeds_phases: true, ..question });
            }
            // Another stall might yet do.
            self.has_gaps |= self.longest_stall > 0;
        }
        let got_there = log.filter(|log| turn < log.turns.len() && prefixes[turn] == prefix);
        // If it was in time and still didn't go, the host's rules forbid it.
        let is_settled = got_there
            .is_some_and(|log| log.events[log.turns[turn]].name == task || log.was_in_time(task, turn));
        self.has_gaps |= !is_settled;
    }

    /// Examines runs until an order is untried, or none is left.
    fn find_one(&mut self, is_in_tree: &dyn Fn(u64) -> bool) {
        loop {
            self.untried.retain(|(order, _)| !self.taken.contains(order));
            if !self.untried.is_empty() {
                return;
            }
            let Some(Unexamined { log, mut turns }) = self.unexamined.pop_front() else { return };
            let run = Run::new(&log);
            // The rest of the run ends as another order does.
            if let Some(turn) =
                (0..turns).find(|turn| self.parts_a_relay(&run, *turn, log.turns[*turn], is_in_tree))
            {
                turns = turn + 1;
            }
            while turns > 0 && self.untried.is_empty() && self.effort <= MOST_EFFORT {
                turns -= 1;
                self.examine(&run, turns, is_in_tree);
            }
            if self.effort > MOST_EFFORT {
                self.has_gaps = true;
                self.unexamined.clear();
            } else if turns > 0 {
                self.unexamined.push_front(Unexamined { log: log.clone(), turns });
            }
        }
    }

    fn examine(&mut self, run: &Run, turn: usize, is_in_tree: &dyn Fn(u64) -> bool) {
        let (log, prefix) = (run.log, run.prefixes[turn]);
        self.effort += run.overlaps[turn];
        for event in run.rivals_in(turn, self.longest_stall) {
            let task = log.events[event].name;
            let order = order_after(prefix, task);
            let is_known = self.taken.contains(&order) || is_in_tree(order);
            if is_known || self.parts_a_relay(run, turn, event, is_in_tree) || !self.examined.insert(order) {
                continue;
            }
            self.ask(&run.timeline, prefix, Question { log: log.clone(), turn, event, heeds_phases: false });
        }
    }

    /// Makes a plan for it, unless there can be none.
    fn ask(&mut self, timeline: &Timeline, prefix: u64, question: Question) {
        let Some(Solution { lengths, late, stall }) = self.solve(timeline, &question) else { return };
        let Question { ref log, turn, event, .. } = question;
        let task = log.events[event].name;
        let mut plan = Plan::after(log, &lengths, log.order().take(turn).chain([task]).collect());
        plan.wishes.late = late;
        plan.wishes.stall = stall;
        let order = order_after(prefix, task);
        self.untried.push_back((order, plan.with_purpose(Purpose::Late { prefix, turn, task })));
        if log.has_phases() {
            self.retries.insert(order, question);
        }
    }

    /// Whether `event` in `turn` would come between a relay and its sequel, when it can also go before both.
    fn parts_a_relay(
        &mut self,
        run: &Run,
        turn: usize,
        event: usize,
        is_in_tree: &dyn Fn(u64) -> bool,
    ) -> bool {
        if self.distrusts_relays || turn == 0 || !run.relays.contains(&run.log.turns[turn - 1]) {
            return false;
        }
        let before_both = order_after(run.prefixes[turn - 1], run.log.events[event].name);
        let is_needless = self.taken.contains(&before_both) || is_in_tree(before_both);
        if is_needless && !self.relying_on_relays.last().is_some_and(|last| Rc::ptr_eq(last, run.log)) {
            self.relying_on_relays.push(run.log.clone());
        }
        is_needless
    }

    fn solve(&mut self, timeline: &Timeline, question: &Question) -> Option<Solution> {
        self.solve_with(timeline, question, None).or_else(|| {
            let last = timeline.turn_before_in_list(question.turn, question.event)?;
            self.solve_with(timeline, question, Some(last))
        })
    }

    /// With no stall if that will do, and otherwise with one as late as can be.
    fn solve_with(
        &mut self,
        timeline: &Timeline,
        question: &Question,
        joins_list: Option<usize>,
    ) -> Option<Solution> {
        let (Question { turn, event, heeds_phases, .. }, longest) = (question, self.longest_stall);
        let (turn, mut stalls) = (*turn, vec![None]);
        if longest > 0 && turn <= MOST_TURNS_WITH_A_STALL {
            for first in (0..=turn).rev() {
                stalls.extend((first..=turn).map(|last| Some(StallWindow { first, last, longest })));
            }
        }
        let slacks = if *heeds_phases { SLACKS.map(Some).to_vec() } else { vec![None] };
        for (slack, stall) in slacks.iter().flat_map(|slack| stalls.iter().map(move |stall| (*slack, *stall)))
        {
            let network = timeline.network(turn, *event, stall, joins_list);
            self.effort += network.size();
            let mut solution = network.solve();
            if let Some(slack) = slack
                && solution.is_some()
            {
                let mut effort_left = MOST_EFFORT.saturating_sub(self.effort);
                solution = Phases::solve(network, slack, &mut effort_left);
                self.effort = self.effort.max(MOST_EFFORT - effort_left);
                self.has_gaps |= solution.is_none() && effort_left == 0;
            }
            if solution.is_some() {
                return solution;
            }
        }
        self.has_gaps |= self.longest_stall > 0 && turn > MOST_TURNS_WITH_A_STALL;
        None
    }
}

/// What the turns of one log share.
struct Run<'l> {
    log: &'l Rc<RunLog>,
    relays: FxHashSet<usize>,
    timeline: Timeline<'l>,
    prefixes: Vec<u64>,
    /// For each turn, how many events were pending.
    overlaps: Vec<usize>,
    /// For each event, the most by which lateness and variable delays could move its due time.
    play: Vec<i64>,
}

impl<'l> Run<'l> {
    fn new(log: &'l Rc<RunLog>) -> Self {
        let timeline = Timeline::of(log);
        let widths: i64 = log.delays.iter().map(|delay| delay.high - delay.low).sum();
        let mut play: Vec<i64> = Vec::new();
        let mut changes = vec![0_isize; log.turns.len() + 1];
        for (index, event) in log.events.iter().enumerate() {
            play.push(event.parent.map_or(widths + log.long_tasks, |parent| play[parent] + log.jitter()));
            changes[timeline.first_turn(index)] += 1;
            changes[timeline.gone_by(index).min(log.turns.len())] -= 1;
        }
        let sum = |pending: &mut isize, change: &isize| {
            *pending += change;
            Some(pending.unsigned_abs())
        };
        let relays = (0..log.events.len()).filter_map(|event| relay_of(log, event)).collect();
        Self {
            log,
            relays,
            timeline,
            prefixes: log.prefixes(),
            overlaps: changes.iter().scan(0, sum).collect(),
            play,
        }
    }

    /// The other events that were pending in `turn`, but for those that surely can't go then.
    fn rivals_in(&self, turn: usize, longest_stall: i64) -> Vec<usize> {
        if self.overlaps[turn] < 2 {
            return Vec::new();
        }
        let (log, winner, start) = (self.log, self.log.turns[turn], self.log.times[turn].start);
        let choice =
            log.choices.binary_search_by_key(&turn, |choice| choice.turn).ok().map(|it| &log.choices[it]);
        let queued = (0..log.events.len()).take_while(|event| self.timeline.first_turn(*event) <= turn);
        let queued = queued.filter(|event| turn < self.timeline.gone_by(*event));
        let next_in_list = queued.clone().find(|it| self.timeline.turn_before_in_list(turn, *it).is_some());
        let mut shortest_in_lane = FxHashMap::default();
        let mut rivals = Vec::new();
        for index in queued {
            let event = &log.events[index];
            if let Some(lane) = event.lane {
                let shortest = shortest_in_lane.get(&lane).copied();
                if shortest.is_none_or(|older| older > event.wait) {
                    shortest_in_lane.insert(lane, event.wait);
                } else if Some(index) != next_in_list {
                    continue;
                }
            }
            let reach = self.play[index] + self.play[winner] + log.jitter() + 2 * longest_stall;
            let was_legal =
                choice.is_some_and(|it| it.candidates.iter().any(|it| it.name == event.name && it.legal));
            // It was in time, and the host's rules chose.
            let shares_a_lane = event.kind != EventKind::Timer
                && event.lane.is_some()
                && event.lane == log.events[winner].lane;
            let is_near = event.due_at <= start + if shares_a_lane { log.jitter() } else { 0 };
            let may_join_the_phase = log.has_phases() && longest_stall > 0;
            let is_forbidden =
                !may_join_the_phase && is_near && !was_legal && log.events[winner].wait == Some(0);
            if index != winner && event.due_at <= start + reach && !is_forbidden {
                rivals.push(index);
            }
        }
        rivals
    }
}
