//! What Chromium has and tickscope doesn't.

use crate::support::{Output, folder, repository, tickscope_in};

fn run(code: &str, scenario: &str, options: &[&str]) -> Output {
    let files = folder(&[
        ("a.js", code),
        ("a.scenario.toml", scenario),
        ("init.js", "delete Navigator.prototype.serviceWorker"),
    ]);
    tickscope_in(files.path(), &[&["run", "a.js"], options].concat())
}

#[test]
fn a_feature_test_gets_chromiums_answer_and_no_note() {
    let code =
        "console.log('serviceWorker' in navigator, typeof Path2D, typeof WebAssembly.compile, typeof open,
        document.body instanceof ImageData, !!document.all, 'ontouchstart' in window, typeof browser)";
    let output = run(code, "", &[]);
    assert_eq!(
        (output.stdout.as_str(), output.stderr.as_str()),
        ("true function function function false false false undefined\n", "")
    );
}

#[test]
fn each_use_names_what_is_absent_though_the_error_is_caught() {
    for (code, name) in [
        ("new Path2D()", "Path2D"),
        ("open('/')", "open"),
        ("WebAssembly.compile()", "WebAssembly.compile"),
        (
            "navigator.serviceWorker.addEventListener('message', () => {})",
            "Navigator.serviceWorker.addEventListener",
        ),
        ("document.createElement('canvas').getContext('2d')", "HTMLCanvasElement.getContext"),
        ("document.createElement('video').videoWidth", "HTMLVideoElement.videoWidth"),
        ("document.createElement('video').srcObject = null", "HTMLMediaElement.srcObject"),
    ] {
        run(&format!("try {{ {code} }} catch {{}}"), "", &[])
            .assert_says(&[&format!("tickscope doesn't supply `{name}`")]);
    }
}

#[test]
fn an_init_script_can_choose_the_fallback() {
    let code = "console.log('serviceWorker' in navigator)";
    assert_eq!(run(code, "init = 'init.js'", &[]).lines(), ["false"]);
}

#[test]
fn another_host_has_no_stand_ins_and_says_whose_gap_it_is() {
    let output = run("console.log(typeof Path2D); new Path2D()", "", &["--host", "firefox"]);
    assert_eq!(output.lines(), ["undefined"]);
    output.assert_says(&["tickscope doesn't supply `Path2D`"]);
}

#[test]
fn every_global_that_a_module_is_listed_for_has_a_value() {
    let table =
        std::fs::read_to_string(repository().join("crates/tickscope/src/platform/surface/globals.txt"))
            .expect("the table");
    let rows = table.lines().skip(1).filter(|row| row.contains(".js") && !row.starts_with("event"));
    let names: Vec<_> = rows.filter_map(|row| row.split([' ', '(', ':', '=']).next()).collect();
    let code = format!(
        "console.log({names:?}.filter((name) => globalThis[name] === undefined).join(), HTMLHeadElement.name)"
    );
    assert_eq!(run(&code, "", &[]).lines(), [" HTMLHeadElement"]);
}
