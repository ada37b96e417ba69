//! Playwright's specs, which only Playwright runs.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use tickscope::explore::Coverage;
use tickscope_process::{command_line, interrupt};
use tickscope_real::playwright::{Playwright, Request, Searched, Verdict};

use super::{Engines, Outcome, Suite};
use crate::project::{Project, Runner};
use crate::real::name_pattern;
use crate::results::{Cause, Engine, Flake, Status, TestResult};

/// How late a request may be, unless `--latency` says.
const LATENESS: Duration = Duration::from_millis(500);

impl Suite<'_> {
    /// The project's Playwright, if the user means its specs. Many projects have unit tests too.
    pub(super) fn playwright(&self) -> Result<Option<Playwright>> {
        if let Some(config) = &self.overrides.config {
            let is_named =
                config.file_name().is_some_and(|name| name.to_string_lossy().contains("playwright"));
            return is_named.then(|| Playwright::new(config)).transpose();
        }
        let here = Path::new(".").canonicalize()?;
        let start = self.paths.iter().find_map(|path| path.canonicalize().ok()).unwrap_or(here);
        let package = start.ancestors().position(|folder| folder.join("package.json").is_file());
        let mut folders = start.ancestors().take(package.unwrap_or(0) + 1);
        let Some(config) = folders.find_map(Playwright::config_in) else { return Ok(None) };
        if self.paths.is_empty() {
            let has_other = Project::find(&start, None)
                .is_ok_and(|it| it.runner != Runner::Node || !it.patterns.is_empty());
            if has_other {
                self.progress
                    .note("for Playwright's specs, name their folder, or its configuration with --config");
            }
            return (!has_other).then(|| Playwright::new(&config)).transpose();
        }
        match Playwright::new(&config) {
            Ok(playwright) if playwright.has_tests_in(self.paths)? => Ok(Some(playwright)),
            _ => Ok(None),
        }
    }

    pub(super) fn in_playwright(&self, playwright: &Playwright) -> Result<Outcome> {
        ensure!(
            self.engines != Engines::Simulator,
            "Playwright's specs need a browser; leave out --engine simulator"
        );
        ensure!(
            self.include.is_empty(),
            "Playwright's configuration says which files are specs; leave out --include"
        );
        let request = Request {
            paths: self.paths.to_vec(),
            name: self.pattern.map(name_pattern),
            changed: self.changed.map(String::from),
            shard: self.shard,
            lateness: self.settings.latency.map_or(LATENESS, |range| range.high()),
            max_runs: self.max_runs,
            budget: self.budget,
            reveals: self.settings.reveal,
        };
        let searched = playwright.search(&request, |files| self.progress.begin("in Playwright", files))?;
        let is_stopped = interrupt::happened();
        let mut unfinished: Vec<_> =
            searched.iter().filter(|it| is_stopped && it.runs == 0).map(|it| &it.file).collect();
        unfinished.dedup();
        let not_run = unfinished.len() + usize::from(is_stopped && searched.is_empty());
        let ran = searched.into_iter().filter(|it| !is_stopped || it.runs > 0);
        let mut tests: Vec<_> = ran.map(|searched| self.result_of(searched, request.lateness)).collect();
        tests.sort_by(|one, other| one.file.cmp(&other.file));
        Ok(Outcome { tests, runner: Some("Playwright".to_owned()), not_run, ..Outcome::default() })
    }

    fn result_of(&self, searched: Searched, lateness: Duration) -> TestResult {
        let Searched { file, name, verdict, failures, runs, took, is_whole } = searched;
        let ms = lateness.as_millis();
        let (status, reason) = match &verdict {
            Verdict::Skipped => (Status::Skipped, None),
            Verdict::Passed => (Status::Passed, None),
            Verdict::Failed => (Status::Failed, None),
            Verdict::Unsteady => {
                let proof = "With no request held, Playwright both passed and failed it.\n\
                    It may race by itself, or need a back end that is reset between runs.";
                (Status::Flaky, Some((None, proof.to_owned())))
            }
            Verdict::Flaky { late, overtaken_by } if overtaken_by.is_empty() => {
                let proof = format!(
                    "It fails if `{late}` is {ms} ms late, even with the answers in their usual order."
                );
                (Status::Flaky, Some((Some(Cause::Io), proof)))
            }
            Verdict::Flaky { late, overtaken_by } => {
                let others = overtaken_by.join("`, `");
                let proof = format!(
                    "`{late}` was {ms} ms late, and was answered after `{others}`.\n\
                     Run again just as late, but with those answers in their usual order, it passes."
                );
                (Status::Flaky, Some((Some(Cause::Answers), proof)))
            }
        };
        let config =
            self.overrides.config.iter().flat_map(|it| ["--config".to_owned(), it.display().to_string()]);
        let words = ["tickscope", "test", &file, "-t", &name].map(String::from).into_iter().chain(config);
        let confirm = Some(command_line(words.chain(self.settings.as_options())));
        let flake = |(cause, proof)| Flake {
            cause,
            proof: Some(proof),
            confirm,
            confirmed: true,
            ..Flake::default()
        };
        let assumption = format!(
            "one fetch or XMLHttpRequest at a time is {ms} ms late (--latency sets that); \
             the back end isn't reset between runs"
        );
        TestResult {
            engine: Engine::Real,
            coverage: if is_whole && status == Status::Passed { Coverage::Pairs } else { Coverage::None },
            flake: reason.map(flake),
            cut_short: status == Status::Passed && !is_whole && self.max_runs > 1,
            assumes: Vec::from_iter((runs > 1).then_some(assumption)),
            runs,
            took,
            ..TestResult::new(&file, &name, status, failures)
        }
    }
}
