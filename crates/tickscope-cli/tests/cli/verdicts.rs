//! What `explore` demands of a search, and how its shards merge.

use serde_json::{Value, json};

use crate::support::{folder, snapshot, tickscope_in};

const ROUTES: (&str, &str) = ("a.scenario.toml", "[[route]]\nurl = '/*'\nlatency = '10ms..200ms'");
const FOUR_REQUESTS: (&str, &str) =
    ("a.js", "for (const id of 'abcd') fetch(`/${id}`).then(() => console.log(id));");

#[test]
#[ignore = "slow"]
fn a_page_that_ends_in_two_ways_fails_only_when_that_is_forbidden() {
    let page = "<h1>Search</h1>\n<p id=out></p>\n<script>\nfor (const query of ['a', 'ab']) fetch(`/?${query}`).then(() => (out.textContent = query));\n</script>";
    let folder = folder(&[("a.html", page), ROUTES]);
    assert_eq!(tickscope_in(folder.path(), &["explore", "a.html"]).status, 0);
    let forbidden = tickscope_in(folder.path(), &["explore", "a.html", "--same-ending"]);
    assert_eq!(forbidden.status, 1);
    snapshot("explore-endings", &forbidden);
}

#[test]
#[ignore = "slow"]
fn too_little_coverage_is_status_4_unless_an_order_fails() {
    let folder = folder(&[FOUR_REQUESTS, ROUTES, ("b.js", "throw new Error('always')")]);
    let status = |file, runs, level| {
        tickscope_in(
            folder.path(),
            &["explore", file, "--budget", "1h", "--max-runs", runs, "--require", level],
        )
        .status
    };
    let statuses = [
        ("a.js", "1", "pairs"),
        ("a.js", "3", "pairs"),
        ("a.js", "3", "complete"),
        ("a.js", "99", "complete"),
    ];
    assert_eq!(statuses.map(|(file, runs, level)| status(file, runs, level)), [4, 0, 4, 0]);
    assert_eq!([status("b.js", "1", "complete"), status("a.js", "1", "most")], [1, 2]);
}

#[test]
fn shards_split_a_small_search_and_merge_into_its_verdict() {
    let folder = folder(&[FOUR_REQUESTS, ROUTES]);
    let run = |args: &[&str]| tickscope_in(folder.path(), args);
    for number in 1..=3 {
        let report = run(&[
            "explore",
            "a.js",
            "--budget",
            "1h",
            "--format",
            "json",
            "--shard",
            &format!("{number}/3"),
        ])
        .json();
        assert!(report["runs"].as_u64() < Some(16), "{report}");
        std::fs::write(folder.path().join(format!("{number}.json")), format!("\u{feff}{report}")).unwrap();
    }
    let whole = run(&["merge", "--format", "json", "--require", "complete", "3.json", "1.json", "2.json"]);
    let report: Value = whole.json();
    let outcomes = report["outcomes"].as_array().unwrap().len();
    assert_eq!(
        (whole.status, &report["coverage"], &report["runs"], outcomes),
        (0, &json!("complete"), &json!(24), 24)
    );
    for (files, words) in [(["1.json", "3.json"], "2/3 is missing"), (["1.json", "a.js"], "not a report")] {
        let refused = run(&["merge", files[0], files[1]]);
        assert_eq!(refused.status, 2);
        refused.assert_says(&[words]);
    }
}

#[test]
#[ignore = "slow"]
fn forked_workers_find_what_runs_from_the_start_find() {
    let code = "console.log('loaded');\nconst shift = Math.random() < 0.5 ? 'x' : 'y';\n\
                for (const id of 'abc') fetch(`/${id}`).then(() => console.log(shift, id));";
    let folder = folder(&[("a.js", code), ROUTES]);
    let forked =
        tickscope_in(folder.path(), &["explore", "a.js", "--budget", "1h", "--format", "json"]).json();
    let scenario = tickscope::Scenario::parse(ROUTES.0, ROUTES.1).unwrap();
    let explorer = tickscope::explore::Explorer::new().budget(std::time::Duration::from_secs(3600));
    let in_process = explorer.explore(&tickscope::Program::new("a.js", code), || {
        tickscope::Runtime::builder().scenario(scenario.clone())
    });
    assert_eq!(forked, serde_json::to_value(in_process.unwrap()).unwrap());
}

