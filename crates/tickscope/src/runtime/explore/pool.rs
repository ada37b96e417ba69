//! Runs trials side by side, and gives their results in order.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use tickscope_core::{Instant, Plan, RunLog};

use super::noise::Noise;
use super::{Engine, Observation, Trial};

/// As much as a main thread has.
const STACK_SIZE: usize = 8 << 20;

/// Real time, unless a test stands in for a slower or faster machine.
pub(super) type Clock<'c> = &'c (dyn Fn() -> Instant + Sync);

pub(super) struct Pool<'r> {
    engine: &'r dyn Engine,
    clock: Clock<'r>,
    pub(super) threads: usize,
    /// No run starts after this.
    pub(super) deadline: Option<Instant>,
    /// Nor after this, once one of its batch has failed.
    pub(super) deadline_on_failure: Option<Instant>,
    /// The log of the default order.
    pub(super) usual: Option<RunLog>,
    /// The platform's modules that the default order loaded.
    pub(super) modules: Vec<Box<str>>,
    /// It is taken out of every ending.
    pub(super) noise: Noise,
    /// Whether runs are to say what they were given.
    pub(super) wants_inputs: bool,
    is_refused: AtomicBool,
}

impl<'r> Pool<'r> {
    pub(super) fn new(engine: &'r dyn Engine, threads: usize, clock: Clock<'r>) -> Self {
        Self {
            engine,
            clock,
            threads: threads.max(1),
            deadline: None,
            deadline_on_failure: None,
            usual: None,
            modules: Vec::new(),
            noise: Noise::default(),
            wants_inputs: false,
            is_refused: AtomicBool::new(false),
        }
    }

    pub(super) fn now(&self) -> Instant {
        (self.clock)()
    }

    /// Whether the engine has ended the search.
    pub(super) fn is_refused(&self) -> bool {
        self.is_refused.load(Ordering::Relaxed)
    }

    /// An observation for each plan, up to the first for which there was no time or that the engine refused.
    pub(super) fn run(&self, plans: &[Plan]) -> Vec<Observation> {
        let shared = |plan: &Plan| self.usual.as_ref().map_or(0, |usual| plan.shared_decisions(usual));
        let trial = |plan: &Plan| Trial {
            plan: Box::new(plan.clone()),
            shared: shared(plan),
            describes: false,
            wants_inputs: self.wants_inputs,
            modules: self.modules.clone(),
        };
        self.run_trials(&plans.iter().map(trial).collect::<Vec<_>>())
    }

    /// One run, whose observation says what its tasks are.
    pub(super) fn describe(&self, plan: Plan) -> Option<Observation> {
        self.run_trials(&[Trial {
            plan: Box::new(plan),
            shared: 0,
            describes: true,
            wants_inputs: false,
            modules: Vec::new(),
        }])
        .pop()
    }

    fn run_trials(&self, trials: &[Trial]) -> Vec<Observation> {
        let results: Vec<OnceLock<Observation>> = trials.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let has_failure = AtomicBool::new(false);
        let is_in_time = || {
            let earlier = self.deadline_on_failure.filter(|_| has_failure.load(Ordering::Relaxed));
            earlier.or(self.deadline).is_none_or(|end| self.now() < end)
        };
        let work = || -> Option<()> {
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let trial = trials.get(index).filter(|_| is_in_time())?;
                let observation = self.engine.run(trial);
                self.is_refused.fetch_or(observation.is_none(), Ordering::Relaxed);
                has_failure.fetch_or(observation.as_ref()?.failure.is_some(), Ordering::Relaxed);
                results[index].set(observation?).ok()?;
            }
        };
        thread::scope(|scope| {
            for _ in 0..self.threads.min(trials.len()) {
                if thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work).is_err() {
                    work();
                }
            }
        });
        let mut seen: Vec<_> = results.into_iter().map_while(OnceLock::into_inner).collect();
        seen.iter_mut().filter_map(|it| it.ending.as_mut()).for_each(|ending| self.noise.remove_from(ending));
        seen
    }
}
