//! `tickscope test`, with `node:test`, which needs no package. `tools/checks/test-runners` has Vitest and Jest.

use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Output, folder, snapshot, tickscope, tickscope_in};

const PRELUDE: &str =
    "import assert from 'node:assert/strict'; import { test, describe, before, mock } from 'node:test';
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));\n";
const EXAMPLE: &str = "js-fixtures/races/tests/search.test.mjs";

fn project(tests: &str) -> TempDir {
    folder(&[("package.json", "{}"), ("a.test.mjs", &format!("{PRELUDE}{tests}"))])
}

fn results(folder: &Path, options: &[&str]) -> Vec<Value> {
    let output = tickscope_in(
        folder,
        &[&["test", "--engine=simulator", "--format", "json", "--budget", "5m"], options].concat(),
    );
    output.json()["tests"].as_array().unwrap().clone()
}

fn column(results: &[Value], key: &str) -> Vec<String> {
    results.iter().map(|test| test[key].as_str().unwrap().to_owned()).collect()
}

/// Each test's own name begins with its status.
#[track_caller]
fn assert_as_named(results: &[Value], count: usize) {
    let stated = |name: &String| name.rsplit(" > ").next().unwrap().split(':').next().unwrap().to_owned();
    let stated: Vec<_> = column(results, "name").iter().map(stated).collect();
    assert_eq!((column(results, "status"), results.len()), (stated, count), "{results:#?}");
}

#[test]
fn a_flaky_test_is_reported_with_its_race() {
    let mut output = tickscope(&["test", "--engine=simulator", "--budget", "5m", EXAMPLE]);
    output.stdout.truncate(output.stdout.find("   Duration").unwrap());
    assert!(output.stdout.contains("1 flaky"), "{}", output.stdout);
    snapshot("test", &output);
}

#[test]
fn the_printed_commands_replay_the_failure() {
    let project = project(
        "let count = 0;
        test('passed: first', () => void count++);
        test('flaky: needs the first', async () => {
          assert.equal(count, 1);
          globalThis.fetch = async (url) => url;
          assert.equal(await Promise.race([fetch('/a'), fetch('/b')]), '/a');
        });",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 2);
    assert_eq!(results[1]["needs_earlier_tests"], true);
    let words = shlex::split(results[1]["replay"][0].as_str().unwrap()).unwrap();
    let words: Vec<_> = words.iter().skip(1).map(String::as_str).collect();
    let replay = tickscope_in(project.path(), &words);
    assert_eq!(replay.status, 1, "{replay:?}");
    replay.assert_says(&["AssertionError", "a.test.mjs:8:"]);
    assert_eq!(tickscope_in(project.path(), &words[..words.len() - 2]).status, 0);
    tickscope_in(project.path(), &["run", "a.test.mjs", "--test", "other"])
        .assert_says(&["no test named `other`"]);
}

#[test]
#[ignore = "slow"]
fn only_the_order_of_mocked_answers_makes_a_flake() {
    let project = project(
        "test('two answers race', async (t) => {
          t.mock.method(globalThis, 'fetch', async (url) => url);
          const first = fetch('/a');
          await sleep(100);
          assert.equal(await Promise.race([first, fetch('/b')]), '/a');
          assert.equal(fetch.mock.callCount(), 2);
        });
        test('answers are flushed', async () => {
          globalThis.fetch = async () => {};
          let count = 0;
          for (const url of ['/a', '/b']) fetch(url).then(() => count++);
          await sleep(0);
          assert.equal(count, 2);
        });",
    );
    let statuses = |options: &[&str]| column(&results(project.path(), options), "status");
    assert_eq!(statuses(&[]), ["flaky", "passed"]);
    assert_eq!(statuses(&["--latency", "5ms..50ms"]), ["passed", "passed"]);
    assert_eq!(statuses(&["--latency", "0ms"]), ["passed", "passed"]);
    assert_eq!(statuses(&["--max-runs", "1"]), ["passed", "passed"]);
    let flaky = &results(project.path(), &["-t", "two answers"])[0];
    let delay = &flaky["delays"][0];
    assert!(delay["request"] == "GET /a" && delay["ms"].as_f64().unwrap() > 95.0, "{delay}");
    assert_eq!(flaky["cause"], "answers");
}

