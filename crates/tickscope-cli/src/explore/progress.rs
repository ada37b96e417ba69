//! A search at a terminal: it shows a bar, and Ctrl-C ends it early. A second Ctrl-C ends the process.

use std::fmt::Display;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickscope::Schedule;
use tickscope::explore::{Engine, EngineKind, Observation, Trial};
use tickscope_process::interrupt;

pub(super) struct WithProgress<'e, E> {
    engine: &'e E,
    bar: ProgressBar,
    max_runs: u64,
    /// How many orders have been listed, if they are to be.
    listed: Option<AtomicUsize>,
}

impl<'e, E> WithProgress<'e, E> {
    pub(super) fn new(engine: &'e E, options: &super::Options) -> Result<Self> {
        interrupt::wind_up_first();
        let words = crate::words::tell!("known-orders", done = "{pos}", all = "{len}");
        let style = ProgressStyle::with_template(&format!("{{bar:30}} {words}"))?;
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self {
            engine,
            bar,
            max_runs: options.max_runs.into(),
            listed: options.list_orders.then(AtomicUsize::default),
        })
    }
}

impl<E: Engine> Engine for WithProgress<'_, E> {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        self.bar.inc(1);
        self.engine.run(trial)
    }

    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn assumptions(&self) -> Vec<String> {
        self.engine.assumptions()
    }

    fn tried(&self, why: &dyn Display, schedule: &Schedule) {
        if let Some(listed) = &self.listed {
            let number = listed.fetch_add(1, Ordering::Relaxed) + 1;
            self.bar.suspend(|| {
                crate::diagnostics::note(&format!("order {number} is {schedule}, planned for {why}"))
            });
        }
    }

    fn progress(&self, tried: usize, untried: usize) {
        self.bar.set_length(self.max_runs.min((tried + untried) as u64));
        self.bar.set_position(tried as u64);
    }
}
