//! `check`.

use std::fs;

use crate::support::{Output, folder, snapshot, tickscope, tickscope_in};

const QUIZ: &str =
    "setTimeout(() => console.log(2));\nPromise.resolve().then(() => console.log(3));\nconsole.log(1);";
const RACE: &str =
    "setTimeout(() => console.log('timer'));\nrequestAnimationFrame(() => console.log('frame'));";

fn check(name: &str, text: &str, options: &[&str]) -> Output {
    tickscope_in(folder(&[(name, text)]).path(), &[&["check", "."], options].concat())
}

#[test]
fn each_verdict_matches_its_snapshot() {
    let article = [
        format!("```js\n{QUIZ}\n// 输出：1 → 3 → 2\n```"),
        format!("```js\n{RACE}\n```\n\nIt prints:\n\n```text\nframe\ntimer\n```"),
        format!("```js\n{QUIZ}\n// Output: 1 2 3\n```"),
        "```js\nsleep(1).then(() => console.log('woke'));\n// Output: woke\n```".to_owned(),
        "```ts node\nprocess.nextTick((): void => console.log('tick'));\n// Output: tick\n```".to_owned(),
        "```js no-check\nconsole.log(1); // Output: 2\n```".to_owned(),
    ];
    snapshot("check-verdicts", &check("article.md", &article.join("\n\n"), &[]));
}

#[test]
fn luck_fails_only_when_strict() {
    let script = format!("{RACE}\n// Output: timer, frame");
    assert_eq!([&[][..], &["--strict"]].map(|options| check("a.js", &script, options).status), [0, 1]);
}

#[test]
fn a_race_of_alerts_or_of_random_delays_is_not_guaranteed() {
    let alerts = format!("{}\n// Output: timer, frame", RACE.replace("console.log", "alert"));
    let delays = "for (const n of 'ab') setTimeout(console.log, Math.random() * 100, n);\n// Output: a b";
    for script in [&alerts, delays] {
        check("a.js", script, &["--max-runs", "40", "--budget", "5m"]).assert_says(&["1 not guaranteed"]);
    }
}

#[test]
fn an_output_may_be_about_part_of_a_script_or_include_its_errors() {
    for script in [
        "console.log('a'); // Output: a\nconsole.log('b'); // Output: b",
        "console.log('a');\nPromise.reject('b').catch(console.error);\n// Output: a b",
    ] {
        let output = check("a.js", script, &[]);
        assert_eq!(output.status, 0, "{output:?}");
    }
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    assert_eq!(check("a.md", "```js\nconsole.log(1)\n```", &[]).status, 2);
    assert_eq!(check("a.js", "helper();\n// Output: 1", &[]).status, 2);
}

#[test]
fn update_changes_no_other_byte() {
    for ending in ["\n", "\r\n", "\r"] {
        let article = |inline: &str, fence: &str| {
            format!("\u{feff}# 题\n\n```js\n{QUIZ}\n// Output: {inline}\n```\n\n```js\n{QUIZ}\n```\nIt prints:\n```\n{fence}\n```  \nend").replace('\n', ending)
        };
        let folder = folder(&[("a.md", article("1 -> 2 -> 3", "3\n1\n2"))]);
        assert_eq!(tickscope_in(folder.path(), &["check", "--update", "a.md"]).status, 0);
        assert_eq!(
            fs::read_to_string(folder.path().join("a.md")).unwrap(),
            article("1 -> 3 -> 2", "1\n3\n2")
        );
    }
}

#[test]
fn update_destroys_no_text() {
    for article in [
        "```js\nconsole.log(1);\n```\n\nOutput:\n\n```\n2\n\n## A fence left open\n\nProse.\n",
        "```js\nconsole.log(1);\n```\n\nOutput:\n\n```\n2\n\nProse.\n\n```js\nf();\n```\n",
        "````aside title=\"`x`\"\n```js\nconsole.log(1);\n```\n````\n\nProse.\n\n````\nMore.\n````\n",
        "```js\nconsole.log('ready');\n```\n\nInstall it with:\n\n```\nnpm install some-tool\n```\n",
        "```js\nconst total = 1 + 1;\n// Output: 2\n```\n",
        "```js\nnew Promise(() => {}).then(console.log);\n// Output: 2\n```\n",
    ] {
        let folder = folder(&[("a.md", article)]);
        tickscope_in(folder.path(), &["check", "--update", "a.md"]);
        assert_eq!(fs::read_to_string(folder.path().join("a.md")).unwrap(), article);
    }
}

fn verdicts(article: &str) -> Vec<String> {
    let report = check("a.md", article, &["--format", "json"]).json();
    let examples = report["examples"].as_array().unwrap().iter();
    let skips = report["skips"].as_array().unwrap().iter().map(|_| "skipped");
    examples.map(|example| example["verdict"].as_str().unwrap()).chain(skips).map(String::from).collect()
}

