//! The flaky tests that a project knows of, and that fail nothing.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tickscope_process::relative;

use crate::results::{Status, TestResult};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Entry {
    /// From the baseline's own folder.
    file: String,
    name: String,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    flaky: BTreeSet<Entry>,
}

pub struct Baseline {
    path: PathBuf,
    folder: PathBuf,
    flaky: BTreeSet<Entry>,
}

impl Baseline {
    /// With `may_be_new`, a file that doesn't exist is an empty baseline.
    pub fn read(path: &Path, may_be_new: bool) -> Result<Self> {
        let cannot = || format!("cannot read the baseline {}; --update-baseline makes one", path.display());
        let folder = std::path::absolute(path)?.with_file_name("").canonicalize().with_context(cannot)?;
        let mut baseline = Self { path: path.to_owned(), folder, flaky: BTreeSet::new() };
        if path.exists() || !may_be_new {
            let text = std::fs::read_to_string(path).with_context(cannot)?;
            let stored: Stored = serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .with_context(|| format!("{} is not a baseline", path.display()))?;
            ensure!(stored.version == 1, "{} is from a newer tickscope; upgrade", path.display());
            baseline.flaky = stored.flaky;
        }
        Ok(baseline)
    }

    fn entry(&self, test: &TestResult) -> Entry {
        let file = std::fs::canonicalize(&test.file)
            .map_or_else(|_| test.file.clone(), |it| relative(&it, &self.folder));
        Entry { file: file.replace('\\', "/"), name: test.name.clone() }
    }

    pub fn mark(&self, tests: &mut [TestResult]) {
        for test in tests.iter_mut().filter(|test| test.status == Status::Flaky) {
            let known = self.flaky.contains(&self.entry(test));
            test.flake.iter_mut().for_each(|flake| flake.known = known);
        }
    }

    /// Adds the flaky tests, and drops those that passed a whole search. Entries for other tests stay.
    pub fn update(&mut self, tests: &[TestResult]) -> Result<()> {
        self.flaky.retain(|entry| self.folder.join(&entry.file).exists());
        for test in tests {
            if test.status == Status::Flaky {
                self.flaky.insert(self.entry(test));
            } else if test.status == Status::Passed && !test.cut_short {
                self.flaky.remove(&self.entry(test));
            }
        }
        let text = serde_json::to_string_pretty(&Stored { version: 1, flaky: self.flaky.clone() })?;
        let write = || {
            let mut file =
                tempfile::Builder::new().make_in(&self.folder, |path| std::fs::File::create_new(path))?;
            writeln!(file, "{text}")?;
            file.persist(self.path.canonicalize().as_ref().unwrap_or(&self.path)).map_err(|it| it.error)
        };
        write().map(drop).with_context(|| format!("cannot write {}", self.path.display()))
    }
}