#[test]
fn shards_of_different_programs_or_options_do_not_merge() {
    let app = "for (const id of 'abc') fetch(`/${id}`).then(() => {});";
    let folder = folder(&[("a.mjs", "import './app.mjs';"), ("app.mjs", app), ROUTES]);
    let shard = |share: &str, options: &[&str]| {
        let search =
            ["explore", "a.mjs", "--format", "json", "--max-runs", "3", "--shard", &format!("{share}/2")];
        let report = tickscope_in(folder.path(), &[&search, options].concat());
        std::fs::write(folder.path().join(share), report.stdout).unwrap();
    };
    let merge_with = |options: &[&str]| {
        shard("2", options);
        tickscope_in(folder.path(), &["merge", "1", "2"])
    };
    shard("1", &[]);
    assert_eq!(merge_with(&["--budget", "1h"]).status, 0);
    for options in [["--until", "1s"], ["--stall", "5ms"], ["--jitter", "9ms"], ["--seed", "2"]] {
        let refused = merge_with(&options);
        assert_eq!(refused.status, 2, "{options:?}");
        refused.assert_says(&["different searches", options[0]]);
    }
    merge_with(&["--", "other"]).assert_says(&["differ in the program's arguments"]);
    std::fs::write(folder.path().join("app.mjs"), app.replace("abc", "xyz")).unwrap();
    merge_with(&[]).assert_says(&["shards 1 and 2 differ in app.mjs"]);
}

#[test]
fn a_scenario_that_until_cuts_short_has_not_passed() {
    let page = ("a.html", "<button>Save</button><script>setInterval(() => {}, 1000)</script>");
    let scenarios = [
        ("[[step]]\nclick = '#never'", 1),
        ("[[input]]\nat = '9s'\nclick = 'button'", 1),
        ("[[step]]\nclick = 'button'", 0),
    ];
    for (scenario, status) in scenarios {
        let folder = folder(&[page, ("a.scenario.toml", scenario)]);
        for command in [&["explore", "--engine=simulator"][..], &["run"]] {
            let output = tickscope_in(folder.path(), &[command, &["a.html", "--until", "3s"]].concat());
            assert_eq!(output.status, status, "{command:?} {scenario}");
            if status == 1 {
                output.assert_says(&["before the scenario was done", "a.scenario.toml:"]);
            }
        }
    }
}

#[test]
fn a_page_that_polls_is_searched_until_it_has_settled() {
    let page = "<p id=out></p><script>
        setInterval(() => fetch('/poll'), 4000);
        setTimeout(() => (out.textContent = 'expired'), 300_000);
        setTimeout(() => (document.title = 'late'), 40_000);
        for (const id of 'ab') fetch(`/${id}`).then(() => (out.textContent = id));
    </script>";
    let folder = folder(&[("a.html", page), ROUTES]);
    let output = tickscope_in(
        folder.path(),
        &["explore", "a.html", "--engine=simulator", "--format", "json", "--budget", "1h"],
    );
    let report = output.json();
    assert_eq!(
        (output.status, &report["complete"], &report["coverage"]),
        (0, &json!(false), &json!("triples"))
    );
    output.assert_says(&["nothing has changed for 20 s"]);
    let outcomes = report["outcomes"].as_array().unwrap();
    let endings: Vec<_> = outcomes.iter().map(|it| json!([it["page"], it["ending"]["title"]])).collect();
    assert_eq!(json!(endings), json!([["b", "late"], ["a", "late"]]));
    let token = outcomes[1]["schedule"].as_str().unwrap();
    assert_eq!(tickscope_in(folder.path(), &["a.html", "--schedule", token]).status, 0);
}

#[test]
fn a_search_below_pairs_counts_them_and_can_be_held_to_its_responses() {
    let code = "for (const id of 'abc') fetch(`/${id}`).then(() => {});
                for (const time of [50, 80, 150]) setTimeout(() => {}, time);";
    let folder = folder(&[("a.js", code), ROUTES]);
    let search =
        |level| tickscope_in(folder.path(), &["explore", "a.js", "--max-runs", "2", "--require", level]);
    assert_eq!([search("responses").status, search("pairs").status], [0, 4]);
    let unsearched = ["explore", "a.js", "--max-runs", "1", "--require", "responses"];
    assert_eq!(tickscope_in(folder.path(), &unsearched).status, 4);
    search("responses").assert_says(&[" of 12 pairs ran in both orders", "Every two responses"]);
}

#[test]
fn each_order_can_be_listed_with_why_it_was_planned() {
    let output = tickscope_in(folder(&[FOUR_REQUESTS, ROUTES]).path(), &["explore", "a.js", "--list-orders"]);
    output.assert_says(&["planned for the default order", "order 24 is v2:", "planned for a branch"]);
}

#[test]
fn a_reason_leads_through_a_package_to_the_users_line() {
    let client = "export async function get(url) { await null; await null; return fetch(url); }";
    let main = "import { get } from 'client';\n\
                get('/user?1').then(() => (document.title = 'old'));\n\
                get('/user?2').then(() => (document.title = 'new'));";
    let scenario = format!("assert = \"document.title === 'new'\"\n{}", ROUTES.1);
    let folder = folder(&[
        ("package.json", "{}"),
        ("node_modules/client/package.json", r#"{ "type": "module", "main": "index.js" }"#),
        ("node_modules/client/index.js", client),
        ("a.mjs", main),
        (ROUTES.0, scenario.as_str()),
    ]);
    snapshot(
        "explore-through-a-package",
        &tickscope_in(folder.path(), &["explore", "a.mjs", "--budget", "1h"]),
    );
}
