use tickscope::Host;

use super::{Claim, Mark, examples};

fn claims<'a>(file: &'a str, extension: &'a str) -> Vec<Claim<'a>> {
    examples(file, extension).into_iter().flat_map(|example| example.claims).collect()
}

/// With `|` between its rows.
fn text(claim: &Claim) -> String {
    claim.rows.iter().map(|row| row.text).collect::<Vec<_>>().join("|")
}

/// Each claim that could be called wrong for its values.
fn found(file: &str, extension: &str) -> Vec<String> {
    claims(file, extension).iter().filter(|claim| claim.mark >= Mark::Placed).map(text).collect()
}

#[test]
fn comments_state_outputs() {
    for (code, stated) in [
        ("// Output: 1 4 3 2\n// because timers wait", "1 4 3 2"),
        ("//输出顺序：1 → 4", "1 → 4"),
        ("// 运行结果如下:\n// a\n// b", "a|b"),
        ("f(); // Expected output: a", "a"),
        ("console.log(x); // 5", "5"),
        ("console.log(x); // => 5", "5"),
        ("console.log(x); // 输出 5", "5"),
        ("p.then(alert); // shows 5", "5"),
        ("console.log(\n  x,\n); // 5", "5"),
        ("console.log(x);\n// → a\n// → b\n// so it is late\nf();", "a|b"),
        ("f();\n\n// a\n// b", "a|b"),
        ("f();\n// result: 1\n// b", "result: 1|b"),
        ("// OUTPUT\n//\n//   a\n//   b\n//\n// prose", "a|b"),
        ("// Output:\n// a\n\n// prose\nf();", "a"),
        ("// Output:\n// a\nf(); // prose", "a"),
        ("// Prints: a\n//         b", "a|b"),
        ("/* Output: a b */ f();", "a b"),
        ("/**\n * Output:\n * a\n * b\n */", "a|b"),
        ("/* Output:\na\nb */\n// prose", "a|b"),
        ("<p>It's</p> <!-- Output: a -->", "a"),
        ("/['\"]\\//.test(`\n`); // Output: a", "a"),
    ] {
        assert_eq!(found(code, "js"), [stated], "{code:?}");
    }
}

#[test]
fn prose_strings_and_placeholders_state_nothing() {
    for code in [
        "// Output the total: it is needed below\nf();",
        "// 输出顺序不确定：a/b/c",
        "// Output: ???",
        "let x = 5; // 5",
        "console.log('timer'); // 3\nconsole.log(x); // 2",
        "f();\n// never prints 5\ng();",
        "// Output:\nf();",
        "f('// Output: a');",
        "f(`\n// Output: a\n`);",
    ] {
        assert_eq!(found(code, "js"), [""; 0], "{code:?}");
    }
}

#[test]
fn the_prose_before_a_fence_says_how_surely_it_is_an_output() {
    for (between, info, mark) in [
        ("\nIt prints:\n", "text", Some(Mark::Labelled)),
        ("### Output", "", Some(Mark::Labelled)),
        ("", "output", Some(Mark::Labelled)),
        ("<details>\n<summary>Answer</summary>\n", "", Some(Mark::Labelled)),
        ("- the timer is set\n- the script goes on\n\n所以输出结果为：", "", Some(Mark::Labelled)),
        ("If you run it, it prints:", "", Some(Mark::Labelled)),
        ("Output:", "bash", Some(Mark::Placed)),
        ("", "", Some(Mark::Placed)),
        ("One line.\n\nAnd another.", "", Some(Mark::Hinted)),
        ("You might think that it prints:", "", None),
        ("On Node 10 it prints:", "", None),
        ("## Installing", "", None),
        ("", "sh", None),
        ("", "text no-check", None),
    ] {
        let file = format!("```js\nf()\n```\n{between}\n```{info}\na\n```\n");
        assert_eq!(claims(&file, "md").first().map(|claim| claim.mark), mark, "{between:?}");
    }
}

