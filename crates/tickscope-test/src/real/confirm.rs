//! `confirm FILE --test NAME`: one order of one test, in the project's runner.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tickscope_process::{Settings, interrupt};
use tickscope_real::node::{Amounts, FileRun, Lead, Limits, Plan, Preload, Subject, TestStatus, search};

use super::{RealRunner, lead};
use crate::project::Runner;
use crate::results::TestResult;
use crate::simulator::replay::Choice;
use crate::suite::{ROUNDS, STALL, limits};

/// What the real runner made of an order.
pub struct Confirmation {
    /// Such as `Vitest 4.1.0`.
    pub runner: String,
    /// Whether the order was said to fail.
    pub should_fail: bool,
    pub result: TestResult,
    /// What was delayed, each as a clause.
    pub changes: Vec<String>,
}

/// With `inspect`, the runner has the terminal, and waits for a debugger.
pub fn confirm(
    file: &Path,
    choice: &Choice,
    settings: &Settings,
    tries: usize,
    inspect: bool,
) -> Result<Confirmation> {
    let path = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
    let name = choice.test.last().context("name the test with --test")?;
    let mut runner = RealRunner::new(std::slice::from_ref(&path), &[], None, &choice.overrides, settings)?;
    if runner.project.runner == Runner::Mocha {
        runner = runner.judge(std::slice::from_ref(&path), &|_| {})?.1;
    }
    let (amounts, should_fail) = match settings.schedule.as_ref().and_then(Amounts::of_token) {
        Some(amounts) => (amounts, true),
        None => {
            let verdict = choice.verdict(file, settings)?;
            let (fails, schedule) = (verdict.failure().is_some(), settings.schedule.as_ref());
            let lead = lead(name, &verdict.delays);
            let amounts = match schedule.filter(|schedule| fails && !schedule.is_default()) {
                Some(schedule) => {
                    let limits = limits(settings, ROUNDS, STALL, schedule.jitter());
                    runner.plan_that_fails(&path, name, Plan(lead), limits)?
                }
                None => Plan(lead),
            };
            (amounts.amounts(), fails)
        }
    };
    let plan = BTreeMap::from([(path.clone(), amounts)]);
    let mut run = if inspect { runner.inspected(&path, &plan)? } else { runner.once(&path, &plan)? };
    // A stray error fails the file, and not the test.
    let fails = |run: &FileRun| [name, ""].into_iter().find(|it| run.status(it) == TestStatus::Failed);
    for _ in 1..tries {
        if inspect || fails(&run).is_some() == should_fail {
            break;
        }
        run = runner.once(&path, &plan)?;
    }
    let test = run.test(fails(&run).unwrap_or(name)).filter(|test| test.status != TestStatus::Skipped);
    let test = test.with_context(|| format!("{} runs no test named `{name}`", runner.name_of(&path)))?;
    let made = run.tests.iter().flat_map(|test| run.points_of(&test.name));
    let mut changes: Vec<_> = made.filter_map(|point| Some(runner.places.change(point, point.ms?))).collect();
    changes.dedup();
    ensure!(
        !changes.is_empty() || plan[&path] == Amounts::default() || test.status == TestStatus::Failed,
        "the test never came to the line that this schedule delays; if the files have changed, run `tickscope test` again"
    );
    Ok(Confirmation { runner: runner.title(), should_fail, result: runner.result(&path, test), changes })
}

impl RealRunner<'_> {
    fn once(&self, file: &PathBuf, plan: &BTreeMap<PathBuf, Amounts>) -> Result<FileRun> {
        let mut attempt = self.attempt(std::slice::from_ref(file), Some(plan), &|_| {})?;
        attempt.report.files.remove(file).ok_or_else(|| self.cannot_start(&attempt.ending))
    }

    /// The simulator's stalls have no exact twin in Node, so the test is searched there, its delays first.
    fn plan_that_fails(&self, file: &PathBuf, name: &str, lead: Plan, limits: Limits) -> Result<Plan> {
        let first = self.once(file, &BTreeMap::from([(file.clone(), Amounts::default())]))?;
        let mut observed = first.clone();
        observed.points.retain(|test, _| test == name || test.is_empty());
        let leads = BTreeMap::from([(name.to_owned(), Lead { changes: lead.0.clone(), loser: None })]);
        let subject = Subject { file: file.clone(), first, observed, leads };
        let mut found =
            search(&[subject], limits, |plans| self.run(&plans, &|_| {}).unwrap_or_default()).remove(0);
        ensure!(!interrupt::happened(), "it was interrupted");
        let finding =
            [name, ""].into_iter().find_map(|it| found.remove(it)?.finding.filter(|it| !it.is_cure));
        Ok(finding.map_or(lead, |finding| Plan(finding.changes)))
    }

    fn inspected(&self, file: &PathBuf, plan: &BTreeMap<PathBuf, Amounts>) -> Result<FileRun> {
        let job = self.job(std::slice::from_ref(file), Some(plan))?;
        let preload = Preload::new(&job)?;
        let (for_node, for_runner): (&[&str], &[&str]) = match self.project.runner {
            Runner::Vitest => (&[], &["--inspect-brk", "--no-file-parallelism", "--test-timeout=0"]),
            Runner::Jest => (&["--inspect-brk"], &["--runInBand", "--testTimeout=86400000"]),
            Runner::Mocha => (&[], &["--inspect-brk"]),
            Runner::Node => (&["--inspect-brk"], &[]),
        };
        let status = self.command_with(for_node, &job, &preload)?.args(for_runner).status()?;
        match preload.report()?.files.remove(file) {
            Some(run) => Ok(run),
            None => bail!("{} ended with {status} before the file did", self.project.runner),
        }
    }
}
