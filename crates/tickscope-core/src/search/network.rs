//! Whether a slow machine can run a log's first tasks and then another one, and how late each must begin for that.
//!
//! This is a simple temporal network (Dechter, Meiri and Pearl, "Temporal constraint networks", 1991). It has a
//! variable for the run's start, for the end of each variable delay, and for the start of each turn. A variable holds how
//! far its moment moves from where it lay in the log, so all zeros is the logged run.
//!
//! | Constraint | Meaning |
//! |---|---|
//! | `low <= end - from <= high` | A variable delay stays in its range |
//! | `due <= start`, `last end <= start` | A task is never early, and tasks keep their order |
//! | `start <= ready + jitter`, for each pending task | No task is more than the jitter late |
//! | `due <= other's due`, for two timers | Timers fire by deadline |
//! | Or `due <= last start`, for a timer of the last one's delay | Node first finishes the list for that delay |
//!
//! A task is due some time after its cause *started*, so lateness adds up along a chain.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::timing::TOLERANCE;
use crate::EventId;
use crate::log::{Base, EventKind, Fate, RunLog};
use crate::schedule::Stall;

const ORIGIN: usize = 0;

/// A moment that lay `at` microseconds in the log, and that moves with `variable`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Time {
    variable: usize,
    at: i64,
}

/// A stall just before turn `first`. The turns up to `last` work off what fell due during it.
#[derive(Clone, Copy, Debug)]
pub(super) struct StallWindow {
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) longest: i64,
}

/// A machine on which the wanted order comes about.
#[derive(Debug)]
pub(super) struct Solution {
    /// Of the variable delays that have begun by then.
    pub(super) lengths: Vec<i64>,
    pub(super) late: BTreeMap<EventId, Duration>,
    pub(super) stall: Option<Stall>,
}

/// What all networks of one log share.
pub(super) struct Timeline<'l> {
    pub(super) log: &'l RunLog,
    /// For each event, the turn in which it ran.
    turn_of: Vec<Option<usize>>,
    pub(super) due: Vec<Time>,
    /// For each variable delay, the variable that its start moves with.
    delay_bases: Vec<usize>,
    /// The turns that took longer than the jitter.
    long_turns: Vec<usize>,
    /// How late a task may be. It stays inside the jitter, so that the scheduler allows the picks.
    slack: i64,
}

impl<'l> Timeline<'l> {
    pub(super) fn of(log: &'l RunLog) -> Self {
        let mut turn_of = vec![None; log.events.len()];
        for (turn, event) in log.turns.iter().enumerate() {
            turn_of[*event] = Some(turn);
        }
        let is_long = |turn: &usize| log.times[*turn].end - log.times[*turn].start > log.jitter();
        let long_turns = (0..log.turns.len()).filter(is_long).collect();
        let slack = (log.jitter() - TOLERANCE).max(0);
        let mut timeline = Self { log, turn_of, due: Vec::new(), delay_bases: Vec::new(), long_turns, slack };
        for event in &log.events {
            let variable = timeline.variable_of(event.base, event.parent, event.due.anchor);
            timeline.due.push(Time { variable, at: event.due_at });
        }
        for delay in &log.delays {
            let cause = delay.turns_before.checked_sub(1).map(|turn| log.turns[turn]);
            let variable = timeline.variable_of(delay.base, cause, delay.from.anchor);
            timeline.delay_bases.push(variable);
        }
        timeline
    }

    fn variable_of(&self, base: Base, cause: Option<usize>, anchor: usize) -> usize {
        match (base, cause) {
            (Base::StartOfCause, Some(cause)) => {
                self.turn_of[cause].map_or(anchor, |turn| self.start(turn).variable)
            }
            (Base::DueOfCause, Some(cause)) => self.due[cause].variable,
            _ => anchor,
        }
    }

    pub(super) fn start(&self, turn: usize) -> Time {
        Time { variable: 1 + self.log.delays.len() + turn, at: self.log.times[turn].start }
    }

