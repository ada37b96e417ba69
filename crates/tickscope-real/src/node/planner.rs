//! Chooses which of a test's points to try in its next run.
//!
//! A real run is dear, so one tries many points at once, and [`super::narrowing`] finds the one that mattered.

use std::collections::VecDeque;

use super::{Allowance, Beside, Change, Kind, Lead, Point};

/// The time that one test may be made to lose in one run. More would exhaust waits such as `findBy`'s second.
const MOST_LOST_MS: u32 = 500;
/// How many of a test's random numbers are chosen.
const MOST_DRAWS: usize = 3;
/// Between how many pairs of a test's readings a new second is tried.
const MOST_SECONDS: usize = 4;

/// Changes that may be made in one run, each with the time that it costs.
type Batch = Vec<(Change, u32)>;

/// What may vary, and how long to look.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many runs of a file try new points.
    pub rounds: usize,
    /// When all else has been tried, so are the points that seldom matter.
    pub is_thorough: bool,
    pub stall_ms: u32,
    /// How late each timer may be.
    pub jitter_ms: u32,
    /// The longest that an answer may take.
    pub latency_ms: u32,
    pub allowance: Allowance,
}

impl Limits {
    /// The longest that I/O is held, unless a timer of the test's is to go ahead of it.
    pub const IO_MS: u32 = 100;
    /// The longest stall that waits for a new second, as in `preload/seconds.cjs`.
    const SECOND_MS: u32 = 20;
    /// A new minute falls between two readings that are closer than this in fewer than one run in 10,000.
    const MINUTE_GAP_MS: f64 = 6.0;
    /// The most that a test's lateness adds up to, as in `preload/lateness.cjs`.
    const LATENESS_MS: u32 = 100;
    /// The latest that a process or a thread starts.
    const SPAWN_MS: u32 = 1000;
    /// The longest that a runner's worker lives on after its `window` has closed.
    pub const TEARDOWN_MS: u32 = 1000;

    /// The batch for a point, its amount, and the time that this costs. Changes that could undo each other are in
    /// different batches.
    fn choose(self, point: &Point, later: &[Point]) -> Option<(usize, u32, u32)> {
        let margin = point.margin.unwrap_or_default().ceil() as u32;
        if point.kind.is_stall() && self.stall_ms == 0 {
            return None;
        } else if point.kind.is_stall() && margin > self.stall_ms {
            // The test's own work may use up the rest of a longer timer.
            let is_near = point.slack.is_some_and(|slack| slack <= self.stall_ms.into());
            return is_near.then_some((1, self.stall_ms, self.stall_ms));
        }
        let just_enough = self.stall_ms.min(margin + 2);
        let draws =
            || 1 + later.iter().filter(|it| it.kind == point.kind).take(MOST_DRAWS - 1).count() as u32;
        let has_rival = || later.iter().any(|it| it.kind == Kind::Answer && it.group == point.group);
        match point.kind {
            Kind::AfterTimer | Kind::AfterFrame | Kind::Firing | Kind::Slice | Kind::Turn => {
                Some((0, just_enough, just_enough))
            }
            // The margin is the first timer's, and a later one may be the one that does harm.
            Kind::Finish => Some((0, self.stall_ms, 0)),
            Kind::Tick if point.time > 0 => None,
            Kind::Start
            | Kind::BeforeTimer
            | Kind::BeforeFrame
            | Kind::AfterSpawn
            | Kind::Tick
            | Kind::Loading
            | Kind::Reading => Some((1, self.stall_ms, self.stall_ms)),
            Kind::Teardown if margin < Self::TEARDOWN_MS => Some((1, self.stall_ms.max(margin + 2), 0)),
            Kind::Outliving if margin < Self::TEARDOWN_MS => Some((2, self.stall_ms.max(margin + 2), 0)),
            Kind::Io | Kind::Spawn | Kind::Import => Some((2, Self::IO_MS, Self::IO_MS / 2)),
            Kind::Answer if self.latency_ms > 0 && has_rival() => Some((2, self.latency_ms, Self::IO_MS)),
            Kind::ShortSleep => Some((2, 1, 0)),
            Kind::Low if point.time == 0 => Some((2, draws(), 0)),
            Kind::Still if point.time == 0 && !point.is_unlikely => Some((3, 1, 0)),
            Kind::High if point.time == 0 => Some((3, draws(), 0)),
            _ => None,
        }
    }

    /// A test may sleep while I/O is done, or give it a time-out. This is a delay that outlasts the longest such timer.
    fn outlast(self, point: &Point, timers: &[u32]) -> Option<u32> {
        let most = match point.kind {
            Kind::Io | Kind::Import => self.latency_ms,
            Kind::Spawn => Self::SPAWN_MS,
            _ => return None,
        };
        let longest = timers.iter().filter(|delay| **delay <= most).max()?;
        Some((longest + longest / 4).min(most).max(Self::IO_MS))
    }

