//! Makes every free choice of a run.

mod logging;
mod numbering;
mod slowness;

use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::log::{Base, Candidate, Decision, Point, RunLog};
use crate::schedule::{DIGEST_MASK, NUMBERED_STEPS, Version};
use crate::{EventId, Plan, Schedule, ScheduleError, Task, Wait};
use logging::Logger;
use numbering::Numbering;

/// Makes every free choice of a run. The default one always does what the host does.
///
/// A replay must fit its schedule exactly. A probe follows its plan as far as that fits, and logs what it meets.
#[derive(Debug, Default)]
pub struct Scheduler {
    /// The departures still to come.
    ahead: Schedule,
    /// Each task's place in the schedule's ranking.
    ranks: FxHashMap<EventId, usize>,
    /// The last observable task to begin, and how often it has read the clock.
    running: EventId,
    readings: u32,
    random: Option<fastrand::Rng>,
    numbering: Numbering,
    logger: Option<Logger>,
    mismatch: Option<ScheduleError>,
    has_causal_steps: bool,
}

impl Scheduler {
    pub fn replay(schedule: Schedule) -> Self {
        let mut scheduler = Self::default();
        scheduler.follow(schedule);
        scheduler
    }

    pub fn probe(plan: Plan) -> Self {
        Self { logger: Some(Logger::new(plan.wishes.jitter)), ..Self::replay(plan.wishes) }
    }

    /// Calls `replan` before each decision of a probe, with the number of those before it. A plan that it gives
    /// takes over; that must agree with the decisions so far, as [`Plan::shared_decisions`] tells.
    pub fn replanning(mut self, replan: impl FnMut(usize) -> Option<Plan> + 'static) -> Self {
        if let Some(logger) = &mut self.logger {
            logger.replan = Some(Box::new(replan));
        }
        self
    }

    fn follow(&mut self, schedule: Schedule) {
        self.ranks = schedule.ranking.iter().enumerate().rev().map(|(rank, task)| (*task, rank)).collect();
        self.ahead = schedule;
    }

    fn before(&mut self, decision: Decision) {
        if let Some(plan) = self.logger.as_mut().and_then(|logger| logger.decide(decision)) {
            self.follow(plan.wishes);
        }
    }

    /// Ties the run to a digest of its program. A replay of another program's schedule fails.
    pub fn identify(&mut self, digest: u32) -> Result<(), ScheduleError> {
        self.has_causal_steps = self.ahead.is_for(digest ^ NUMBERED_STEPS);
        let digest = if self.has_causal_steps { self.ahead.program } else { digest & DIGEST_MASK };
        match &mut self.logger {
            Some(logger) => logger.log.schedule.program = digest,
            None if self.ahead.program != digest => return Err(ScheduleError::OtherProgram),
            None => {}
        }
        Ok(())
    }

    /// Whether the schedule is from before [`NUMBERED_STEPS`].
    pub fn has_causal_steps(&self) -> bool {
        self.has_causal_steps
    }

    /// Ends the run. A replay fails if part of its schedule went unused.
    pub fn finish(&mut self) -> Result<(), ScheduleError> {
        let Schedule { version, delays, picks, .. } = &self.ahead;
        let unused_delay = delays.first_key_value().map(|(name, delay)| version.delay_part(*name, *delay));
        let unused_pick = picks.first().map(|pick| version.pick_part(*pick));
        let unused = unused_delay.or(unused_pick).or(self.ahead.slow_parts().next());
        if let Some(part) = unused {
            self.misfit(part);
        }
        self.check()
    }

    /// Ends a probe.
    pub fn take_log(&mut self) -> Option<RunLog> {
        self.logger.take().map(|logger| logger.log)
    }

    /// The next random number, if the schedule has a seed. Otherwise the program's own generator gives it.
    pub fn draw(&mut self) -> Option<f64> {
        if self.logger.as_mut().is_some_and(Logger::note_draw) {
            self.before(Decision::FirstDraw);
        }
        let seed = self.ahead.seed?;
        if let Some(logger) = &mut self.logger {
            logger.log.schedule.seed = Some(seed);
        }
        Some(
            self.random
                .get_or_insert_with(|| fastrand::Rng::with_seed(crate::event_id::mix(1, seed.into())))
                .f64(),
        )
    }

    pub(crate) fn jitter(&self) -> Duration {
        self.ahead.jitter()
    }

    /// What the schedule calls the turn in which the host would run the task with this name and number.
    fn turn_key(&self, name: EventId, number: u32) -> Option<EventId> {
        match self.ahead.version {
            Version::Numbered => (number > 0).then(|| self.numbering.next_turn()),
            Version::Named => Some(name),
        }
    }

