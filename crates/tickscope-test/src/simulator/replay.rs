//! `--test NAME`, with which `run`, `explain` and `view` replay one test.

use std::path::Path;

use anyhow::{Context, Result};
use tickscope::Schedule;
use tickscope::testing::Replay;
use tickscope_process::{Job, Settings};

use super::project::{self, Overrides, TestFile};

/// Which test of a file to run.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Choice {
    /// FILE holds tests: run the one with this full name. Of several, the last gets the schedule
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help_heading = "Test files")]
    test: Vec<String>,

    #[command(flatten)]
    overrides: Overrides,
}

impl Choice {
    /// The job for the test, if one is chosen.
    pub fn job(&self, file: &Path, settings: &Settings, note: impl Fn(&str)) -> Result<Option<Job>> {
        if self.test.is_empty() {
            return Ok(None);
        }
        let found = project::find(&[file.to_owned()], &[], &self.overrides, settings, note)?;
        let TestFile { path, setup, job, .. } = (found.into_iter().next().filter(|_| file.is_file()))
            .with_context(|| format!("--test needs a test file, and {} is none", file.display()))?;
        Ok(Some(Job { test: Some(Replay { setup, file: path, tests: self.test.clone() }), ..job }))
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
    let tests = tests.iter().flat_map(|name| ["--test", name]);
    let words: Vec<_> = ["tickscope", command, &file.name]
        .into_iter()
        .chain(tests)
        .chain(options.iter().map(String::as_str))
        .collect();
    let line = tickscope_process::command_line(words);
    format!("{line} --schedule {schedule}")
}
