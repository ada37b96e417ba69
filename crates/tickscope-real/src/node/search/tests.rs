//! The search, against a model of a runner.

use std::time::{Duration, Instant};

use serde_json::json;

use super::*;
use crate::node::{Allowance, Beside};

fn limits() -> Limits {
    Limits {
        rounds: 5,
        is_thorough: false,
        stall_ms: 50,
        jitter_ms: 4,
        latency_ms: 400,
        allowance: Allowance::default(),
    }
}

/// The tests `a` and `b` each reach four points of this kind. `fails` gets a test's name, and the plan.
/// `b` fails by running out of time.
fn model(kind: &str, plan: &Plan, fails: &impl Fn(&str, &Plan) -> bool) -> FileRun {
    let mut run = FileRun::default();
    for name in ["a", "b"] {
        let point = |time| {
            let id = format!("{kind}:{time}");
            json!({ "id": id, "kind": kind, "time": time, "group": "g", "ms": amount(plan, name, &id) })
        };
        run.points.insert(name.into(), serde_json::from_value((0..4).map(point).collect()).unwrap());
        let status = if fails(name, plan) { TestStatus::Failed } else { TestStatus::Passed };
        let time_out =
            serde_json::from_value(json!({ "message": "Test timed out in 5000ms", "stack": "" })).unwrap();
        let errors = if name == "b" && status == TestStatus::Failed { vec![time_out] } else { Vec::new() };
        run.add(vec![TestRun { name: name.into(), status, errors, ms: 0.0, output: None }]);
    }
    run
}

fn amount(plan: &Plan, test: &str, point: &str) -> Option<u32> {
    plan.0.iter().find(|change| change.test == test && change.point == point).map(|change| change.amount)
}

fn findings(kind: &str, fails: impl Fn(&str, &Plan) -> bool) -> [Option<Finding>; 2] {
    findings_within(limits(), kind, fails)
}

fn findings_within(limits: Limits, kind: &str, fails: impl Fn(&str, &Plan) -> bool) -> [Option<Finding>; 2] {
    let first = model(kind, &Plan::default(), &fails);
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads: BTreeMap::new() };
    let run = |plans: BTreeMap<_, _>| {
        plans.into_iter().map(|(it, plan)| (it, model(kind, &plan, &fails))).collect()
    };
    let results = search(&[subject], limits, run).remove(0);
    ["a", "b"].map(|name| results[name].finding.clone())
}

#[test]
fn one_stall_is_named_and_shortened() {
    let [a, b] = findings("reading", |name, plan| name == "b" && amount(plan, "b", "reading:2") >= Some(7));
    let b = b.unwrap();
    assert!(a.is_none());
    assert_eq!(b.changes, [Change::new("b", "reading:2", 50)]);
    assert_eq!(b.shortest_ms, Some(7));
}

#[test]
fn a_pause_that_coincides_with_a_harmless_stall_hides_nothing() {
    let has_paused = std::cell::Cell::new(false);
    let [a, _] = findings("reading", |name, plan| {
        let has = |point| amount(plan, "a", point).is_some();
        let pauses = || has("reading:0") && !has("reading:1") && !has_paused.replace(true);
        name == "a" && (has("reading:1") || pauses())
    });
    assert!(has_paused.get());
    assert_eq!(a.unwrap().changes[0].point, "reading:1");
}

#[test]
fn an_error_that_moves_between_a_test_and_its_file_is_the_tests() {
    let problem = |message| serde_json::from_value(json!({ "message": message, "stack": "" })).unwrap();
    let first = model("io", &Plan::default(), &|_, _| false);
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads: BTreeMap::new() };
    let mut failures = 0;
    let mut once = |plan: Plan| {
        let mut run = model("io", &plan, &|_, _| false);
        failures += usize::from(amount(&plan, "a", "io:1").is_some());
        match amount(&plan, "a", "io:1") {
            Some(_) if failures % 2 == 1 => run.fail(problem("it ended with status 7\nError: late")),
            Some(_) => {
                (run.tests[0].status, run.tests[0].errors) =
                    (TestStatus::Failed, vec![problem("Error: late")])
            }
            None => {}
        }
        run
    };
    let run = |plans: BTreeMap<_, _>| plans.into_iter().map(|(file, plan)| (file, once(plan))).collect();
    let results = search(&[subject], limits(), run).remove(0);
    assert_eq!(results["a"].finding.as_ref().unwrap().changes, [Change::new("a", "io:1", 100)]);
    assert!(results[""].finding.is_none());
}

