//! Programs that never end are stopped, and what they printed is kept.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{command, folder, repository, tickscope, tickscope_in};

const LIMITS: [&str; 4] = ["--timeout", "2s", "--max-memory", "150MiB"];

/// The runaway starts on line 2.
fn assert_stopped(runaway: &str, limits: &[&str], words: &[&str]) {
    let output = tickscope(&[limits, &["-e", &format!("console.log('before');\n{runaway}")]].concat());
    assert_eq!((output.status, output.lines().first()), (3, Some(&"before")), "{runaway}: {}", output.stderr);
    output.assert_says(words);
    assert!(!["panic", "abort", "SIG"].iter().any(|word| output.stderr.contains(word)), "{}", output.stderr);
}

#[test]
#[ignore = "slow"]
fn endless_computation_runs_out_of_time() {
    for runaway in [
        "while (true) {}",
        "(async () => { await 0; while (true) {} })()",
        "function f() { for (let i = 0; i < 9; i++); } for (;;) f()",
        "addEventListener('message', () => postMessage(0)); postMessage(0)",
        "for (;;) console.log('again')",
        "/^(a+)+$/.test('a'.repeat(60) + 'b')",
    ] {
        assert_stopped(runaway, &["--timeout", "1500ms"], &["--timeout"]);
    }
}

#[test]
fn endless_growth_runs_out_of_memory() {
    for runaway in [
        "'x'.repeat(2 ** 28)",
        "const all = []; for (;;) all.push({ text: 'x'.repeat(1e4) })",
        "function f() { f() } (async () => { await 0; f() })()",
        "function f() { f() } (async function* () { await 0; f() })().next()",
    ] {
        assert_stopped(runaway, &LIMITS[2..], &["--max-memory"]);
    }
}

#[test]
fn endless_recursion_exceeds_the_call_depth() {
    assert_stopped("function f() { f() } f()", &[], &["--max-call-depth", ":2:"]);
    assert_stopped("async function f() { await f() } f()", &[], &["--max-call-depth"]);
    assert_stopped("async function* f() { yield* f() } f().next()", &[], &["--max-call-depth"]);
}

#[test]
fn endless_work_is_named_by_its_line() {
    assert_stopped("setInterval(() => {}, 1000)", &[], &["<code>:2:1", "--until"]);
    let storm = "setTimeout(() => {});\n(function f() { Promise.resolve().then(f) })()";
    assert_stopped(storm, &["--max-microtasks", "999"], &["<code>:3:", "<code>:2:1", "--max-microtasks"]);
    let until = tickscope(&["--until", "2500ms", "-e", "setInterval(() => console.log('tick'), 1000)"]);
    assert_eq!((until.status, &*until.stdout), (0, "tick\ntick\n"));
}

#[test]
fn microtasks_that_keep_nothing_waiting_pass_no_limit() {
    let code = "(async () => { for (let i = 0; i < 5000; i++) await null; console.log('done') })()";
    assert_eq!(tickscope(&["--max-microtasks", "999", "-e", code]).stdout, "done\n");
}

#[test]
fn source_nested_beyond_reason_stops_every_command() {
    let folder = folder(&[("deep.js", format!("{}{}", "[".repeat(200_000), "]".repeat(200_000)))]);
    for command in ["run", "explain", "lint", "view"] {
        let output = tickscope_in(folder.path(), &[command, "deep.js"]);
        assert_eq!(output.status, 3, "{command}");
        output.assert_says(&["nested too deeply"]);
    }
}

#[test]
#[ignore = "slow"]
fn other_commands_show_what_they_had() {
    let folder = folder(&[("a.js", "console.log('be' + 'fore');\nwhile (true) {}\n// Output: before")]);
    let run = |args: &[&str]| tickscope_in(folder.path(), &[args, &["a.js"], &LIMITS].concat());
    for (args, status, word) in [
        (&["explain"][..], 3, "> before"),
        (&["view", "-o", "-"], 3, "\"before\""),
        (&["lint"], 3, "--timeout"),
        (&["explore"], 3, "│ before"),
        (&["check"], 3, "can't finish"),
    ] {
        let output = run(args);
        assert_eq!(output.status, status, "{args:?}");
        output.assert_says(&[word, "--timeout"]);
    }
}

#[test]
fn ordinary_programs_sit_inside_the_limits() {
    let nested = format!("{}console.log('ran'){}", "setTimeout(() => {".repeat(500), "})".repeat(500));
    let deep = "const f = (n) => (n ? f(n - 1) : 'ran'); console.log(f(5000))";
    for code in [&nested, deep] {
        assert_eq!(tickscope(&["-e", code]).stdout, "ran\n");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_worker_outlives_a_killed_command() {
    let mut cli = command(&repository(), &["-e", "console.log('running'); for (;;);"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(cli.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    // A zombie has no command line.
    let is_running = |process: &std::path::PathBuf| {
        std::fs::read(process.join("cmdline")).is_ok_and(|line| !line.is_empty())
    };
    let is_child = |process: &std::path::PathBuf| {
        std::fs::read_to_string(process.join("status"))
            .is_ok_and(|text| text.contains(&format!("PPid:\t{}\n", cli.id())))
    };
    let worker =
        std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).find(is_child).unwrap();
    assert!(is_running(&worker));

    cli.kill().unwrap();
    cli.wait().unwrap();
    let has_ended = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        !is_running(&worker)
    });
    assert!(has_ended);
}
