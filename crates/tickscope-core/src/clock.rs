use std::cell::Cell;
use std::ops::Add;
use std::time::Duration;

use crate::Instant;
use crate::log::{Point, micros};

/// What a task costs, so that a loop of messages or immediates can't hold time still.
const TASK_COST: Duration = Duration::from_micros(8);
/// The least and most that one reading of the clock costs.
const READ_COST_MICROS: (u64, u64) = (4, 1000);
/// A reading costs this fraction of the task's earlier readings: a long busy-wait ends soon, and overshoots little.
const READ_COST_DIVISOR: u64 = 10_000;

/// The time since a run began: virtual, or the machine's.
#[derive(Debug, Default)]
pub struct Clock {
    real_start: Option<Instant>,
    now: Cell<Duration>,
    micros_spent_reading: Cell<u64>,
    /// The program has read this time before it came, and reads none earlier.
    shown_early: Cell<Duration>,
}

impl Clock {
    /// A clock that follows the machine's. The default one is virtual.
    pub fn real() -> Self {
        Self { real_start: Some(Instant::now()), ..Self::default() }
    }

    pub fn is_real(&self) -> bool {
        self.real_start.is_some()
    }

    pub fn now(&self) -> Duration {
        self.real_start.map_or_else(|| self.now.get(), |start| start.elapsed())
    }

    /// The time as the program reads it. Reading moves a virtual clock, so that a busy-wait ends.
    pub fn read(&self) -> Duration {
        let spent = self.micros_spent_reading.get();
        let cost = (spent / READ_COST_DIVISOR).clamp(READ_COST_MICROS.0, READ_COST_MICROS.1);
        self.micros_spent_reading.set(spent + cost);
        self.spend(Duration::from_micros(cost));
        self.now().max(self.shown_early.get())
    }

    /// Shows the next millisecond at once. Timers keep another clock than `Date`, whose ticks fall elsewhere.
    pub(crate) fn tick_early(&self) {
        self.shown_early.set(Duration::from_millis(self.now().as_millis() as u64 + 1));
    }

    /// Lets virtual time pass.
    pub fn spend(&self, time: Duration) {
        self.now.set(self.now.get().saturating_add(time));
    }

    /// Moves virtual time forward to `time`, and never back.
    pub fn advance_to(&self, time: Duration) {
        self.now.set(self.now.get().max(time));
    }

    /// Shows another agent's time, which may be earlier.
    pub(crate) fn set(&self, time: Duration) {
        self.now.set(time);
    }

    /// Makes a reading cost the least again.
    pub fn end_busy_wait(&self) {
        self.micros_spent_reading.set(0);
    }

    pub(crate) fn start_task(&self) {
        self.end_busy_wait();
        self.spend(TASK_COST);
    }
}

/// A time in this run, and how it would shift if a variable delay were chosen differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub at: Duration,
    pub(crate) point: Point,
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, delay: Duration) -> Self {
        let offset = self.point.offset.saturating_add(micros(delay));
        Self { at: self.at.saturating_add(delay), point: Point { offset, ..self.point } }
    }
}