#[test]
fn a_shell_session_states_an_output_for_each_run() {
    let file = "```js\nf()\n```\n```bash\n$ node a.js\na\nb\n$ node a.js\nb\na\n```";
    assert_eq!(found(file, "md"), ["a|b", "b|a"]);
}

#[test]
fn prose_states_outputs() {
    for (prose, stated) in [
        ("**Output:** `a` `b`", "`a` `b`"),
        ("结果：\n\n1. a\n2. b\n\nWhy?", "1. a|2. b"),
        ("- A: `a`\n- B: `b`\n\n#### Answer: B", "`b`"),
        ("A. a\nB. b\n\n**答案：A**", "a"),
        ("- 1: a\n- 2: b\n\n##### Antwort: 2", "b"),
    ] {
        let file = format!("```js\nf()\n```\n\n{prose}\n");
        assert_eq!(claims(&file, "md").iter().map(text).collect::<Vec<_>>(), [stated], "{prose:?}");
    }
}

#[test]
fn answers_after_several_programs_go_to_each_in_turn() {
    let file = "```js\nalert(1)\n```\n## Two\n```js\nalert(2)\n```\n## Answers\n```\na\n```\n```\nb\n```";
    let stated: Vec<_> = examples(file, "md").iter().map(|example| text(&example.claims[0])).collect();
    assert_eq!(stated, ["a", "b"]);
}

#[test]
fn code_is_found_in_text_without_fences() {
    let file =
        "先看代码：\n\nf(() => {\ng();\n\n});\n// 输出：a\n\nThat is why (in short).\nalert(x); // 5\n";
    let lines = |example: &super::Example| example.code.source(&[]).trim().lines().count();
    assert_eq!(examples(file, "txt").iter().map(lines).collect::<Vec<_>>(), [5, 1]);
    assert_eq!(found(file, "txt"), ["a", "5"]);
}

#[test]
fn a_definition_comes_with_what_fills_it_in() {
    let file = "f();\nfunction A() {\n  let b;\n}\nA.prototype.c = 1;\nA.c();\nconst d = () =>\n  2;\nd();";
    let code = &examples(file, "js")[0].code;
    let lines =
        |name| code.definition_of(name).map(|it| it.rows.iter().map(|row| row.line).collect::<Vec<_>>());
    assert_eq!(["A", "d", "b"].map(lines), [Some(vec![2, 3, 4, 5]), Some(vec![7, 8]), None]);
}

#[test]
fn fences_are_found_wherever_markdown_allows_them() {
    for file in [
        "~~~JavaScript\nf()\n~~~\n~~~\na\nb\n~~~",
        "```js{1,3} title=\"x\"\r\nf()\r\n```\r\n\r\n```\r\na\r\nb\r\n```\r\n",
        "> ```ts\n> f()\n> ```\n>\n> ```\n> a\n> b\n> ```\n",
        "````aside title=\"`x`\"\n```js\nf()\n```\n```\na\nb\n```\n````\n",
        "```\nconsole.log(x)\n```\n```console\n$ node x.js\na\nb\n```",
        "1. Try:\n\n   ```js\n   f()\n   // Output:\n   // a\n   // b\n   ```\n",
    ] {
        assert_eq!(found(file, "md"), ["a|b"], "{file:?}");
    }
    assert_eq!(found("````md\n```js\n// Output: a\n```\n````", "md"), [""; 0]);
    assert_eq!(found("```js no-check\n// Output: a\n```", "md"), [""; 0]);
}

#[test]
fn fences_labels_and_captions_name_hosts() {
    let file = "```js host=node\n// Output: a\n// Chrome 输出：b\n```\n```\nc\n```\nIn Firefox:\n```\nd\n```";
    let hosts: Vec<_> = claims(file, "md").iter().map(|claim| claim.host).collect();
    assert_eq!(hosts, [Host::Node, Host::Chromium, Host::Node, Host::Firefox].map(Some));
}
