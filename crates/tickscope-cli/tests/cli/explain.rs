//! `explain` and `view`, beyond the fixtures' snapshots.

use serde_json::{Value, json};

use crate::support::{command, folder, repository, tickscope, tickscope_in};

const QUIZ: &str = "\
async function f() {
  const value = 1 +
    await null;
  console.log('C');
}
setTimeout(f, 5);";

#[test]
fn json_has_the_fields_of_the_contract() {
    let trace = tickscope(&["explain", "--format", "json", "-e", QUIZ]).json();
    let pick = |step: &Value| {
        json!(["id", "kind", "source", "label", "queued_by", "site", "output"].map(|key| &step[key]))
    };
    let site = |line, column| json!({ "file": "<code>", "line": line, "column": column });
    assert_eq!(
        (&trace["version"], &trace["findings"], &trace["steps"][1]["time_ms"].as_f64().map(f64::round)),
        (&json!(1), &json!([]), &Some(5.0))
    );
    assert_eq!(pick(&trace["steps"][1]), json!([1, "task", "timer", "setTimeout(…, 5)", 0, site(6, 1), []]));
    let output = json!([{ "text": "C", "line": 4 }]);
    assert_eq!(
        pick(&trace["steps"][2]),
        json!([2, "microtask", null, "resume after await", 1, site(3, 5), output])
    );
    serde_json::from_value::<tickscope::Trace>(trace).expect("a stored trace opens");
}

#[test]
fn what_boa_leaves_unplaced_has_its_true_line() {
    let lines_of = |code: &str, list: &str, key: &str, name: &str| -> Vec<Value> {
        let trace = tickscope(&["explain", "--format", "json", "-e", code]).json();
        let named = trace[list].as_array().unwrap().iter().filter(|item| item[key] == name);
        named.map(|item| item["site"]["line"].clone()).collect()
    };
    let imports =
        "0\nimport('./a.js').catch(() => {})\nconst load = () =>\n  import('./b.js')\nload().catch(() => {})";
    assert_eq!(lines_of(imports, "steps", "label", "import()"), [2, 4]);

    let rejections = "0;
        (async () => {
          await 0;
          throw 'late';
        })();
        (async () => {
          await Promise.reject('awaited');
        })();
        (async () => {
          throw 'at once';
        })();";
    assert_eq!(lines_of(rejections, "findings", "rule", "unhandled-rejection"), [4, 7, 10]);
}

#[test]
fn a_packages_own_listener_is_put_down_to_the_line_that_led_there() {
    let package = "const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => port1.close();
        export const later = () => port2.postMessage(0);";
    let main = "import { later } from './node_modules/later/index.mjs';\n\nlater();";
    let folder = folder(&[("node_modules/later/index.mjs", package), ("main.mjs", main)]);
    let trace = tickscope_in(folder.path(), &["explain", "--format", "json", "main.mjs"]).json();
    let task = trace["steps"].as_array().unwrap().iter().find(|step| step["source"] == "message").unwrap();
    assert_eq!((&task["site"]["line"], &task["user_site"]["line"]), (&json!(2), &json!(3)));
}

#[test]
fn perfetto_has_a_slice_for_each_step_and_an_arrow_for_each_cause() {
    let trace = tickscope(&["explain", "--format", "perfetto", "-e", QUIZ]).json();
    let count =
        |phase| trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == phase).count();
    assert_eq!(["X", "s", "f"].map(count), [3, 2, 2]);
}

#[test]
fn why_follows_a_line_back_to_the_script() {
    tickscope(&["explain", "--why", "C", "-e", QUIZ]).assert_says(&[
        "script",
        "setTimeout(…, 5)",
        "resume after await",
    ]);
    let missing = tickscope(&["explain", "--why", "Z", "-e", QUIZ]);
    assert_eq!(missing.status, 2, "{missing:?}");
}

#[test]
fn long_runs_fold() {
    let code = "for (let i = 0; i < 3000; i++) { console.log(i); setTimeout(() => {}, i) }";
    let lines = |args: &[&str]| tickscope(&[&["explain", "-e", code], args].concat()).lines().len();
    assert!(lines(&[]) < 100 && lines(&["--all"]) > 6000);
}

#[test]
fn users_text_stays_text() {
    let code = r"console.log('\x1b[2J</scr' + 'ipt><b>')";
    for command in ["explain", "explore", "compare"] {
        tickscope(&[command, "-e", code]).assert_says(&[r"\u{1b}[2J"]);
    }
    assert!(!tickscope(&["view", "-o", "-", "-e", code]).stdout.contains("</script><b>"));
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let has_colour = |variables: &[&str]| {
        let mut command = command(&repository(), &["explain", "-e", QUIZ]);
        command
            .env_remove("NO_COLOR")
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colour),
        [false, true, false]
    );
}

