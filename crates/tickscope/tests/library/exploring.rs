//! The search, from a Rust test.

use tickscope::explore::{Explorer, Report};
use tickscope::{Builder, ErrorKind, Program, Runtime, Scenario, Stop};

const LAST_RESPONSE_WINS: &str = "
    var shown;
    for (const query of ['t', 'te', 'tea']) fetch(`/search?${query}`).then(() => console.log(shown = query));";

fn builder() -> Builder {
    let scenario = "assert = \"shown === 'tea'\"\n[[route]]\nurl = '/search*'\nlatency = '20ms..300ms'";
    Runtime::builder().scenario(Scenario::parse("search.toml", scenario).unwrap())
}

fn program() -> Program {
    Program::new("search.js", LAST_RESPONSE_WINS)
}

fn explore(explorer: Explorer) -> Report {
    explorer.explore(&program(), builder).unwrap()
}

#[test]
fn every_outcome_replays() {
    let report = explore(Explorer::new());
    assert_eq!(
        (report.is_complete(), report.all_pass(), report.outcomes.len(), report.failures().count()),
        (true, false, 6, 4)
    );
    for outcome in &report.outcomes {
        let mut runtime = builder().schedule(outcome.schedule.clone()).build().unwrap();
        runtime.start(&program()).unwrap();
        assert_eq!(runtime.run(), Stop::Finished);
        assert_eq!(runtime.output().lines().collect::<Vec<_>>(), outcome.lines);
        assert_eq!(runtime.failures().first(), outcome.failure.as_ref());
    }
}

#[test]
fn a_failure_has_the_fewest_departures() {
    let report = explore(Explorer::new());
    let failure = report.failures().find(|outcome| outcome.lines == ["tea", "t", "te"]).unwrap();
    assert_eq!(failure.schedule.departures(), 1);
}

#[test]
fn the_report_does_not_depend_on_the_number_of_threads() {
    let json =
        |threads| serde_json::to_string(&explore(Explorer::new().max_runs(5).threads(threads))).unwrap();
    assert_eq!(json(1), json(7));
}

#[test]
fn a_search_that_is_cut_short_does_not_say_that_all_pass() {
    let report = explore(Explorer::new().max_runs(1));
    assert_eq!((report.runs, report.failures().count(), report.all_pass()), (1, 0, false));
}

#[test]
fn what_cannot_be_searched_is_an_error() {
    let kind = |result: Result<Report, tickscope::Error>| result.unwrap_err().kind;
    assert_eq!(kind(Explorer::new().explore(&Program::new("a.js", "}"), builder)), ErrorKind::Syntax);
    assert_eq!(kind(Explorer::new().explore(&program(), || builder().real_clock())), ErrorKind::Settings);
    assert_eq!(kind(Explorer::new().shard(0, 2).explore(&program(), builder)), ErrorKind::Settings);
}
