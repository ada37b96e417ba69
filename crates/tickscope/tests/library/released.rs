//! The tokens, shard reports and trace that releases wrote. A token is stored with the very text that its digest covers.

use serde::Deserialize;
use serde_json::Value;
use tickscope::explore::Report;
use tickscope::{Host, Program, Runtime, Scenario, Schedule, Stop, Trace};

#[derive(Deserialize)]
struct Case {
    name: String,
    text: String,
    scenario: String,
    orders: Vec<Order>,
}

#[derive(Deserialize)]
struct Order {
    host: Host,
    schedule: Schedule,
    lines: Vec<String>,
    failed: bool,
}

#[test]
#[ignore = "slow"]
fn every_token_of_versions_1_and_2_replays() {
    let cases = include_str!("released-schedules.jsonl")
        .lines()
        .map(|line| serde_json::from_str::<Case>(line).unwrap());
    let mut replayed = 0;
    for Case { name, text, scenario, orders } in cases {
        for Order { host, schedule, lines, failed } in orders {
            let scenario = Scenario::parse("scenario.toml", &scenario).unwrap();
            let mut runtime =
                Runtime::builder().host(host).scenario(scenario).schedule(schedule.clone()).build().unwrap();
            runtime.start(&Program::new(&name, &text)).unwrap();
            assert_eq!(runtime.run(), Stop::Finished, "{name} {schedule}");
            let printed: Vec<_> = runtime.output().lines().map(String::from).collect();
            assert_eq!((printed, !runtime.failures().is_empty()), (lines, failed), "{name} {schedule}");
            replayed += 1;
        }
    }
    assert_eq!(replayed, 50);
}

/// Whether `new` has everything that `old` has.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old.iter().all(|(key, old)| keeps(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_trace_of_version_1_opens_whole() {
    let stored = include_str!("released-trace.json");
    let trace: Trace = serde_json::from_str(stored).unwrap();
    assert!(keeps(&serde_json::to_value(&trace).unwrap(), &serde_json::from_str(stored).unwrap()));
}

#[test]
fn shard_reports_open_whole_and_merge() {
    let shards =
        [include_str!("released-shard-1.json"), include_str!("released-shard-2.json")].map(|stored| {
            let report: Report = serde_json::from_str(stored).unwrap();
            assert!(keeps(&serde_json::to_value(&report).unwrap(), &serde_json::from_str(stored).unwrap()));
            report
        });
    let runs = shards[0].runs + shards[1].runs - 1;
    let whole = Report::merge(shards).unwrap();
    assert_eq!(
        (whole.is_complete(), whole.runs, whole.outcomes.len(), whole.failures().count()),
        (true, runs, 7, 5)
    );
}
