//! Text from a HAR file or the environment stays out of pages and JSON, unless it was printed or shown.

use serde_json::json;
use tempfile::TempDir;

use crate::support::{folder, tickscope_in};

const SHARED: [&[&str]; 5] = [
    &["view", "-o", "-"],
    &["explain", "--format", "json"],
    &["explain", "--format", "perfetto"],
    &["explore", "--format", "json", "--max-runs", "40"],
    &["lint", "--format", "json"],
];

fn with_har(script: &str) -> TempDir {
    let entry = |url: &str, text: &str| {
        json!({ "time": 20, "request": { "method": "GET", "url": format!("https://example.test{url}") },
            "response": { "status": 200, "headers": [{ "name": "x-key", "value": "swordfish" }],
                "content": { "mimeType": "application/json", "text": text } } })
    };
    let entries = [entry("/login", r#"{"token":"swordfish","name":"Adaline"}"#)];
    let har = json!({ "log": { "entries": entries } }).to_string();
    let script = format!("fetch('/login').then((it) => it.json()).then(async (user) => {{ {script} }})");
    let scenario = "har = 'a.har'\n[[route]]\nurl = '/me*'\nlatency = '10ms..90ms'";
    folder(&[("a.js", script.as_str()), ("a.har", &har), ("a.scenario.toml", scenario)])
}

/// How many of the files that get shared have `text`.
fn files_with(text: &str, folder: &TempDir, args: &[&str]) -> usize {
    let files = SHARED.map(|command| tickscope_in(folder.path(), &[command, args].concat()));
    assert!(files.iter().all(|file| !file.stdout.is_empty()), "{files:?}");
    files.iter().filter(|file| file.stdout.contains(text)).count()
}

#[test]
#[ignore = "slow"]
fn a_token_from_a_har_file_is_in_no_file_until_it_is_asked_for() {
    for script in [
        "localStorage.setItem(user.token, user.token); location.hash = user.token; return user.token",
        "document.body.append(Object.assign(document.createElement('input'), { value: user.token })); return user.token",
        "let last; await Promise.all([user.token, 'b'].map((key) => fetch('/me?' + key).then(() => (last = key))));
         if (last !== 'b') throw new Error('stale ' + last)",
    ] {
        let folder = with_har(script);
        assert_eq!(files_with("swordfish", &folder, &["a.js"]), 0, "{script}");
        assert!(files_with("swordfish", &folder, &["a.js", "--reveal"]) >= 3, "{script}");
    }
}

#[test]
fn what_the_page_shows_stays() {
    let folder = with_har("document.body.textContent = user.name");
    assert!(files_with("Adaline", &folder, &["a.js"]) >= 3);
}

#[test]
#[ignore = "slow"]
fn a_variable_from_an_env_file_is_private() {
    let script = "localStorage.key1 = await Promise.resolve(import.meta.env.VITE_KEY)";
    let folder = folder(&[
        ("index.html", "<script type=module src=a.js></script>"),
        ("a.js", script),
        ("vite.config.js", ""),
        (".env", "VITE_KEY=swordfish"),
    ]);
    assert_eq!(files_with("swordfish", &folder, &["index.html"]), 0);
    assert!(files_with("swordfish", &folder, &["index.html", "--reveal"]) >= 3);
}
