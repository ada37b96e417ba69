//! From a run with many changes, in which a test ended otherwise, to the one change that does it.
//!
//! This is delta debugging without its step for complements (Zeller and Hildebrandt, 2002): a test that needs two
//! delays at once is given up, since a run may stall only once.

use super::{Change, FileRun, Kind, Plan, Point, TestRun, TestStatus};

/// Runs the file. It gives nothing once the search must stop.
pub(super) type Run<'r> = dyn FnMut(Plan) -> Option<FileRun> + 'r;

/// A change, and what was seen when it was made.
#[derive(Clone, Debug)]
pub(super) struct Culprit {
    pub(super) change: Change,
    pub(super) point: Point,
    pub(super) result: TestRun,
    pub(super) shortest_ms: Option<u32>,
}

/// A test that ended with `status`, which it usually doesn't.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) test: String,
    status: TestStatus,
    /// Invariant: together these were part of a run that gave `status`. The last is tried next.
    suspects: Vec<Vec<Change>>,
    pub(super) culprit: Option<Culprit>,
    /// It has ended with `status` in a control too.
    is_unsteady: bool,
    /// The search stopped before the shortest stall was found.
    pub(super) is_cut_short: bool,
}

impl Case {
    pub(super) fn new(test: &TestRun, plan: &Plan, run: &FileRun) -> Self {
        let earlier = run.tests.iter().take_while(|it| it.name != test.name);
        let of = |test: &TestRun| made(plan.0.iter().filter(|change| change.test == test.name), run);
        // A runner that has crashed reports no test.
        let unreported = made(plan.0.iter().filter(|change| run.test(&change.test).is_none()), run);
        let (own, earlier) = (of(test), earlier.flat_map(of).chain(unreported).collect::<Vec<_>>());
        let suspects = [earlier].into_iter().chain(halves(own)).filter(|it| !it.is_empty()).collect();
        let (culprit, is_unsteady, is_cut_short) = Default::default();
        Self { test: test.name.clone(), status: test.status, suspects, culprit, is_unsteady, is_cut_short }
    }

    /// Nothing had been changed when it ran.
    pub(super) fn has_no_suspect(&self) -> bool {
        self.suspects.is_empty()
    }

    fn recurs(&self, run: &FileRun) -> bool {
        run.status(&self.test) == self.status
    }

    fn learn(&mut self, run: &FileRun) {
        let Some(tried) = self.suspects.pop() else { return };
        if !self.recurs(run) {
            return;
        }
        match (&*tried, point_of(&tried[0], run), run.test(&self.test)) {
            ([change], Some(point), Some(result)) => {
                let (change, point, result) = (change.clone(), point.clone(), result.clone());
                self.culprit = Some(Culprit { change, point, result, shortest_ms: None });
                self.suspects.clear();
            }
            ([_], ..) => {}
            _ => self.suspects = halves(made(tried.iter(), run)),
        }
    }

    /// The run that must end as usual.
    fn control(&self) -> Vec<Change> {
        let Some(Culprit { change, point, .. }) = &self.culprit else { return Vec::new() };
        match point.kind {
            Kind::Answer => vec![change.clone(), Change::in_order(&change.test)],
            Kind::Second => vec![change.clone(), Change::same_second(&change.test)],
            // The next seed passed in the survey.
            Kind::Seed => vec![Change::seed(&change.test, change.amount + 1)],
            _ => Vec::new(),
        }
    }

    /// Whether it may end so by itself. Load can cause a time-out, chance can take one side, and a test that has
    /// failed with no delay may well pass with none.
    fn is_doubtful(&self) -> bool {
        let by_luck = |it: &Culprit| {
            it.result.is_time_out() || matches!(it.point.kind, Kind::Low | Kind::High | Kind::Second)
        };
        self.is_unsteady || self.status == TestStatus::Passed || self.culprit.as_ref().is_some_and(by_luck)
    }
}

fn point_of<'r>(change: &Change, run: &'r FileRun) -> Option<&'r Point> {
    run.points_of(&change.test).iter().find(|point| point.id == change.point && point.ms.is_some())
}

fn made<'c>(changes: impl Iterator<Item = &'c Change>, run: &FileRun) -> Vec<Change> {
    changes.filter(|change| point_of(change, run).is_some()).cloned().collect()
}

