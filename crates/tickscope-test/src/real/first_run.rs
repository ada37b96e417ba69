//! The run that judges: the project's runner as it is, with nothing of ours but a reporter.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tickscope_real::node::{Ending, FileRun, Problem};

use super::{Attempt, RealRunner, Tally};

#[derive(Default)]
pub(crate) struct FirstRun {
    pub(crate) files: BTreeMap<PathBuf, FileRun>,
    /// The files that took the runner down with them. They aren't searched.
    pub(crate) fatal: Vec<PathBuf>,
    /// Errors that fail the run, and name no file.
    pub(crate) strays: Vec<Problem>,
    pub(crate) shuffles: bool,
}

impl FirstRun {
    /// The files that the runner finished.
    pub(super) fn finished(&self) -> Vec<PathBuf> {
        self.files.keys().filter(|file| !self.fatal.contains(file)).cloned().collect()
    }
}

impl RealRunner<'_> {
    /// Every file gets a verdict, unless the run is interrupted. If the runner crashes or hangs, the files that it
    /// didn't finish run again, in halves, until the one at fault is alone.
    pub(crate) fn first_run(&self, files: &[PathBuf], tally: Tally) -> Result<FirstRun> {
        let mut first = FirstRun::default();
        let mut waiting = self.attempts(files, None, tally)?;
        while let Some(attempt) = waiting.pop() {
            let left = attempt.left();
            let Attempt { files, report, ending } = attempt;
            let has_results = !report.files.is_empty();
            // A `globalSetup` that throws also ends the run with no result.
            let has_failed =
                !has_results && matches!(&ending, Ending::Exited(status, _) if !status.success());
            let is_left_out = report.has_ended && report.strays.is_empty() && !has_failed;
            first.shuffles |= report.shuffles;
            first.files.extend(report.files);
            first.strays.extend(report.strays.iter().filter(|_| left.is_empty()).cloned());
            match &*left {
                _ if matches!(ending, Ending::Stopped) => {}
                [] => {}
                [file, ..] if is_left_out || is_unknown(&ending) => bail!(
                    "{} doesn't take {} for a test file; add it to the configuration, or match it with --include",
                    self.project.runner,
                    self.name_of(file)
                ),
                _ if !report.has_started || report.has_ended && !has_results => {
                    let why: String = report.strays.iter().map(|it| format!("\n{}", it.message)).collect();
                    bail!("{}{why}", self.cannot_start(&ending))
                }
                [file] if files.len() == 1 => {
                    first.files.entry(file.clone()).or_default().fail(self.unfinished(&ending));
                    first.fatal.push(file.clone());
                }
                _ => waiting.extend(self.in_halves(&left, None, tally)?),
            }
        }
        Ok(first)
    }
}

fn is_unknown(ending: &Ending) -> bool {
    let words = ["No test files found", "No tests found"];
    matches!(ending, Ending::Exited(_, printed) if words.iter().any(|it| printed.contains(it)))
}
