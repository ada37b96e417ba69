//! Searches many files at once. One run of the runner makes the next experiment of each.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::mpsc;

use super::narrowing::{Case, Culprit, Run, narrow, shorten};
use super::planner::Planner;
use super::seeds;
use super::{Change, FileRun, Kind, Limits, Plan, Point, TestRun, TestStatus};

/// Narrowing takes as many runs for several tests as for one, so it waits for the suspects of this many rounds.
const ROUNDS_BETWEEN_NARROWINGS: usize = 4;
/// A test that the simulator found flaky gets this many times the rounds.
const ROUNDS_FOR_A_LEAD: usize = 3;

/// A file to search.
#[derive(Debug)]
pub struct Subject {
    pub file: PathBuf,
    /// The runner's own run, with no probe.
    pub first: FileRun,
    /// A run with an empty plan.
    pub observed: FileRun,
    /// By test.
    pub leads: BTreeMap<String, Lead>,
}

/// How the simulator made a test fail.
#[derive(Clone, Debug, Default)]
pub struct Lead {
    /// The delays to its requests.
    pub changes: Vec<Change>,
    /// The label of the event that came second in its race.
    pub loser: Option<String>,
}

impl Subject {
    /// How much there is to try.
    pub fn size(&self, limits: Limits) -> usize {
        let untried = |(test, points): (&String, &Vec<Point>)| {
            Planner::new(test, points, false, None, limits).untried()
        };
        self.observed.points.iter().map(untried).sum()
    }
}

/// A test was seen both to pass and to fail.
#[derive(Clone, Debug)]
pub struct Finding {
    pub failure: TestRun,
    /// What makes the difference. Empty if it differed by itself.
    pub changes: Vec<Change>,
    /// Where the first change was made.
    pub point: Option<Point>,
    /// The changes make it pass, and not fail.
    pub is_cure: bool,
    pub shortest_ms: Option<u32>,
    /// The search stopped, so a shorter stall may do it too.
    pub is_cut_short: bool,
}

impl Finding {
    fn of(failure: TestRun) -> Self {
        let (changes, point, is_cure, shortest_ms, is_cut_short) = Default::default();
        Self { failure, changes, point, is_cure, shortest_ms, is_cut_short }
    }
}

/// What the search made of one test.
#[derive(Clone, Debug, Default)]
pub struct Searched {
    pub runs: usize,
    pub finding: Option<Finding>,
    /// The probe doesn't reach it, or it passes only without the probe.
    pub is_unsearchable: bool,
    /// It passes only after the tests of other files.
    pub needs_other_files: bool,
    /// The search stopped while this test still had something to try.
    pub is_cut_short: bool,
}

/// Gives each subject's results, by test. `run` leaves out the files that it didn't run; their searches end.
pub fn search(
    subjects: &[Subject],
    limits: Limits,
    mut run: impl FnMut(BTreeMap<PathBuf, Plan>) -> BTreeMap<PathBuf, FileRun>,
) -> Vec<HashMap<String, Searched>> {
    // A thread for each file lets its search be straight-line code. All of them wait for the one run.
    std::thread::scope(|scope| {
        let (mut waiting, mut threads) = (Vec::new(), Vec::new());
        for subject in subjects {
            let ((ask, asked), (answer, answered)) = (mpsc::channel(), mpsc::channel());
            waiting.push((&subject.file, asked, answer));
            threads.push(scope.spawn(move || {
                let mut search = FileSearch::new(subject, limits);
                search.go(&mut |plan| ask.send(plan).ok().and_then(|()| answered.recv().ok()));
                search.finish()
            }));
        }
        loop {
            let mut plans = BTreeMap::new();
            waiting
                .retain(|(file, asked, _)| asked.recv().map(|it| plans.insert((*file).clone(), it)).is_ok());
            if plans.is_empty() {
                break;
            }
            let mut runs = run(plans);
            waiting.retain(|(file, _, answer)| runs.remove(*file).is_some_and(|it| answer.send(it).is_ok()));
        }
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|it| std::panic::resume_unwind(it)))
            .collect()
    })
}

struct OpenTest {
    /// How it ends with an empty plan.
    usual: TestRun,
    planner: Planner,
    rounds_left: usize,
}

struct FileSearch<'s> {
    subject: &'s Subject,
    limits: Limits,
    /// The tests that ran and have no cause yet.
    open: BTreeMap<String, OpenTest>,
    results: HashMap<String, Searched>,
}

impl<'s> FileSearch<'s> {
    fn new(subject: &'s Subject, limits: Limits) -> Self {
        let mut search = Self { subject, limits, open: BTreeMap::new(), results: HashMap::new() };
        for first in subject.first.tests.iter().filter(|test| test.status != TestStatus::Skipped) {
            let is_unsearchable = subject.observed.points.is_empty();
            search
                .results
                .insert(first.name.clone(), Searched { runs: 1, is_unsearchable, ..Searched::default() });
            if first.status == TestStatus::Failed
                && subject.observed.status(&first.name) == TestStatus::Passed
            {
                search.differs_by_itself(first);
            }
            search.open(&first.name, &subject.observed);
        }
        search
    }

