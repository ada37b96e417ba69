use proptest::prelude::*;
use proptest::sample::select;

use super::{Context, ItemKind, Stated, words};
use crate::row::Row;
use crate::soup::{seeded, soup};

/// For a program whose strings hold all that is printed.
fn context_of(printed: &str) -> Context {
    let vocabulary: std::collections::HashSet<_> = words(printed).map(String::from).collect();
    Context { vocabulary: vocabulary.into(), ..Context::default() }
}

fn difference_in(context: &Context, stated: &str, printed: &str) -> Option<usize> {
    Stated::new(&Row::all_in(stated), context).first_difference(printed.lines())
}

fn difference(stated: &str, printed: &str) -> Option<usize> {
    difference_in(&context_of(printed), stated, printed)
}

#[test]
fn the_ways_people_write_an_output_match() {
    for (stated, printed) in [
        ("1 4 3 2", "1\n4\n3\n2"),
        ("1,4,3,2.", "1\n4\n3\n2"),
        ("1→4 -> 3 => 2", "1\n4\n3\n2"),
        ("0, then 1, and then 2", "0\n1\n2"),
        ("`1` `2` 和 `3`", "1\n2\n3"),
        ("开始、结束。", "开始\n结束"),
        ("script start, a, b script end", "script start\na, b\nscript end"),
        ("'one', \"two\" `it's`", "one\ntwo\nit's"),
        ("1, 2", "1 2"),
        ("[1,2] {\"a\": \"x\",}", "[ 1, 2 ]\n{ a: 'x' }"),
        ("{\n  a: 1\n}", "{ a: 1 }"),
        ("[1,2]", "[\n  1,\n  2\n]"),
        ("1. first\n2. second", "first\nsecond"),
        ("1. first\n- second", "1. first\nsecond"),
        ("a ← sync\n(a second later)\nb // timer\nc（微任务）", "a\nb\nc"),
        ("NaN, such a division fails", "NaN"),
        ("{ cups: 2 }，两杯", "{ cups: 2 }"),
        ("2 after a second", "2"),
        ("took … \ndone", "took 12 ms\ndone"),
        ("tick\n...\nend", "tick\ntick\ntick\nend"),
        ("{a: 1, …}", "{ a: 1, b: 2 }"),
        ("a\nb", "a\n\nb"),
        ("(nothing)", ""),
    ] {
        assert_eq!(difference(stated, printed), None, "{stated:?}");
    }
}

#[test]
fn the_ways_consoles_show_a_value_match() {
    for (stated, printed) in [
        ("Promise {<fulfilled>: 'tea'}", "Promise { 'tea' }"),
        ("Promise{<resolved>: 1}", "Promise { 1 }"),
        ("Promise {<rejected>: 1}", "Promise { <rejected> 1 }"),
        ("Promise { <state>: \"pending\" }", "Promise { <pending> }"),
        ("(2) [1, 2]", "[ 1, 2 ]"),
        ("Object { a: Array [1] }", "{ a: [ 1 ] }"),
        ("Set {1}", "Set(1) { 1 }"),
        ("{name: 'x'}", "User { name: 'x' }"),
        ("[1, empty × 2]", "[ 1, <2 empty items> ]"),
        ("Error: burnt\nat cook (a.js:1:1)", "Error: burnt"),
    ] {
        assert_eq!(difference(stated, printed), None, "{stated:?}");
    }
}

#[test]
fn a_real_difference_is_placed() {
    for (stated, printed, line) in [
        ("1 4 2 3", "1\n4\n3\n2", 2),
        ("1 4 3", "1\n4\n3\n2", 3),
        ("1 4 3 2", "1\n4\n3", 3),
        ("1, 2, and so on", "1", 1),
        ("a, b", "a", 1),
        ("12", "1\n2", 0),
        ("1.5", "1\n5", 0),
        ("1.5", "5", 0),
        ("-1", "1", 0),
        ("a", "A", 0),
        ("a\nb", "a b", 0),
        ("['1']", "[ 1 ]", 0),
        ("item #1", "item", 1),
        ("f(x)", "f", 0),
        ("Loading...", "Loading failed", 0),
        ("Promise {<fulfilled>: 1}", "Promise { <pending> }", 0),
        ("waited 502", "waited 500", 0),
        ("a\nUncaught Error: b", "a", 1),
    ] {
        assert_eq!(difference(stated, printed), Some(line), "{stated:?}");
    }
}

#[test]
fn what_the_program_could_print_is_no_remark() {
    assert_eq!(difference_in(&context_of("script end"), "1, script end", "1"), Some(1));
    assert_eq!(difference_in(&context_of("then"), "1 then 2", "1\n2"), Some(1));
}

#[test]
fn a_measured_time_may_be_a_little_late() {
    let context = Context { measures_time: true, ..Context::default() };
    let matches = |stated| difference_in(&context, stated, "waited 500ms").is_none();
    assert_eq!(["waited 502.3ms", "waited 400ms", "waited 1000ms"].map(matches), [true, false, false]);
}

#[test]
fn a_failed_run_may_quote_its_error_in_any_engines_words() {
    let context = Context { errors: vec!["Uncaught TypeError: not a function".into()], ..Context::default() };
    let matches = |stated| difference_in(&context, stated, "a\nb").is_none();
    let rows = ["a\nUncaught (in promise) 7\nb", "a b TypeError: f is not callable", "a b and RangeError"];
    assert_eq!(rows.map(matches), [true, true, false]);
}

#[test]
fn a_mismatch_is_taken_apart() {
    use ItemKind::{Other, Printed, Value};
    for (stated, printed, items) in [
        ("b a c", "a\nb", &[("b", Printed(1)), ("a", Printed(0)), ("c", Other)][..]),
        ("'x y' → 7, because of z", "x y\n8", &[("'x y'", Printed(0)), ("7", Value)]),
        ("[1, 3] (sorted)", "[ 1, 2 ]", &[("[1, 3]", Value)]),
        ("- got 2\n- 2 1", "1\n2", &[("got 2", Other), ("2", Printed(1)), ("1", Printed(0))]),
        ("the sum", "3", &[("the sum", Other)]),
    ] {
        let (rows, context) = (Row::all_in(stated), context_of(printed));
        let found = Stated::new(&rows, &context).items(&printed.lines().collect::<Vec<_>>());
        assert_eq!(found.iter().map(|item| (item.value.text, item.kind)).collect::<Vec<_>>(), items);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_matches_itself(text in soup(0..12)) {
        prop_assert_eq!(difference(&text, &text), None);
    }

    #[test]
    fn words_match_in_their_own_order_only(
        stated in prop::collection::vec("[ab]{1,2}|1", 0..4),
        printed in prop::collection::vec("[ab]{1,2}|1", 0..4),
        separator in select(&[" ", ",", ", ", " → ", "->", "、", "\n"][..]),
    ) {
        let context = context_of(&stated.join(" "));
        let difference = difference_in(&context, &stated.join(separator), &printed.join("\n"));
        prop_assert_eq!(difference.is_none(), stated == printed);
    }
}
