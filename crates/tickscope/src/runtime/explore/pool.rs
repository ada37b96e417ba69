//! Runs trials side by side, and gives their results in order.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use tickscope_core::Plan;

use super::{Observation, Runner, Trial};

/// As much as a main thread has.
const STACK_SIZE: usize = 8 << 20;

pub(super) struct Pool<'r> {
    runner: &'r dyn Runner,
    threads: usize,
    began: Instant,
    budget: Duration,
    started: AtomicUsize,
}

impl<'r> Pool<'r> {
    pub(super) fn new(runner: &'r dyn Runner, threads: usize, budget: Duration) -> Self {
        Self { runner, threads: threads.max(1), began: Instant::now(), budget, started: AtomicUsize::new(0) }
    }

    pub(super) fn extend(&mut self, time: Duration) {
        self.budget = self.budget.saturating_add(time);
    }

    /// An observation for each plan, up to the first for which there was no time or that the runner refused.
    pub(super) fn run(&self, plans: &[Plan]) -> Vec<Observation> {
        let results: Vec<_> = plans.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || -> Option<()> {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let plan = plans.get(index).filter(|_| self.has_time())?;
                let observation = self.runner.run(&Trial(plan.clone()))?;
                results[index].get_or_init(|| observation);
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.threads.min(plans.len()) {
                if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).is_err() {
                    work();
                }
            }
        });
        results.into_iter().map_while(OnceLock::into_inner).collect()
    }

    /// The first run always has.
    fn has_time(&self) -> bool {
        self.started.fetch_add(1, Ordering::Relaxed) == 0 || self.began.elapsed() < self.budget
    }
}
