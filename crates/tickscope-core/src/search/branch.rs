//! From the log of one run to the runs that part from it.

use std::rc::Rc;

use super::plan::{Plan, Purpose};
use super::relay::relay_of;
use super::timing::{MARGINS, Timing, Way};
use super::zone::{Bound, Zone};
use crate::EventId;
use crate::log::{Candidate, Choice, RunLog, order_after, path_after};

/// A task counts as falling due inside a long one only with this much to spare.
const CLEARLY: i64 = 1_000;

/// An order that is `log`'s up to one choice, and then has another candidate win, or the same in another way.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    log: Rc<RunLog>,
    choice: usize,
    candidate: usize,
    way: Way,
    delays: Delays,
}

/// Which of the delays that lead to a branch its plan takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Delays {
    /// Those that leave wide gaps between events.
    Roomy,
    /// The run's own, under which the candidate was legal.
    AsSeen,
    /// Those that have the candidate due as early as can be, and are otherwise near the run's own.
    Hurried,
}

/// The branches at choice number `index` of `log`. `zone` holds the delays that lead there.
pub(super) fn branches_at(log: &Rc<RunLog>, index: usize, timing: &Timing, zone: &Zone) -> Vec<Branch> {
    let choice = &log.choices[index];
    let mut found = Vec::new();
    for (candidate, task) in choice.candidates.iter().enumerate() {
        let branch = |way, delays| Branch { log: log.clone(), choice: index, candidate, way, delays };
        let mut ways = Vec::new();
        // With no variable delay between it and the rest, this run has already shown whether it can go.
        if is_movable(choice, task) {
            let is_possible = |way: &Way| zone.admits(&timing.conditions(choice, task, *way));
            let is_clearly_overdue = zone.admits(&[Bound::by(task.due, task.free, -log.jitter() - CLEARLY)]);
            ways.extend([Way::Earliest, Way::Ready].into_iter().find(is_possible));
            ways.extend(Some(Way::Overdue).filter(|way| is_clearly_overdue && is_possible(way)));
        }
        found.extend(ways.iter().map(|way| branch(*way, Delays::Roomy)));
        if task.legal && ways.iter().all(|way| (*way == Way::Overdue) != task.overdue) {
            found.push(branch(timing.way_of(choice, task), Delays::AsSeen));
        }
    }
    found.retain(|branch| branch.path() != path_taken(choice));
    found
}

fn is_movable(choice: &Choice, task: &Candidate) -> bool {
    let has_another_anchor = |rival: &Candidate| rival.due.anchor != task.due.anchor;
    task.free.anchor != task.due.anchor || choice.candidates.iter().any(has_another_anchor)
}

/// The path of a run, just after `choice`.
pub(super) fn path_taken(choice: &Choice) -> u64 {
    path_after(choice.path, choice.winner().name, choice.winner().overdue)
}

impl Branch {
    fn choice(&self) -> &Choice {
        &self.log.choices[self.choice]
    }

    pub(super) fn task(&self) -> &Candidate {
        &self.choice().candidates[self.candidate]
    }

    pub(super) fn log(&self) -> &Rc<RunLog> {
        &self.log
    }

    /// Its task, and the one that won in the run that it parts from.
    pub(super) fn reversed_pair(&self) -> [EventId; 2] {
        [self.task().name, self.choice().winner().name]
    }

    fn is_overdue(&self) -> bool {
        self.way == Way::Overdue
    }

    /// The path of a run that has just taken it.
    pub(super) fn path(&self) -> u64 {
        path_after(self.choice().path, self.task().name, self.is_overdue())
    }

    /// The same branch with other delays, for when a run has missed it. A host's rules may ask more than timing.
    pub(super) fn second_try(&self) -> Option<Self> {
        let was_legal = self.task().legal && self.task().overdue == self.is_overdue();
        let delays = if was_legal { Delays::AsSeen } else { Delays::Hurried };
        (self.delays == Delays::Roomy).then(|| Self { delays, ..self.clone() })
    }