    fn open(&mut self, name: &str, observed: &FileRun) {
        let Some(usual) = observed.test(name).cloned() else { return };
        let fails = usual.status == TestStatus::Failed;
        let lead = self.subject.leads.get(name);
        let planner = Planner::new(name, observed.points_of(name), fails, lead, self.limits);
        let rounds_left = self.limits.rounds * lead.map_or(1, |_| ROUNDS_FOR_A_LEAD);
        self.open.insert(name.to_owned(), OpenTest { usual, planner, rounds_left });
    }

    fn result(&mut self, name: &str) -> &mut Searched {
        self.results.entry(name.to_owned()).or_default()
    }

    fn differs_by_itself(&mut self, failure: &TestRun) {
        self.result(&failure.name).finding = Some(Finding::of(failure.clone()));
    }

    fn go(&mut self, run: &mut Run) -> Option<()> {
        self.recheck(run)?;
        self.follow_leads(run)?;
        let mut has_more = self.try_points(run)?;
        self.try_seeds(run)?;
        while has_more {
            has_more = self.try_points(run)?;
        }
        Some(())
    }

    /// Makes some rounds, and settles their suspects. It tells whether there was a round to make.
    fn try_points(&mut self, run: &mut Run) -> Option<bool> {
        let mut cases = Vec::new();
        let mut rounds = 0;
        while rounds < ROUNDS_BETWEEN_NARROWINGS {
            let plan = self.next_plan(&cases);
            if plan.0.is_empty() {
                break;
            }
            let Some(seen) = run(plan.clone()) else { return self.give_up(&cases) };
            self.learn(&plan, &seen, &mut cases);
            rounds += 1;
        }
        self.settle(cases, run)?;
        Some(rounds > 0)
    }

    /// A repeated test may hang its runner, which ends the file's search. So the likeliest points go before this.
    fn try_seeds(&mut self, run: &mut Run) -> Option<()> {
        let passing = self.open.values().map(|test| &test.usual).filter(|it| it.status == TestStatus::Passed);
        let survey = seeds::survey(passing, &self.subject.observed, self.limits);
        if survey.0.is_empty() {
            return Some(());
        } else if !self.limits.allowance.has_a_round(false) {
            survey.0.iter().for_each(|change| self.result(&change.test).is_cut_short = true);
            return Some(());
        }
        let plan = seeds::suspects(&run(survey)?);
        let mut cases = Vec::new();
        if !plan.0.is_empty() {
            self.learn(&plan, &run(plan.clone())?, &mut cases);
        }
        self.settle(cases, run)
    }

    /// A test that passed, and then failed under the probe, either differs by itself or minds the probe. It minds the
    /// probe unless some run with the probe passes.
    fn recheck(&mut self, run: &mut Run) -> Option<()> {
        let Subject { first, observed, .. } = self.subject;
        let has_broken = |test: &&TestRun| {
            test.status == TestStatus::Passed && observed.status(&test.name) != TestStatus::Passed
        };
        let broken: Vec<_> = first.tests.iter().filter(has_broken).collect();
        if broken.is_empty() {
            return Some(());
        }
        broken.iter().for_each(|test| _ = self.open.remove(&test.name));
        let again = run(Plan::default())?;
        for TestRun { name, .. } in broken {
            self.open(name, &again);
            let passes = again.status(name) == TestStatus::Passed;
            self.result(name).is_unsearchable = !passes || again.points.is_empty();
            if !passes {
                continue;
            }
            match observed.test(name) {
                Some(test) if test.status == TestStatus::Failed && !test.is_time_out() => {
                    self.differs_by_itself(test)
                }
                _ => {}
            }
        }
        Some(())
    }

    /// The simulator's delays count only if the test passes when the answers keep their order.
    fn follow_leads(&mut self, run: &mut Run) -> Option<()> {
        for (name, Lead { changes, .. }) in &self.subject.leads {
            let passes = self.open.get(name).is_some_and(|test| test.usual.status == TestStatus::Passed);
            if changes.is_empty() || !passes {
                continue;
            }
            let seen = run(Plan(changes.clone()))?;
            let point = seen.points_of(name).iter().find(|point| point.ms.is_some()).cloned();
            let failure = [name, ""].into_iter().filter_map(|name| seen.test(name)).find(|test| {
                test.status == TestStatus::Failed
                    && self.subject.observed.status(&test.name) != TestStatus::Failed
            });
            let (Some(failure), Some(_)) = (failure.cloned(), &point) else { continue };
            let longest = changes.iter().map(|change| change.amount).max().unwrap_or_default();
            let in_order = changes.iter().map(|change| Change { amount: longest, ..change.clone() });
            if run(Plan(in_order.collect()))?.status(&failure.name) != TestStatus::Failed {
                let finding = Finding { changes: changes.clone(), point, ..Finding::of(failure) };
                self.result(name).finding = Some(finding);
                self.open.remove(name);
            }
        }
        Some(())
    }