#[test]
fn a_failure_that_needs_two_stalls_is_no_finding() {
    let both = |name: &str, plan: &Plan| {
        ["reading:0", "reading:1"].iter().all(|it| amount(plan, name, it).is_some())
    };
    assert!(findings("reading", both).iter().all(Option::is_none));
}

#[test]
fn a_stall_that_the_next_makes_up_for_is_found() {
    let has = |plan: &Plan, point| amount(plan, "a", point).is_some();
    let [a, _] =
        findings("reading", |name, plan| name == "a" && has(plan, "reading:1") && !has(plan, "reading:2"));
    assert_eq!(a.unwrap().changes[0].point, "reading:1");
}

#[test]
fn an_answer_that_an_earlier_tests_hold_kept_on_time_gets_another_turn() {
    let points = model("answer", &Plan::default(), &|_, _| false).points_of("b").to_vec();
    let mut planner = Planner::new("b", &points, false, None, limits());
    let tried = planner.next();
    planner.learn(&points);
    assert_eq!((tried.len(), planner.next()), (3, tried));
}

#[test]
fn a_thorough_search_tries_each_stall_alone() {
    let has = |plan: &Plan, point| amount(plan, "a", point).is_some();
    let fails = |name: &str, plan: &Plan| name == "a" && has(plan, "reading:3") && !has(plan, "reading:1");
    let [a, _] = findings_within(Limits { rounds: 12, is_thorough: true, ..limits() }, "reading", fails);
    assert_eq!(a.unwrap().changes[0].point, "reading:3");
}

#[test]
fn a_test_that_begins_to_fail_with_no_delay_is_flaky_with_no_cause() {
    let has_begun = std::cell::Cell::new(false);
    let [a, b] = findings("io", |name, plan| {
        has_begun.set(has_begun.get() || !plan.0.is_empty());
        name == "a" && has_begun.get()
    });
    assert!(a.unwrap().point.is_none() && b.is_none());
}

#[test]
fn time_outs_that_stop_by_themselves_are_not_blamed_on_a_stall() {
    let undelayed_runs = std::cell::Cell::new(0);
    let [_, b] = findings("reading", |name, plan| {
        undelayed_runs.update(|count| count + u32::from(name == "b" && plan.0.is_empty()));
        name == "b" && !plan.0.is_empty() && undelayed_runs.get() < 3
    });
    assert!(b.is_none());
}

#[test]
fn a_test_that_fails_twice_by_chance_is_not_blamed_on_its_random_numbers() {
    let failures = std::cell::Cell::new(0);
    let [a, _] = findings("high", |name, plan| {
        let fails = name == "a" && !plan.0.is_empty() && failures.get() < 2;
        failures.update(|count| count + u32::from(fails));
        fails
    });
    assert!(a.is_none_or(|finding| finding.point.is_none()));
}

#[test]
fn an_answer_counts_only_if_its_order_decides() {
    let [late, overtaken] = findings("answer", |name, plan| {
        amount(plan, name, "answer:0").is_some()
            && (name == "a" || amount(plan, name, "in-order:0").is_none())
    });
    assert!(late.is_none() && overtaken.is_some());
}

#[test]
fn a_delay_in_one_test_may_break_the_next() {
    let [_, b] = findings("io", |name, plan| name == "b" && amount(plan, "a", "io:3").is_some());
    assert_eq!(b.unwrap().changes, [Change::new("a", "io:3", 100)]);
}

#[test]
fn a_failing_test_is_flaky_only_if_some_order_passes() {
    let [a, b] = findings("io", |name, plan| name == "a" || amount(plan, "b", "io:1").is_none());
    assert!(a.is_none() && b.unwrap().is_cure);
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let first = model("io", &Plan::default(), &|_, _| false);
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads: BTreeMap::new() };
    assert!(search(&[subject], limits(), |_| BTreeMap::new())[0]["a"].is_cut_short);
}

