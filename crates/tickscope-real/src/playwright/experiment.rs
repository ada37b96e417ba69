//! The search of one test: each request is late in turn, and a failure is repeated, controlled and explained.

use std::collections::VecDeque;
use std::time::Duration;

use tickscope::Error;

use super::round::{Order, Request, Run};

/// How often a test that fails as it is gets another run.
const RETRIES: usize = 2;

/// What became of a test.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Playwright didn't run it.
    Skipped,
    /// It passed in each order that counts.
    Passed,
    /// It failed in each run, with nothing held.
    Failed,
    /// It both passed and failed with nothing held.
    Unsteady,
    /// It failed twice with a request late, and passed in between with nothing held.
    Flaky {
        /// Such as `GET /api/search?q=c`.
        late: String,
        /// The answers that decide it by coming first: with these waiting for the late one, it passed. With none, it
        /// fails by the lateness alone.
        overtaken_by: Vec<String>,
    },
}

#[derive(Debug)]
enum Phase {
    Default {
        failures: usize,
    },
    /// The first of the untried requests is late. The later phases are about that request too.
    Trying,
    /// It failed. Does it still pass with nothing held?
    Plain,
    /// Does it fail again?
    Repeating,
    /// Does it pass with the same lateness, if these wait for the late answer?
    Controlling(Vec<Request>),
    /// It passed so. Is the first of them enough?
    Narrowing(Vec<Request>),
    Over,
}

pub(super) struct Experiment {
    phase: Phase,
    lateness: Duration,
    untried: VecDeque<Request>,
    pub(super) verdict: Verdict,
    pub(super) failures: Vec<Error>,
    pub(super) runs: usize,
    pub(super) took: Duration,
    /// A failure didn't come again, so its request proves nothing either way.
    pub(super) has_doubt: bool,
}

