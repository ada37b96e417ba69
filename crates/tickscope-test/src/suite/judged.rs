//! The real runner judges, the simulator searches what it can, and the real runner searches and confirms.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use tickscope_process::interrupt;
use tickscope_real::node::{Allowance, FileRun, Lead, Limits, Plan, Searched, Subject, TestStatus, search};

use super::verdicts::{Evidence, Simulated};
use super::{Engines, Outcome, ROUNDS, Suite, limits};
use crate::project::Project;
use crate::real::{FirstRun, RealRunner, lead};
use crate::results::{Cause, Flake, Status, TestResult};
use crate::simulator::project::{self, TestFile};
use crate::simulator::run;

/// A user who names a file or a test is after one flake, so that gets this many rounds.
const ROUNDS_FOR_ONE: usize = 12;
/// A default run has this many times the runner's own time, and at least `LEAST_TIME`.
const TIMES_OWN: u32 = 10;
const LEAST_TIME: Duration = Duration::from_secs(60);
/// One that names a file or a test has this many times as long, which its rounds need if the runner is slow to start.
const TIMES_FOR_ONE: u32 = 2;
/// The same for the simulator's part of it.
const SIMULATOR_TIMES_OWN: f64 = 1.5;
const SIMULATOR_LEAST_TIME: Duration = Duration::from_secs(10);

impl Suite<'_> {
    pub(super) fn judged(&self, runner: &RealRunner) -> Result<Outcome> {
        let files = self.share(runner.files(self.paths, self.changed)?)?;
        let began = Instant::now();
        self.progress.begin(&format!("in {}", runner.project.runner), files.len());
        let (first, runner) = runner.judge(&files, &|it| self.progress.add(it))?;
        let (runner, own_time) = (&runner, began.elapsed());

        let (mut simulated, mut searched) = (HashMap::new(), HashMap::new());
        if self.explorer.is_some() {
            let limits = Limits { allowance: self.allowance(began, own_time), ..self.limits() };
            let mut subjects = self.observe(runner, &first)?;
            subjects.sort_by_cached_key(|subject| Reverse(subject.size(limits)));
            if self.engines == Engines::Auto {
                simulated = interrupt::until(self.simulator_deadline(own_time), || {
                    self.simulate(&runner.project, &subjects)
                });
            }
            subjects.iter_mut().for_each(|subject| add_leads(subject, simulated.get(&subject.file)));
            let results = self.search(runner, &subjects, limits);
            searched = subjects.into_iter().map(|subject| subject.file).zip(results).collect();
            runner.excuse_dependents(&first, &mut searched)?;
        }

        let not_run = files.len() - first.files.len();
        let mut outcome = Outcome { runner: Some(runner.title()), not_run, ..Outcome::default() };
        for (file, run) in &first.files {
            let (simulated, searched) = (simulated.remove(file), searched.remove(file));
            let is_cut_short = self.explorer.is_some() && searched.is_none();
            let evidence = Evidence {
                file,
                first: run,
                simulated,
                searched: searched.unwrap_or_default(),
                is_cut_short,
            };
            evidence.add_to(&mut outcome, runner);
        }
        if first.shuffles {
            try_alone(runner, &mut outcome.tests)?;
        }
        if !first.strays.is_empty() {
            let manifest = runner.project.folder.join("package.json");
            let mut whole = FileRun::default();
            first.strays.into_iter().for_each(|stray| whole.fail(stray));
            outcome.tests.extend(whole.tests.iter().map(|test| runner.result(&manifest, test)));
        }
        outcome.gaps.sort_by_key(|(_, tests)| Reverse(*tests));
        Ok(outcome)
    }

    /// Runs the files once more, with the preload listing their points.
    fn observe(&self, runner: &RealRunner, first: &FirstRun) -> Result<Vec<Subject>> {
        let has_run = |run: &FileRun| {
            run.tests.iter().any(|it| !it.name.is_empty() && it.status != TestStatus::Skipped)
        };
        let files = first.files.iter().filter(|(file, run)| has_run(run) && !first.fatal.contains(file));
        let plans: BTreeMap<_, _> = files.map(|(file, _)| (file.clone(), Plan::default())).collect();
        self.progress.begin("watched for timers, I/O and answers", plans.len());
        let subject = |(file, observed): (PathBuf, FileRun)| Subject {
            first: first.files[&file].clone(),
            file,
            observed,
            leads: BTreeMap::new(),
        };
        Ok(runner.run(&plans, &|it| self.progress.add(it))?.into_iter().map(subject).collect())
    }

    fn is_for_one(&self) -> bool {
        self.pattern.is_some() || matches!(self.paths, [path] if !path.is_dir())
    }

    fn limits(&self) -> Limits {
        let rounds = self.rounds.unwrap_or(if self.is_for_one() { ROUNDS_FOR_ONE } else { ROUNDS });
        Limits { is_thorough: rounds > ROUNDS, ..limits(self.settings, rounds, self.stall, self.jitter) }
    }

    fn allowance(&self, began: Instant, own_time: Duration) -> Allowance {
        let times = if self.is_for_one() { TIMES_FOR_ONE } else { 1 };
        match self.is_frugal && self.rounds.is_none() {
            true => Allowance::new(began, (own_time * TIMES_OWN).max(LEAST_TIME) * times),
            false => Allowance::default(),
        }
    }

    fn simulator_deadline(&self, own_time: Duration) -> Option<Instant> {
        let now = Instant::now();
        let share = own_time.mul_f64(SIMULATOR_TIMES_OWN).max(SIMULATOR_LEAST_TIME);
        match self.deadline {
            Some(deadline) => Some(now + deadline.saturating_duration_since(now) / 3),
            None => self.is_frugal.then(|| now + share),
        }
    }

    fn simulate(&self, project: &Project, subjects: &[Subject]) -> HashMap<PathBuf, Simulated> {
        let paths: Vec<_> = subjects.iter().map(|subject| subject.file.clone()).collect();
        if paths.is_empty() {
            return HashMap::new();
        }
        self.progress.begin("in the simulator", paths.len());
        let mut files =
            match project::find(project, &paths, self.include, self.overrides, self.settings, |_| {}) {
                Ok(files) => files,
                Err(error) => {
                    return paths
                        .into_iter()
                        .map(|it| (it, Simulated::Refused(format!("{error:#}"))))
                        .collect();
                }
            };
        let places: HashMap<_, _> = paths.iter().zip(0..).collect();
        files.sort_by_key(|file| places.get(&file.path));
        let passes = |file: &TestFile, test: &TestResult| {
            places
                .get(&file.path)
                .is_some_and(|it: &usize| subjects[*it].first.status(&test.name) == TestStatus::Passed)
        };
        let results =
            run::run(&files, self.pattern, self.searcher().as_ref(), &passes, &|it| self.progress.add(it));
        let simulated = results.into_iter().map(|tests| tests.map_or(Simulated::OutOfTime, Simulated::Ran));
        files.into_iter().map(|file| file.path).zip(simulated).collect()
    }

    /// Under a deadline, a run takes only as many of the likeliest files as leave time to narrow down what it finds.
    fn search(
        &self,
        runner: &RealRunner,
        subjects: &[Subject],
        limits: Limits,
    ) -> Vec<HashMap<String, Searched>> {
        let (mut results, mut runs) = (Vec::new(), 0);
        let mut size = if self.deadline.is_some() { 4 } else { subjects.len() };
        while results.len() < subjects.len() {
            let batch = &subjects[results.len()..subjects.len().min(results.len() + size)];
            results.extend(search(batch, limits, |plans| {
                runs += 1;
                self.progress.begin(&format!("with delays, run {runs}"), plans.len());
                // The runner has started before. If it can't now, the searches say that they were cut short.
                runner.run(&plans, &|it| self.progress.add(it)).unwrap_or_default()
            }));
            size *= 2;
        }
        results
    }
}

