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
        let folder = folder(&[("a.md", article("1 -> 2 -> 3", "3\n2"))]);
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

#[test]
fn our_own_docs_are_right() {
    let output = tickscope(&["check", "--strict", "README.md", "docs"]);
    assert_eq!(output.status, 0, "{}{}", output.stdout, output.stderr);
}