#[test]
fn a_search_with_no_time_left_tries_nothing_and_says_so() {
    let first = model("io", &Plan::default(), &|_, _| false);
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads: BTreeMap::new() };
    let limits = Limits { allowance: Allowance::new(Instant::now(), Duration::ZERO), ..limits() };
    assert!(search(&[subject], limits, |_| panic!("it ran"))[0]["a"].is_cut_short);
}

#[test]
fn the_last_of_the_time_goes_to_the_simulators_leads() {
    let fails = |name: &str, plan: &Plan| amount(plan, name, "io:1").is_some();
    let first = model("io", &Plan::default(), &fails);
    let leads = BTreeMap::from([("a".to_owned(), Lead::default())]);
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads };
    let allowance = Allowance::new(Instant::now() - Duration::from_secs(40), Duration::from_secs(50));
    let run = |plans: BTreeMap<_, _>| {
        plans.into_iter().map(|(it, plan)| (it, model("io", &plan, &fails))).collect()
    };
    let results = search(&[subject], Limits { allowance, ..limits() }, run).remove(0);
    assert!(results["a"].finding.is_some() && results["b"].is_cut_short);
}

#[test]
fn the_call_that_lost_the_simulators_race_is_held_first() {
    let point = |id, kind, label| json!({ "id": id, "kind": kind, "time": 3, "label": label, "margin": 30 });
    let points = [
        point("stat", "io", "fs.stat"),
        point("open", "io", "fs.promises.open"),
        point("sleep", "after-timer", ""),
    ];
    let points: Vec<Point> = serde_json::from_value(json!(points)).unwrap();
    let lead = Lead { loser: Some("fourth fs.open".into()), ..Lead::default() };
    let held = Change { beside: Some(Beside::WholeHolds), ..Change::new("a", "open", 100) };
    assert_eq!(Planner::new("a", &points, false, Some(&lead), limits()).next(), [held]);
}

#[test]
fn a_second_flaky_test_costs_few_more_runs() {
    let runs = |flaky: &[&str]| {
        let runs = std::cell::Cell::new(0);
        let found = findings("reading", |name, plan| {
            runs.update(|count| count + u32::from(name == "a"));
            flaky.contains(&name) && amount(plan, name, "reading:2") >= Some(7)
        });
        assert_eq!(found.iter().flatten().count(), flaky.len());
        runs.get()
    };
    assert!(runs(&["a", "b"]) <= runs(&["b"]) + 1);
}

#[test]
fn one_failure_before_any_delay_is_a_flake() {
    let runs = std::cell::Cell::new(0);
    let fails = |name: &str, _: &Plan| name == "a" && runs.replace(runs.get() + 1) == 1;
    let mut first = model("io", &Plan::default(), &fails);
    first.points.remove("a");
    let subject = Subject { file: "f".into(), observed: first.clone(), first, leads: BTreeMap::new() };
    let run = |plans: BTreeMap<_, _>| {
        plans.into_iter().map(|(it, plan)| (it, model("io", &plan, &fails))).collect()
    };
    assert!(search(&[subject], limits(), run)[0]["a"].finding.as_ref().unwrap().point.is_none());
}

#[test]
fn a_new_second_counts_only_if_a_clock_that_is_merely_ahead_passes() {
    let [ahead, between] = findings("second", |name, plan| {
        amount(plan, name, "second:0").is_some()
            && (name == "a" || amount(plan, name, "same-second:0").is_none())
    });
    assert!(ahead.is_none() && between.is_some());
}

#[test]
fn a_stall_that_time_left_unshortened_says_so() {
    let fails = |name: &str, plan: &Plan| name == "a" && amount(plan, name, "reading:2").is_some();
    let plan = Plan(vec![Change::new("a", "reading:2", 50)]);
    let seen = model("reading", &plan, &fails);
    let case = Case::new(seen.test("a").unwrap(), &plan, &seen);
    let mut run = |plan| Some(model("reading", &plan, &fails));
    let mut cases = narrow(vec![case], &mut run).unwrap();
    shorten(&mut cases, &mut |_| None);
    assert!(cases[0].is_cut_short);
}
