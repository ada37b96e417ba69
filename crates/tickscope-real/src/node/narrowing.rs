//! From a run with many changes, in which a test ended otherwise, to the one change that does it.
//!
//! This is delta debugging without its step for complements (Zeller and Hildebrandt, 2002): a test that needs two
//! delays at once is given up, since a run may stall only once.

use super::{Change, FileRun, Kind, Plan, Point, TestRun, TestStatus};

/// Runs the file. It gives nothing once the search must stop.
pub(super) type Run<'r> = dyn FnMut(Plan) -> Option<FileRun> + 'r;

/// A change, and where it was made.
#[derive(Clone, Debug)]
pub(super) struct Culprit {
    pub(super) change: Change,
    pub(super) point: Point,
    pub(super) shortest_ms: Option<u32>,
}

/// A test that ended as it usually doesn't.
#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) test: String,
    /// How it ended so most lately.
    pub(super) ended: TestRun,
    /// Invariant: together these were part of a run in which it ended so. The last is tried next.
    suspects: Vec<Vec<Change>>,
    pub(super) culprit: Option<Culprit>,
    /// It has ended so in a control too.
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
        let is_loading = |change: &&Change| point_of(change, run).is_some_and(|it| it.kind == Kind::Loading);
        let loading = plan.0.iter().filter(is_loading).filter(|_| !test.name.is_empty()).cloned();
        let (own, earlier) =
            (of(test), loading.chain(earlier.flat_map(of)).chain(unreported).collect::<Vec<_>>());
        // A delay leaves the rest of the run to the machine, so a lone suspect gets a second try.
        let own = if own.len() == 1 { vec![own; 2] } else { halves(own) };
        let suspects = [earlier].into_iter().chain(own).filter(|it| !it.is_empty()).collect();
        let (culprit, is_unsteady, is_cut_short) = Default::default();
        Self { test: test.name.clone(), ended: test.clone(), suspects, culprit, is_unsteady, is_cut_short }
    }

    /// Nothing had been changed when it ran.
    pub(super) fn has_no_suspect(&self) -> bool {
        self.suspects.is_empty()
    }

    /// A late error is blamed on its test or on the file, by whether the runner has moved on.
    fn recurrence<'r>(&self, run: &'r FileRun) -> Option<&'r TestRun> {
        let has_moved = |it: &&TestRun| {
            (it.name.is_empty() || self.test.is_empty()) && it.shares_an_error_with(&self.ended)
        };
        let own = run.test(&self.test).filter(|it| it.status == self.ended.status);
        own.or_else(|| run.tests.iter().find(has_moved))
    }

    fn recurs(&self, run: &FileRun) -> bool {
        self.recurrence(run).is_some()
    }

    /// Keeps the latest ending, unless only an earlier one names the test.
    fn note(&mut self, run: &FileRun) -> bool {
        let Some(ended) = self.recurrence(run) else { return false };
        if self.test.is_empty() || !ended.name.is_empty() {
            (self.test, self.ended) = (ended.name.clone(), ended.clone());
        }
        true
    }

    fn next_suspects(&self) -> Option<&Vec<Change>> {
        self.suspects.last().filter(|_| self.culprit.is_none())
    }

    fn learn(&mut self, run: &FileRun) {
        let Some(tried) = self.suspects.pop_if(|_| self.culprit.is_none()) else { return };
        if !self.note(run) {
            return;
        }
        match (&*tried, point_of(&tried[0], run)) {
            ([change], Some(point)) => {
                self.culprit =
                    Some(Culprit { change: change.clone(), point: point.clone(), shortest_ms: None });
                self.suspects.retain(|suspects| *suspects != tried);
            }
            ([_], None) => {}
            _ => self.suspects.extend(halves(made(tried.iter(), run))),
        }
    }

    /// The run that must end as usual.
    fn control(&self) -> Vec<Change> {
        let Some(Culprit { change, point, .. }) = &self.culprit else { return Vec::new() };
        match point.kind {
            Kind::Answer => vec![change.clone(), Change::in_order(&change.test)],
            Kind::Second | Kind::Minute => vec![change.clone(), Change::same_second(&change.test)],
            // The next seed passed in the survey.
            Kind::Seed => vec![Change::seed(&change.test, change.amount + 1)],
            _ => Vec::new(),
        }
    }

    /// Whether it may end so by itself. Load can cause a time-out, chance can take one side, and a test that has
    /// failed with no delay may well pass with none.
    fn is_doubtful(&self) -> bool {
        let by_luck =
            |it: &Culprit| matches!(it.point.kind, Kind::Low | Kind::High | Kind::Second | Kind::Minute);
        self.is_unsteady
            || self.ended.status == TestStatus::Passed
            || self.ended.is_time_out()
            || self.culprit.as_ref().is_some_and(by_luck)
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
pub(super) fn narrow(cases: Vec<Case>, run: &mut Run) -> Option<Vec<Case>> {
    let (mut proved, mut misled) = prove(isolate(cases, run)?, run)?;
    // A pause of the machine, or another case's change, can make a harmless change seem to be the one.
    misled.iter_mut().for_each(|case| case.culprit = None);
    proved.extend(isolate(misled, run).and_then(|cases| prove(cases, run)).unwrap_or_default().0);
    Some(proved)
}

/// Keeps the cases that recur with one of their suspects.
fn isolate(mut cases: Vec<Case>, run: &mut Run) -> Option<Vec<Case>> {
    while cases.iter().any(|case| case.next_suspects().is_some()) {
        let seen = run(Plan(cases.iter().filter_map(Case::next_suspects).flatten().cloned().collect()))?;
        cases.iter_mut().for_each(|case| case.learn(&seen));
    }
    cases.retain(|case| case.culprit.is_some());
    Some(cases)
}

/// Gives the cases that come and go with their change, and those that don't come with it.
fn prove(cases: Vec<Case>, run: &mut Run) -> Option<(Vec<Case>, Vec<Case>)> {
    // On a busy machine the first control may fail by itself, so it gets a second run.
    let (mut proved, mut stayed) = goes(cases, run)?;
    stayed.iter_mut().for_each(|case| case.is_unsteady = true);
    proved.extend(goes(stayed, run)?.0);
    // A test that fails by itself, or in a spell of load, can seem to follow any change for a few runs.
    let (came, misled) = comes(proved, run)?;
    let (doubtful, mut proved): (Vec<_>, _) = goes(came, run)?.0.into_iter().partition(Case::is_doubtful);
    proved.extend(goes(comes(doubtful, run)?.0, run)?.0);
    Some((proved, misled))
}

/// One run without the changes. It parts the cases whose tests end as usual from the others.
fn goes(cases: Vec<Case>, run: &mut Run) -> Option<(Vec<Case>, Vec<Case>)> {
    if cases.is_empty() {
        return Some(Default::default());
    }
    let seen = run(Plan(cases.iter().flat_map(Case::control).collect()))?;
    Some(cases.into_iter().partition(|case| !case.recurs(&seen)))
}

/// Parts the cases that recur with their change alone from the others: one test's failure may have broken the next.
fn comes(cases: Vec<Case>, run: &mut Run) -> Option<(Vec<Case>, Vec<Case>)> {
    let (mut came, mut others) = (Vec::new(), Vec::new());
    for mut case in cases {
        let plan = Plan(case.culprit.iter().map(|culprit| culprit.change.clone()).collect());
        // A delay leaves the rest of the run to the machine, so it may need a second try.
        let recurs = case.note(&run(plan.clone())?) || (!case.is_doubtful() && case.note(&run(plan)?));
        if recurs { &mut came } else { &mut others }.push(case);
    }
    Some((came, others))
}

/// Bisects each stall's length, to within 1 ms or a tenth, or until `run` gives nothing.
pub(super) fn shorten(cases: &mut [Case], run: &mut Run) {
    let mut harmless = vec![0; cases.len()];
    for case in cases.iter_mut().filter(|case| case.ended.status == TestStatus::Failed) {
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
            let Some(Change { amount, .. }) = change else { continue };
            match (case.note(&seen), &mut case.culprit) {
                (true, Some(culprit)) => culprit.shortest_ms = Some(amount),
                _ => *low = amount,
            }
        }
    }
}
