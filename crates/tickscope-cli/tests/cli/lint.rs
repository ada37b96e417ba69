//! Each rule fires on its faulty fixtures, and on no fixed one.

use std::collections::BTreeSet;

use crate::support::{Output, folder, programs_in, tickscope, tickscope_in};

fn rules(output: &Output) -> BTreeSet<String> {
    let findings = output.json()["findings"].take();
    findings.as_array().unwrap().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[ignore = "slow"]
fn faulty_fixtures_break_the_rule_in_their_name_and_fixed_ones_are_silent() {
    let mut fired = BTreeSet::new();
    for file in [programs_in("js-fixtures/findings"), programs_in("js-fixtures/findings/endless")].concat() {
        let output = tickscope(&["lint", "--format", "json", "--max-microtasks", "5000", &file]);
        if file.contains("-fixed") {
            assert_eq!((output.status, rules(&output)), (0, BTreeSet::new()), "{file}");
        } else if file.contains("-faulty") {
            let own = rules(&output).into_iter().find(|rule| file.contains(rule));
            assert_eq!((output.status, own.is_some()), (1, true), "{file}");
            fired.extend(own);
        }
    }
    assert_eq!(fired.len(), 12, "{fired:?}");
}

#[test]
fn packages_are_not_reported_and_a_bad_file_loses_no_findings() {
    let fault = "new Promise(async (resolve) => resolve());";
    let folder = folder(&[("node_modules/dep/index.js", fault), ("a.mjs", "import 'dep';"), ("b.js", fault)]);
    assert_eq!(tickscope_in(folder.path(), &["lint", "a.mjs"]).status, 0);
    let output = tickscope_in(folder.path(), &["lint", "missing.js", "b.js"]);
    assert_eq!(output.status, 2);
    output.assert_says(&["missing.js", "async-executor", "b.js:1:1"]);
}

#[test]
fn a_folder_is_searched_and_a_pages_script_runs_only_with_its_page() {
    let fault = "new Promise(async (resolve) => resolve());";
    let folder = folder(&[
        ("src/app.js", "title.remove()"),
        ("src/index.html", "<h1 id=title></h1><script src=app.js></script>"),
        ("src/deep/b.ts", fault),
        ("src/node_modules/c.js", "throw 1"),
        ("notes/a.md", ""),
    ]);
    let output = tickscope_in(folder.path(), &["lint", "--format", "json", "src"]);
    assert_eq!((output.stderr.as_str(), rules(&output)), ("", ["async-executor".to_owned()].into()));
    tickscope_in(folder.path(), &["lint", "notes"]).assert_says(&["notes has no script or page"]);
}

#[test]
fn a_top_level_await_that_never_resumes_is_found_on_node() {
    let folder = folder(&[("a.mjs", "await new Promise(() => {})")]);
    let output = tickscope_in(folder.path(), &["lint", "--host", "node", "--format", "json", "a.mjs"]);
    assert_eq!(rules(&output), ["never-settles".to_owned()].into());
}