#[test]
fn a_race_is_called_a_race_and_a_rule_is_not() {
    let calls_a_race = |code| tickscope(&["explain", "--host", "node", "-e", code]).stdout.contains("race");
    assert!(calls_a_race("setTimeout(() => {}, 0); setImmediate(() => {})"));
    assert!(!calls_a_race("setTimeout(() => { setTimeout(() => {}, 0); setImmediate(() => {}) })"));
}

#[test]
#[ignore = "slow"]
fn a_step_that_never_ends_is_kept() {
    let code = "setTimeout(() => { queueMicrotask(() => {}); for (;;); })";
    let output = tickscope(&["explain", "--timeout", "4s", "-e", code]);
    output.assert_says(&["timer task", "stopped during step 1", "`queueMicrotask"]);
}

#[test]
fn why_finds_text_on_the_page_and_goes_back_through_the_input() {
    let page = "<button id=add></button><ul id=list></ul>
        <script>add.onclick = () => setTimeout(() => (list.innerHTML = '<li><b>cow</b></li>'))</script>";
    let folder = folder(&[("a.html", page), ("a.scenario.toml", "[[input]]\nat = '9ms'\nclick = '#add'")]);
    let words = ["li \"cow\" inserted", "changed by timer task", "click on #add", "listener added by script"];
    tickscope_in(folder.path(), &["explain", "--why", "cow", "a.html"]).assert_says(&words);
}

#[test]
fn each_event_of_a_frame_has_its_own_cause() {
    let code = "addEventListener('scroll', () => console.log('scrolled'));
        const dialog = document.body.appendChild(document.createElement('dialog'));
        dialog.onclose = () => console.log('closed');
        setTimeout(() => dialog.show(), 50);
        setTimeout(() => {
          requestAnimationFrame(() => {});
          Promise.resolve().then(() => scrollTo(0, 10));
          queueMicrotask(() => dialog.close());
        }, 100);";
    for (line, cause) in [("scrolled", ".then callback"), ("closed", "queueMicrotask")] {
        tickscope(&["explain", "--why", line, "-e", code]).assert_says(&[&format!("microtask  {cause}")]);
    }
}

#[test]
fn a_packages_own_listeners_fold() {
    let package = "export const listen = () => [1, 2, 3].map(() => addEventListener('load', () => {}));";
    let main = "import { listen } from './node_modules/ui/index.mjs'; listen();";
    let folder = folder(&[("node_modules/ui/index.mjs", package), ("main.mjs", main)]);
    tickscope_in(folder.path(), &["explain", "main.mjs"]).assert_says(&["3 listeners inside ui"]);
}

#[cfg(unix)]
#[test]
fn a_page_that_cannot_be_written_leaves_the_old_one_whole() {
    let folder = folder(&[("a.html", "old")]);
    // With the signal ignored, a write past the limit on a file's size fails.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" view -e 0 -o a.html";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_tickscope")]).current_dir(&folder).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    assert_eq!(std::fs::read_to_string(folder.path().join("a.html")).unwrap(), "old");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn every_commands_report_is_in_chinese() {
    let folder = folder(&[
        (
            "a.js",
            "let last; for (const url of ['/a', '/b']) fetch(url).then(() => (last = url));\nsetTimeout(() => console.assert(last === '/b'), 500)",
        ),
        ("a.scenario.toml", "[[route]]\nurl = '/*'\nlatency = '10ms..90ms'"),
        ("deep.js", "function f() { f() } f()"),
        ("a.md", "```js\nconsole.log(1); // => 1\n```\n"),
        ("a.test.cjs", "require('node:test')('adds', () => {})"),
    ]);
    for (command, words) in [
        ("explore a.js", &["原因：", "GET /b 的响应", "任务最多迟到 4 ms", "搜索已穷尽"][..]),
        ("run deep.js", &["调用嵌套超过了", "递归可能缺少终止条件"]),
        ("compare -e console.log(1)", &["各宿主的输出相同"]),
        ("check a.md", &["文中有 1 处输出：1 个正确"]),
        ("test --engine=simulator a.test.cjs", &["测试文件", "1 通过"]),
    ] {
        let args: Vec<_> = command.split(' ').chain(["--lang", "zh"]).collect();
        tickscope_in(folder.path(), &args).assert_says(words);
    }
}
