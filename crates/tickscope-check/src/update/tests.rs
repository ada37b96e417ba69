use std::collections::HashSet;

use proptest::prelude::*;
use proptest::sample::select;

use super::{Fix, apply};
use crate::find::{Claim, Layout, examples};
use crate::judge::Truth;
use crate::soup::{seeded, soup};
use crate::stated::{Context, Stated};

fn claims<'a>(file: &'a str, extension: &'a str) -> Vec<Claim<'a>> {
    examples(file, extension).into_iter().flat_map(|example| example.claims).collect()
}

fn fixed(file: &str, extension: &str, claim: &Claim, lines: &[&str]) -> Option<String> {
    let vocabulary: HashSet<_> = ["a", "b", "c", "x", "y"].map(String::from).into();
    let context = Context { vocabulary: vocabulary.into(), ..Context::default() };
    let items = Stated::new(&claim.rows, &context).items(lines);
    let truth = Truth {
        lines: lines.iter().map(|&line| line.into()).collect(),
        items,
        letter: None,
        context,
        objection: None,
    };
    let mut fixes = vec![Fix::new(file, claim, &truth)?];
    let edited = apply(file, extension, &mut fixes);
    (!fixes.is_empty()).then_some(edited)
}

fn updated(file: &str, extension: &str, lines: &[&str]) -> Option<String> {
    fixed(file, extension, &claims(file, extension)[0], lines)
}

#[test]
fn only_the_wrong_items_change() {
    for (before, after) in [
        ("// Output: b a\n", "// Output: a b\n"),
        ("// 输出：b → a ← why", "// 输出：a → b ← why"),
        ("/* Output: b,a */", "/* Output: a,b */"),
        ("// Output: \"a\",  'c'.", "// Output: \"a\",  'b'."),
        ("// Output: b (late), a (early)", "// Output: a (early), b (late)"),
        ("// Output: `a`", "// Output: `a` `b`"),
        ("// Output: a; c; b", "// Output: a; b"),
        ("// Output:\n// 1. b\n// (later)\n// 2. a", "// Output:\n// 1. a\n// (later)\n// 2. b"),
        (
            "  // Output:\r\n  //   b ← late\r\n  //   c\r\n",
            "  // Output:\r\n  //   a\r\n  //   b ← late\r\n",
        ),
    ] {
        assert_eq!(updated(before, "js", &["a", "b"]).as_deref(), Some(after));
    }
    let object = updated("alert(x); // {a: \"x\"}, as it was", "js", &["{ a: 'y' }"]);
    assert_eq!(object.as_deref(), Some("alert(x); // { a: \"y\" }, as it was"));
    let quoted = |output: &str| format!("> ```js\n> f()\n> ```\n> ```output\n{output}> ```\n");
    for before in ["", "> c\n", "> a\n> c\n> b\n"] {
        assert_eq!(updated(&quoted(before), "md", &["a", "b"]), Some(quoted("> a\n> b\n")));
    }
}

#[test]
fn an_update_never_breaks_out_of_its_comment_or_fence() {
    assert_eq!(updated("/* Output: a */", "js", &["*/ f()"]), None);
    assert_eq!(updated("// Output: a", "js", &["b\u{2028}f()"]), None);
    assert_eq!(updated("<script>// Output: a\n</script>", "html", &["</script>"]), None);
    assert_eq!(updated("```js\nf()\n```\n```output\na\n```\n", "md", &["b", "```", "c"]), None);
}

#[test]
fn an_unmarked_fence_is_never_rewritten_and_nothing_is_emptied() {
    assert_eq!(updated("```js\nf()\n```\n```\na\n```\n", "md", &["b"]), None);
    assert_eq!(updated("// Output: a", "js", &[]), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_update_touches_nothing_but_a_stated_output(
        (before, stated, after) in (soup(0..15), soup(0..8), soup(0..15)),
        opening in select(&["", "\n```js\n// Output: ", "\n```js\nf()\n```\nOutput:\n```\n"][..]),
        extension in select(&["md", "js"][..]),
        lines in prop::collection::vec(soup(1..3), 0..4),
    ) {
        let file = format!("{before}{opening}{stated}\n```\n{after}");
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        for (index, claim) in claims(&file, extension).iter().enumerate() {
            let Some(edited) = fixed(&file, extension, claim, &lines) else { continue };
            let (start, end) = match (&claim.layout, claim.rows.first().zip(claim.rows.last())) {
                (_, Some((first, last))) => (first.start, last.end()),
                (Layout::Fence { opening, .. }, None) => (opening.end(), opening.end()),
                (_, None) => unreachable!("only a fence may be empty"),
            };
            prop_assert!(edited.starts_with(&file[..start]) && edited.ends_with(&file[end..]), "{edited:?}");

            let claim = &claims(&edited, extension)[index];
            prop_assert!(Stated::new(&claim.rows, &Context::default()).matches(&lines));
        }
    }

    #[test]
    fn plain_lines_can_always_be_written_and_written_back(
        template in select(&[
            "```js\n// Output: @\n```\n",
            "- ```js\n  /* Output:\n   * @\n   */\n  ```\n",
            "> ```js\r\n> f()\r\n> ```\r\n> ```output\r\n> @\r\n> ```",
        ][..]),
        lines in prop::collection::vec("[a-c0-9]", 1..4),
    ) {
        let file = template.replace('@', "x");
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let edited = updated(&file, "md", &lines).expect("plain lines fit anywhere");
        let undone = updated(&edited, "md", &["x", "y"]).and_then(|edited| updated(&edited, "md", &["x"]));
        prop_assert!(undone.is_some_and(|undone| undone.contains('x') && undone.lines().count() == file.lines().count()));
    }
}
