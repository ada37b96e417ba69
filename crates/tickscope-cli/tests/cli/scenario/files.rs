//! Which files a scenario may name.

use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use crate::support::{Output, folder, tickscope_in};

const SECRET: &str = "the-secret";

fn project() -> TempDir {
    folder(&[
        ("secret.txt", SECRET),
        ("app/package.json", "{}"),
        ("app/src/main.js", "fetch('/a').then((r) => r.text()).then(console.log)"),
        ("app/data/a.txt", "under the root"),
        ("mocks/a.txt", "beside the scenario"),
    ])
}

fn run(files: &Path, scenario: &str, options: &[&str]) -> Output {
    std::fs::write(files.join("mocks/s.toml"), scenario).expect("a file");
    tickscope_in(files, &[&["run", "app/src/main.js", "--scenario", "mocks/s.toml"], options].concat())
}

fn route_to(path: &str) -> String {
    format!("route = [{{ url = '/a', file = '{path}' }}]")
}

/// One for each key that names a file.
fn scenarios_naming(path: &str) -> Vec<String> {
    let keys = ["har", "init", "storage_state"].map(|key| format!("{key} = '{path}'"));
    [route_to(path), format!("route = [{{ url = '/a', replies = [{{ file = '{path}' }}] }}]")]
        .into_iter()
        .chain(keys)
        .collect()
}

#[track_caller]
fn assert_refused(output: &Output, why: &str) {
    assert_eq!((output.status, output.stdout.as_str()), (2, ""), "{output:?}");
    assert!(!output.stderr.contains(SECRET), "{output:?}");
    output.assert_says(&[why, "s.toml:1"]);
}

#[test]
fn a_file_may_lie_under_the_root_or_beside_the_scenario() {
    let files = project();
    assert_eq!(run(files.path(), &route_to("a.txt"), &[]).lines(), ["beside the scenario"]);
    assert_eq!(run(files.path(), &route_to("../app/data/a.txt"), &[]).lines(), ["under the root"]);
    assert_eq!(run(files.path(), &route_to("../secret.txt"), &["--root", "."]).lines(), [SECRET]);
    assert_refused(&run(files.path(), &route_to("../app/data/a.txt"), &["--root", "app/src"]), "outside");
}

#[test]
fn a_file_elsewhere_is_refused_whether_it_exists_or_not() {
    let files = project();
    let absolute = files.path().join("secret.txt");
    for path in ["../secret.txt", "../none.txt", absolute.to_str().expect("UTF-8")] {
        for scenario in scenarios_naming(path) {
            assert_refused(&run(files.path(), &scenario, &[]), "outside the program's root");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_link_leads_nowhere_else_and_a_fifo_is_not_waited_for() {
    let files = project();
    let mocks = files.path().join("mocks");
    std::os::unix::fs::symlink("../secret.txt", mocks.join("link")).expect("a link");
    std::os::unix::fs::symlink("..", mocks.join("up")).expect("a link");
    assert!(std::process::Command::new("mkfifo").arg(mocks.join("fifo")).status().expect("mkfifo").success());
    for (path, why) in [("link", "outside"), ("up/secret.txt", "outside"), ("fifo", "not a regular file")] {
        for scenario in scenarios_naming(path) {
            assert_refused(&run(files.path(), &scenario, &[]), why);
        }
    }
    for (name, why) in [("link", "outside"), ("fifo", "not a regular file")] {
        let attached = json!({ "_file": name });
        for (sent, received) in [(&attached, &json!({})), (&json!({}), &attached)] {
            let request = json!({ "method": "GET", "url": "http://localhost/a", "postData": sent });
            let entry = json!({ "request": request, "response": { "status": 200, "content": received } });
            std::fs::write(mocks.join("a.har"), json!({ "log": { "entries": [entry] } }).to_string())
                .expect("a file");
            assert_refused(&run(files.path(), "har = 'a.har'", &[]), why);
        }
    }
}
