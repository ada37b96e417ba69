//! The set of delays under which a run keeps its order so far, as a difference-bound matrix.

use crate::log::Point;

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
}

#[derive(Clone, Debug)]
pub(super) struct Zone {
    anchors: usize,
    /// The tightest limit on `a - b`, at `a * anchors + b`.
    limits: Vec<i64>,
}

impl Zone {
    pub(super) fn new(anchors: usize) -> Self {
        let mut limits = vec![UNBOUNDED; anchors * anchors];
        limits.iter_mut().step_by(anchors + 1).for_each(|own| *own = 0);
        Self { anchors, limits }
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
}
