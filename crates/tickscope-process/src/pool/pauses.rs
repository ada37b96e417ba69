//! Where forking workers should pause: at the decision of the default order that saves the most time.

use std::time::Duration;

/// A pause is good enough if it saves this part of what the best one would.
const GOOD_ENOUGH: f64 = 0.8;
/// Less than this isn't worth another process.
const LEAST_GAIN: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(super) struct Pauses {
    /// The processor time that the default order had used at each decision.
    times: Vec<Duration>,
    /// For each decision, how many trials so far could have begun there.
    uses: Vec<u32>,
}

impl Pauses {
    pub(super) fn new(times: Vec<Duration>) -> Self {
        Self { uses: vec![0; times.len()], times }
    }

    /// Notes a trial that has `shared` decisions of the default order, and gives the best pause that serves it.
    pub(super) fn best_for(&mut self, shared: usize) -> Option<usize> {
        self.uses.iter_mut().take(shared + 1).for_each(|uses| *uses += 1);
        let savings = self.times.iter().zip(&self.uses).map(|(time, uses)| *time * *uses).take(shared + 1);
        savings.enumerate().max_by_key(|(_, saving)| *saving).map(|(decision, _)| decision)
    }

    /// Whether a worker that pauses at `own` is nearly as good as one that pauses at `best`.
    pub(super) fn will_do(&self, own: usize, best: usize) -> bool {
        self.times[own] + LEAST_GAIN >= self.times[best].mul_f64(GOOD_ENOUGH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_trials_that_part_before_loading_do_not_spoil_the_pause_after_it() {
        let mut pauses = Pauses::new([1, 300, 301, 320].map(Duration::from_millis).into());
        assert_eq!([0, 1, 1, 0, 3].map(|shared| pauses.best_for(shared)), [0, 1, 1, 0, 1].map(Some));
        assert!(pauses.will_do(1, 3) && !pauses.will_do(0, 1));
    }
}
