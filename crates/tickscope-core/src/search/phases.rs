//! Adds Node's phases to a [`Network`]. A phase runs what was due when it began, and nothing else.
//!
//! | Where | Constraint |
//! |---|---|
//! | A task runs in a batch | It was queued before the batch's first turn, and due by then |
//! | A batch ends | What it left of its phase's tasks fell due after all that it ran |
//! | The loop goes past a phase | None of that phase's tasks was due when the last turn ended |
//!
//! Two turns in a row of one phase are in one batch or in two laps. That is a disjunction, so the search backtracks
//! (Stergiou and Koubarakis, "Backtracking algorithms for disjunctions of temporal constraints", 2000).
//!
//! Invariant: with the last of [`SLACKS`] real Node meets every constraint, so it can't give an order that has no solution.

use super::network::{Network, Solution};
use super::timing::TOLERANCE;
use crate::policy::Phase;

/// Node's timers count whole milliseconds, so a phase may miss a task that has been due for this many microseconds.
const ROUNDING: i64 = 1_000;
/// By how much a phase may miss a task. A plan is surest to work with the first, and only the last makes a proof.
pub(super) const SLACKS: [i64; 2] = [-TOLERANCE, ROUNDING];
/// Earlier turns get no constraints, which may cost a plan but makes no proof false.
const MOST_TURNS: usize = 24;

/// The turns that one phase runs in one lap.
struct Batch<'t> {
    phase: Phase,
    /// None if it began before the log did.
    first_turn: Option<usize>,
    turns: &'t [usize],
}

/// The phases of the agent whose task is to go last in a network's order.
pub(super) struct Phases<'e> {
    /// The one that it was in before its first turn.
    first_phase: Phase,
    /// Its events, each with the first and the last turn in which it is pending.
    lifetimes: Vec<(usize, usize, usize)>,
    slack: i64,
    /// How many more constraints may be solved for. At 0, the lack of a solution proves nothing.
    effort_left: &'e mut usize,
}

impl<'e> Phases<'e> {
    pub(super) fn solve(mut network: Network, slack: i64, effort_left: &'e mut usize) -> Option<Solution> {
        let log = network.timeline.log;
        let agent = log.events[*network.order.last()?].agent;
        let Some(&first_phase) = log.first_phases.get(&agent) else { return network.solve() };
        let is_own = |event: usize| log.events[event].agent == agent;
        let turns: Vec<_> = (0..network.order.len()).filter(|turn| is_own(network.order[*turn])).collect();
        let lifetimes = network.lifetimes().into_iter().filter(|(event, ..)| is_own(*event)).collect();
        network.departs_earlier = true;
        Self { first_phase, lifetimes, slack: slack.min(log.jitter() / 2), effort_left }
            .divide(network, &turns, None)
    }

    /// Divides `turns` into batches, of which the last is followed by the turn `next`. It works backwards, since a
    /// conflict is likeliest near the new task.
    fn divide(&mut self, mut network: Network, turns: &[usize], next: Option<usize>) -> Option<Solution> {
        let Some(&last) = turns.last() else {
            self.move_on(&mut network, &Batch { phase: self.first_phase, first_turn: None, turns }, next?)?;
            return self.attempt(&network);
        };
        let solution = self.attempt(&network)?;
        if last + MOST_TURNS < network.order.len() {
            return Some(solution);
        }
        let phase_in = |turn: usize| network.timeline.log.events[network.order[turn]].phase;
        let phase = phase_in(last);
        let earliest = turns.iter().rposition(|turn| phase_in(*turn) != phase).map_or(0, |index| index + 1);
        if earliest == 0
            && phase == self.first_phase
            && let Some(network) = self.with_batch(&network, &Batch { phase, first_turn: None, turns }, next)
            && let Some(solution) = self.attempt(&network)
        {
            return Some(solution);
        }
        (earliest..turns.len()).find_map(|first| {
            let batch = Batch { phase, first_turn: Some(turns[first]), turns: &turns[first..] };
            let network = self.with_batch(&network, &batch, next)?;
            self.divide(network, &turns[..first], batch.first_turn)
        })
    }

    /// Gives nothing if the batch has a task that was queued too late, or leaves one that is surely due.
    fn with_batch<'t>(
        &self,
        network: &Network<'t>,
        batch: &Batch,
        next: Option<usize>,
    ) -> Option<Network<'t>> {
        let timeline = network.timeline;
        let events = batch.turns.iter().map(|turn| network.order[*turn]);
        let events = events.filter(|event| !timeline.log.events[*event].is_message);
        if *self.effort_left == 0
            || events.clone().any(|event| timeline.first_turn(event) > batch.first_turn.unwrap_or(0))
        {
            return None;
        }
        let mut network = network.clone();
        if let Some(first_turn) = batch.first_turn {
            events.for_each(|event| network.require(timeline.due[event], timeline.start(first_turn), 0));
        }
        if let Some(next) = next {
            self.move_on(&mut network, batch, next)?;
        }
        Some(network)
    }

    /// Ends `batch`, and goes past the phases before that of `turn`. Gives nothing if a task is surely in the way.
    fn move_on(&self, network: &mut Network, batch: &Batch, turn: usize) -> Option<()> {
        let timeline = network.timeline;
        let next_phase = timeline.log.events[network.order[turn]].phase;
        let pending = self.lifetimes.iter().filter(|(_, first, last)| (*first..=*last).contains(&turn));
        for &(event, queued_by, _) in pending {
            let waiting = &timeline.log.events[event];
            let steps = batch.phase.steps_to(waiting.phase);
            let mut missed_at = Vec::new();
            match batch.first_turn {
                Some(first_turn) if steps == 0 && queued_by <= first_turn => {
                    missed_at.push(network.predecessors(first_turn)[1]);
                    let ran = batch.turns.iter().map(|turn| network.order[*turn]);
                    let ran = ran.filter(|ran| !timeline.log.events[*ran].is_message);
                    missed_at.extend(ran.map(|ran| timeline.due[ran]));
                }
                _ if steps > 0 && (next_phase == batch.phase || steps < batch.phase.steps_to(next_phase)) => {
                    missed_at.push(network.predecessors(turn)[1]);
                }
                _ => continue,
            }
            if waiting.wait == Some(0) {
                return None;
            }
            for moment in missed_at {
                network.require(moment, timeline.due[event], self.slack);
            }
        }
        Some(())
    }

    fn attempt(&mut self, network: &Network) -> Option<Solution> {
        *self.effort_left = self.effort_left.saturating_sub(network.size());
        if *self.effort_left == 0 { None } else { network.solve() }
    }
}
