//! A search at a terminal: it shows a bar, and Ctrl-C ends it early. A second Ctrl-C ends the process.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickscope::explore::{Observation, Runner, Trial};
use tickscope_process::interrupt;

pub(super) struct WithProgress<'r, R> {
    runner: &'r R,
    bar: ProgressBar,
    max_runs: u64,
}

impl<'r, R> WithProgress<'r, R> {
    pub(super) fn new(runner: &'r R, max_runs: u32) -> Result<Self> {
        interrupt::wind_up_first();
        let style = ProgressStyle::with_template(
            "{bar:30} {pos} of {len} known orders; Ctrl-C shows what was found",
        )?;
        let bar = ProgressBar::new(1).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { runner, bar, max_runs: max_runs.into() })
    }
}

impl<R: Runner> Runner for WithProgress<'_, R> {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        self.bar.inc(1);
        self.runner.run(trial)
    }

    fn progress(&self, tried: usize, untried: usize) {
        self.bar.set_length(self.max_runs.min((tried + untried) as u64));
        self.bar.set_position(tried as u64);
    }
}
