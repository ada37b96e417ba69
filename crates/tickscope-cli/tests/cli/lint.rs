//! Each rule fires on its faulty fixtures, and on no mended one.

use std::collections::BTreeSet;

use crate::support::{Output, folder, programs_in, tickscope, tickscope_in};

fn rules(output: &Output) -> BTreeSet<String> {
    let findings = output.json()["findings"].take();
    findings.as_array().unwrap().iter().map(|finding| finding["rule"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn faulty_fixtures_break_the_rule_in_their_name_and_mended_ones_are_silent() {
    let mut fired = BTreeSet::new();
    for file in [programs_in("js-fixtures/findings"), programs_in("js-fixtures/findings/endless")].concat() {
        let output = tickscope(&["lint", "--format", "json", "--max-microtasks", "5000", &file]);
        if file.contains("-mended") {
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
