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
          globalThis.fetch = async () => 'answer';
          assert.equal(await Promise.race([fetch('/a'), sleep(100)]), 'answer');
        });",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 2);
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
fn mocks_race_within_the_latency() {
    let project = project(
        "test('a timer', async (t) => {
          t.mock.method(globalThis, 'fetch', async () => 'answer');
          assert.equal(await Promise.race([fetch('/a'), sleep(100)]), 'answer');
          assert.equal(fetch.mock.callCount(), 1);
        });
        test('a microtask', async () => {
          globalThis.fetch = async () => {};
          let isBack = false;
          fetch('/a').then(() => (isBack = true));
          await null;
          assert.ok(isBack);
        });",
    );
    let statuses = |options: &[&str]| column(&results(project.path(), options), "status");
    assert_eq!(statuses(&[]), ["flaky", "flaky"]);
    assert_eq!(statuses(&["--latency", "5ms..50ms"]), ["passed", "flaky"]);
    assert_eq!(statuses(&["--latency", "0ms"]), ["passed", "passed"]);
    assert_eq!(statuses(&["--max-runs", "1"]), ["passed", "passed"]);
    let delay = &results(project.path(), &["-t", "a timer"])[0]["delays"][0];
    assert!(delay["request"] == "GET /a" && delay["ms"].as_f64().unwrap() > 95.0, "{delay}");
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
fn a_runaway_does_not_stop_the_others() {
    let project = project(
        "test('passed: before', () => {});
        test('failed: a loop', () => { for (;;); });
        test('failed: never settles', () => new Promise(() => {}));
        test('failed: recursion', () => (function f() { f(); })());
        test('passed: after', () => sleep(5));",
    );
    assert_as_named(&results(project.path(), &["--timeout", "5s", "--max-runs", "1"]), 5);
}

#[test]
fn what_is_lacking_never_passes() {
    let project = project(
        "import { spawn } from 'node:child_process';
        test('unsupported: though caught', () => assert.throws(() => spawn('ls')));
        test('unsupported: a global', () => new RTCPeerConnection());
        test('unsupported: a method', () => assert.throws(() => new ReadableStream().getReader({ mode: 'byob' })));
        test('failed: a slip', () => misspelt());
        test('passed: it is only imported', () => {});",
    );
    let results = results(project.path(), &[]);
    assert_as_named(&results, 5);
    assert!(results[0]["errors"][0]["message"].as_str().unwrap().contains("child_process"));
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
fn rewritten_modules_keep_their_meaning() {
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
        ("data.json", "[1]"),
        ("old.cjs", "exports.named = 3"),
        ("src/late.mjs", "export const late = await new Promise((done) => setTimeout(done, 5, 2))"),
    ]);
    assert_as_named(&results(project.path(), &["--alias", "@=src"]), 1);
}

#[test]
fn files_are_found_as_the_configuration_says() {
    let test = "require('node:test')('a', () => {})";
    let vitest = "import react from '@vitejs/plugin-react'; import { defineConfig } from 'vitest/config';
        export default defineConfig({ plugins: [react()], test: { include: ['{a,b}/**/*.t.?(c)js'], exclude: ['b/no*'], bail: 1 } })";
    let files = [
        "a/one.t.js",
        "b/deep/two.t.cjs",
        "b/no.t.js",
        "c/x.test.js",
        "c/__tests__/y.js",
        "node_modules/z.test.js",
    ];
    let found = |config: (&str, &str), options: &[&str]| {
        let project =
            folder(&[&files.map(|name| (name, test))[..], &[("package.json", "{}"), config]].concat());
        let output = tickscope_in(
            project.path(),
            &[&["test", "--engine=simulator", "--format", "json"], options].concat(),
        );
        (column(output.json()["tests"].as_array().unwrap(), "file").join(" "), output.stderr)
    };
    let (all, notes) = found(("vitest.config.ts", vitest), &[]);
    assert_eq!(all, "a/one.t.js b/deep/two.t.cjs");
    assert!(notes.contains("ignored in vitest.config.ts: plugins, test.bail"), "{notes}");
    assert_eq!(found(("vitest.config.ts", vitest), &["two"]).0, "b/deep/two.t.cjs");
    assert_eq!(found(("vitest.config.ts", vitest), &["--shard", "2/2"]).0, "b/deep/two.t.cjs");
    assert_eq!(found(("vitest.config.ts", vitest), &["--include", "c/*.js"]).0, "c/x.test.js");
    assert_eq!(found(("jest.config.json", "{}"), &[]).0, "c/__tests__/y.js c/x.test.js");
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