    fn end(&self, turn: usize) -> Time {
        Time { at: self.log.times[turn].end, ..self.start(turn) }
    }

    fn agent_in(&self, turn: usize) -> u32 {
        self.log.events[self.log.turns[turn]].agent
    }

    /// The first turn in which `event` could run.
    pub(super) fn first_turn(&self, event: usize) -> usize {
        self.log.events[event].parent.and_then(|parent| self.turn_of[parent]).map_or(0, |turn| turn + 1)
    }

    /// The first turn in which it no longer could.
    pub(super) fn gone_by(&self, event: usize) -> usize {
        let last = match self.log.events[event].fate {
            Fate::Pending => return usize::MAX,
            Fate::Cancelled { by } => by,
            Fate::Ran | Fate::Relayed => Some(event),
        };
        last.and_then(|last| self.turn_of[last]).map_or(0, |turn| turn + 1)
    }

    /// From when the lateness of `event` counts, in `turn`: its due time, or the end of a long task that held it up.
    fn ready(&self, event: usize, turn: usize) -> Time {
        let agent = self.log.events[event].agent;
        let long = self.long_turns.iter().rfind(|long| **long < turn && self.agent_in(**long) == agent);
        let busy_until = match long {
            Some(long) => self.end(*long),
            None if self.log.began > self.log.jitter() => Time { variable: ORIGIN, at: self.log.began },
            None => return self.due[event],
        };
        if busy_until.at > self.due[event].at { busy_until } else { self.due[event] }
    }

    /// The turn of the timer that `event` would follow in one of Node's lists, if it went in `turn`.
    pub(super) fn turn_before_in_list(&self, turn: usize, event: usize) -> Option<usize> {
        let own = &self.log.events[event];
        if own.kind != EventKind::Timer || !self.log.first_phases.contains_key(&own.agent) {
            return None;
        }
        let last = (self.first_turn(event)..turn).rfind(|earlier| self.agent_in(*earlier) == own.agent)?;
        let other = &self.log.events[self.log.turns[last]];
        (other.kind == EventKind::Timer && other.wait == own.wait).then_some(last)
    }

    /// The network in which the log's turns before `turn` are followed by the event `next`. That goes by its deadline,
    /// unless it `joins_list` behind the timer of an earlier turn.
    pub(super) fn network(
        &self,
        turn: usize,
        next: usize,
        stall: Option<StallWindow>,
        joins_list: Option<usize>,
    ) -> Network<'_> {
        let order = self.log.turns[..turn].iter().copied().chain([next]).collect();
        let edges = vec![Vec::new(); self.start(turn).variable + 2];
        let departs_earlier = stall.is_some() || self.log.schedule.stall.is_some();
        let mut network = Network { timeline: self, order, stall, departs_earlier, edges };
        network.add_ranges();
        network.add_sequence();
        network.add_deadlines();
        network.add_timer_order(joins_list);
        network
    }
}

#[derive(Clone)]
pub(super) struct Network<'t> {
    pub(super) timeline: &'t Timeline<'t>,
    /// The events, as they are to run.
    pub(super) order: Vec<usize>,
    stall: Option<StallWindow>,
    /// Whether the log may break constraints that have nothing to do with the new task.
    pub(super) departs_earlier: bool,
    /// For each variable, the others that must be at least so much greater. The last variable is the stall's end.
    edges: Vec<Vec<(usize, i64)>>,
}

