//! Playwright's specs, run by the project's own Playwright, with each of the page's requests late in turn.

mod experiment;
mod round;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tickscope::Error;
use tickscope_process::interrupt;

use experiment::Experiment;
pub use experiment::Verdict;

const EXTENSIONS: [&str; 6] = ["ts", "js", "mts", "mjs", "cts", "cjs"];

/// A project's Playwright, and its configuration.
#[derive(Clone, Debug)]
pub struct Playwright {
    config: PathBuf,
    package: PathBuf,
}

/// Which tests to search, and how far.
#[derive(Clone, Debug)]
pub struct Request {
    /// Files, folders, or parts of the files' paths. With none, all.
    pub paths: Vec<PathBuf>,
    /// A regular expression for the tests' names.
    pub name: Option<String>,
    /// Only the files that have changed since this commit, or that import one.
    pub changed: Option<String>,
    /// A share's number, counted from 1, and how many there are.
    pub shard: Option<(u16, u16)>,
    /// How late a request may be.
    pub lateness: Duration,
    /// For each test. A failure is explained even beyond it.
    pub max_runs: usize,
    /// The same, in the test's own running time.
    pub budget: Duration,
    /// Requests are named with all of their URLs.
    pub reveals: bool,
}

/// What the search of one test found.
#[derive(Clone, Debug)]
pub struct Searched {
    /// From the current folder.
    pub file: String,
    /// With its `describe` blocks, and its project if there are several.
    pub name: String,
    /// What became of it.
    pub verdict: Verdict,
    /// What Playwright said, unless it passed.
    pub failures: Vec<Error>,
    /// How often it ran.
    pub runs: usize,
    /// In all of those.
    pub took: Duration,
    /// Each of its requests has been late, with a clear result.
    pub is_whole: bool,
}

impl Playwright {
    /// The configuration in `folder`, if there is one.
    pub fn config_in(folder: &Path) -> Option<PathBuf> {
        EXTENSIONS.iter().map(|it| folder.join(format!("playwright.config.{it}"))).find(|path| path.is_file())
    }

    /// It fails if the project hasn't installed Playwright.
    pub fn new(config: &Path) -> Result<Self> {
        let config = config.canonicalize().with_context(|| format!("cannot read {}", config.display()))?;
        let in_folder =
            |folder: &Path| ["@playwright/test", "playwright"].map(|it| folder.join("node_modules").join(it));
        let package = config.ancestors().flat_map(in_folder).find(|package| package.join("cli.js").is_file());
        let package = package.with_context(|| {
            format!("{} needs @playwright/test, which isn't installed; run `npm install`", config.display())
        })?;
        Ok(Self { config, package })
    }

    fn folder(&self) -> &Path {
        self.config.parent().unwrap_or(&self.config)
    }

    /// Whether Playwright finds tests at these paths.
    pub fn has_tests_in(&self, paths: &[PathBuf]) -> Result<bool> {
        let arguments: Vec<_> =
            paths.iter().map(|path| filter_for(path)).chain(["--list".to_owned()]).collect();
        Ok(!self.round(&arguments, &BTreeMap::new(), false)?.tests.is_empty())
    }

    /// In each round, every test that is still being searched takes its next order. `progress` hears its number of files.
    pub fn search(&self, request: &Request, mut progress: impl FnMut(usize)) -> Result<Vec<Searched>> {
        let grep = request.name.iter().map(|name| format!("--grep={name}"));
        let shard = request.shard.map(|(number, count)| format!("--shard={number}/{count}"));
        // Another shard may have all of the tests, and nothing may have changed.
        let changed = request.changed.iter().map(|commit| format!("--only-changed={commit}"));
        let shard = shard.into_iter().chain(changed).flat_map(|it| [it, "--pass-with-no-tests".to_owned()]);
        let first: Vec<_> =
            request.paths.iter().map(|it| filter_for(it)).chain(grep.clone()).chain(shard).collect();
        let mut round = self.round(&first, &BTreeMap::new(), request.reveals)?;
        let tests = std::mem::take(&mut round.tests);
        let mut experiments: Vec<_> = tests.iter().map(|_| Experiment::new(request.lateness)).collect();
        let mut open: Vec<_> = (0..tests.len()).collect();
        while !interrupt::happened() {
            if let Some(trouble) = round.troubles.first() {
                bail!("Playwright could not run the tests: {trouble}");
            }
            let mut has_news = false;
            for index in &open {
                // A test is skipped after a failure in its serial group or in its setup, and then keeps its order.
                if let Some(run) = round.runs.remove(&tests[*index].0).filter(|run| run.took.is_some()) {
                    experiments[*index].hear(run);
                    has_news = true;
                }
            }
            open.retain(|index| has_news && request.goes_on(&experiments[*index]));
            if open.is_empty() {
                break;
            }
            // Whole files, since a test may need those before it.
            let files: BTreeSet<_> = open.iter().map(|index| filter_for(&tests[*index].2)).collect();
            progress(files.len());
            let orders =
                open.iter().filter_map(|index| Some((tests[*index].0.clone(), experiments[*index].order()?)));
            round = self.round(
                &Vec::from_iter(files.into_iter().chain(grep.clone())),
                &orders.collect(),
                request.reveals,
            )?;
        }
        let searched = tests.into_iter().zip(experiments).map(|((_, name, file), experiment)| Searched {
            file: crate::source_maps::relative(&file),
            name,
            is_whole: experiment.is_over() && !experiment.has_doubt,
            failures: if experiment.verdict == Verdict::Passed { Vec::new() } else { experiment.failures },
            verdict: experiment.verdict,
            runs: experiment.runs,
            took: experiment.took,
        });
        Ok(searched.collect())
    }
}

impl Request {
    fn goes_on(&self, experiment: &Experiment) -> bool {
        let is_spent = experiment.runs >= self.max_runs || experiment.took >= self.budget;
        experiment.runs > 0 && !experiment.is_over() && !(is_spent && experiment.is_between_requests())
    }
}

/// Playwright takes a regular expression for the whole path.
fn filter_for(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut filter = String::from("(?:");
    for letter in whole.to_string_lossy().chars() {
        filter.extend(r"\^$.*+?()[]{}|".contains(letter).then_some('\\').into_iter().chain([letter]));
    }
    filter + if whole.is_dir() { r")[\\/]" } else { ")" }
}
