//! Time and chance as inputs: runs that keep an order, and change what the program reads from the clock or draws.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::branch::path_taken;
use super::plan::{Plan, Purpose};
use super::timing::Timing;
use super::zone::Zone;
use crate::EventId;
use crate::event_id::mix;
use crate::log::{Point, RunLog};

/// How many seeds each run gets in which a task draws for the first time.
const SEEDS: u32 = 32;
/// How many changes of the clock come before any coverage is claimed, and how many seeds if those move events.
const FIRST_FEW: usize = 6;
/// Many libraries draw only to make up a key, and do so early, so that each seed costs a whole run.
const FIRST_SEEDS: usize = 1;
/// With more moments at which the clock is read, only neighbours are moved together and apart.
const MOST_READINGS_ALL_PAIRED: usize = 4;
/// Of the later changes, one in this many is a seed.
const SEEDS_TURN: u32 = 4;
const MOST_WAITING: usize = 10_000;

#[derive(Debug)]
enum Change {
    Seed(u32),
    /// The second anchor as soon after the first as the order allows.
    Nearest(usize, usize),
    Farthest(usize, usize),
}

#[derive(Debug, Default)]
pub(super) struct Inputs {
    /// The first few of the default order's.
    first: VecDeque<(Rc<RunLog>, Change)>,
    /// The other changes of the clock, and the other seeds. They take turns.
    later: [VecDeque<(Rc<RunLog>, Change)>; 2],
    /// A seed has changed which events there are, or how long one waits.
    chance_moves_events: bool,
    /// The paths whose readings have been varied.
    varied: FxHashSet<u64>,
    have_drawn: FxHashSet<EventId>,
    last_seed: u32,
    turn: u32,
}

impl Inputs {
    /// `is_own` tells this shard's changes of the default order by their number. Other runs have none.
    pub(super) fn record(&mut self, log: &Rc<RunLog>, is_own: Option<&dyn Fn(u64) -> bool>) {
        let kinds = [(self.changes_of_clock(log), FIRST_FEW), (self.changes_of_seed(log), FIRST_SEEDS)];
        for ((changes, first), later) in kinds.into_iter().zip(&mut self.later) {
            let own = changes
                .into_iter()
                .zip(0..)
                .filter(|(_, number)| is_own.is_none_or(|is_own| is_own(*number)));
            let mut own = own.map(|(change, _)| (log.clone(), change));
            self.first.extend(own.by_ref().take(if is_own.is_some() { first } else { 0 }));
            later.extend(own.take(MOST_WAITING.saturating_sub(later.len())));
        }
    }

    /// Takes in that a seed gave a run with new events or waits.
    pub(super) fn note_that_chance_moves_events(&mut self) {
        if !std::mem::replace(&mut self.chance_moves_events, true) {
            let [_, seeds] = &mut self.later;
            self.first.extend(seeds.drain(..FIRST_FEW.min(seeds.len())));
        }
    }

    fn changes_of_seed(&mut self, log: &RunLog) -> Vec<Change> {
        let known = self.have_drawn.len();
        self.have_drawn.extend(&log.draws);
        if self.have_drawn.len() == known || log.schedule.is_reseeded() {
            return Vec::new();
        }
        self.last_seed += SEEDS;
        (self.last_seed - SEEDS + 1..=self.last_seed).map(Change::Seed).collect()
    }

    fn changes_of_clock(&mut self, log: &RunLog) -> Vec<Change> {
        let anchors: Vec<_> =
            [0].into_iter().chain(log.readings.iter().copied().filter(|anchor| *anchor > 0)).collect();
        let path = log.order().fold(log.choices.last().map_or(0, path_taken), |path, task| mix(path, task.0));
        if anchors.len() < 2 || !self.varied.insert(path) {
            return Vec::new();
        }
        let last = anchors.len() - 1;
        let is_wanted = |(from, to): &(usize, usize)| {
            last <= MOST_READINGS_ALL_PAIRED || to - from == 1 || (*from <= 1 && *to == last)
        };
        let pairs =
            (1..=last).rev().flat_map(|to| (0..to).rev().map(move |from| (from, to))).filter(is_wanted);
        pairs
            .flat_map(|(from, to)| {
                [Change::Nearest, Change::Farthest].map(|change| change(anchors[from], anchors[to]))
            })
            .collect()
    }

    pub(super) fn first_are_planned(&self) -> bool {
        self.first.is_empty()
    }

    pub(super) fn len(&self) -> usize {
        self.first.len() + self.later.iter().map(VecDeque::len).sum::<usize>()
    }

    pub(super) fn next_plan(&mut self) -> Option<Plan> {
        loop {
            self.turn = self.turn.wrapping_add(1);
            let [clocks, seeds] = &mut self.later;
            let queues = if self.turn.is_multiple_of(SEEDS_TURN) { [seeds, clocks] } else { [clocks, seeds] };
            let (log, change) =
                self.first.pop_front().or_else(|| queues.into_iter().find_map(VecDeque::pop_front))?;
            let plan = match change {
                Change::Seed(seed) => Some(reseeded(&log, seed)),
                Change::Nearest(from, to) => at_an_end(&log, from, to, |(low, _)| low),
                Change::Farthest(from, to) => at_an_end(&log, from, to, |(_, high)| high),
            };
            if plan.is_some() {
                return plan;
            }
        }
    }
}

fn reseeded(log: &RunLog, seed: u32) -> Plan {
    Plan::from(crate::Schedule { seed: Some(seed), ..log.schedule.clone() })
        .with_purpose(Purpose::Seed(log.order_digest()))
}

/// The order of `log`, with the time from one anchor to another at one `end` of what that order allows.
fn at_an_end(log: &RunLog, from: usize, to: usize, end: fn((i64, i64)) -> i64) -> Option<Plan> {
    let (timing, mut zone) = (Timing::of(log), Zone::new(&log.delays));
    log.choices.iter().for_each(|choice| timing.follow(choice, &mut zone));
    let (from, to) = (Point::at_anchor(from), Point::at_anchor(to));
    let gap = end(zone.span(to, from));
    zone.confine(to, from, gap, gap);
    let lengths = zone.solve(&log.delays, |delay| delay.taken);
    let ranking = log.choices.iter().map(|choice| choice.winner().name).collect();
    let is_new = log.delays.iter().zip(&lengths).any(|(delay, length)| delay.taken != *length);
    is_new.then(|| Plan::after(log, &lengths, ranking).with_purpose(Purpose::Clock(log.order_digest())))
}
