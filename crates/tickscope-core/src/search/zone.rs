//! The set of delays under which a run keeps its order so far, as a difference-bound matrix.

use crate::log::{Point, VariableDelay};

const UNBOUNDED: i64 = i64::MAX / 4;

/// `a - b <= limit`, in microseconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    a: usize,
    b: usize,
    limit: i64,
}

impl Bound {
    /// `first` comes at most `lateness` after `second`. A negative lateness puts it that much before.
    pub(super) fn by(first: Point, second: Point, lateness: i64) -> Self {
        Self { a: first.anchor, b: second.anchor, limit: second.offset - first.offset + lateness }
    }

    /// Whether it holds when the anchors lie at `times`.
    pub(super) fn holds(self, times: &[i64]) -> bool {
        times[self.a] - times[self.b] <= self.limit
    }

    /// The same, loosened until it holds at `times`.
    pub(super) fn stretched_to(self, times: &[i64]) -> Self {
        Self { limit: self.limit.max(times[self.a] - times[self.b]), ..self }
    }
}

/// When each anchor lies, if `delays` have these `lengths`.
pub(super) fn anchor_times(delays: &[VariableDelay], lengths: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut times = vec![0];
    for (delay, length) in delays.iter().zip(lengths) {
        times.push(times[delay.from.anchor] + delay.from.offset + length);
    }
    times
}

#[derive(Clone, Debug)]
pub(super) struct Zone {
    anchors: usize,
    /// The tightest limit on `a - b`, at `a * anchors + b`.
    limits: Vec<i64>,
}

impl Zone {
    /// Each of `delays` anywhere in its range.
    pub(super) fn new(delays: &[VariableDelay]) -> Self {
        let anchors = delays.len() + 1;
        let mut limits = vec![UNBOUNDED; anchors * anchors];
        limits.iter_mut().step_by(anchors + 1).for_each(|own| *own = 0);
        let mut zone = Self { anchors, limits };
        for (delay, anchor) in delays.iter().zip(1..) {
            zone.confine(Point::at_anchor(anchor), delay.from, delay.low, delay.high);
        }
        zone
    }

    fn limit(&self, a: usize, b: usize) -> i64 {
        self.limits[a * self.anchors + b]
    }

    /// The least and the most that `point` can lie after `from`.
    pub(super) fn span(&self, point: Point, from: Point) -> (i64, i64) {
        let shift = point.offset - from.offset;
        (shift - self.limit(from.anchor, point.anchor), shift + self.limit(point.anchor, from.anchor))
    }

    /// Whether `bounds`, which all involve one anchor, can hold together.
    pub(super) fn admits(&self, bounds: &[Bound]) -> bool {
        // A contradiction is a negative cycle, and it passes through the shared anchor once.
        let alone = |bound: &Bound| bound.limit + self.limit(bound.b, bound.a) >= 0;
        let chained = |into: &Bound| {
            let onward = bounds.iter().filter(|out| out.a == into.b);
            onward.into_iter().all(|out| into.limit + out.limit + self.limit(out.b, into.a) >= 0)
        };
        bounds.iter().all(|bound| alone(bound) && chained(bound))
    }

    /// Adds `bound`, unless it would leave no delays at all.
    pub(super) fn narrow(&mut self, bound: Bound) {
        let Bound { a, b, limit } = bound;
        if limit >= self.limit(a, b) || limit + self.limit(b, a) < 0 {
            return;
        }
        for x in 0..self.anchors {
            let to_b = self.limit(x, a) + limit;
            if to_b >= self.limit(x, b) || to_b >= UNBOUNDED / 2 {
                continue;
            }
            for y in 0..self.anchors {
                let through = to_b + self.limit(b, y);
                if through < self.limit(x, y) && through < UNBOUNDED / 2 {
                    self.limits[x * self.anchors + y] = through;
                }
            }
        }
    }

    /// Puts `point` between `low` and `high` after `from`.
    pub(super) fn confine(&mut self, point: Point, from: Point, low: i64, high: i64) {
        self.narrow(Bound::by(point, from, high));
        self.narrow(Bound::by(from, point, -low));
    }

    /// A length for each of `delays`, the earliest first, as near to its `preferred` one as the zone allows.
    pub(super) fn solve(
        mut self,
        delays: &[VariableDelay],
        preferred: fn(&VariableDelay) -> i64,
    ) -> Vec<i64> {
        let fix = |(delay, anchor): (&VariableDelay, usize)| {
            let (low, high) = self.span(Point::at_anchor(anchor), delay.from);
            let length = nearest_round(preferred(delay), low, high);
            self.confine(Point::at_anchor(anchor), delay.from, length, length);
            length
        };
        delays.iter().zip(1..).map(fix).collect()
    }
}

/// `usual` if it lies in `low..=high`, and otherwise the roundest number near the end that is closer to it.
fn nearest_round(usual: i64, low: i64, high: i64) -> i64 {
    let nearest = usual.clamp(low, high);
    let inwards = |unit: i64| if usual < low { (low + unit - 1) / unit * unit } else { high / unit * unit };
    let rounded = [10_000, 1_000].map(inwards).into_iter().find(|length| (low..=high).contains(length));
    rounded.filter(|_| nearest != usual).unwrap_or(nearest)
}