impl Experiment {
    pub(super) fn new(lateness: Duration) -> Self {
        Self {
            phase: Phase::Default { failures: 0 },
            lateness,
            untried: VecDeque::new(),
            verdict: Verdict::Skipped,
            failures: Vec::new(),
            runs: 0,
            took: Duration::ZERO,
            has_doubt: false,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    /// Whether it can stop here with no failure left unexplained.
    pub(super) fn is_between_requests(&self) -> bool {
        matches!(self.phase, Phase::Trying)
    }

    /// None for a run with nothing held.
    pub(super) fn order(&self) -> Option<Order> {
        let behind = match &self.phase {
            Phase::Default { .. } | Phase::Plain | Phase::Over => return None,
            Phase::Trying | Phase::Repeating => &[],
            Phase::Controlling(overtakers) => &overtakers[..],
            Phase::Narrowing(overtakers) => &overtakers[..1],
        };
        let behind = behind.iter().map(|request| request.id.clone()).collect();
        Some(Order { late: self.untried[0].id.clone(), ms: self.lateness.as_millis() as u64, behind })
    }

    /// Takes in the run of its [`order`](Self::order).
    pub(super) fn hear(&mut self, run: Run) {
        self.runs += 1;
        self.took += run.took.unwrap_or_default();
        let fails = !run.failures.is_empty();
        self.phase = match (std::mem::replace(&mut self.phase, Phase::Over), fails) {
            (Phase::Default { failures }, true) => {
                (self.verdict, self.failures) = (Verdict::Failed, run.failures);
                if failures < RETRIES { Phase::Default { failures: failures + 1 } } else { Phase::Over }
            }
            (Phase::Default { failures: 0 }, false) => {
                self.verdict = Verdict::Passed;
                self.untried = likeliest_first(run.requests).into();
                if self.untried.is_empty() { Phase::Over } else { Phase::Trying }
            }
            (Phase::Default { .. }, false) => self.end(Verdict::Unsteady),
            (Phase::Trying, true) => Phase::Plain,
            (Phase::Trying, false) => self.next_request(),
            (Phase::Plain, true) => {
                self.failures = run.failures;
                self.end(Verdict::Unsteady)
            }
            (Phase::Plain, false) => Phase::Repeating,
            (Phase::Repeating, true) => self.explain(run),
            (Phase::Repeating, false) => {
                self.has_doubt = true;
                self.next_request()
            }
            (Phase::Controlling(_), true) => self.blame_lateness(),
            (Phase::Controlling(overtakers), false) if overtakers.len() > 1 => Phase::Narrowing(overtakers),
            (Phase::Controlling(overtakers), false) | (Phase::Narrowing(overtakers), true) => {
                self.blame(&overtakers)
            }
            (Phase::Narrowing(overtakers), false) => self.blame(&overtakers[..1]),
            (Phase::Over, _) => Phase::Over,
        };
    }

    fn explain(&mut self, run: Run) -> Phase {
        let late = &self.untried[0];
        let Some(place) = run.requests.iter().position(|it| it.id == late.id) else {
            // Nothing was held after all.
            self.failures = run.failures;
            return self.end(Verdict::Unsteady);
        };
        let earlier: Vec<_> = run.answered.iter().take_while(|id| **id != late.id).collect();
        let mut overtakers: Vec<_> =
            run.requests[place..].iter().filter(|it| earlier.contains(&&it.id)).cloned().collect();
        overtakers.sort_by_key(|request| request.endpoint != late.endpoint);
        self.failures = run.failures;
        if overtakers.is_empty() { self.blame_lateness() } else { Phase::Controlling(overtakers) }
    }

    /// A mock that answers at once is never slow, so only a real server's lateness counts.
    fn blame_lateness(&mut self) -> Phase {
        if self.untried[0].is_served { self.blame(&[]) } else { self.next_request() }
    }

    fn blame(&mut self, overtakers: &[Request]) -> Phase {
        let overtaken_by = overtakers.iter().map(|request| request.label.clone()).collect();
        self.end(Verdict::Flaky { late: self.untried[0].label.clone(), overtaken_by })
    }

    fn next_request(&mut self) -> Phase {
        self.failures.clear();
        self.untried.pop_front();
        if self.untried.is_empty() { Phase::Over } else { Phase::Trying }
    }

    fn end(&mut self, verdict: Verdict) -> Phase {
        self.verdict = verdict;
        Phase::Over
    }
}

/// A request is likeliest to race if a later one goes to the same endpoint.
fn likeliest_first(requests: Vec<Request>) -> Vec<Request> {
    let is_repeated =
        |place: usize| requests[place + 1..].iter().any(|it| it.endpoint == requests[place].endpoint);
    let (likely, rest): (Vec<_>, _) = (0..requests.len()).partition(|place| is_repeated(*place));
    likely.into_iter().chain(rest).map(|place| requests[place].clone()).collect()
}

#[cfg(test)]
mod tests {
    use tickscope::ErrorKind;

    use super::*;

    /// Searches a test that asks for `a`, `b` and `c`. `fails` sees the run's number and its order.
    fn verdict(is_served: bool, fails: impl Fn(usize, Option<&Order>) -> bool) -> Verdict {
        let request = |id: &str| Request { id: id.into(), endpoint: id.into(), label: id.into(), is_served };
        let mut experiment = Experiment::new(Duration::from_millis(500));
        while !experiment.is_over() {
            let order = experiment.order();
            let mut answered = ["a", "b", "c"].map(String::from).to_vec();
            answered
                .sort_by_key(|id| order.as_ref().is_some_and(|it| it.late == *id || it.behind.contains(id)));
            let failure =
                fails(experiment.runs, order.as_ref()).then(|| Error::new(ErrorKind::Assertion, "no"));
            let requests = ["a", "b", "c"].map(request).to_vec();
            experiment.hear(Run { requests, answered, failures: Vec::from_iter(failure), took: None });
        }
        experiment.verdict
    }

    fn flaky(late: &str, overtaken_by: &[&str]) -> Verdict {
        Verdict::Flaky {
            late: late.into(),
            overtaken_by: overtaken_by.iter().map(|it| it.to_string()).collect(),
        }
    }

    #[test]
    fn an_order_is_blamed_only_on_the_answers_that_were_seen_to_decide_it() {
        for (rival, blamed) in [("b", &["b"][..]), ("c", &["b", "c"])] {
            let is_overtaken = |it: &Order| it.late == "a" && !it.behind.iter().any(|id| id == rival);
            assert_eq!(verdict(false, |_, order| order.is_some_and(is_overtaken)), flaky("a", blamed));
        }
    }

    #[test]
    fn lateness_alone_counts_for_a_server_and_not_for_a_mock() {
        let fails = |_, order: Option<&Order>| order.is_some_and(|it| it.late == "b");
        assert_eq!((verdict(true, fails), verdict(false, fails)), (flaky("b", &[]), Verdict::Passed));
    }

    #[test]
    fn a_failure_that_needs_no_lateness_is_not_blamed_on_a_request() {
        assert_eq!(verdict(true, |run, _| run > 0), Verdict::Unsteady);
        assert_eq!(verdict(true, |run, _| run == 0), Verdict::Unsteady);
        assert_eq!(verdict(true, |_, _| true), Verdict::Failed);
    }
}