/// The first half is last, and so is tried first.
fn halves(mut changes: Vec<Change>) -> Vec<Vec<Change>> {
    let second = changes.split_off(changes.len().div_ceil(2));
    [second, changes].into_iter().filter(|half| !half.is_empty()).collect()
}

/// Keeps the cases that one change explains. Each such test has ended otherwise twice with that change, once with
/// nothing else changed in its file, and has ended as usual without it after each.
pub(super) fn narrow(mut cases: Vec<Case>, run: &mut Run) -> Option<Vec<Case>> {
    while cases.iter().any(|case| !case.suspects.is_empty()) {
        let seen =
            run(Plan(cases.iter().filter_map(|case| case.suspects.last()).flatten().cloned().collect()))?;
        cases.iter_mut().for_each(|case| case.learn(&seen));
    }
    cases.retain(|case| case.culprit.is_some());
    // On a busy machine the first control may fail by itself, so it gets a second run.
    let (mut proved, mut stayed) = goes(cases, run)?;
    stayed.iter_mut().for_each(|case| case.is_unsteady = true);
    proved.extend(goes(stayed, run)?.0);
    // A test that fails by itself, or in a spell of load, can seem to follow any change for a few runs.
    let (proved, _) = goes(comes(proved, run)?, run)?;
    let (doubtful, mut proved): (Vec<_>, _) = proved.into_iter().partition(Case::is_doubtful);
    proved.extend(goes(comes(doubtful, run)?, run)?.0);
    Some(proved)
}

/// One run without the changes. It parts the cases whose tests end as usual from the others.
fn goes(cases: Vec<Case>, run: &mut Run) -> Option<(Vec<Case>, Vec<Case>)> {
    if cases.is_empty() {
        return Some(Default::default());
    }
    let seen = run(Plan(cases.iter().flat_map(Case::control).collect()))?;
    Some(cases.into_iter().partition(|case| !case.recurs(&seen)))
}

/// Keeps the cases that recur with their change alone, since one test's failure may have been what broke the next.
fn comes(cases: Vec<Case>, run: &mut Run) -> Option<Vec<Case>> {
    let mut kept = Vec::new();
    for case in cases {
        let plan = Plan(case.culprit.iter().map(|culprit| culprit.change.clone()).collect());
        let mut recurs = || Some(case.recurs(&run(plan.clone())?));
        // A delay leaves the rest of the run to the machine, so it may need a second try.
        if recurs()? || (!case.is_doubtful() && recurs()?) {
            kept.push(case);
        }
    }
    Some(kept)
}

/// Bisects each stall's length, to within 1 ms or a tenth, or until `run` gives nothing.
pub(super) fn shorten(cases: &mut [Case], run: &mut Run) {
    let mut harmless = vec![0; cases.len()];
    for case in cases.iter_mut().filter(|case| case.status == TestStatus::Failed) {
        if let Some(culprit) = case.culprit.as_mut().filter(|culprit| culprit.point.kind.is_stall()) {
            culprit.shortest_ms = Some(culprit.change.amount);
        }
    }
    loop {
        let next = |(case, &low): (&Case, &u32)| {
            let culprit = case.culprit.as_ref()?;
            let high = culprit.shortest_ms.filter(|high| high - low > (high / 10).max(1))?;
            // Most margins are a few milliseconds, so the first cut is low.
            let amount = if low == 0 { high.div_ceil(6) } else { low.midpoint(high) };
            Some(Change { amount, ..culprit.change.clone() })
        };
        let changes: Vec<_> = cases.iter().zip(&harmless).map(next).collect();
        if changes.iter().all(Option::is_none) {
            return;
        }
        let Some(seen) = run(Plan(changes.iter().flatten().cloned().collect())) else {
            return cases.iter_mut().zip(changes).for_each(|(case, it)| case.is_cut_short = it.is_some());
        };
        for ((case, low), change) in cases.iter_mut().zip(&mut harmless).zip(changes) {
            match (case.recurs(&seen), &mut case.culprit, change) {
                (true, Some(culprit), Some(change)) => {
                    culprit.shortest_ms = Some(change.amount);
                    seen.test(&case.test).into_iter().for_each(|it| culprit.result = it.clone());
                }
                (false, _, Some(change)) => *low = change.amount,
                _ => {}
            }
        }
    }
}
