//! A file may need the others of its project, which a search or a filter leaves out. That is no fault of its tests.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use anyhow::Result;
use tickscope_real::node::{FileRun, Searched, TestStatus};

use super::{FirstRun, RealRunner, Tally};
use crate::project::Runner;

/// How often a test must fail alone before its other files get the credit for a pass.
const TRIES_ALONE: usize = 3;

fn failures(runs: &BTreeMap<PathBuf, FileRun>) -> usize {
    runs.values().flat_map(|run| &run.tests).filter(|test| test.status == TestStatus::Failed).count()
}

impl RealRunner<'_> {
    /// The first run, and the runner for all later ones. Mocha's files share a process, with its root hooks and plugins,
    /// so those later runs load the files that this one did.
    pub(crate) fn judge(&self, files: &[PathBuf], tally: Tally) -> Result<(FirstRun, Self)> {
        let mut first = self.first_run(files, tally)?;
        if self.project.runner != Runner::Mocha {
            return Ok((first, self.loading(Vec::new())));
        }
        let loaded = self.retry_among_all(files, &mut first)?.unwrap_or_else(|| first.finished());
        Ok((first, self.loading(loaded)))
    }

    /// After a failure, runs the files again with all of the project's loaded in Mocha's order. Gives those if that helps.
    fn retry_among_all(&self, files: &[PathBuf], first: &mut FirstRun) -> Result<Option<Vec<PathBuf>>> {
        let all = if failures(&first.files) == 0 { None } else { self.listed(None).ok() };
        let Some(all) = all.filter(|all| all != files) else { return Ok(None) };
        let among = self.loading(all.clone()).attempt(files, None, &|_| {})?.report;
        let helps = |without: &FirstRun| failures(&among.files) < failures(&without.files);
        // A flaky test may have passed by luck, so the files fail without the others once more.
        if !(among.has_ended && helps(first) && helps(&self.first_run(files, &|_| {})?)) {
            return Ok(None);
        }
        (first.files, first.fatal, first.strays) = (among.files, Vec::new(), among.strays);
        Ok(Some(all))
    }

    /// Drops each finding with no cause whose test fails whenever its file runs alone, and passes among the others.
    pub(crate) fn excuse_dependents(
        &self,
        first: &FirstRun,
        searched: &mut HashMap<PathBuf, HashMap<String, Searched>>,
    ) -> Result<()> {
        let status =
            |run: &FirstRun, file: &PathBuf, test: &str| run.files.get(file).map(|it| it.status(test));
        let files = first.finished();
        let mut together = None;
        for (file, tests) in searched.iter_mut().filter(|_| files.len() > 1) {
            let mut suspects: Vec<_> = tests.iter_mut().collect();
            suspects.retain(|(name, test)| {
                test.finding.as_ref().is_some_and(|it| it.point.is_none())
                    && status(first, file, name) == Some(TestStatus::Passed)
            });
            for _ in 0..TRIES_ALONE {
                if !suspects.is_empty() {
                    let alone = self.first_run(std::slice::from_ref(file), &|_| {})?;
                    suspects.retain(|(name, _)| status(&alone, file, name) == Some(TestStatus::Failed));
                }
            }
            for (name, test) in suspects {
                let together = match &together {
                    Some(run) => run,
                    None => together.insert(self.first_run(&files, &|_| {})?),
                };
                if status(together, file, name) == Some(TestStatus::Passed) {
                    (test.finding, test.needs_other_files) = (None, true);
                }
            }
        }
        Ok(())
    }
}
