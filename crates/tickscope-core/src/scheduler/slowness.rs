//! What a slow machine does to a run: tasks that begin late, one stall, and a clock that ticks early.

use std::time::Duration;

use super::Scheduler;
use crate::log::{Decision, micros};
use crate::{EventId, Stall};

/// What happens just before the program reads the clock.
pub(crate) struct Disturbance {
    pub(crate) stall: Duration,
    pub(crate) ticks_early: bool,
}

impl Scheduler {
    /// A probe may be given another plan, which has a stall.
    pub(crate) fn may_stall(&self) -> bool {
        self.logger.is_some() || self.ahead.stall.is_some()
    }

    /// How long the thread stalls before the turn in which the host would run `usual`.
    pub(crate) fn stall_before_turn(&mut self, usual: EventId) -> Duration {
        self.before(Decision::Turn { after: self.running, usual });
        self.take_stall(None)
    }

    /// How much later than it could the running task begins.
    pub(crate) fn lateness(&mut self) -> Duration {
        let Some(late) = self.ahead.late.remove(&self.running) else { return Duration::ZERO };
        if let Some(logger) = &mut self.logger {
            logger.log.schedule.late.insert(self.running, late);
        }
        late
    }

    /// The program is about to read the clock, at a time that follows `anchor`.
    pub(crate) fn before_reading(&mut self, anchor: usize) -> Disturbance {
        self.readings = self.readings.saturating_add(1);
        if self.readings == 1 {
            self.before(Decision::FirstReading(self.running));
        }
        let here = (self.running, self.readings);
        let tick = self.ahead.tick.take_if(|tick| *tick == here);
        if let Some(logger) = &mut self.logger {
            logger.note_reading(anchor);
            if tick.is_some() {
                logger.log.schedule.tick = tick;
                logger.note_disturbance(self.readings, 0);
            }
        }
        Disturbance { stall: self.take_stall(Some(self.readings)), ticks_early: tick.is_some() }
    }

    fn take_stall(&mut self, reading: Option<u32>) -> Duration {
        let is_here = |stall: &mut Stall| stall.task == self.running && stall.reading == reading;
        let Some(stall) = self.ahead.stall.take_if(is_here) else { return Duration::ZERO };
        if let Some(logger) = &mut self.logger {
            logger.log.schedule.stall = Some(stall);
            if let Some(reading) = reading {
                logger.note_disturbance(reading, micros(stall.length));
            }
        }
        stall.length
    }
}
