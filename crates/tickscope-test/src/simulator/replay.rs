//! `--test NAME`, with which other commands than `test` run one test.

use std::convert::Infallible;
use std::path::Path;

use anyhow::{Context, Result, bail};
use tickscope::Schedule;
use tickscope::testing::{Replay, Selection, Stage, Step, Verdict};
use tickscope_process::{Job, Settings, TestWorker};

use super::other_files;
use super::project::{self, Overrides, TestFile};
use crate::real::RealRunner;

/// Which test of a file to run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Choice {
    /// FILE holds tests: run the one with this full name. Of several, the last gets the schedule
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, value_parser = unescaped, help_heading = "Test files")]
    pub test: Vec<String>,

    #[command(flatten)]
    pub(crate) overrides: Overrides,
}

/// No argument can hold a NUL, so a name has its symbol there.
const NUL: &str = "\u{2400}";

fn unescaped(name: &str) -> Result<String, Infallible> {
    let parts: Vec<_> = name.split(&format!("\\{NUL}")).map(|part| part.replace(NUL, "\0")).collect();
    Ok(parts.join(NUL))
}

pub(crate) fn test_options(names: &[String]) -> impl Iterator<Item = String> {
    let escaped = |name: &String| name.replace(NUL, &format!("\\{NUL}")).replace('\0', NUL);
    names.iter().flat_map(move |name| ["--test".to_owned(), escaped(name)])
}

impl Choice {
    pub fn as_options(&self) -> Vec<String> {
        test_options(&self.test).chain(self.overrides.as_options()).collect()
    }

    /// The job for the test, if one is chosen.
    pub fn job(&self, file: &Path, settings: &Settings, note: impl Fn(&str)) -> Result<Option<Job>> {
        if self.test.is_empty() {
            return Ok(None);
        }
        let paths = [file.to_owned()];
        let runner = RealRunner::new(&paths, &[], None, &self.overrides, settings)?;
        let found = project::find(&runner.project, &paths, &[], &self.overrides, settings, note)?;
        let found = (found.into_iter().next().filter(|_| file.is_file()))
            .with_context(|| format!("--test needs a test file, and {} is none", file.display()))?;
        let TestFile { path, setup, job, lacks, tools, .. } = other_files::as_searched(found);
        if let Some(what) = lacks {
            bail!("tickscope doesn't supply {what}, which {} needs", file.display());
        }
        // The job may run at any time until this process ends, and then the tools end too.
        std::mem::forget(tools);
        let replay =
            Replay { setup, file: path, tests: self.test.clone(), schedule: settings.schedule.clone() };
        Ok(Some(Job { test: Some(replay), ..job }))
    }

    /// How the last test ends in the simulator, in the order of the settings' schedule.
    pub(crate) fn verdict(&self, file: &Path, settings: &Settings) -> Result<Verdict> {
        let mut job = self.job(file, settings, |_| {})?.context("name the test with --test")?;
        let last = job.settings.schedule.take().map_or(Step::Resume, Step::Follow);
        let Replay { setup, file, tests, .. } = job.test.take().context("name the test with --test")?;
        let name = tests.last().cloned().unwrap_or_default();
        let verdicts = TestWorker::new(&job).with_collected(&job, &setup, &file, |worker, mut pause| {
            let mut step = Step::Select(Selection { only: Some(tests), ..Selection::default() });
            while pause.stage != Stage::Ended && pause.stage != Stage::AfterTest(name.clone()) {
                pause = worker.step(step)?.0;
                step =
                    if pause.stage == Stage::BeforeTest(name.clone()) { last.clone() } else { Step::Resume };
            }
            Ok(pause.verdicts)
        })?;
        let is_telling = |it: &Verdict| it.failure().is_some() || it.name == name && !it.skipped;
        let verdict = verdicts.into_iter().rfind(is_telling);
        let verdict = verdict.with_context(|| format!("the file runs no test named `{name}`"))?;
        match verdict.lacks {
            Some(lack) => Err(lack
                .with_help("so there is nothing to confirm; `tickscope test` searches it in its runner")
                .into()),
            None => Ok(verdict),
        }
    }
}

/// What to type to run `tests` as the search did, with `schedule` for the last.
pub(super) fn command_line(
    command: &str,
    file: &TestFile,
    tests: &[String],
    options: &[String],
    schedule: &Schedule,
) -> String {
    let words = ["tickscope", command, &file.name].map(str::to_owned).into_iter();
    let line =
        tickscope_process::command_line(words.chain(test_options(tests)).chain(options.iter().cloned()));
    format!("{line} --schedule {schedule}")
}