    /// Whether the run of `log` took the branch's tasks, even if one was overdue in only one of the two.
    pub(super) fn is_taken_by(&self, log: &RunLog) -> bool {
        let turn = self.choice().turn;
        log.order().take(turn + 1).eq(self.log.order().take(turn).chain([self.task().name]))
    }

    /// Whether the run of `log` got there with the timing that the branch needs, and the host's rules forbade it.
    /// After a long task, those rules depend on more of the timing than a branch knows.
    pub(super) fn is_forbidden_in(&self, log: &RunLog) -> bool {
        let turn = self.choice().turn;
        let Some(choice) = log.choices.iter().find(|choice| choice.turn == turn) else { return false };
        let task = choice.candidates.iter().find(|task| task.name == self.task().name);
        log.long_tasks == 0
            && log.order().take(turn).eq(self.log.order().take(turn))
            && task.is_some_and(|task| !task.legal && Timing::of(log).allows(choice, task, self.way))
    }

    /// The digest of its order, if lateness may be what kept its task from going in `log`, a run that got there. That
    /// can make it due too late, or put its deadline behind another timer's.
    pub(super) fn order_if_late_in(&self, log: &RunLog) -> Option<u64> {
        let (task, turn) = (self.task().name, self.choice().turn);
        (self.task().has_deadline || !log.was_in_time(task, turn))
            .then(|| order_after(log.prefixes()[turn], task))
    }

    /// Its turn, and its task's index in its run. Nothing if that has a long task, whose timing only a zone knows.
    pub(super) fn turn_and_event_if_punctual(&self) -> Option<(usize, usize)> {
        let event = self.log.events.iter().position(|event| event.name == self.task().name)?;
        (self.log.long_tasks == 0).then_some((self.choice().turn, event))
    }

    /// The choices that it shares with its run.
    fn shared(&self) -> &[Choice] {
        &self.log.choices[..self.choice]
    }

    pub(super) fn plan(&self) -> Plan {
        let path = self.shared().iter().map(|choice| choice.winner().name).chain([self.task().name]);
        // From there on, what a relay queues follows it at once, since the orders that put it off are spare.
        let events = self.log.events.iter().enumerate();
        let relayed =
            events.filter(|(index, _)| relay_of(&self.log, *index).is_some()).map(|(_, event)| event.name);
        let [task, rival] = self.reversed_pair();
        Plan::after(&self.log, &self.lengths(), path.chain(relayed).collect()).with_purpose(Purpose::Branch {
            path: self.path(),
            task,
            rival,
        })
    }

    /// Lengths for the delays that have begun by then, as near their usual ones as they can be.
    fn lengths(&self) -> Vec<i64> {
        let delays = &self.log.delays[..self.choice().delays];
        if self.delays == Delays::AsSeen {
            return delays.iter().map(|delay| delay.taken).collect();
        }
        let (timing, mut zone) = (Timing::of(&self.log), Zone::new(delays));
        self.shared().iter().for_each(|choice| timing.follow(choice, &mut zone));
        timing
            .conditions(self.choice(), self.task(), self.way)
            .into_iter()
            .for_each(|bound| zone.narrow(bound));
        if self.delays == Delays::Hurried {
            let Candidate { due, free, .. } = *self.task();
            zone.narrow(Bound::by(due, free, zone.span(due, free).0));
            return zone.solve(delays, |delay| delay.taken);
        }
        let last = Some((self.choice(), self.task())).filter(|_| !self.is_overdue());
        let shared =
            self.shared().iter().map(|choice| (choice, choice.winner())).filter(|(_, task)| !task.overdue);
        let wins: Vec<_> = last.into_iter().chain(shared.rev()).collect();
        for margin in MARGINS {
            for (choice, task) in &wins {
                choice
                    .candidates
                    .iter()
                    .for_each(|rival| zone.narrow(Bound::by(task.due, rival.due, -margin)));
            }
        }
        zone.solve(delays, |delay| delay.usual)
    }
}
