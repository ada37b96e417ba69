//! A Node program in real Node. It is searched as a file with one test, which fails if the process does.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use tickscope::{Error, ErrorKind, Schedule};

pub use super::race::ProgramRace;
use super::{
    Amounts, Ending, FileRun, Job, Limits, Places, Plan, Point, Preload, Problem, Subject, TestRun,
    TestStatus, Watch, output_of, race, search,
};

/// The name that `preload/program.cjs` gives the test.
pub(super) const TEST: &str = "program";
/// Events that aren't held come as they do, and can spoil an experiment.
const TRIES_FOR_A_RACE: usize = 3;

#[derive(Debug)]
pub struct NodeProgram {
    file: PathBuf,
    arguments: Vec<String>,
    timeout: Duration,
    places: Places,
}

/// How one run ended.
#[derive(Clone, Debug)]
pub struct ProgramRun {
    pub stdout: String,
    pub failure: Option<Error>,
    pub schedule: Schedule,
    /// What was delayed, each as a clause.
    pub changes: Vec<String>,
    run: FileRun,
}

impl ProgramRun {
    pub(super) fn points(&self) -> &[Point] {
        self.run.points_of(TEST)
    }

    fn ends_like(&self, other: &Self) -> bool {
        self.stdout == other.stdout && self.failure.is_some() == other.failure.is_some()
    }
}

/// The runs that print the same, and all pass or all fail.
#[derive(Debug)]
pub struct ProgramOutcome {
    /// The one whose delays were shown to bring it about, or else the one with the fewest.
    pub simplest: ProgramRun,
    /// Without this, `simplest` may have ended as it did in spite of its delays.
    pub is_explained: bool,
    pub runs: usize,
    /// If it fails.
    pub race: Option<ProgramRace>,
}

impl NodeProgram {
    pub fn new(file: &Path, arguments: &[String], timeout: Duration) -> Result<Self> {
        let file = file.canonicalize().with_context(|| format!("cannot read {}", file.display()))?;
        let here = std::fs::canonicalize(".").context("cannot find the working folder")?;
        Ok(Self {
            file,
            arguments: arguments.to_vec(),
            timeout,
            places: Places { folder: here.clone(), here },
        })
    }

    /// Gives nothing if it is interrupted.
    pub fn run(&self, amounts: Amounts) -> Result<Option<ProgramRun>> {
        let schedule = amounts.token();
        let plan = Some(BTreeMap::from([(self.file.clone(), amounts)]));
        let preload = Preload::new(&Job { files: vec![self.file.clone()], plan, ..Job::default() })?;
        let mut command = Command::new(super::executable()?);
        command.arg(format!("--require={}", preload.script("program.cjs").display()));
        command.arg(&self.file).args(&self.arguments);
        let (stdout, ending) =
            output_of(&mut command, Watch { silence: self.timeout, teardown: self.timeout })?;
        let reported = preload.report()?.files.remove(&self.file).unwrap_or_default();
        let thrown = reported.test(TEST).and_then(|test| test.errors.last()).cloned();
        let plain =
            |message: String| Problem { message: message.trim_end().to_owned(), stack: String::new() };
        let problem = match ending {
            Ending::Stopped => return Ok(None),
            Ending::Exited(status, _) if status.success() => None,
            Ending::Exited(status, stderr) => {
                Some(thrown.unwrap_or_else(|| plain(format!("the program ended with {status}\n{stderr}"))))
            }
            Ending::Hung | Ending::Lingered => Some(plain(format!(
                "the program was still running after {:?}; --timeout sets that",
                self.timeout
            ))),
        };
        let failure = problem.as_ref().map(|problem| {
            let mut error = self.places.error(problem, &self.file);
            error.kind = ErrorKind::Uncaught;
            error
        });
        let made = reported.points_of(TEST).iter();
        let changes = made.filter_map(|point| Some(self.places.change(point, point.ms?))).collect();
        let status = if problem.is_some() { TestStatus::Failed } else { TestStatus::Passed };
        let mut run = FileRun { points: reported.points, ..FileRun::default() };
        run.add(vec![TestRun { name: TEST.into(), status, errors: Vec::new(), ms: 0.0, output: None }]);
        Ok(Some(ProgramRun { stdout, failure, schedule, changes, run }))
    }

    /// The first outcome is that of a run with no delay. The search ends once two events explain a failure.
    pub fn search(&self, limits: Limits, max_runs: usize) -> Result<Vec<ProgramOutcome>> {
        let Some(usual) = self.run(Amounts::default())? else {
            bail!("the first run was stopped before its end")
        };
        let (first, observed) = (usual.run.clone(), usual.run.clone());
        let subject = Subject { file: self.file.clone(), first, observed, leads: BTreeMap::new() };
        let mut outcomes =
            vec![ProgramOutcome { simplest: usual.clone(), is_explained: false, runs: 1, race: None }];
        let mut trouble = Ok(());
        let mut run = |plan: Plan| {
            if outcomes.iter().map(|outcome| outcome.runs).sum::<usize>() >= max_runs {
                return None;
            }
            let seen = self.run(plan.amounts()).map_err(|error| trouble = Err(error)).ok()??;
            tally(&mut outcomes, seen.clone());
            Some(seen)
        };
        let mut results = search(&[subject], limits, |plans| {
            plans.into_iter().filter_map(|(file, plan)| Some((file, run(plan)?.run))).collect()
        });
        let finding = results.pop().and_then(|mut tests| tests.remove(TEST)?.finding);
        let proved = finding.as_ref().filter(|it| !it.is_cure && !it.changes.is_empty());
        let delayed = proved.and_then(|it| run(Plan(it.changes.clone()))).filter(|it| it.failure.is_some());
        let mut race = race::find(&usual, &self.places, &mut run);
        for _ in 1..TRIES_FOR_A_RACE {
            if race.is_none() && finding.is_some() {
                race = run(Plan::default()).and_then(|usual| race::find(&usual, &self.places, &mut run));
            }
        }
        for failing in race.iter().map(|race| &race.failing).chain(&delayed) {
            if let Some(outcome) = outcomes.iter_mut().skip(1).find(|it| it.simplest.ends_like(failing)) {
                (outcome.simplest, outcome.is_explained) = (failing.clone(), true);
            }
        }
        if let Some(race) = race
            && let Some(outcome) = outcomes.iter_mut().find(|it| it.simplest.ends_like(&race.failing))
        {
            outcome.race = Some(race);
        }
        trouble.map(|()| outcomes)
    }
}

fn tally(outcomes: &mut Vec<ProgramOutcome>, seen: ProgramRun) {
    let Some(outcome) = outcomes.iter_mut().find(|outcome| outcome.simplest.ends_like(&seen)) else {
        return outcomes.push(ProgramOutcome { simplest: seen, is_explained: false, runs: 1, race: None });
    };
    outcome.runs += 1;
    // An outcome that came by itself is better replayed with a delay that brings it about.
    let rank = |run: &ProgramRun| (run.changes.is_empty(), run.changes.len());
    let is_better = rank(&seen) < rank(&outcome.simplest);
    if is_better && !outcome.simplest.schedule.is_default() {
        outcome.simplest = seen;
    }
}
