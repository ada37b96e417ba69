//! Finding stated outputs and rewriting them, with no program run.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tickscope::Host;

use super::example::{Claim, examples};
use super::stated::Stated;
use super::update;

fn claims<'a>(file: &'a str, extension: &'a str) -> Vec<Claim<'a>> {
    examples(file, extension).into_iter().flat_map(|example| example.claims).collect()
}

/// Each stated output, with `|` between its rows.
fn found(file: &str, extension: &str) -> Vec<String> {
    let rows = |claim: &Claim| claim.rows.iter().map(|row| row.text).collect::<Vec<_>>().join("|");
    claims(file, extension).iter().map(rows).collect()
}

fn updated(file: &str, extension: &str, lines: &[&str]) -> Option<String> {
    let edit = update::edit(file, extension, &claims(file, extension)[0], lines)?;
    Some(update::apply(file, [&edit]))
}

#[test]
fn comments_state_outputs() {
    for (code, stated) in [
        ("// Output: 1 4 3 2\n// because timers wait", "1 4 3 2"),
        ("//输出顺序：1 → 4", "1 → 4"),
        ("// 运行结果如下:\n// a\n// b", "a|b"),
        ("f(); // Expected output: a", "a"),
        ("// OUTPUT\n//\n//   a\n//   b\n//\n// prose", "a|b"),
        ("// Output:\n// a\n\n// prose", "a"),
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
        "// Output the total: it is needed below",
        "// 输出顺序不确定：a/b/c",
        "// Output: ???",
        "// Output:\nf();",
        "f('// Output: a');",
        "f(`\n// Output: a\n`);",
    ] {
        assert_eq!(found(code, "js"), [""; 0], "{code:?}");
    }
}

#[test]
fn a_fence_states_the_output_of_the_program_just_before_it() {
    let states = |between: &str, info: &str| {
        !found(&format!("```js\nf()\n```\n{between}\n```{info}\na\n```\n"), "md").is_empty()
    };
    assert!(states("", ""));
    assert!(states("\nIt prints:\n", "text"));
    assert!(states("### Output", "output"));
    assert!(states("<details>\n<summary>Answer</summary>\n", ""));
    assert!(!states("One line.\n\nAnd another.", ""));
    assert!(!states(&"long ".repeat(20), ""));
    assert!(!states("## Installing", ""));
    assert!(!states("", "sh"));
    assert!(!states("", "text no-check"));
}

#[test]
fn fences_are_found_wherever_markdown_allows_them() {
    for file in [
        "~~~JavaScript\nf()\n~~~\n~~~\na\nb\n~~~",
        "```js{1,3} title=\"x\"\r\nf()\r\n```\r\n\r\n```\r\na\r\nb\r\n```\r\n",
        "> ```ts\n> f()\n> ```\n>\n> ```\n> a\n> b\n> ```\n",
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

#[test]
fn an_update_keeps_the_style() {
    for (before, after) in [
        ("// Output: b a\n", "// Output: a b\n"),
        ("// 输出：b → a ← why", "// 输出：a → b ← why"),
        ("/* Output: b,a */", "/* Output: a,b */"),
        (
            "  // Output:\r\n  //   b ← late\r\n  //   c\r\n",
            "  // Output:\r\n  //   a\r\n  //   b ← late\r\n",
        ),
    ] {
        assert_eq!(updated(before, "js", &["a", "b"]).as_deref(), Some(after));
    }
    let quoted = |output: &str| format!("> ```js\n> f()\n> ```\n> ```output\n{output}> ```\n");
    for before in ["", "> c\n"] {
        assert_eq!(updated(&quoted(before), "md", &["a", "b"]), Some(quoted("> a\n> b\n")));
    }
}

#[test]
fn an_update_never_breaks_out_of_its_comment_or_fence() {
    assert_eq!(updated("/* Output: a */", "js", &["*/ f()"]), None);
    assert_eq!(updated("// Output: a", "js", &["b\u{2028}f()"]), None);
    assert_eq!(updated("<script>// Output: a\n</script>", "html", &["</script>"]), None);
    assert_eq!(updated("```js\nf()\n```\n```\na\n```\n", "md", &["b", "```", "c"]), None);
}

/// Text made of the pieces that the parsers look for.
fn soup(pieces: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    const PIECES: &[&str] = &[
        "\n```js\n",
        "\n```\n",
        "```",
        "~~~",
        "\n",
        "\r\n",
        "\r",
        "> ",
        "- ",
        "1. ",
        " ",
        "\t",
        "    ",
        "// ",
        "// Output:",
        "输出：",
        "/*",
        "*/",
        " * ",
        "<!--",
        "-->",
        "'",
        "`",
        "\\",
        "a",
        "1",
        "é",
        "→",
        ",",
        "...",
        "(",
        ")",
        "[",
        "←",
        "#",
        "\u{a0}",
        "\0",
    ];
    prop::collection::vec(select(PIECES), pieces).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_lines_match_themselves(lines in prop::collection::vec(soup(0..6), 0..5)) {
        prop_assert!(Stated::new(lines.iter().map(String::as_str)).matches(&lines));
    }

    #[test]
    fn words_match_in_their_own_order_only(
        stated in prop::collection::vec("[ab1]{1,2}", 0..4),
        printed in prop::collection::vec("[ab1]{1,2}", 0..4),
        separator in select(&[" ", ",", ", ", " → ", "->", "、", "\n"][..]),
    ) {
        let text = stated.join(separator);
        prop_assert!(Stated::new(text.lines()).matches(&stated));
        prop_assert_eq!(Stated::new(text.lines()).matches(&printed), stated == printed);
    }

    #[test]
    fn updating_any_file_touches_one_claim_and_makes_it_right(
        file in soup(0..40),
        extension in select(&["md", "js"][..]),
        lines in prop::collection::vec(soup(0..3), 0..3),
    ) {
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        for (index, claim) in claims(&file, extension).iter().enumerate() {
            for row in &claim.rows {
                prop_assert_eq!(&file[row.start..row.end()], row.text);
            }
            let Some(edit) = update::edit(&file, extension, claim, &lines) else { continue };
            let edited = update::apply(&file, [&edit]);
            prop_assert!(claims(&edited, extension)[index].stated().matches(&lines));

            let (mut before, mut after) = (found(&file, extension), found(&edited, extension));
            before.remove(index);
            after.remove(index);
            prop_assert_eq!(before, after);
        }
    }

    #[test]
    fn plain_lines_can_always_be_written_and_written_back(
        template in select(&[
            "```js\n// Output: @\n```\n",
            "- ```js\n  /* Output:\n   * @\n   */\n  ```\n",
            "> ```js\r\n> f()\r\n> ```\r\n> ```output\r\n> @\r\n> ```",
        ][..]),
        lines in prop::collection::vec("[a-c输]{1,3}( [0-9])?", 1..4),
    ) {
        let file = template.replace('@', "x");
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let edited = updated(&file, "md", &lines).expect("plain lines fit anywhere");
        prop_assert_eq!(updated(&edited, "md", &["x"]), Some(file));
    }
}
