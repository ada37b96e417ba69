//! From what the real runner did to a test's result.

use std::path::Path;
use std::time::Duration;

use tickscope::testing::Delay;
use tickscope_process::command_line;
use tickscope_real::node::{Beside, Change, Finding, Kind, Places, Plan, Point, TestRun, TestStatus};

use super::RealRunner;
use crate::results::{Cause, Engine, Flake, Status, TestResult};
use crate::simulator::replay::test_options;

/// The simulator's delays to a test's requests, for the real runner to make.
pub(crate) fn lead(test: &str, delays: &[Delay]) -> Vec<Change> {
    let is_request = |delay: &&Delay| {
        delay
            .request
            .split_once(' ')
            .is_some_and(|(method, _)| method.chars().all(|it| it.is_ascii_uppercase()))
    };
    // One that had no answer when the test ended must not get it just then.
    let ms = |delay: &Delay| delay.ms.ceil() as u32 + if delay.arrived { 0 } else { 50 };
    delays
        .iter()
        .filter(is_request)
        .enumerate()
        .map(|(index, it)| Change::latency(test, index, ms(it)))
        .collect()
}

fn cause(finding: &Finding, point: &Point) -> Cause {
    // A failure of the whole file may have come during the test that was delayed.
    let name = &finding.failure.name;
    let is_elsewhere = !name.is_empty() && finding.changes.iter().any(|change| change.test != *name);
    match point.kind {
        Kind::Answer | Kind::Latency => Cause::Answers,
        Kind::Low | Kind::High | Kind::Seed => Cause::Chance,
        Kind::Io | Kind::Spawn | Kind::Import => Cause::Io,
        Kind::Second | Kind::Minute => Cause::Clock,
        _ if point.leak.is_some() || (is_elsewhere && point.kind != Kind::Loading) => Cause::Leak,
        Kind::ShortSleep | Kind::Still => Cause::Clock,
        Kind::Reading | Kind::Loading if finding.shortest_ms == Some(1) => Cause::Clock,
        _ => Cause::Stall,
    }
}

impl RealRunner<'_> {
    pub(crate) fn result(&self, file: &Path, test: &TestRun) -> TestResult {
        let status = match test.status {
            TestStatus::Failed => Status::Failed,
            TestStatus::Passed => Status::Passed,
            TestStatus::Skipped => Status::Skipped,
        };
        let errors = test.errors.iter().map(|problem| self.places.error(problem, file)).collect();
        TestResult {
            engine: Engine::Real,
            output: test.output.clone().filter(|_| status.is_fault()).unwrap_or_default(),
            took: Duration::try_from_secs_f64(test.ms / 1000.0).unwrap_or_default(),
            ..TestResult::new(&self.name_of(file), &test.name, status, errors)
        }
    }

    pub(crate) fn flaky(&self, file: &Path, finding: &Finding) -> TestResult {
        let mut flake = Flake { confirmed: true, proof: Some(self.proof(finding)), ..Flake::default() };
        if let Some(point) = &finding.point {
            flake.cause = Some(cause(finding, point));
            flake.delayed = Some(point.kind);
            flake.fails_if_quick = finding.is_cure != (point.kind == Kind::Fast);
            flake.stall_ms = finding.shortest_ms;
            if flake.cause == Some(Cause::Leak) {
                flake.leak = self.places.site_in(point.leak.as_deref().or(point.stack.as_deref()));
            }
            let changes = if finding.is_cure { Vec::new() } else { finding.changes.clone() };
            flake.schedule = Plan(changes).amounts().token();
            flake.confirm = Some(self.confirm_line(file, &finding.failure.name, &flake));
        }
        TestResult { status: Status::Flaky, flake: Some(flake), ..self.result(file, &finding.failure) }
    }

    fn confirm_line(&self, file: &Path, test: &str, flake: &Flake) -> String {
        let words = ["tickscope".to_owned(), "confirm".to_owned(), self.name_of(file)].into_iter();
        let test = [test.to_owned()];
        let line = command_line(words.chain(test_options(&test)).chain(self.overrides.as_options()));
        format!("{line} --schedule {}", flake.schedule)
    }

    fn proof(&self, finding: &Finding) -> String {
        let runner = self.project.runner;
        let Some(point) = &finding.point else {
            return format!("{runner} both passed and failed it, and no one delay was found to decide that.");
        };
        let mut change = self.places.change(point, finding.shortest_ms.or(point.ms).unwrap_or_default());
        if let Some(Beside::Lateness(ms)) = finding.changes.first().and_then(|change| change.beside) {
            change += &format!(", and {}", Places::lateness(ms));
        }
        let is_in_another = |change: &&Change| !change.test.is_empty() && change.test != finding.failure.name;
        if let Some(other) = finding.changes.iter().find(is_in_another) {
            change += &format!(", during `{}`", other.test);
        }
        match finding.is_cure {
            true => format!("{runner} fails it, but passes it when {change}."),
            false if finding.is_cut_short => {
                format!(
                    "{runner} fails it when {change}.\nThe search was cut short, so a shorter stall may fail it too."
                )
            }
            false => format!("{runner} fails it when {change}."),
        }
    }
}
