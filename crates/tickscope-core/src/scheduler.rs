use std::time::Duration;

use crate::log::{Choice, FreeDelay, RunLog, micros};
use crate::schedule::{DIGEST_MASK, delay_part, pick_part};
use crate::{DelayRange, Moment, Plan, Schedule, ScheduleError};

/// Solving for delays takes cubic time, so later ones keep their usual length and the search is incomplete.
const MOST_FREE_DELAYS: u32 = 64;
/// Keeps the log of a very long run small enough to pass around.
const MOST_CONTENDERS_LOGGED: usize = 200_000;

/// Makes every free choice of a run. The default one always does what the host does.
#[derive(Debug, Default)]
pub struct Scheduler {
    /// The departures still to come.
    ahead: Schedule,
    delays_begun: u32,
    /// A replay must fit exactly. A probe logs what it meets, and notes where its plan didn't fit.
    log: Option<RunLog>,
    contenders_logged: usize,
    mismatch: Option<ScheduleError>,
}

impl Scheduler {
    pub fn replay(schedule: Schedule) -> Self {
        Self { ahead: schedule, ..Self::default() }
    }

    pub fn probe(plan: Plan) -> Self {
        let schedule = Schedule { jitter: plan.wishes.jitter, ..Schedule::default() };
        Self { log: Some(RunLog { schedule, ..RunLog::default() }), ..Self::replay(plan.wishes) }
    }

    /// Ties the run to a digest of its program. A replay of another program's schedule fails.
    pub fn identify(&mut self, digest: u32) -> Result<(), ScheduleError> {
        let digest = digest & DIGEST_MASK;
        match &mut self.log {
            Some(log) => log.schedule.program = digest,
            None if self.ahead.program != digest => return Err(ScheduleError::OtherProgram),
            None => {}
        }
        Ok(())
    }

    /// Ends the run. A replay fails if part of its schedule went unused.
    pub fn finish(&mut self) -> Result<(), ScheduleError> {
        let unused_delay = self.ahead.delays.pop_first().map(|(index, delay)| delay_part(index, delay));
        let unused_pick = self.ahead.picks.pop_first().map(|(turn, task)| pick_part(turn, task));
        if let Some(part) = unused_delay.or(unused_pick) {
            self.misfit(part);
        }
        self.check()
    }

    /// Ends a probe.
    pub fn take_log(&mut self) -> Option<RunLog> {
        self.finish().ok().and(self.log.take())
    }

    pub(crate) fn jitter(&self) -> Duration {
        self.ahead.jitter()
    }

    /// Whether the legal moves of `turn` are worth listing.
    pub(crate) fn has_a_say(&self, turn: u32) -> bool {
        self.is_logging() || self.ahead.picks.contains_key(&turn)
    }

    pub(crate) fn is_logging(&self) -> bool {
        self.log.is_some() && self.contenders_logged <= MOST_CONTENDERS_LOGGED
    }

    pub(crate) fn has_free_delays(&self) -> bool {
        self.delays_begun > 0
    }

    /// Picks one of the `legal` tasks. The first is what the host does.
    pub(crate) fn choose(&mut self, turn: u32, legal: &[u32]) -> usize {
        let Some(wanted) = self.ahead.picks.remove(&turn) else { return 0 };
        let Some(index) = legal.iter().position(|task| *task == wanted) else {
            self.misfit(pick_part(turn, wanted));
            return 0;
        };
        if let Some(log) = self.log.as_mut().filter(|_| index > 0) {
            log.schedule.picks.insert(turn, wanted);
        }
        index
    }

    /// Picks a point of `range`. Also returns the delay's number, if it is one that a schedule can set.
    pub(crate) fn choose_delay(
        &mut self,
        from: Moment,
        range: DelayRange,
        usual: Duration,
    ) -> (Duration, Option<usize>) {
        if self.delays_begun == MOST_FREE_DELAYS {
            self.note_inexact();
            return (usual, None);
        }
        self.delays_begun += 1;
        let index = self.delays_begun;
        let mut taken = self.ahead.delays.remove(&index).unwrap_or(usual);
        if !(range.low()..=range.high()).contains(&taken) {
            self.misfit(delay_part(index, taken));
            taken = usual;
        }
        if let Some(log) = &mut self.log {
            if taken != usual {
                log.schedule.delays.insert(index, taken);
            }
            let [low, high, usual, taken] = [range.low(), range.high(), usual, taken].map(micros);
            log.delays.push(FreeDelay { from: from.point, low, high, usual, taken });
        }
        (taken, Some(index as usize))
    }

    pub(crate) fn record(&mut self, mut choice: Choice) {
        self.contenders_logged += choice.contenders.len();
        choice.delays = self.delays_begun as usize;
        if let Some(log) = &mut self.log {
            log.choices.push(choice);
        }
        if !self.is_logging() {
            self.note_inexact();
        }
    }

    pub(crate) fn check(&self) -> Result<(), ScheduleError> {
        self.mismatch.clone().map_or(Ok(()), Err)
    }

    fn misfit(&mut self, part: String) {
        self.note_inexact();
        if self.log.is_none() {
            self.mismatch.get_or_insert(ScheduleError::Mismatch(part));
        }
    }

    fn note_inexact(&mut self) {
        if let Some(log) = &mut self.log {
            log.inexact = true;
        }
    }
}
