//! One verdict for each test, from what both engines saw.
//!
//! Invariant: a test is `failed` only if the real runner failed it, and `passed` only if the real runner passed it.

use std::collections::HashMap;
use std::path::Path;

use tickscope_real::node::{FileRun, Searched, TestRun, TestStatus};

use super::Outcome;
use crate::real::RealRunner;
use crate::results::{Cause, Flake, Status, TestResult};

/// What came of a file in the simulator.
pub(super) enum Simulated {
    Ran(Vec<TestResult>),
    /// With the reason.
    Refused(String),
    OutOfTime,
}

pub(super) struct Evidence<'a> {
    pub(super) file: &'a Path,
    pub(super) first: &'a FileRun,
    /// Nothing if the simulator wasn't asked.
    pub(super) simulated: Option<Simulated>,
    pub(super) searched: HashMap<String, Searched>,
    /// The real search never began.
    pub(super) is_cut_short: bool,
}

impl Simulated {
    /// The result for a test that the runner passed, or why the simulator can't take it.
    fn agreeing(&self, name: &str, first: &FileRun) -> Result<&TestResult, String> {
        let first_line = |text: &str| text.lines().next().unwrap_or_default().to_owned();
        let tests = match self {
            Self::Ran(tests) => tests,
            Self::Refused(why) => return Err(first_line(why)),
            Self::OutOfTime => return Err("its share of the time ran out".to_owned()),
        };
        let find = |name: &str| tests.iter().find(|test| test.name == name);
        let own = find(name).filter(|test| test.status != Status::Skipped);
        // What a test leaves behind when only the simulator fails it is our doing.
        let is_misjudged = |test: &&TestResult| {
            matches!(test.status, Status::Failed | Status::Unsupported)
                && first.status(&test.name) == TestStatus::Passed
        };
        let earlier = own.and_then(|test| test.flake.as_ref()).into_iter().flat_map(|flake| &flake.after);
        let own = earlier.filter_map(|name| find(name)).find(is_misjudged).or(own);
        match own.or(find("")) {
            Some(test) if matches!(test.status, Status::Passed | Status::Flaky) && own.is_some() => Ok(test),
            Some(TestResult { errors, .. }) if !errors.is_empty() => Err(first_line(&errors[0].message)),
            _ => Err("it runs no test of that name".to_owned()),
        }
    }
}

impl Evidence<'_> {
    pub(super) fn add_to(mut self, outcome: &mut Outcome, runner: &RealRunner) {
        for test in &self.first.tests {
            let searched = self.searched.remove(&test.name).unwrap_or_default();
            let is_live = test.status == TestStatus::Passed && !test.name.is_empty();
            outcome.unsearchable += usize::from(is_live && searched.is_unsearchable);
            let simulated = match self
                .simulated
                .as_ref()
                .filter(|_| is_live)
                .map(|it| it.agreeing(&test.name, self.first))
            {
                Some(Err(why)) => {
                    match outcome.gaps.iter_mut().find(|(known, _)| *known == why) {
                        Some((_, tests)) => *tests += 1,
                        None => outcome.gaps.push((why, 1)),
                    }
                    None
                }
                agreed => agreed.and_then(Result::ok).cloned(),
            };
            let is_unshortened = searched.finding.as_ref().is_some_and(|it| it.is_cut_short);
            let mut result = self.verdict(test, simulated, searched, runner);
            let was_late = self.is_cut_short || matches!(self.simulated, Some(Simulated::OutOfTime));
            result.cut_short = match result.status {
                Status::Passed => result.cut_short || was_late,
                _ => is_unshortened,
            };
            if !test.name.is_empty() || result.status.is_fault() {
                outcome.tests.push(result);
            }
        }
    }

    fn verdict(
        &mut self,
        test: &TestRun,
        simulated: Option<TestResult>,
        searched: Searched,
        runner: &RealRunner,
    ) -> TestResult {
        let usual = runner.result(self.file, test);
        let needs_other_files = searched.needs_other_files;
        let runs = searched.runs.max(usual.runs) + simulated.as_ref().map_or(0, |it| it.runs);
        let cut_short = searched.is_cut_short || simulated.as_ref().is_some_and(|it| it.cut_short);
        // The simulator blames work that outlives the window on its test, and the runner on the file.
        let leaks = simulated.as_ref().and_then(|it| it.flake.as_ref()?.cause) == Some(Cause::Leak);
        let of_file =
            || self.searched.get_mut("").filter(|_| leaks)?.finding.take_if(|it| it.point.is_some());
        let real = searched.finding.or_else(of_file).map(|finding| runner.flaky(self.file, &finding));
        let result = match (simulated, real) {
            (Some(simulated), Some(real)) if simulated.status == Status::Flaky => joined(simulated, real),
            (_, Some(result)) | (Some(result), None) => result,
            (None, None) => usual.clone(),
        };
        let needs_earlier_tests = result.needs_earlier_tests || needs_other_files;
        TestResult { name: usual.name, took: usual.took, runs, cut_short, needs_earlier_tests, ..result }
    }
}

/// The simulator's race and replay are kept only if the real runner failed on the same line.
fn joined(simulated: TestResult, real: TestResult) -> TestResult {
    let line = |test: &TestResult| test.errors.first()?.site().map(|site| (site.file.clone(), site.line));
    match (&simulated.flake, &real.flake) {
        (Some(found), Some(proved)) if line(&simulated) == line(&real) => {
            let flake = Flake {
                confirmed: true,
                proof: proved.proof.clone(),
                confirm: proved.confirm.clone(),
                cause: proved.cause.or(found.cause),
                delayed: proved.delayed,
                fails_if_quick: proved.fails_if_quick,
                stall_ms: proved.stall_ms.or(found.stall_ms),
                leak: proved.leak.clone().or(found.leak.clone()),
                ..found.clone()
            };
            TestResult { flake: Some(flake), ..simulated }
        }
        _ => real,
    }
}
