//! The bar that shows on a terminal while the tests run.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tickscope_test::suite::Progress;

use crate::diagnostics;
use crate::words::{tell, translated};

pub(super) struct Bar(ProgressBar);

impl Bar {
    pub(super) fn new() -> Self {
        let words = tell!("test-progress", done = "{pos}", all = "{len}", stage = "{msg}");
        let style = ProgressStyle::with_template(&format!("{{bar:30}} {words}"));
        let bar = ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self(bar.with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, stage: &str, files: usize) {
        self.0.set_position(0);
        self.0.set_length(files as u64);
        self.0.set_message(translated(stage));
    }

    fn add(&self, files: usize) {
        self.0.inc(files as u64);
    }

    fn note(&self, text: &str) {
        self.0.suspend(|| diagnostics::note(text));
    }
}