/// Where the runner shuffles, a test that needs those before it is flaky, if the runner fails it alone.
fn try_alone(runner: &RealRunner, tests: &mut [TestResult]) -> Result<()> {
    for test in tests.iter_mut().filter(|test| test.needs_earlier_tests && test.status == Status::Passed) {
        let paths = [std::fs::canonicalize(&test.file)?];
        let runner = runner.only(&test.name);
        let alone = runner.first_run(&paths, &|_| {})?.files.remove(&paths[0]).unwrap_or_default();
        if let Some(failure) = alone.test(&test.name).filter(|it| it.status == TestStatus::Failed) {
            let proof = format!(
                "{} shuffles the tests, and fails this one when it runs first.",
                runner.project.runner
            );
            let flake =
                Flake { cause: Some(Cause::Leak), confirmed: true, proof: Some(proof), ..Flake::default() };
            *test =
                TestResult { status: Status::Flaky, flake: Some(flake), ..runner.result(&paths[0], failure) };
        }
    }
    Ok(())
}

fn add_leads(subject: &mut Subject, simulated: Option<&Simulated>) {
    let Some(Simulated::Ran(tests)) = simulated else { return };
    let lead = |test: &TestResult| {
        let Flake { delays, race, .. } = test.flake.as_ref()?;
        let loser = race.as_ref().map(|race| race.second.label.clone());
        Some((test.name.clone(), Lead { changes: lead(&test.name, delays), loser }))
    };
    subject.leads = tests.iter().filter_map(lead).collect();
}
