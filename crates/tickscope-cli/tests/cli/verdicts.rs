//! What `explore` demands of a search, and how its shards merge.

use serde_json::{Value, json};

use crate::support::{folder, snapshot, tickscope_in};

const ROUTES: (&str, &str) = ("a.scenario.toml", "[[route]]\nurl = '/*'\nlatency = '10ms..200ms'");
const FOUR_REQUESTS: (&str, &str) =
    ("a.js", "for (const id of 'abcd') fetch(`/${id}`).then(() => console.log(id));");

#[test]
fn a_page_that_ends_in_two_ways_fails_only_when_that_is_forbidden() {
    let page = "<h1>Search</h1>\n<p id=out></p>\n<script>\nfor (const query of ['a', 'ab']) fetch(`/?${query}`).then(() => (out.textContent = query));\n</script>";
    let folder = folder(&[("a.html", page), ROUTES]);
    assert_eq!(tickscope_in(folder.path(), &["explore", "a.html"]).status, 0);
    let forbidden = tickscope_in(folder.path(), &["explore", "a.html", "--same-ending"]);
    assert_eq!(forbidden.status, 1);
    snapshot("explore-endings", &forbidden);
}

#[test]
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