#[test]
fn outputs_are_read_as_authors_write_them() {
    let fence = |code: &str| format!("```js\n{code}\n```\n");
    for (stated, verdict) in [("4", "right"), ("5", "wrong")] {
        let article = [
            fence(&format!("Promise.resolve(2).then((n) => console.log(n * 2)); // {stated}")),
            fence(&format!("Promise.resolve(4).then(alert); // 输出 {stated}")),
            fence(&format!(
                "const f = () => (console.log('f'), 4);\nconsole.log(f()); // => {stated}, as it should"
            )),
            fence(&format!("setTimeout(console.log, 0, 4);\nconsole.log(1);\n\n// 1\n// {stated}")),
            fence("console.log(2 + 2);")
                + &format!("\nIt adds.\n\nTwo and two.\n\nResult:\n\n```\n{stated}\n```\n"),
            fence("console.log(2 + 2);") + &format!("\n- 4: `4`\n- 5: `5`\n\n#### Answer: {stated}\n"),
        ];
        assert_eq!(verdicts(&article.join("\n")), [verdict; 6]);
    }
}

#[test]
fn an_example_gets_what_it_takes_for_granted() {
    for article in [
        "```js\nconsole.log('total:', 2 + 3); // Output: 5\n```",
        "```js\nfor (const key in {}) console.log(key); // Output: nothing\nconsole.log('done');\n```",
        "```js\nconst twice = (n) => n * 2;\nconsole.log('unrelated');\n```\n```js\nconsole.log(twice(2));\n// Output: 4\n```",
        "```js\nsetImmediate(() => console.log(2));\nprocess.nextTick(() => console.log(1));\n// Output: 1 2\n```",
        "```js\nconst began = Date.now();\nsetTimeout(() => console.log(Date.now() - began), 500);\n// Output: 502\n```",
        "```js\nPromise.reject(new Error('burnt')).catch(console.log);\n// Output: Error: burnt\n```",
        "```js\nconsole.log(1);\nnull.a;\n// Output: 1, TypeError: Cannot read properties of null\n```",
    ] {
        assert_eq!(verdicts(article), ["right"], "{article}");
    }
}

#[test]
fn what_is_in_doubt_is_skipped_with_its_reason() {
    let examples = [
        "console.log(1 + 1); // the sum of both",
        "console.log(helper()); // 5",
        "function sum() { /* your code */ }\nconsole.log(sum()); // 5",
        "console.log(Math.random()); // 0.25",
        "console.log(new Date().getDay()); // 9",
        "alert(prompt('Age?')); // 30",
        "console.log(1 / 3); // 0.333",
        "console.log(function () { return this; }()?.constructor.name); // undefined",
        "for (const n of [1, 2]) console.log(n); // 1",
        "[1, 2].includes(1); // => true",
        "null.a;\nconsole.log(1 + 1); // 2",
        "console.log('a');\n// Output: the first of the letters",
    ];
    let article = examples.map(|code| format!("```js\n{code}\n```\n")).join("\n");
    snapshot("check-skipped", &check("article.md", &article, &["--verbose", "--max-runs", "2"]));
}

#[test]
fn diff_shows_an_update_and_makes_none() {
    let script = "console.log('a');\nconsole.log('b');\n// Output: \"b\", \"a\"\n";
    let folder = folder(&[("a.js", script)]);
    let output = tickscope_in(folder.path(), &["check", "--diff", "a.js"]);
    assert_eq!((output.status, fs::read_to_string(folder.path().join("a.js")).unwrap()), (1, script.into()));
    assert!(output.stdout.starts_with("--- a.js\n+++ a.js\n@@"), "{output:?}");
    assert!(output.stdout.ends_with("-// Output: \"b\", \"a\"\n+// Output: \"a\", \"b\"\n"), "{output:?}");
}

#[test]
fn update_mends_an_answer_and_keeps_links() {
    let quiz = |letter| format!("```js\n{QUIZ}\n```\n- A: `1 2 3`\n- B: `1 3 2`\n\n**Answer: {letter}**\n");
    let folder = folder(&[("a.md", quiz('A'))]);
    fs::hard_link(folder.path().join("a.md"), folder.path().join("link")).unwrap();
    assert_eq!(tickscope_in(folder.path(), &["check", "--update", "a.md"]).status, 0);
    assert_eq!(fs::read_to_string(folder.path().join("link")).unwrap(), quiz('B'));
}

#[test]
fn update_leaves_a_value_that_no_real_engine_confirms() {
    for stated in ["1 3 4", "1 3", "1 3 2 2"] {
        let article = format!("```ts\n{QUIZ}\n// Output: {stated}\n```\n");
        let folder = folder(&[("a.md", &article)]);
        let output = tickscope_in(folder.path(), &["check", "--update", "a.md"]);
        output.assert_says(&["Not updated: a real engine can't run .ts code"]);
        assert_eq!((output.status, fs::read_to_string(folder.path().join("a.md")).unwrap()), (1, article));
    }
}

#[test]
fn each_of_many_outputs_is_held_to_its_own_line() {
    let line = |n: usize| {
        let stated = if n.is_multiple_of(2) { format!("x {n}") } else { format!("{n} x") };
        format!("for (const it of [{n}, 'x']) console.log(it); // Output: {stated}\n")
    };
    let output = check("a.js", &(0..1000).map(line).collect::<String>(), &["--update"]);
    output.assert_says(&["500 right, 500 updated"]);
}

#[test]
fn our_own_docs_are_right() {
    let output = tickscope(&["check", "--strict", "README.md", "docs"]);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
}
