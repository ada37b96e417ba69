//! What a run tells the search: each choice it met, with times as offsets from the free delays.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Schedule;

pub(crate) fn micros(time: Duration) -> i64 {
    // Leaves room for sums.
    time.as_micros().min(i64::MAX as u128 / 1024) as i64
}

/// `offset` microseconds after the end of free delay number `anchor`, counted from 1. Anchor 0 is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(usize, i64)", into = "(usize, i64)")]
pub(crate) struct Point {
    pub(crate) anchor: usize,
    pub(crate) offset: i64,
}

impl From<(usize, i64)> for Point {
    fn from((anchor, offset): (usize, i64)) -> Self {
        Self { anchor, offset }
    }
}

impl From<Point> for (usize, i64) {
    fn from(point: Point) -> Self {
        (point.anchor, point.offset)
    }
}

/// A latency, an input's time or a frame's phase, in microseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FreeDelay {
    pub(crate) from: Point,
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) usual: i64,
    pub(crate) taken: i64,
}

/// A task that no standard holds back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Contender {
    pub(crate) task: u32,
    pub(crate) due: Point,
    /// Whether it could go next with the delays of this run.
    pub(crate) legal: bool,
}

/// A turn with more than one contender.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) turn: u32,
    /// When the turn before ended.
    pub(crate) now: Point,
    /// How many free delays had begun.
    pub(crate) delays: usize,
    pub(crate) contenders: Vec<Contender>,
    /// An index into `contenders`.
    pub(crate) picked: usize,
    /// The picked task fell due well before `now`, so it started then and not at its own time.
    pub(crate) overdue: bool,
}

/// The choices of one run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunLog {
    pub(crate) delays: Vec<FreeDelay>,
    pub(crate) choices: Vec<Choice>,
    /// The run left its plan, or had more freedom than a log holds.
    pub(crate) inexact: bool,
    pub(crate) schedule: Schedule,
}

impl RunLog {
    /// The departures from the default order that this run really took.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }
}
