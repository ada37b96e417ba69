//! Tests in the project's own runner.

mod advice;
mod command;
pub mod confirm;
mod findings;
mod first_run;
mod listing;
mod other_files;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use tickscope_process::{Settings, interrupt, relative};
use tickscope_real::node::{Amounts, Ending, FileRun, Places, Plan, Preload, Problem, Report, Watch};

use crate::project::{Project, Runner};
use crate::simulator::project::Overrides;
pub(crate) use advice::advise;
pub(crate) use command::name_pattern;
pub(crate) use findings::lead;
pub(crate) use first_run::FirstRun;

/// How long a runner may go without finishing a test, unless `--timeout` says.
const SILENCE: Duration = Duration::from_secs(120);
/// How long it may take to exit, and how long once it is known not to.
const TEARDOWNS: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(1)];

/// The project's runner, with what the user has asked of it.
pub(crate) struct RealRunner<'a> {
    pub(crate) project: Project,
    overrides: &'a Overrides,
    settings: &'a Settings,
    include: &'a [String],
    /// A regular expression for the tests' full names.
    pattern: Option<String>,
    /// The files that each run loads, whether or not it runs their tests.
    loaded: Vec<PathBuf>,
    places: Places,
    lingers: AtomicBool,
}

/// One process of the runner, and what came of it.
struct Attempt {
    files: Vec<PathBuf>,
    report: Report,
    ending: Ending,
}

impl Attempt {
    fn left(&self) -> Vec<PathBuf> {
        self.files.iter().filter(|file| !self.report.files.contains_key(*file)).cloned().collect()
    }

    fn has_crashed(&self) -> bool {
        let Report { has_started, has_ended, .. } = self.report;
        matches!(self.ending, Ending::Exited(..)) && has_started && !has_ended && !self.left().is_empty()
    }
}

/// Hears how many more files have ended.
type Tally<'a> = &'a (dyn Fn(usize) + Sync);

impl<'a> RealRunner<'a> {
    /// For the project that holds the first of `paths`. A workspace's root goes before its package if it runs that path
    /// too, since the package may not run without it.
    pub(crate) fn new(
        paths: &[PathBuf],
        include: &'a [String],
        pattern: Option<&str>,
        overrides: &'a Overrides,
        settings: &'a Settings,
    ) -> Result<Self> {
        let here = std::fs::canonicalize(".").context("cannot find the working folder")?;
        let start = paths.iter().find_map(|path| path.canonicalize().ok());
        let project = Project::find(start.as_ref().unwrap_or(&here), overrides.config.as_deref())?;
        let runner_of = |project: Project| {
            let pattern = pattern.map(command::name_pattern);
            let places = Places { folder: project.folder.clone(), here: here.clone() };
            let (loaded, lingers) = Default::default();
            Self { project, overrides, settings, include, pattern, loaded, places, lingers }
        };
        let runs_start = |root: &Self| {
            let is_named = |file: &PathBuf| start.as_ref().is_some_and(|start| file.starts_with(start));
            root.files(&[], None).is_ok_and(|files| files.iter().any(is_named))
        };
        let root = project.workspace(&here).filter(|_| overrides.config.is_none()).map(runner_of);
        Ok(root.filter(runs_start).unwrap_or_else(|| runner_of(project)))
    }

    /// The same runner, for the tests that `pattern` matches.
    pub(crate) fn only(&self, pattern: &str) -> Self {
        Self { pattern: Some(name_pattern(pattern)), ..self.loading(self.loaded.clone()) }
    }

    fn loading(&self, loaded: Vec<PathBuf>) -> Self {
        let (project, places, pattern) = (self.project.clone(), self.places.clone(), self.pattern.clone());
        let lingers = self.lingers.load(Ordering::Relaxed).into();
        Self { project, pattern, loaded, places, lingers, ..*self }
    }

    /// Such as `Vitest 4.1.0`.
    pub(crate) fn title(&self) -> String {
        let Project { runner, version, .. } = &self.project;
        version.as_ref().map_or_else(|| runner.to_string(), |version| format!("{runner} {version}"))
    }

    pub(crate) fn name_of(&self, file: &std::path::Path) -> String {
        relative(file, &self.places.here)
    }