    /// The points for a new second, each with how long after the first reading that begins. The wider the gap between
    /// two readings, the likelier a second is to begin there, so those are first.
    fn seconds(self, points: &[Point]) -> Vec<(&Point, u32)> {
        let gap = |point: &Point| point.margin.unwrap_or_default();
        let is_second = |point: &&Point| point.kind == Kind::Second && self.stall_ms >= Self::SECOND_MS;
        let mut seconds: Vec<_> = points.iter().filter(is_second).collect();
        let rank = |point: &Point| (!point.is_promising, point.is_unlikely);
        seconds.sort_by(|a, b| rank(a).cmp(&rank(b)).then(gap(b).total_cmp(&gap(a))));
        // The preload can wait for a run that is slower than this one, but hardly for a quicker.
        let after = |point: &Point| (point.elapsed.unwrap_or_default() * 0.7) as u32 + Self::SECOND_MS / 2;
        seconds.into_iter().take(MOST_SECONDS).map(|point| (point, after(point))).collect()
    }
}

/// The changes that one test has yet to try.
#[derive(Debug)]
pub(super) struct Planner {
    /// They take turns, from the front.
    batches: Vec<Batch>,
    /// How many changes at the front of the last batch are being tried.
    trying: usize,
    /// The batches for when those have all been tried.
    later: VecDeque<Vec<Batch>>,
}

/// Makes the batches of one test.
struct Batcher<'a> {
    test: &'a str,
    points: &'a [Point],
    limits: Limits,
}

impl Batcher<'_> {
    fn entry(&self, point: &Point, amount: u32, cost: u32) -> (Change, u32) {
        (Change::new(self.test, &point.id, amount), cost)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(move |point| point.kind == kind)
    }

    /// Four batches, of which the first two are stalls.
    fn chosen(&self, unlikely: bool) -> Vec<Batch> {
        let choose = |(index, point)| Some((point, self.limits.choose(point, &self.points[index + 1..])?));
        let wanted = self.points.iter().enumerate().filter(|(_, point)| point.is_unlikely == unlikely);
        let mut chosen: Vec<_> = wanted.filter_map(choose).collect();
        // Of the rest, each line's first visit comes before any line's second.
        chosen.sort_by_key(|(point, _)| (!point.is_promising, point.time));
        let mut batches = vec![Vec::new(); 4];
        for (point, (batch, amount, cost)) in chosen {
            batches[batch].push(self.entry(point, amount, cost));
        }
        batches
    }

    /// The preload doesn't see every limit, such as the runner's or a socket's. So a whole stall may matter anywhere.
    fn whole_stalls(&self) -> impl Iterator<Item = (Change, u32)> {
        let ms = self.limits.stall_ms;
        self.of_kind(Kind::AfterTimer).filter(move |_| ms > 0).map(move |it| self.entry(it, ms, ms))
    }

    fn outlasting(&self, is_wanted: impl Fn(&Point, u32) -> bool) -> Batch {
        let delay = |point: &Point| Some(point.margin?.ceil() as u32);
        let timers: Vec<_> = self.of_kind(Kind::AfterTimer).filter_map(delay).collect();
        let entry = |point| {
            let ms = self.limits.outlast(point, &timers).filter(|ms| is_wanted(point, *ms))?;
            Some(beside(self.entry(point, ms, ms / 2), Beside::WholeHolds))
        };
        self.points.iter().filter_map(entry).collect()
    }

    /// Each call of the function that lost the simulator's race is held: for a timer to go ahead, or for other I/O.
    fn losing(&self, lead: &Lead) -> Vec<Batch> {
        let function = |label: &str| label.rsplit_once('.').map(|(_, name)| name.to_owned());
        let Some(loser) = lead.loser.as_deref().and_then(function) else { return Vec::new() };
        let has_lost = |point: &Point| point.label.as_deref().and_then(function).as_ref() == Some(&loser);
        let held = self.of_kind(Kind::Io).filter(|point| has_lost(point));
        let overtaken = held.map(|point| self.entry(point, Limits::IO_MS, Limits::IO_MS / 2)).collect();
        vec![self.outlasting(|point, _| has_lost(point)), overtaken]
    }

    /// One timer that is late is only a short stall.
    fn late(&self) -> Batch {
        let timers = self.of_kind(Kind::AfterTimer).chain(self.of_kind(Kind::Tick));
        let is_wanted = self.limits.jitter_ms > 0 && timers.count() > 1;
        let entry = |point| self.entry(point, self.limits.jitter_ms, 0);
        self.of_kind(Kind::Late).filter(|_| is_wanted).map(entry).collect()
    }

    /// Lateness may use up the part of a margin that a stall leaves.
    fn late_stalls(&self) -> Batch {
        let Limits { stall_ms, jitter_ms, .. } = self.limits;
        let is_near =
            |point: &&Point| point.margin <= Some(stall_ms.saturating_add(Limits::LATENESS_MS).into());
        let points = self.of_kind(Kind::BeforeTimer).chain(self.of_kind(Kind::Tick)).filter(is_near);
        let is_wanted = stall_ms > 0 && !self.late().is_empty();
        let mut points: Vec<_> = points.filter(|_| is_wanted).collect();
        points.sort_by_key(|point| point.time);
        let stalls = points.into_iter().map(|point| self.entry(point, stall_ms, stall_ms));
        stalls.map(|entry| beside(entry, Beside::Lateness(jitter_ms))).collect()
    }

    fn fast(&self) -> Batch {
        let has_timer = self.of_kind(Kind::AfterTimer).next().is_some();
        self.of_kind(Kind::Fast).filter(|_| has_timer).map(|point| self.entry(point, 1, 0)).collect()
    }

    /// A fine clock never quite stands still, and one that does falls behind any other that the test reads. So those
    /// are tried only as a cure.
    fn still(&self) -> Batch {
        let is_doubtful = |point: &&Point| point.is_unlikely && point.time == 0;
        self.of_kind(Kind::Still).filter(is_doubtful).map(|point| self.entry(point, 1, 0)).collect()
    }
}