#[test]
fn work_that_lands_in_the_next_test_is_traced_to_its_line() {
    let project = project(
        "test('passed: has no part in it', () => {});
        let count = 0;
        test('passed: leaves a timer', () => void setTimeout(() => count++, 12));
        test('flaky: is hit by it', async () => { count = 0; await sleep(10); assert.equal(count, 0); });",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 3);
    assert_eq!((&results[2]["cause"], &results[2]["leak"]["line"]), (&"leak".into(), &5.into()));
    assert_eq!(results[2]["replay"][0].as_str().unwrap().matches("--test").count(), 2);
}

#[test]
fn a_test_that_passes_only_in_another_order_is_flaky() {
    let project = project(
        "const first = (a, b) => Promise.race([a, b].map((ms) => sleep(ms).then(() => ms)));
        test('flaky: near', async () => assert.equal(await Promise.race([sleep(1), new Promise((done) => setImmediate(done, 0))]), undefined));
        test('failed: far', async () => assert.equal(await first(10, 200), 200));",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 2);
    assert!(results[0]["errors"][0]["message"].as_str().unwrap().contains("AssertionError"));
}

#[test]
#[ignore = "slow"]
fn a_flake_has_its_cause_and_its_shortest_stall() {
    let project = project(
        "import { readFile } from 'node:fs/promises';
        test('flaky: stall', async () => {
          let isLate = false;
          const timer = setTimeout(() => (isLate = true), 30);
          await sleep(1);
          await sleep(1);
          clearTimeout(timer);
          assert.ok(!isLate);
        });
        test('flaky: clock', async () => {
          const start = Date.now();
          await sleep(20);
          assert.ok(Date.now() - start >= 20);
        });
        test('flaky: io', async () => {
          const names = ['package.json', 'a.test.mjs'];
          assert.equal(await Promise.race(names.map((name) => readFile(name).then(() => name))), names[0]);
        });",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 3);
    assert_eq!(column(&results, "cause"), ["stall", "clock", "io"]);
    assert!((20..=30).contains(&results[0]["stall_ms"].as_u64().unwrap()), "{results:#?}");
}

#[test]
fn the_clock_starts_today_and_a_token_records_that() {
    let today = std::time::UNIX_EPOCH.elapsed().unwrap().as_millis();
    let project = project(&format!(
        "test('flaky: a', async () => {{
          assert.ok(Math.abs(Date.now() - {today}) < 86_400_000);
          console.log(Date.now() - (Date.now() % 1000));
          globalThis.fetch = async (url) => url;
          assert.equal(await Promise.race([fetch('/a'), fetch('/b')]), '/a');
        }});"
    ));
    let results = results(project.path(), &[]);
    assert_as_named(&results, 1);
    let token = results[0]["schedule"].as_str().unwrap();
    let date = token.split(':').find_map(|part| part.strip_prefix("n=")).unwrap();
    let later = (date.parse::<u64>().unwrap() + 1).to_string();
    let token = token.replace(date, &later);
    let replay =
        tickscope_in(project.path(), &["run", "a.test.mjs", "--test", "flaky: a", "--schedule", &token]);
    assert_eq!(replay.lines(), [format!("{later}000")]);
}

#[test]
fn a_test_has_the_users_time_zone() {
    let project = project(
        "test('a', () => {
          const shown = (date) => `${date.getHours()} ${date.getTimezoneOffset()} ${date.toISOString().slice(11, 16)}`;
          console.log(shown(new Date(0)), shown(new Date('2024-07-01T12:00')), shown(new Date('2024-07-01')));
          console.log(shown(new Date(2024, 2, 10, 2, 30)), shown(new Date(2024, 10, 3, 1, 30)));
          const date = new Date(2024, 2, 9, 12);
          date.setDate(10);
          console.log(shown(date), date.toLocaleString(), `${date}`.slice(0, 33));
          process.env.TZ = 'Asia/Kolkata';
          console.log(shown(date), new Intl.DateTimeFormat().format(new Date('2024-07-01T20:00Z')));
        });",
    );
    let mut command = crate::support::command(project.path(), &["run", "a.test.mjs", "--test", "a"]);
    let output = command.env("TZ", "America/New_York").output().unwrap();
    let as_node_prints = [
        "19 300 00:00 12 240 16:00 20 240 00:00",
        "3 240 07:30 1 240 05:30",
        "12 240 16:00 3/10/2024, 12:00:00 PM Sun Mar 10 2024 12:00:00 GMT-0400",
        "21 -330 16:00 7/2/2024",
    ];
    assert_eq!(Vec::from_iter(String::from_utf8_lossy(&output.stdout).lines()), as_node_prints);
}

