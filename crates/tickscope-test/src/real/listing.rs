//! Asks the runner which files it has.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, anyhow};
use tickscope_real::node::{Ending, Job, Preload, output_of};

use super::RealRunner;
use crate::project::{Runner, changes, node_files};

impl RealRunner<'_> {
    /// The files that `paths` name, sorted. A path that doesn't exist is a part of the files' paths.
    ///
    /// With `changed`, only those that import something changed since that commit.
    pub(crate) fn files(&self, paths: &[PathBuf], changed: Option<&str>) -> Result<Vec<PathBuf>> {
        let (mut named, mut parts) = (Vec::new(), Vec::new());
        for path in paths {
            match path.canonicalize() {
                Ok(path) => named.push(path),
                Err(_) => parts.push(path.to_string_lossy()),
            }
        }
        let own: Vec<_> = named.iter().filter(|path| path.is_file()).cloned().collect();
        let mut files = Vec::new();
        if paths.is_empty() || own.len() < paths.len() || changed.is_some() {
            files = self.listed(changed)?;
            files.retain(|file: &PathBuf| {
                paths.is_empty()
                    || named.iter().any(|path| file.starts_with(path))
                    || parts.iter().any(|part| self.name_of(file).contains(&**part))
            });
        }
        if changed.is_none() {
            files.extend(own);
        }
        files.sort();
        files.dedup();
        Ok(files)
    }

    /// In the runner's order.
    pub(super) fn listed(&self, changed: Option<&str>) -> Result<Vec<PathBuf>> {
        Ok(self.list(changed)?.into_iter().filter_map(|file| file.canonicalize().ok()).collect())
    }

    fn list(&self, changed: Option<&str>) -> Result<Vec<PathBuf>> {
        let job = Job { only_lists: true, ..self.job(&[], None)? };
        let preload = Preload::new(&job)?;
        let folder = &self.project.folder;
        let patterns = if self.include.is_empty() { &self.project.patterns } else { self.include };
        let filters = self.project.patterns.iter().filter(|_| self.include.is_empty());
        // Vitest takes a commit that doesn't exist for one since which nothing has changed.
        let changes = changed.map(|commit| changes::since(commit, folder)).transpose()?;
        let all = match self.project.runner {
            Runner::Vitest => {
                let mut command = self.command(&job, &preload)?;
                command.args(changed.map(|commit| format!("--changed={commit}"))).args(filters);
                let (report, ending) = preload.run(&mut command, self.watch(), |_| {})?;
                return match (report.listed, ending) {
                    (Some(files), _) => Ok(files),
                    (None, Ending::Exited(_, printed)) if printed.contains("No test files found") => {
                        Ok(Vec::new())
                    }
                    (None, ending) => Err(self.cannot_start(&ending)),
                };
            }
            Runner::Jest => {
                let mut command = self.project.node()?;
                command.args(self.jest_configured(&job)).args(filters).args(["--listTests", "--json"]);
                return self
                    .printed_by(command.args(changed.map(|commit| format!("--changedSince={commit}"))));
            }
            Runner::Mocha => {
                let mut command = self.project.node()?;
                command.arg(preload.script("mocha-list.cjs")).args(self.start("", &[])).args(patterns);
                self.printed_by(&mut command)?
            }
            Runner::Node => node_files::find(folder, patterns)?,
        };
        Ok(match changes {
            Some(changes) => all.into_iter().filter(|file| changes::may_affect(&changes, file)).collect(),
            None => all,
        })
    }

    /// A configuration may print too, so the list is the last line.
    fn printed_by(&self, command: &mut Command) -> Result<Vec<PathBuf>> {
        let (printed, ending) = output_of(command, self.watch()).context("cannot start Node")?;
        let list = printed.lines().rev().find_map(|line| serde_json::from_str(line).ok());
        list.ok_or_else(|| self.cannot_start(&ending))
    }

    pub(super) fn cannot_start(&self, ending: &Ending) -> anyhow::Error {
        anyhow!("{} ran no test: {}", self.project.runner, self.how_it_ended(ending))
    }

    pub(super) fn how_it_ended(&self, ending: &Ending) -> String {
        match ending {
            Ending::Exited(status, printed) => {
                format!("it ended with {status}\n{printed}").trim_end().to_owned()
            }
            Ending::Hung => format!(
                "it was stopped, having finished no test for {}; look for a loop that never ends, or raise --timeout",
                humantime::format_duration(self.watch().silence)
            ),
            Ending::Lingered => "it did not exit".to_owned(),
            Ending::Stopped => "it was interrupted".to_owned(),
        }
    }
}