    /// Whether the legal moves are worth listing, when the host would run `usual`.
    pub(crate) fn has_a_say<T>(&self, usual: &Task<T>) -> bool {
        let is_picked =
            |(when, _): &(EventId, EventId)| Some(*when) == self.turn_key(usual.name, usual.number);
        self.logger.as_ref().is_some_and(Logger::has_room)
            || !self.ranks.is_empty()
            || self.ahead.picks.iter().any(is_picked)
    }

    /// Whether this is a probe, or a replay that departs from the host's order.
    pub(crate) fn is_steering(&self) -> bool {
        self.logger.is_some() || !self.ranks.is_empty() || !self.ahead.picks.is_empty()
    }

    /// Picks one of the legal `candidates`, which come first. `numbers` are theirs, and then those of the tasks
    /// that only deadlines or ports hold back: a stored token may pick one of those.
    pub(crate) fn choose(&mut self, candidates: Vec<Candidate>, numbers: &[u32]) -> usize {
        let index = self.logger.as_ref().and_then(|logger| logger.index_for(&candidates));
        index.inspect(|index| self.before(Decision::Pick(*index)));
        let offered = match self.logger {
            Some(_) => candidates.iter().take_while(|task| task.legal).count(),
            None => numbers.len(),
        };
        let picked = self
            .take_pick(&candidates[..offered], &numbers[..offered])
            .unwrap_or_else(|| best_ranked(&candidates, |task| self.ranks.get(&task).copied()));
        if let Some(logger) = &mut self.logger {
            logger.note_choice(candidates, picked);
        }
        picked
    }

    fn take_pick(&mut self, legal: &[Candidate], numbers: &[u32]) -> Option<usize> {
        let now = self.turn_key(legal[0].name, numbers[0])?;
        let pick = self.ahead.picks.remove(self.ahead.picks.iter().position(|(when, _)| *when == now)?);
        let found = match self.ahead.version {
            Version::Numbered => numbers.iter().position(|number| u64::from(*number) == pick.1.0),
            Version::Named => legal.iter().position(|task| task.name == pick.1),
        };
        if found.is_none() {
            self.misfit(self.ahead.version.pick_part(pick));
        }
        found
    }

    /// Picks the length of `wait`. Also gives the anchor that its end is, if it is logged.
    pub(crate) fn choose_delay(
        &mut self,
        name: EventId,
        from: (Point, Base),
        wait: Wait,
    ) -> (Duration, Option<usize>) {
        let taken = self.choose_length(name, wait);
        let anchor = self.logger.as_mut().and_then(|logger| logger.note_delay(name, from, wait, taken));
        (taken, anchor)
    }

    /// Picks the length of `wait`, for which the search is to try `others` too.
    pub(crate) fn choose_start_up(&mut self, name: EventId, wait: Wait, others: Vec<Duration>) -> Duration {
        if let Some(logger) = &mut self.logger {
            logger.log.start_ups = others.into_iter().map(|length| (name, length)).collect();
        }
        let taken = self.choose_length(name, wait);
        self.logger.iter_mut().for_each(|logger| logger.note_start_up(name, wait, taken));
        taken
    }

    fn choose_length(&mut self, name: EventId, wait: Wait) -> Duration {
        self.before(Decision::Length { name, usual: wait.usual });
        let key = match self.ahead.version {
            Version::Numbered => self.numbering.number_a_delay(wait.kind),
            Version::Named => Some(name),
        };
        match key.and_then(|key| self.ahead.delays.remove_entry(&key)) {
            Some((_, wanted)) if (wait.range.low()..=wait.range.high()).contains(&wanted) => return wanted,
            Some((key, wanted)) => self.misfit(self.ahead.version.delay_part(key, wanted)),
            None => {}
        }
        wait.usual
    }

    pub(crate) fn check(&self) -> Result<(), ScheduleError> {
        self.mismatch.clone().map_or(Ok(()), Err)
    }

    fn misfit(&mut self, part: String) {
        if self.logger.is_none() {
            self.mismatch.get_or_insert(ScheduleError::Mismatch(part));
        }
    }
}

/// The index of the legal candidate with the lowest rank, or else that of the host's own pick.
pub(crate) fn best_ranked(candidates: &[Candidate], rank: impl Fn(EventId) -> Option<usize>) -> usize {
    let legal = candidates.iter().take_while(|task| task.legal).enumerate();
    legal.filter_map(|(index, task)| Some((rank(task.name)?, index))).min().map_or(0, |(_, index)| index)
}