#[test]
fn a_verdict_is_independent_of_the_orders_tried_before() {
    let project = project(
        "const seen = [];
        test('passed: leaves either order', () => Promise.all([21, 20].map((ms) => sleep(ms).then(() => seen.push(ms)))));
        test('passed: sees the default one', () => assert.deepEqual(seen, [20, 21]));",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 2);
    assert!(results[0]["runs"].as_u64() > Some(1));
}

#[test]
#[ignore = "slow"]
fn a_runaway_does_not_stop_the_others() {
    let project = project(
        "test('passed: before', () => {});
        test('unsupported: a loop', () => { for (;;); });
        test('failed: never settles', () => new Promise(() => {}));
        test('unsupported: recursion', () => (function f() { f(); })());
        test('passed: after', () => sleep(5));",
    );
    let limits = ["--timeout=3s", "--max-memory=256MiB", "--max-runs=1"];
    assert_as_named(&results(project.path(), &limits), 5);
}

#[test]
fn what_is_lacking_never_passes() {
    let project = project(
        "import { spawn } from 'node:child_process';
        test('failed: a slip', () => misspelt());
        test('unsupported: though caught', () => assert.throws(() => spawn('ls')));
        test('unsupported: a global', () => new RTCPeerConnection());
        test('unsupported: a method', () => assert.throws(() => new ReadableStream().getReader({ mode: 'byob' })));
        test('unsupported: it may be broken by those', () => assert.fail());
        test('passed: it is only imported', () => {});",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 6);
    assert!(results[1]["errors"][0]["message"].as_str().unwrap().contains("child_process"));
}

#[test]
fn node_test_has_its_hooks_subtests_and_mocks() {
    let project = project(
        "describe('broken', () => { before(() => { throw new Error('no'); }); test('failed: by its hook', () => {}); });
        test('passed: done', (t, done) => void setTimeout(done, 5));
        test('failed: in time', { timeout: 10 }, () => sleep(50));
        test('failed: a subtest', (t) => t.test('inner', () => assert.fail()));
        test('failed: a stray', () => (setTimeout(() => { throw 1; }), sleep(50)));
        test('failed: a plan', (t) => t.plan(1));
        test('skipped: inside', (t) => t.skip());
        test.todo('skipped: todo');
        let isOpen = true;
        await test('passed: awaited', async () => { await sleep(1); assert.ok(isOpen); });
        isOpen = false;
        test('passed: timers', (t) => {
          t.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
          const ring = mock.fn();
          setTimeout(ring, 1000, 'a');
          t.mock.timers.tick(1000);
          assert.deepEqual([ring.mock.calls[0].arguments, Date.now()], [['a'], 1000]);
        });",
    );
    assert_as_named(&results(project.path(), &[]), 10);
}

#[test]
fn a_test_imports_what_a_program_can() {
    let tests = "import up, { count, self, 'odd name' as odd, all, Shape } from './lib.ts'
        import data from './data.json' with { type: 'json' }
        import old, { named } from './old.cjs'
        import { late } from '@/late.mjs'
        test('passed: links', async () => {
          const before = { count }
          up()
          assert.deepEqual([before, count, self(), odd, all.late, late], [{ count: 0 }, 1, undefined, 1, 2, 2])
          assert.deepEqual([data, old, named, new Shape().area()], [[1], { named: 3 }, 3, 4])
          assert.equal((await import('./lib.ts')).count, 1)
          assert.ok(import.meta.url.endsWith('/a.test.mjs'))
        })";
    let library = "export let count: number = 0; export default () => count++
        export function self() { return this } export { count as 'odd name' }; export * as all from './src/late.mjs'
        class Base { area() { return 4 } } export class Shape extends Base { area!: () => number }";
    let project = folder(&[
        ("package.json", "{}"),
        ("a.test.mjs", &format!("\u{feff}{PRELUDE}{tests}").replace('\n', "\r\n")),
        ("lib.ts", library),
        ("tsconfig.json", r#"{ "compilerOptions": { "target": "es2020" } }"#),
        ("data.json", "[1]"),
        ("old.cjs", "exports.named = 3"),
        ("src/late.mjs", "export const late = await new Promise((done) => setTimeout(done, 5, 2))"),
    ]);
    assert_as_named(&results(project.path(), &["--alias", "@=src"]), 1);
}

#[test]
fn files_are_found_as_the_script_says() {
    let test = "require('node:test')('a', () => {})";
    let files = ["a/one.t.js", "a/deep/two.t.js", "c/x.test.js", "test/y.js", "node_modules/z.test.js"];
    let found = |manifest: &str, options: &[&str]| {
        let project = folder(&[&files.map(|name| (name, test))[..], &[("package.json", manifest)]].concat());
        column(&results(project.path(), options), "file").join(" ")
    };
    let script = r#"{ "scripts": { "test": "node --test 'a/**/*.t.js'" } }"#;
    assert_eq!(found(script, &[]), "a/deep/two.t.js a/one.t.js");
    assert_eq!(found(script, &["two"]), "a/deep/two.t.js");
    assert_eq!(found(script, &["--shard", "2/2"]), "a/one.t.js");
    assert_eq!(found(script, &["--include", "c/*.js"]), "c/x.test.js");
    assert_eq!(found("{}", &[]), "c/x.test.js test/y.js");
}

#[test]
fn a_file_that_does_not_load_is_a_failure_with_its_cause() {
    let project = folder(&[
        ("a.test.js", "import 'node:test';\nlet = = 1"),
        ("b.test.js", "import 'node:test'; import 'gone'"),
    ]);
    let output = tickscope_in(project.path(), &["test", "--engine=simulator"]);
    assert_eq!(output.status, 1);
    output.assert_says(&["a.test.js:2:", "SyntaxError", "Cannot find module 'gone'", "2 failed"]);
    let Output { status, stderr, .. } =
        tickscope_in(project.path(), &["test", "--engine=simulator", "nothing"]);
    assert!(status == 2 && stderr.contains("found no test files"), "{stderr}");
}

#[test]
fn a_package_that_breaks_as_it_loads_is_not_the_users_failure() {
    let project = folder(&[
        ("package.json", "{}"),
        ("a.test.js", "require('odd')"),
        ("node_modules/odd/index.js", "process.secret.value"),
    ]);
    let results = results(project.path(), &[]);
    assert_eq!(column(&results, "status"), ["unsupported"]);
    assert!(results[0]["errors"][0]["message"].as_str().unwrap().starts_with("`odd` may need"));
}

#[test]
fn too_little_coverage_exits_with_4() {
    let project = project("test('a', () => Promise.all([23, 22, 21, 20].map(sleep)))");
    let status = |runs| {
        tickscope_in(
            project.path(),
            &["test", "--engine=simulator", "--require", "pairs", "--budget", "5m", "--max-runs", runs],
        )
        .status
    };
    assert_eq!([status("1"), status("100")], [4, 0]);
}

#[test]
fn junit_keeps_names_as_text() {
    let project =
        project("test('<a> & \\x1b', () => assert.fail(']]>')); test.skip('b'); test('c', () => {})");
    let output = tickscope_in(project.path(), &["test", "--engine=simulator", "--format", "junit"]);
    output.assert_says(&[
        r#"tests="3" failures="1" errors="0" skipped="1""#,
        r"&lt;a&gt; &amp; \u{1b}",
        "]]&gt;",
        "<skipped/>",
    ]);
}
