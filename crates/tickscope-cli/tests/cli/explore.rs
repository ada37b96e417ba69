//! `explore`, and replaying what it finds.

use serde_json::{Value, json};

use crate::support::{folder, programs_in, snapshot, tickscope, tickscope_in};

const THREE_REQUESTS: [(&str, &str); 2] = [
    ("a.js", "console.log('start');\nfor (const id of 'abc') fetch(`/${id}`).then(() => console.log(id));"),
    ("a.scenario.toml", "[[route]]\nurl = '/*'\nlatency = '10ms..200ms'"),
];

fn outcomes(args: &[&str]) -> Vec<Value> {
    let report = tickscope(&[&["explore", "--format", "json"], args].concat()).json();
    report["outcomes"].as_array().unwrap().clone()
}

#[test]
#[ignore = "slow"]
fn every_buggy_race_is_caught_and_replays_and_no_fixed_one_is_accused() {
    for file in programs_in("js-fixtures/races") {
        let search = ["explore", "--format", "json", &file, "--budget", "5m", "--max-runs", "100"];
        let report = tickscope(&search).json();
        let failure = report["outcomes"].as_array().unwrap().iter().find(|outcome| outcome["failed"] == true);
        assert_eq!(failure.is_some(), file.contains("buggy"), "{file}");
        let Some(failure) = failure else {
            assert!(report["coverage"] == "triples" || report["coverage"] == "complete", "{file}: {report}");
            continue;
        };
        assert_eq!(
            tickscope(&["run", &file, "--schedule", failure["race"]["passes"].as_str().unwrap()]).status,
            0,
            "{file}"
        );
        let replay = tickscope(&["run", &file, "--schedule", failure["schedule"].as_str().unwrap()]);
        assert_eq!((replay.status, &json!(replay.lines())), (1, &failure["lines"]), "{file}");
    }
}

#[test]
fn reports_match_their_snapshots() {
    let folder = folder(&THREE_REQUESTS);
    snapshot("explore-luck", &tickscope_in(folder.path(), &["explore", "a.js"]));
    snapshot("explore-cut-short", &tickscope_in(folder.path(), &["explore", "a.js", "--max-runs", "1"]));
    snapshot(
        "explore-failure",
        &tickscope(&["explore", "--budget", "5m", "js-fixtures/races/early-rejection-buggy.js"]),
    );
}

#[test]
#[ignore = "slow"]
fn a_runaway_order_is_one_failing_outcome() {
    let code = "let last;\nfor (const id of 'abc') fetch(`/${id}`).then(() => { console.log(id); if (last === 'c' && id === 'b') for (;;); last = id; });";
    let folder = folder(&[("a.js", code), THREE_REQUESTS[1]]);
    let output = tickscope_in(
        folder.path(),
        &["explore", "a.js", "--format", "json", "--timeout", "1s", "--budget", "1m"],
    );
    let report = output.json();
    let (failed, passed): (Vec<_>, Vec<_>) =
        report["outcomes"].as_array().unwrap().iter().partition(|it| it["failed"] == true);
    assert_eq!((output.status, failed.len(), passed.len(), &report["complete"]), (1, 2, 4, &json!(false)));
    let token = failed[0]["schedule"].as_str().unwrap();
    assert_eq!(tickscope_in(folder.path(), &["a.js", "--timeout", "1s", "--schedule", token]).status, 3);
}

#[test]
#[ignore = "slow"]
fn a_token_that_does_not_fit_is_an_error() {
    let folder = folder(&[THREE_REQUESTS[0], THREE_REQUESTS[1], ("b.js", "console.log(1)")]);
    let report = tickscope_in(folder.path(), &["explore", "a.js", "--format", "json"]).json();
    let token = report["outcomes"][0]["schedule"].as_str().unwrap();
    for (file, token, words) in [
        ("a.js", "nonsense".to_owned(), "not part of a schedule"),
        ("b.js", token.to_owned(), "another program"),
        ("a.js", format!("{token}:d1=999"), "does not fit"),
        ("a.js", format!("{token}:t90=1"), "does not fit"),
    ] {
        for command in ["run", "explain", "view"] {
            let output = tickscope_in(folder.path(), &[command, file, "--schedule", &token]);
            assert_eq!(output.status, 2, "{command} {token}");
            output.assert_says(&[words]);
        }
    }
}

#[test]
fn a_stored_token_still_replays() {
    let replay = tickscope_in(folder(&THREE_REQUESTS).path(), &["a.js", "--schedule", "v1:56cb84:d3=80"]);
    assert_eq!(replay.lines(), ["start", "c", "a", "b"], "{replay:?}");
}

#[test]
fn only_plausible_orders_count() {
    let count = |host, code| outcomes(&["--host", host, "-e", code]).len();
    let race = "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate'))";
    assert_eq!(count("node", race), 2);
    let in_io = format!("require('fs').readFile('Cargo.toml', () => {{ {race} }})");
    assert_eq!(count("node", &in_io), 1);
    let timers = |late| format!("setTimeout(() => console.log(1), {late}); setTimeout(() => console.log(2))");
    let (near, far) = (timers(1), timers(1000));
    assert_eq!([count("chromium", &near), count("chromium", &far)], [2, 1]);
    assert_eq!(outcomes(&["--jitter", "0ms", "-e", &near]).len(), 1);
}

#[test]
fn a_search_refuses_the_real_network() {
    let output = tickscope(&["explore", "--allow-net", "-e", "1"]);
    assert_eq!(output.status, 2);
    output.assert_says(&["--allow-net"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_reports_what_it_found() {
    use std::process::{Command, Stdio};

    let code = "for (const id of 'abcdefghijkl') fetch(`/${id}`).then(() => console.log(id));";
    let folder = folder(&[("a.js", code), THREE_REQUESTS[1]]);
    let mut search = crate::support::command(
        folder.path(),
        &["explore", "a.js", "--budget", "5m", "--max-runs", "9000000"],
    );
    let search = search.stdout(Stdio::piped()).spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(2));
    Command::new("sh").args(["-c", &format!("kill -INT {}", search.id())]).status().unwrap();
    let output = search.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("Outcome 1") && report.contains("interrupted"), "{report}");
}
