//! The tokens that release 0.1.0 wrote. Each is stored with the very text of its program, which its digest covers.

use serde::Deserialize;
use tickscope::{Host, Program, Runtime, Scenario, Schedule, Stop};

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
fn every_token_of_version_1_replays() {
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
    assert_eq!(replayed, 29);
}
