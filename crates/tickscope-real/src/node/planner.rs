//! Chooses which of a test's points to try in its next run.
//!
//! A real run is dear, so one tries many points at once, and [`super::narrowing`] finds the one that mattered.

use super::{Allowance, Change, Kind, Point};

/// The time that one test may be made to lose in one run. More would exhaust waits such as `findBy`'s second.
const MOST_LOST_MS: u32 = 500;
/// How many of a test's random numbers are chosen.
const MOST_DRAWS: usize = 3;

/// What may vary, and how long to look.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many runs of a file try new points.
    pub rounds: usize,
    pub stall_ms: u32,
    /// The longest that an answer may take.
    pub latency_ms: u32,
    pub allowance: Allowance,
}

impl Limits {
    /// The longest that I/O is held, unless a timer of the test's is to go ahead of it.
    pub const IO_MS: u32 = 100;
    /// The latest that a process or a thread starts.
    const SPAWN_MS: u32 = 1000;
    /// The longest that a runner's worker lives on after its `window` has closed.
    pub const TEARDOWN_MS: u32 = 1000;

    /// The batch for a point, its amount, and the time that this costs. Changes that could undo each other are in
    /// different batches.
    fn choose(self, point: &Point, later: &[Point]) -> Option<(usize, u32, u32)> {
        let margin = point.margin.unwrap_or_default().ceil() as u32;
        if point.kind.is_stall() && (margin > self.stall_ms || self.stall_ms == 0) {
            return None;
        }
        let just_enough = self.stall_ms.min(margin + 2);
        let draws =
            || 1 + later.iter().filter(|it| it.kind == point.kind).take(MOST_DRAWS - 1).count() as u32;
        let has_rival = || later.iter().any(|it| it.kind == Kind::Answer && it.group == point.group);
        match point.kind {
            Kind::AfterTimer | Kind::Slice => Some((0, just_enough, just_enough)),
            Kind::Tick if point.time > 0 => None,
            Kind::Start | Kind::BeforeTimer | Kind::Tick | Kind::Reading => {
                Some((1, self.stall_ms, self.stall_ms))
            }
            Kind::Teardown if margin < Self::TEARDOWN_MS => Some((1, self.stall_ms.max(margin + 2), 0)),
            Kind::Io | Kind::Spawn => Some((2, Self::IO_MS, Self::IO_MS / 2)),
            Kind::Answer if self.latency_ms > 0 && has_rival() => Some((2, self.latency_ms, Self::IO_MS)),
            Kind::ShortSleep => Some((2, 1, 0)),
            Kind::Low if point.time == 0 => Some((2, draws(), 0)),
            Kind::Still if point.time == 0 => Some((3, 1, 0)),
            Kind::High if point.time == 0 => Some((3, draws(), 0)),
            _ => None,
        }
    }

    /// A test may sleep while I/O is done, or give it a time-out. This is a delay that outlasts the longest such timer.
    fn outlast(self, point: &Point, timers: &[u32]) -> Option<u32> {
        let most = match point.kind {
            Kind::Io if point.time == 0 => self.latency_ms,
            Kind::Spawn if point.time == 0 => Self::SPAWN_MS,
            _ => return None,
        };
        let longest = timers.iter().filter(|delay| **delay <= most).max()?;
        Some((longest + longest / 4).min(most)).filter(|ms| *ms > Self::IO_MS)
    }
}

/// The changes that one test has yet to try.
#[derive(Debug)]
pub(super) struct Planner {
    /// Each change with its cost. The batches take turns, from the front.
    batches: Vec<Vec<(Change, u32)>>,
    /// How many changes at the front of the last batch are being tried.
    trying: usize,
    /// One stall can make up for another. So when all has been tried, the stalls get more turns, further apart.
    spread: Vec<Vec<(Change, u32)>>,
}

impl Planner {
    /// A test that `fails` is first tried on a fast machine.
    pub(super) fn new(test: &str, points: &[Point], fails: bool, limits: Limits) -> Self {
        let change =
            |point: &Point, amount| Change { test: test.to_owned(), point: point.id.clone(), amount };
        let choose = |(index, point)| Some((point, limits.choose(point, &points[index + 1..])?));
        let mut chosen: Vec<_> = points.iter().enumerate().filter_map(choose).collect();
        // Each line's first visit comes before any line's second.
        chosen.sort_by_key(|(point, _)| point.time);
        let mut batches = vec![Vec::new(); 4];
        for (point, (batch, amount, cost)) in chosen {
            batches[batch].push((change(point, amount), cost));
        }
        let timers = points.iter().filter(|point| point.kind == Kind::AfterTimer);
        // The preload doesn't see every limit, such as the runner's or a socket's. So each test gets one whole stall.
        if let Some(first) = timers.clone().next().filter(|_| batches[1].is_empty() && limits.stall_ms > 0) {
            batches[1].push((change(first, limits.stall_ms), limits.stall_ms));
        }
        let timers: Vec<_> = timers.filter_map(|point| Some(point.margin?.ceil() as u32)).collect();
        let outlasting = points.iter().filter_map(|point| Some((point, limits.outlast(point, &timers)?)));
        batches[3].extend(outlasting.map(|(point, ms)| (change(point, ms), ms / 2)));
        let alternate = |stalls: &Vec<_>, first| stalls.iter().skip(first).step_by(2).cloned().collect();
        let crowded = batches[..2].iter().filter(|stalls| stalls.len() > 1);
        let spread = crowded.flat_map(|stalls| [alternate(stalls, 0), alternate(stalls, 1)]).collect();
        if fails && points.iter().any(|point| point.kind == Kind::AfterTimer) {
            let fast = points.iter().filter(|point| point.kind == Kind::Fast);
            batches.insert(0, fast.map(|point| (change(point, 1), 0)).collect());
        }
        batches.retain(|batch| !batch.is_empty());
        Self { batches, trying: 0, spread }
    }

    pub(super) fn untried(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }

    pub(super) fn is_trying(&self) -> bool {
        self.trying > 0
    }

    pub(super) fn next(&mut self) -> Vec<Change> {
        if self.batches.is_empty() {
            self.batches = std::mem::take(&mut self.spread);
        }
        if self.batches.is_empty() {
            return Vec::new();
        }
        self.batches.rotate_left(1);
        let mut lost = 0;
        let fits = |(_, cost): &&(Change, u32)| {
            let is_first = lost == 0;
            lost += cost;
            is_first || lost <= MOST_LOST_MS
        };
        let batch = self.batches.last().into_iter().flatten();
        let changes: Vec<_> = batch.take_while(fits).map(|(change, _)| change.clone()).collect();
        self.trying = changes.len();
        changes
    }

    /// Only one thing is held at a time, so a run may have passed some changes by. Those get another turn.
    pub(super) fn learn(&mut self, reached: &[Point]) {
        let Some(batch) = self.batches.last_mut() else { return };
        let find = |change: &Change| reached.iter().find(|point| point.id == change.point);
        let tried: Vec<_> = batch.drain(..std::mem::take(&mut self.trying)).collect();
        if reached.iter().any(|point| point.ms.is_some()) {
            let is_passed_by = |(change, _): &(Change, u32)| find(change).is_some_and(|it| it.ms.is_none());
            batch.splice(0..0, tried.into_iter().filter(is_passed_by));
        }
        self.batches.retain(|batch| !batch.is_empty());
    }
}
