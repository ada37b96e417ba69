//! From the log of one run to the runs that part from it.

use std::rc::Rc;
use std::time::Duration;

use super::zone::{Bound, Zone};
use crate::log::{Choice, Point, RunLog, micros};
use crate::{Plan, Schedule};

/// Logged times leave out the little that a task starts late, so a plan stays this far inside the jitter.
const TOLERANCE: i64 = 200;
/// Gaps to leave between events, where there is room: a wide one reproduces in a real browser.
const MARGINS: [i64; 3] = [TOLERANCE, 5_000, 20_000];
/// A task counts as falling due inside a long one only with this much to spare.
const CLEARLY: i64 = 1_000;

/// An untried order: `log`'s up to one choice, and then another contender.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    log: Rc<RunLog>,
    choice: usize,
    contender: usize,
    overdue: bool,
    /// How many branches lie between it and the default order, itself included.
    depth: u32,
}

/// The branches off `log` after turn `settled`, the earliest first.
pub(super) fn branches(log: &Rc<RunLog>, settled: u32, depth: u32) -> Vec<Branch> {
    let jitter = micros(log.schedule.jitter());
    let mut zone = ranges(log, log.delays.len());
    let mut found = Vec::new();
    for (index, choice) in log.choices.iter().enumerate() {
        for (contender, entry) in choice.contenders.iter().enumerate().filter(|_| choice.turn > settled) {
            let mut add =
                |overdue| found.push(Branch { log: log.clone(), choice: index, contender, overdue, depth });
            let is_picked = contender == choice.picked;
            let late = zone.admits(&[Bound::by(entry.due, choice.now, -jitter - CLEARLY)]);
            let on_time = zone.admits(&conditions(choice, contender, false, jitter));
            // With no free delay between it and its rivals, this run has already shown whether it can go.
            let movable =
                choice.contenders.iter().any(|rival| rival.due.anchor != entry.due.anchor && rival.legal)
                    || entry.due.anchor != choice.now.anchor;
            let cases = [(false, on_time), (true, late)];
            let mut possible = cases.into_iter().filter(|(_, possible)| movable && *possible).peekable();
            if possible.peek().is_none() && entry.legal && !is_picked {
                add(late);
            }
            possible
                .filter(|(overdue, _)| !is_picked || *overdue != choice.overdue)
                .for_each(|(case, _)| add(case));
        }
        conditions(choice, choice.picked, choice.overdue, jitter)
            .into_iter()
            .for_each(|bound| zone.narrow(bound));
    }
    found
}

fn end_of(delay: usize) -> Point {
    Point { anchor: delay + 1, offset: 0 }
}

/// The first `count` free delays, each anywhere in its range.
fn ranges(log: &RunLog, count: usize) -> Zone {
    let mut zone = Zone::new(count + 1);
    for (index, delay) in log.delays.iter().take(count).enumerate() {
        zone.confine(end_of(index), delay.from, delay.low, delay.high);
    }
    zone
}

/// What the delays must satisfy for `contender` to go next.
fn conditions(choice: &Choice, contender: usize, overdue: bool, jitter: i64) -> Vec<Bound> {
    let due = choice.contenders[contender].due;
    if overdue {
        return vec![Bound::by(due, choice.now, -jitter - TOLERANCE)];
    }
    let rivals = choice.contenders.iter().enumerate().filter(|(index, _)| *index != contender);
    let before_rivals = rivals.map(|(_, rival)| Bound::by(due, rival.due, jitter - TOLERANCE));
    before_rivals.chain([Bound::by(choice.now, due, jitter)]).collect()
}

impl Branch {
    /// Each choice up to the branch, with the contender to pick and whether it is overdue.
    fn path(&self) -> impl DoubleEndedIterator<Item = (&Choice, usize, bool)> {
        let shared =
            self.log.choices[..self.choice].iter().map(|choice| (choice, choice.picked, choice.overdue));
        shared.chain([(&self.log.choices[self.choice], self.contender, self.overdue)])
    }

    pub(super) fn plan(&self) -> Plan {
        let picks =
            self.path().map(|(choice, contender, _)| (choice.turn, choice.contenders[contender].task));
        let delays = (1..).zip(self.solve().into_iter().map(|delay| Duration::from_micros(delay as u64)));
        let wishes =
            Schedule { delays: delays.collect(), picks: picks.collect(), ..self.log.schedule.clone() };
        Plan { wishes, settled: self.log.choices[self.choice].turn, depth: self.depth }
    }

    /// Delays that produce the branch's order, as near their usual lengths as they can be.
    fn solve(&self) -> Vec<i64> {
        let jitter = micros(self.log.schedule.jitter());
        let last = &self.log.choices[self.choice];
        let delays = &self.log.delays[..last.delays];
        let mut zone = ranges(&self.log, delays.len());
        for (choice, contender, overdue) in self.path() {
            let bounds = conditions(choice, contender, overdue, jitter);
            if choice.turn == last.turn && !zone.admits(&bounds) {
                return delays.iter().map(|delay| delay.taken).collect();
            }
            bounds.into_iter().for_each(|bound| zone.narrow(bound));
        }
        for margin in MARGINS {
            for (choice, contender, _) in self.path().rev().filter(|(_, _, overdue)| !overdue) {
                let due = choice.contenders[contender].due;
                choice.contenders.iter().for_each(|rival| zone.narrow(Bound::by(due, rival.due, -margin)));
            }
        }
        let mut lengths = Vec::new();
        for (index, delay) in delays.iter().enumerate() {
            let (low, high) = zone.span(end_of(index), delay.from);
            let length = nearest_round(delay.usual, low, high);
            zone.confine(end_of(index), delay.from, length, length);
            lengths.push(length);
        }
        lengths
    }
}

/// `usual` if it lies in `low..=high`, and otherwise the roundest number near the end that is closer to it.
fn nearest_round(usual: i64, low: i64, high: i64) -> i64 {
    let nearest = usual.clamp(low, high);
    let inwards = |unit: i64| if usual < low { (low + unit - 1) / unit * unit } else { high / unit * unit };
    let rounded = [10_000, 1_000].map(inwards).into_iter().find(|length| (low..=high).contains(length));
    rounded.filter(|_| nearest != usual).unwrap_or(nearest)
}
