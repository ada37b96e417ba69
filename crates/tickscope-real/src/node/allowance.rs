//! How long a search goes on. A failure that has been seen is always narrowed down, so time is kept for that.

use std::time::{Duration, Instant};

/// The default has no end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance(Option<(Instant, Duration)>);

impl Allowance {
    pub fn new(began: Instant, length: Duration) -> Self {
        Self(Some((began, length)))
    }

    /// Whether a file may try new delays once more.
    pub(super) fn has_a_round(self, has_suspects: bool) -> bool {
        self.is_within(if has_suspects { 0.5 } else { 0.7 })
    }

    pub(super) fn is_left(self) -> bool {
        self.is_within(1.0)
    }

    fn is_within(self, part: f64) -> bool {
        self.0.is_none_or(|(began, length)| began.elapsed() < length.mul_f64(part))
    }
}
