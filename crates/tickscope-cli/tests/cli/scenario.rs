//! Scenarios and HAR files as people write and save them.

mod files;
mod har;
mod start;

use serde_json::{Value, json};

use crate::support::{Output, folder, repository, snapshot, tickscope_in};

const TIMED_FETCH: &str =
    "fetch('/a').then((r) => r.text()).then((text) => console.log(text, Math.round(performance.now())))";

fn run_with(options: &[&str], scenario: &str, more: &[(&str, &[u8])]) -> Output {
    let own = [("app.js", TIMED_FETCH.as_bytes()), ("mocks/app.toml", scenario.as_bytes())];
    let files = folder(&[&own, more].concat());
    tickscope_in(files.path(), &[&["run", "app.js", "--scenario", "mocks/app.toml"], options].concat())
}

fn har(content: &Value) -> Vec<u8> {
    let request = json!({ "method": "GET", "url": "https://shop.example/a" });
    let entry = json!({ "time": 730, "request": request, "response": { "status": 200, "content": content } });
    json!({ "log": { "entries": [entry] } }).to_string().into_bytes()
}

fn run_har(options: &[&str], bytes: &[u8]) -> Output {
    run_with(options, "har = 'a.har'", &[("mocks/a.har", bytes), ("mocks/1f.txt", b"attached")])
}

#[test]
fn each_mistake_has_its_place_and_its_advice() {
    for (scenario, words) in [
        ("[[route]]\nurl = '/a'\nlatency = 200", &["app.toml:3", "`200` is not a duration", "\"200ms\""][..]),
        ("[[route]]\nurl = '/a'\njson = { next = null }", &["app.toml:3", "TOML has no `null`", "file = "]),
        (
            "[[route]]\nurl = '/a'\nfile = 'gone.json'",
            &["app.toml:3", "gone.json", "relative to the scenario"],
        ),
        ("[[route]]\nurl = '/a'\ntext = 'a'\njson = 1", &["only one of"]),
        ("[[route]]\nurl = '/a'\nheaders = { 'a b' = 'c' }", &["app.toml:3", "can't be sent as a header"]),
        ("[[route]]\nurl = '/a'\nevery = '5ms'", &["gap between `chunks`"]),
        ("[[step]]\nclick = 'a'\nat = '1s'", &["app.toml:3", "a step has no `at`", "`after`"]),
        ("[[input]]\nclick = 'a'\nafter = '1s'", &["app.toml:3", "an input has no `after`", "`at`"]),
        ("[[input]]\nexpect = { text = 'a' }", &["belongs in a [[step]]"]),
        ("[[step]]\nclick = 'a'\nhover = 'a'", &["exactly one of"]),
        ("[[step]]\nhover = 'a'\nhold = '1s'", &["`hold` goes with"]),
        ("[[step]]\nexpect = 'Saved'", &["{ in = \"#status\", text = \"Saved\" }"]),
        ("[[step]]\nback = false", &["`back` can only be true"]),
        ("url = 'https://shop.example/cart?a=1'", &["`url` is a path", "url = \"/cart?a=1\""]),
        ("[[step]]\nreload = false", &["`reload` can only be true"]),
        ("[[step]]\ngoto = 'https://shop.example/cart'", &["`goto` is a path", "goto = \"/cart\""]),
        ("[[step]]\ngoto = '/cart'", &["app.toml:2", "can't go to /cart", "--engine real"]),
        ("[[input]]\nreload = true", &["can't reload the page", "--engine real"]),
        ("date = 'March'", &["app.toml:1", "2026-03-01T12:00:00Z"]),
        ("date = 1969-12-31T00:00:00Z", &["before 1970"]),
        ("init = 'gone.js'", &["app.toml:1", "gone.js"]),
        ("storage_state = '../app.js'", &["app.toml:1", "is not a storage state"]),
        ("viewport = [390]", &["a width and a height"]),
    ] {
        let output = run_with(&[], scenario, &[]);
        assert_eq!(output.status, 2, "{scenario}");
        output.assert_says(words);
    }
}

#[test]
fn a_toml_date_is_a_string_in_json() {
    let output = run_with(&[], "route = [{ url = '/a', json = { at = 2025-03-01T10:00:00Z } }]", &[]);
    assert_eq!(output.lines(), [r#"{"at":"2025-03-01T10:00:00Z"} 5"#]);
}

#[test]
fn run_takes_the_time_that_a_har_file_recorded() {
    assert_eq!(run_har(&[], &har(&json!({ "text": "kept" }))).lines(), ["kept 730"]);
}

#[test]
fn a_har_file_may_have_a_byte_order_mark_or_its_bodies_beside_it() {
    let with_mark = [b"\xef\xbb\xbf", &*har(&json!({ "text": "kept" }))].concat();
    assert_eq!(run_har(&[], &with_mark).lines(), ["kept 730"]);
    assert_eq!(run_har(&[], &har(&json!({ "_file": "1f.txt" }))).lines(), ["attached 730"]);
    run_har(&[], &har(&json!({ "size": 12 }))).assert_says(&["the HAR file has no body for GET /a"]);
}

#[test]
fn a_broken_har_file_says_how_it_is_broken() {
    let whole = har(&json!({ "text": "kept" }));
    for (bytes, why) in [
        (&whole[..40], "a.har is cut short"),
        (b"[1]", "a.har is not a HAR file"),
        (b"PK\x03\x04", "a.har is compressed"),
        (&har(&json!({ "text": "%", "encoding": "base64" })), "number 1: its body is not base64"),
        (&har(&json!({ "_file": "../app.js" })), "must lie beside the file"),
    ] {
        let output = run_har(&[], bytes);
        assert_eq!(output.status, 2, "{why}");
        output.assert_says(&[why, "app.toml:1"]);
    }
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let files = folder(&[("a.js", ""), ("a.scenario.toml", "route = [{ url = '/a', file = 'big' }]")]);
    let big = std::fs::File::create(files.path().join("big")).expect("a file");
    big.set_len((64 << 20) + 1).expect("room");
    tickscope_in(files.path(), &["a.js"]).assert_says(&["over the limit of 64 MiB"]);
}

#[test]
fn a_run_with_no_scenario_offers_one_that_works() {
    let program = "for (const [url, method] of [['/a?q=\"'], ['/a?q=\"'], ['/b'], ['/b', 'PUT'], ['https://cdn.example/c']])
        fetch(url, { method }).then((r) => console.log(r.status), () => {})";
    let files = folder(&[("app.js", program)]);
    let output = tickscope_in(files.path(), &["app.js"]);
    snapshot("starter-scenario", &output);

    let (_, offered) = output.stderr.split_once("--scenario:").expect("an offer");
    std::fs::write(files.path().join("app.scenario.toml"), offered).expect("a file");
    let output = tickscope_in(files.path(), &["app.js"]);
    assert_eq!((output.lines(), output.stderr.as_str()), (vec!["200"; 5], ""));
}

#[test]
fn the_shipped_schema_is_that_of_the_types() {
    let (path, schema) = (repository().join("docs/scenario.schema.json"), tickscope::Scenario::json_schema());
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(&path, &schema).expect("a file");
    }
    let shipped = std::fs::read_to_string(path).expect("the schema").replace("\r\n", "\n");
    assert!(shipped == schema, "docs/scenario.schema.json is stale: run this test with INSTA_UPDATE=always");
}