    /// A test that has ended otherwise waits until that is settled. The last of the time goes to the simulator's leads.
    fn next_plan(&mut self, cases: &[Case]) -> Plan {
        let (mut plan, allowance) = (Plan::default(), self.limits.allowance);
        let (has_a_round, is_left) = (allowance.has_a_round(!cases.is_empty()), allowance.is_left());
        for (name, test) in &mut self.open {
            let has_time = has_a_round || (is_left && self.subject.leads.contains_key(name));
            if has_time && test.rounds_left > 0 && cases.iter().all(|case| case.test != *name) {
                let changes = test.planner.next();
                self.results.entry(name.clone()).or_default().runs += usize::from(!changes.is_empty());
                plan.0.extend(changes);
            }
        }
        plan
    }

    fn learn(&mut self, plan: &Plan, seen: &FileRun, cases: &mut Vec<Case>) {
        let mut differing = Vec::new();
        for (name, test) in &mut self.open {
            if test.planner.is_trying() {
                test.planner.learn(seen.points_of(name));
                test.rounds_left -= 1;
            }
            let differs = |it: &&TestRun| it.status != test.usual.status && it.status != TestStatus::Skipped;
            differing.extend(seen.test(name).filter(differs));
        }
        differing.retain(|test| cases.iter().all(|case| case.test != test.name));
        // A runner that is killed doesn't say which changes it made, and a clock is ahead before its point is reached.
        let is_reported =
            |change: &Change| seen.points.contains_key(&change.test) && !change.sets_clock_ahead();
        let is_all_reported = plan.0.iter().all(is_reported);
        for test in differing {
            let case = Case::new(test, plan, seen);
            if case.has_no_suspect()
                && is_all_reported
                && test.status == TestStatus::Failed
                && !test.is_time_out()
            {
                self.differs_by_itself(test);
            }
            cases.push(case);
        }
    }

    fn give_up<T>(&mut self, cases: &[Case]) -> Option<T> {
        cases.iter().for_each(|case| self.result(&case.test).is_cut_short = true);
        None
    }

    fn settle(&mut self, cases: Vec<Case>, run: &mut Run) -> Option<()> {
        let suspected = cases.clone();
        let mut undelayed = Vec::new();
        let narrowed = narrow(cases, &mut |plan| {
            let is_control = plan.0.is_empty();
            run(plan).inspect(|seen| undelayed.extend(seen.tests.iter().filter(|_| is_control).cloned()))
        });
        // A test that has passed, and now fails with no delay, needs no cause to count.
        for test in undelayed.iter().filter(|test| test.status == TestStatus::Failed && !test.is_time_out()) {
            if self.open.get(&test.name).is_some_and(|open| open.usual.status == TestStatus::Passed) {
                self.differs_by_itself(test);
            }
        }
        let Some(mut cases) = narrowed else { return self.give_up(&suspected) };
        shorten(&mut cases, &mut |plan| self.limits.allowance.is_left().then(|| run(plan))?);
        // A test that usually fails has passed, and that needs no cause to count.
        for case in suspected {
            if let Some(usual) = self.open.get(&case.test).map(|test| test.usual.clone())
                && usual.status == TestStatus::Failed
            {
                self.differs_by_itself(&usual);
            }
        }
        for case in cases {
            let (Some(test), Some(culprit)) = (self.open.remove(&case.test), case.culprit) else { continue };
            let Culprit { change, mut point, shortest_ms } = culprit;
            let is_cure = case.ended.status == TestStatus::Passed;
            // A short sleep also leaves out the time that this machine lost.
            if is_cure && point.kind == Kind::ShortSleep {
                point.kind = Kind::Fast;
            }
            let failure = if is_cure { test.usual } else { case.ended };
            let (changes, point, is_cut_short) = (vec![change], Some(point), case.is_cut_short);
            self.result(&case.test).finding =
                Some(Finding { failure, changes, point, is_cure, shortest_ms, is_cut_short });
        }
        Some(())
    }

    fn finish(mut self) -> HashMap<String, Searched> {
        for (name, test) in std::mem::take(&mut self.open) {
            self.result(&name).is_cut_short |= test.rounds_left > 0 && test.planner.untried() > 0;
        }
        self.results.values_mut().for_each(|result| result.is_unsearchable &= result.finding.is_none());
        self.results
    }
}