    /// Runs each file with its plan. If the runner crashes, the files that it didn't finish run again, in halves. A file
    /// that hung or was interrupted is left out.
    pub(crate) fn run(
        &self,
        plans: &BTreeMap<PathBuf, Plan>,
        tally: Tally,
    ) -> Result<BTreeMap<PathBuf, FileRun>> {
        let amounts = plans.iter().map(|(file, plan)| (file.clone(), plan.amounts())).collect();
        let files: Vec<_> = plans.keys().cloned().collect();
        let (mut waiting, mut runs) = (self.attempts(&files, Some(&amounts), tally)?, BTreeMap::new());
        while let Some(attempt) = waiting.pop() {
            if attempt.has_crashed() {
                waiting.extend(self.in_halves(&attempt.left(), Some(&amounts), tally)?);
            }
            if !matches!(attempt.ending, Ending::Stopped) {
                runs.extend(attempt.report.files.into_iter().filter(|(_, run)| !run.is_spoilt()));
            }
        }
        Ok(runs)
    }

    /// Runs the files that the runner didn't finish, so that the one at fault ends up alone.
    fn in_halves(
        &self,
        left: &[PathBuf],
        plan: Option<&BTreeMap<PathBuf, Amounts>>,
        tally: Tally,
    ) -> Result<Vec<Attempt>> {
        let mut attempts = Vec::new();
        for half in left.chunks(left.len().div_ceil(2)) {
            attempts.extend(self.attempts(half, plan, tally)?);
        }
        Ok(attempts)
    }

    /// `node:test` takes one file at a time. The other runners share files among their own workers.
    fn attempts(
        &self,
        files: &[PathBuf],
        plan: Option<&BTreeMap<PathBuf, Amounts>>,
        tally: Tally,
    ) -> Result<Vec<Attempt>> {
        let size = if self.project.runner == Runner::Node { 1 } else { files.len().max(1) };
        let (waiting, done) = (Mutex::new(files.chunks(size)), Mutex::new(Vec::new()));
        let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = || {
            while let Some(files) = take().filter(|_| !interrupt::happened()) {
                let attempt = self.attempt(files, plan, tally);
                done.lock().unwrap_or_else(PoisonError::into_inner).push(attempt);
            }
        };
        // As many as `node --test` runs at once.
        let threads = (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1);
        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
        done.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().collect()
    }

    fn attempt(
        &self,
        files: &[PathBuf],
        plan: Option<&BTreeMap<PathBuf, Amounts>>,
        tally: Tally,
    ) -> Result<Attempt> {
        let job = self.job(files, plan)?;
        let preload =
            Preload::new(&job).context("cannot write the runner's scripts to a temporary folder")?;
        let mut ended = 0;
        let on_news =
            |report: &Report| tally(report.files.len() - std::mem::replace(&mut ended, report.files.len()));
        let (mut report, ending) = preload
            .run(&mut self.command(&job, &preload)?, self.watch(), on_news)
            .with_context(|| format!("cannot run {}", self.project.runner))?;
        self.lingers.fetch_or(matches!(ending, Ending::Lingered), Ordering::Relaxed);
        report.files.retain(|file, _| files.contains(file));
        self.count_the_exit(&mut report, &ending);
        let mut attempt = Attempt { files: files.to_vec(), report, ending };
        if let ([file], Some(_), true) = (files, plan, attempt.has_crashed()) {
            attempt.report.crash(file, self.unfinished(&attempt.ending));
        }
        Ok(attempt)
    }

    fn unfinished(&self, ending: &Ending) -> Problem {
        let how = self.how_it_ended(ending);
        Problem { message: format!("{} did not finish this file: {how}", self.project.runner), stack: how }
    }

    fn watch(&self) -> Watch {
        let teardown = TEARDOWNS[usize::from(self.lingers.load(Ordering::Relaxed))];
        Watch { silence: self.settings.timeout.unwrap_or(SILENCE), teardown }
    }

    /// A runner that exits with an error has failed, whatever it said of each test. Such an error, or one outside any
    /// test, is blamed on the file that it names.
    fn count_the_exit(&self, report: &mut Report, ending: &Ending) {
        let is_explained = !report.strays.is_empty() || report.files.values().any(FileRun::has_failure);
        if let Ending::Exited(status, printed) = ending
            && !(status.success() || is_explained || report.files.is_empty() || !report.has_ended)
        {
            let message =
                format!("{} ended with {status}, though no test failed\n{printed}", self.project.runner);
            report.strays.push(Problem { message: message.trim_end().to_owned(), stack: printed.clone() });
        }
        let is_alone = report.files.len() == 1;
        for stray in std::mem::take(&mut report.strays) {
            let name = |file: &PathBuf| relative(file, &self.project.folder);
            let is_named =
                |file: &PathBuf| [&stray.stack, &stray.message].iter().any(|it| it.contains(&name(file)));
            let named = report.files.iter_mut().filter(|(file, _)| is_alone || is_named(file));
            match named.max_by_key(|(file, _)| name(file).len()) {
                Some((_, run)) => run.fail(stray),
                None => report.strays.push(stray),
            }
        }
    }
}