impl Network<'_> {
    /// How many constraints it has.
    pub(super) fn size(&self) -> usize {
        self.edges.iter().map(Vec::len).sum()
    }

    fn last_turn(&self) -> usize {
        self.order.len() - 1
    }

    fn stall_end(&self, stall: StallWindow) -> Time {
        Time { variable: self.edges.len() - 1, ..self.timeline.start(stall.first) }
    }

    /// `first <= second + slack`
    pub(super) fn require(&mut self, first: Time, second: Time, slack: i64) {
        self.edges[first.variable].push((second.variable, first.at - second.at - slack));
    }

    /// As `require`, but no stricter than the logged run, which may have left the model by a little.
    fn keep(&mut self, first: Time, second: Time, slack: i64) {
        self.require(first, second, slack.max(first.at - second.at));
    }

    fn add_ranges(&mut self) {
        let (timeline, last) = (self.timeline, self.last_turn());
        let begun = timeline.log.delays.iter().take_while(|delay| delay.turns_before <= last);
        for ((delay, base), anchor) in begun.zip(&timeline.delay_bases).zip(1..) {
            let (from, end) = (Time { variable: *base, at: 0 }, Time { variable: anchor, at: delay.taken });
            self.require(end, from, delay.high);
            self.require(from, end, -delay.low);
        }
    }

    fn add_sequence(&mut self) {
        let timeline = self.timeline;
        for turn in 0..self.order.len() {
            let (due, start) = (timeline.due[self.order[turn]], timeline.start(turn));
            if turn == self.last_turn() {
                self.require(due, start, 0);
            } else {
                self.keep(due, start, 0);
            }
            for earlier in self.predecessors(turn) {
                self.keep(earlier, start, 0);
            }
        }
    }

    /// The start of the turn before, and the end of its own agent's last.
    pub(super) fn predecessors(&self, turn: usize) -> [Time; 2] {
        let timeline = self.timeline;
        let (agent, began) = (timeline.log.events[self.order[turn]].agent, timeline.log.began);
        let first = Time { variable: ORIGIN, at: if agent == 0 { began } else { 0 } };
        let own_last = (0..turn).rfind(|earlier| timeline.agent_in(*earlier) == agent);
        [
            turn.checked_sub(1).map_or(first, |earlier| timeline.start(earlier)),
            own_last.map_or(first, |earlier| timeline.end(earlier)),
        ]
    }

    /// The events that could run in one of the turns, each with the first and the last of those turns.
    pub(super) fn lifetimes(&self) -> Vec<(usize, usize, usize)> {
        let (timeline, last) = (self.timeline, self.last_turn());
        let queued = (0..timeline.due.len()).take_while(|event| timeline.first_turn(*event) <= last);
        queued
            .filter(|event| timeline.first_turn(*event) < timeline.gone_by(*event))
            .map(|event| (event, timeline.first_turn(event), (timeline.gone_by(event) - 1).min(last)))
            .collect()
    }

    /// Turns start in order, so it is enough to bound the last turn in which each event is pending.
    fn add_deadlines(&mut self) {
        let timeline = self.timeline;
        for (event, first, last) in self.lifetimes() {
            let mut bounded = Some(last);
            if let Some(stall) = self.stall {
                if (first..=last).contains(&stall.first) {
                    self.require(self.stall_end(stall), timeline.ready(event, stall.first), stall.longest);
                }
                if (stall.first..=stall.last).contains(&last) {
                    bounded = if first < stall.first { Some(stall.first - 1) } else { None };
                }
            }
            let Some(turn) = bounded else { continue };
            let (start, ready) = (timeline.start(turn), timeline.ready(event, turn));
            // With a task that a long one has held up, the loop takes only another that is ready too.
            let next = self.order[self.last_turn()];
            if turn == self.last_turn() && event != next && ready.at > timeline.due[event].at {
                let [_, free] = self.predecessors(turn);
                self.require(timeline.due[next], free, 0);
            }
            // A logged stall is no licence: the order may need it somewhere else.
            if timeline.log.schedule.stall.is_some() {
                self.require(start, ready, timeline.slack);
            } else {
                self.keep(start, ready, timeline.slack);
            }
        }
        if let Some(stall) = self.stall {
            for earlier in self.predecessors(stall.first) {
                self.require(earlier, self.stall_end(stall), -TOLERANCE);
            }
            self.require(self.stall_end(stall), timeline.start(stall.first), 0);
            self.require(timeline.start(stall.last), self.stall_end(stall), timeline.slack);
        }
    }

    fn add_timer_order(&mut self, joins_list: Option<usize>) {
        let (timeline, events) = (self.timeline, &self.timeline.log.events);
        for (waiting, first, last) in self.lifetimes() {
            if events[waiting].kind != EventKind::Timer {
                continue;
            }
            for turn in first..=last {
                let fired = self.order[turn];
                if fired == waiting || !events[fired].fires_by_deadline_with(&events[waiting]) {
                    continue;
                }
                // Time may pass between setting two timers, which favours the older.
                let slack = if fired < waiting { timeline.slack } else { -TOLERANCE };
                let (due, rival) = (timeline.due[fired], timeline.due[waiting]);
                let has_joined = |last: &usize| rival.at < due.at && due.at <= timeline.start(*last).at;
                if turn == self.last_turn() {
                    match joins_list {
                        Some(last) => self.require(due, timeline.start(last), -TOLERANCE),
                        None => self.require(due, rival, slack),
                    }
                } else if let Some(last) = timeline.turn_before_in_list(turn, fired).filter(has_joined) {
                    self.keep(due, timeline.start(last), -TOLERANCE);
                } else {
                    self.keep(due, rival, slack);
                }
            }
        }
    }

    /// The least shifts that meet every constraint, by Bellman and Ford's method. A cycle that gains has none.
    fn shifts(&self) -> Option<Vec<i64>> {
        let count = self.edges.len();
        // Where the log meets every constraint but those on the new task, any such cycle runs through that.
        let new_task = self.timeline.due[self.order[self.last_turn()]].variable;
        let (mut shifts, mut steps) = (vec![0; count], vec![0; count]);
        let (mut queue, mut is_queued) = ((0..count).collect::<VecDeque<_>>(), vec![true; count]);
        while let Some(from) = queue.pop_front() {
            is_queued[from] = false;
            for &(to, gain) in &self.edges[from] {
                if shifts[from] + gain <= shifts[to] {
                    continue;
                }
                shifts[to] = shifts[from] + gain;
                steps[to] = steps[from] + 1;
                if steps[to] >= count || (to == new_task && !self.departs_earlier) {
                    return None;
                }
                if !is_queued[to] {
                    is_queued[to] = true;
                    queue.push_back(to);
                }
            }
        }
        Some(shifts)
    }

    pub(super) fn solve(&self) -> Option<Solution> {
        let (timeline, log, shifts) = (self.timeline, self.timeline.log, self.shifts()?);
        let at = |time: Time| time.at + shifts[time.variable];
        let duration = |micros: i64| Duration::from_micros(micros as u64);

        let mut lengths = Vec::new();
        for ((delay, base), anchor) in log.delays.iter().zip(&timeline.delay_bases).zip(1..) {
            if delay.turns_before <= self.last_turn() {
                let length = delay.taken + shifts[anchor] - shifts[*base];
                debug_assert!((delay.low..=delay.high).contains(&length), "a delay left its range");
                lengths.push(length);
            }
        }

        let mut solution = Solution { lengths, late: BTreeMap::new(), stall: None };
        for (turn, event) in self.order.iter().enumerate() {
            let [last_start, last_end] = self.predecessors(turn);
            let mut free = at(last_start).max(at(last_end));
            if let Some(stall) = self.stall
                && stall.first == turn
            {
                let pending =
                    self.lifetimes().into_iter().filter(|(_, first, last)| (*first..=*last).contains(&turn));
                let first_due = pending.map(|(event, ..)| at(timeline.due[event])).min()?;
                let length = (at(self.stall_end(stall)) - free.max(first_due)).min(stall.longest);
                if length > 0 {
                    let task =
                        turn.checked_sub(1).map_or(EventId::default(), |it| log.events[self.order[it]].name);
                    solution.stall = Some(Stall { task, reading: None, length: duration(length) });
                    free = free.max(first_due) + length;
                }
            }
            let late = (at(timeline.start(turn)) - free.max(at(timeline.due[*event]))).min(timeline.slack);
            if late > 0 && turn < self.last_turn() {
                solution.late.insert(log.events[*event].name, duration(late));
            }
        }
        Some(solution)
    }
}