fn beside((change, cost): (Change, u32), beside: Beside) -> (Change, u32) {
    (Change { beside: Some(beside), ..change }, cost)
}

/// One stall can make up for another, so these have them further apart.
fn spread(stalls: &[Batch]) -> Vec<Batch> {
    let alternate = |stalls: &Batch, first| stalls.iter().skip(first).step_by(2).cloned().collect();
    let crowded = stalls.iter().filter(|stalls| stalls.len() > 1);
    crowded.flat_map(|stalls| [alternate(stalls, 0), alternate(stalls, 1)]).collect()
}

/// Spread stalls can still make up for each other, as in two measurements that are compared. A later one is first.
fn singly(stalls: &[Batch]) -> Vec<Batch> {
    let crowded = stalls.iter().filter(|stalls| stalls.len() > 2);
    crowded.flatten().rev().map(|stall| vec![stall.clone()]).collect()
}

impl Planner {
    /// A test that `fails` is first tried on a fast machine. One with a `lead` follows that first, and is thorough.
    pub(super) fn new(
        test: &str,
        points: &[Point],
        fails: bool,
        lead: Option<&Lead>,
        limits: Limits,
    ) -> Self {
        let batcher = Batcher { test, points, limits };
        let is_first = |point: &Point| point.time == 0 && !point.is_unlikely;
        let mut batches = batcher.chosen(false);
        if batches[1].is_empty() {
            batches[1].extend(batcher.whole_stalls().take(1));
        }
        batches[3].extend(batcher.outlasting(|point, ms| is_first(point) && ms > Limits::IO_MS));
        let mut later = VecDeque::from([vec![batcher.late()], spread(&batches[..2])]);
        // Setting the clock ahead could cure a test for another reason than a new second.
        let mut seconds = limits.seconds(if fails { &[] } else { points }).into_iter().peekable();
        let minute = seconds.peek().copied().filter(|(point, _)| point.margin >= Some(Limits::MINUTE_GAP_MS));
        let second = |(point, after)| batcher.entry(point, after, Limits::SECOND_MS);
        batches[0].splice(0..0, seconds.next_if(|(point, _)| !point.is_unlikely).map(second));
        if limits.is_thorough || lead.is_some() {
            let mut unlikely = batcher.chosen(true);
            unlikely.push(batcher.whole_stalls().filter(|it| !batches[1].contains(it)).collect());
            unlikely.extend(seconds.map(|it| vec![second(it)]));
            unlikely.extend(minute.map(|it| vec![beside(second(it), Beside::NewMinute)]));
            let spread = spread(&unlikely);
            later[0].extend((!fails).then(|| batcher.fast()));
            let held = batcher.outlasting(|point, ms| is_first(point) && ms == Limits::IO_MS);
            let single = singly(&batches[..2]);
            later.extend([vec![batcher.late_stalls(), held], unlikely, spread, single]);
        }
        if fails {
            batches.splice(0..0, [batcher.fast(), batcher.still()]);
        }
        batches.splice(0..0, lead.into_iter().flat_map(|lead| batcher.losing(lead)));
        later.iter_mut().chain([&mut batches]).for_each(|batches| batches.retain(|batch| !batch.is_empty()));
        later.retain(|batches| !batches.is_empty());
        Self { batches, trying: 0, later }
    }

    pub(super) fn untried(&self) -> usize {
        self.batches.iter().map(Vec::len).sum()
    }

    pub(super) fn is_trying(&self) -> bool {
        self.trying > 0
    }

    pub(super) fn next(&mut self) -> Vec<Change> {
        if self.batches.is_empty() {
            self.batches = self.later.pop_front().unwrap_or_default();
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
        let has_made_one = reached.iter().any(|point| point.ms.is_some());
        // The answer that was held in its place may be an earlier test's.
        let may_wait = |it: &Point| has_made_one || it.kind == Kind::Answer;
        let is_passed_by =
            |(change, _): &(Change, u32)| find(change).is_some_and(|it| it.ms.is_none() && may_wait(it));
        batch.splice(0..0, tried.into_iter().filter(is_passed_by));
        self.batches.retain(|batch| !batch.is_empty());
    }
}
