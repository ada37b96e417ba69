//! What `tickscope test` offers a CI job, and how it ends. `tools/checks/real-runners` has the real engine.

use tempfile::TempDir;

use crate::support::{Output, command, folder, tickscope_in};

const RACE: &str = "async () => {
  let last;
  globalThis.fetch = async (url) => url;
  await Promise.all(['/a', '/b'].map(async (url) => (last = await fetch(url))));
  assert.equal(last, '/b');
}";

fn project(tests: &str) -> TempDir {
    let text = format!("import assert from 'node:assert'; import {{ test }} from 'node:test';\n{tests}");
    folder(&[("package.json", "{}"), ("a.test.mjs", &text)])
}

fn test(project: &TempDir, options: &[&str]) -> Output {
    tickscope_in(project.path(), &[&["test", "--engine=simulator", "--budget=5m"], options].concat())
}

fn paste(project: &TempDir, line: &str) -> Output {
    let words = shlex::split(line).unwrap();
    tickscope_in(project.path(), &words.iter().skip(1).map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn a_filter_that_matches_no_test_is_an_error() {
    let output = test(&project("test('a', () => {})"), &["-t", "nosuch"]);
    output.assert_says(&["`nosuch`"]);
    assert_eq!(output.status, 2);
}

#[test]
fn another_runner_is_named() {
    let project = folder(&[("package.json", r#"{ "scripts": { "test": "xo && ava" } }"#), ("a.test.js", "")]);
    let output = tickscope_in(project.path(), &["test"]);
    output.assert_says(&["`ava`"]);
    assert_eq!(output.status, 2);
}

#[test]
fn a_guessed_runner_is_not_taken_at_its_word() {
    let manifest = r#"{ "scripts": { "test": "node run.js" }, "devDependencies": { "tape": "5" } }"#;
    let with = |code: &str| {
        let file = format!("import {{ test }} from 'node:test';\n{code}");
        test(&folder(&[("package.json", manifest), ("a.test.mjs", &file)]), &[])
    };
    let passes = with("test('a', () => {})");
    assert_eq!((passes.status, &*passes.stderr), (0, ""));
    for (code, status) in [("test('a', () => setUpByTheScript())", 1), ("setUpByTheScript()", 2)] {
        let output = with(code);
        output.assert_says(&["node run.js", "setUpByTheScript is not defined"]);
        assert_eq!(output.status, status);
    }
}

#[test]
fn a_missing_node_is_named() {
    let project = project("test('a', () => {})");
    let output = command(project.path(), &["test"]).env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("no `node` on the PATH"), "{output:?}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn explore_searches_one_test() {
    let project = project(&format!("test('racy', {RACE}); test('sound', () => {{}})"));
    let explore =
        |name| tickscope_in(project.path(), &["explore", "a.test.mjs", "--budget=5m", "--test", name]);
    assert_eq!(["sound", "nosuch"].map(|name| explore(name).status), [0, 2]);
    let racy = explore("racy");
    assert_eq!(racy.status, 1, "{racy:?}");
    let replay = racy.stdout.lines().find_map(|line| Some(&line[line.find("tickscope explain")?..])).unwrap();
    let replay = paste(&project, replay);
    replay.assert_says(&["AssertionError"]);
    assert_eq!(replay.status, 1);
}

#[test]
fn a_name_with_a_nul_replays() {
    let project = project(&format!("test('a\\0; $(b) \\u2400', {RACE})"));
    let report = test(&project, &["--format=json"]).json();
    let replay = paste(&project, report["tests"][0]["replay"][0].as_str().unwrap());
    replay.assert_says(&["AssertionError"]);
    assert_eq!(replay.status, 1);
}

#[test]
fn a_stack_overflow_is_recognised() {
    let project = project("test('deep', () => eval('['.repeat(3e6))); test('next', () => {})");
    let report = test(&project, &["--format=json", "--max-runs=1"]).json();
    assert_eq!(report["tests"][0]["errors"][0]["kind"]["limit"], "stack", "{report}");
    assert_eq!(report["tests"][1]["status"], "passed");
}

#[test]
#[ignore = "slow"]
fn only_the_chosen_statuses_fail() {
    let project = project(&format!("test('racy', {RACE})"));
    let status = |list| test(&project, &["--fail-on", list]).status;
    assert_eq!(["flaky", "failed,unsupported", "confirmed"].map(status), [1, 0, 0]);
}

#[test]
#[ignore = "slow"]
fn a_baseline_excuses_only_its_own_flaky_tests() {
    let project = project(&format!("test('old', {RACE}); test('new', {RACE})"));
    let status = |options: &[&str]| test(&project, &[&["--baseline=known.json"], options].concat()).status;
    assert_eq!([status(&[]), status(&["--update-baseline", "-t", "old"])], [2, 0]);
    assert_eq!([status(&["-t", "old"]), status(&[])], [0, 1]);
    // An update keeps the entries of tests that didn't run.
    assert_eq!([status(&["--update-baseline", "-t", "new"]), status(&[])], [0, 0]);
}

#[test]
fn annotations_keep_names_as_text() {
    let project = project("test('a, b: 5%\\n::error::x | <b>', () => assert.fail('no'))");
    let summary = project.path().join("summary.md");
    let mut command = command(project.path(), &["test", "--engine=simulator", "--format=github"]);
    let output =
        command.env("GITHUB_STEP_SUMMARY", &summary).env_remove("GITHUB_WORKSPACE").output().unwrap();
    let stdout = String::from_utf8(output.stdout).unwrap();
    let annotations: Vec<_> = stdout.lines().filter(|line| line.starts_with("::")).collect();
    assert_eq!(annotations.len(), 1, "{stdout}");
    assert!(annotations[0].starts_with("::error file=a.test.mjs,line=2,"), "{stdout}");
    assert!(annotations[0].contains("title=failed%3A a%2C b%3A 5%25%0A%3A%3Aerror"), "{stdout}");
    assert!(std::fs::read_to_string(summary).unwrap().contains(r"x \| \<b\> |"));
}

#[test]
fn a_file_that_the_budget_cuts_off_does_not_pass() {
    let output = test(&project("test('spins', () => { for (;;); })"), &["--total-budget=1s"]);
    output.assert_says(&["1 file got no verdict"]);
    assert_eq!(output.status, 3);
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_leaves_no_worker() {
    use std::process::{Command, Stdio};
    use std::time::Duration;

    let project = project("test('spins', () => { for (;;); })");
    let here = project.path().canonicalize().unwrap();
    let processes = || {
        let all = std::fs::read_dir("/proc").unwrap().flatten();
        all.filter(|it| it.path().join("cwd").read_link().is_ok_and(|folder| folder == here)).count()
    };
    let comes_true = |is_so: &dyn Fn() -> bool| {
        (0..1200).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            is_so()
        })
    };
    let mut child = command(&here, &["test", "--engine=simulator", "--timeout=10m"]);
    let mut child = child.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // The command, its worker, a fork for the file and one for its tests.
    assert!(comes_true(&|| processes() >= 4));
    Command::new("sh").args(["-c", &format!("kill -s TERM {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(143));
    assert!(comes_true(&|| processes() == 0));
}
