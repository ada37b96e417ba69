//! The stack and the line that the page shows are those of an `Error` made at that moment.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tickscope::Runtime;

use crate::{data_of, trace_of};

/// `@` stands for more code, `%` for a new name, and `#` for printing the stack of a new `Error`. Every line that
/// does anything has a `#` before it does so, the ends of async functions too.
const SHAPES: &[&str] = &[
    "# setTimeout(function timer%() {\n@\n}, 3);",
    "# { let n = 0; const id = setInterval(function tick%() {\n# if (n++) clearInterval(id);\n}, 2); }",
    "# requestAnimationFrame(() => {\n@\n});",
    "# queueMicrotask(function micro%() {\n@\n});",
    "# (function plain%() {\n@\n})();",
    "# [1].forEach(function each%() {\n@\n});",
    "# Promise.resolve().then(function then%() {\n@\n# return Promise.resolve();\n}).finally(() => {\n@\n});",
    "# Promise.reject(1).then(() => {}).catch(function caught%() {\n@\n});",
    "# (async function ends%() {\n# await null;\n@\n# })().then(() => {});",
    "# (async function returns%() {\n# await Promise.resolve();\n@\n# return 1;\n})().then(() => {});",
    "# (async function early%() {\n# return Promise.resolve();\n})().then(() => {});",
    "# (async function throws%() {\n# await null;\n@\n# throw new Error();\n})().catch(() => {});",
    "# (async function trips%() {\n# await null;\n# null.x;\n})().catch(() => {});",
    "# (async function sleeps%() {\n# await new Promise(function executor(resolve) {\n# setTimeout(resolve, 5);\n});\n@\n# })();",
    "# new Promise(function executor(resolve) {\n# setTimeout(function late%() {\n# resolve();\n});\n}).then(() => {\n@\n});",
    "# { const { port1, port2 } = new MessageChannel(); port1.onmessage = function heard%() {\n@\n}; port2.postMessage(STACK); }",
    "# fetch('data:,1').then(function got%(response) {\n# return response.text();\n}).then(() => {\n@\n});",
];

fn programs() -> impl Strategy<Value = String> {
    let tree = Just("#".to_owned()).prop_recursive(3, 12, 3, |inner| {
        let statement = (select(SHAPES), inner).prop_map(|(shape, inner)| shape.replace('@', &inner));
        prop::collection::vec(statement, 1..4).prop_map(|statements| statements.join("\n"))
    });
    tree.prop_map(|code| {
        // A call that follows a function's body gets the stack of its line from an argument.
        let code =
            code.replace(".then(", ".then((STACK, 0) ? 0 : ").replace(".catch(", ".catch((STACK, 0) ? 0 : ");
        let code = code
            .replace(".finally(", ".finally((STACK, 0) ? 0 : ")
            .replace('#', "STACK;")
            .replace("})()", "})(STACK)");
        let lines = code.lines().zip(1..).map(|(line, number)| line.replace('%', &number.to_string()));
        lines.collect::<Vec<_>>().join("\n").replace("STACK", "console.log(new Error().stack)")
    })
}

type Stack = Vec<(String, u64)>;

fn parse(stack: &str) -> Stack {
    let frame = |line: &str| {
        let call = line.trim().strip_prefix("at ")?;
        let name = call.split_once(" (").map_or("", |(name, _)| name);
        Some((name.to_owned(), call.split(':').nth(1)?.parse().ok()?))
    };
    stack.lines().filter_map(frame).collect()
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_page_shows_the_stack_that_an_error_gives(code in programs()) {
        let data = data_of(&tickscope_explain::page(&trace_of(Runtime::builder(), "a.js", &code)));
        let index = |value: &Value| value.as_u64().map(|it| it as usize);
        let rows = |table: &str| data[table].as_array().unwrap();
        let text = |value: &Value| data["texts"][index(value).unwrap()].as_str().unwrap();
        let call = |call: &Value| (text(&call[0]).to_owned(), data["sites"][index(&call[1]).unwrap()][1].as_u64().unwrap());

        let mut of_this_step = Vec::new();
        for (at, moment) in rows("moments").iter().enumerate() {
            if rows("steps").iter().any(|step| index(&step[1]) == Some(at)) {
                of_this_step.clear();
            }
            let shown = index(&moment[2]).map(|stack| data["stacks"][stack].as_array().unwrap().iter().map(call).collect::<Stack>());
            let print = rows("prints").iter().find(|print| index(&print[0]) == Some(at));
            if let Some(print) = print {
                of_this_step.push(parse(text(&print[2])));
                prop_assert_eq!(shown.as_ref(), of_this_step.last());
            }
            let sentence = text(&moment[1]);
            match shown {
                Some(shown) => prop_assert!(of_this_step.contains(&shown), "{sentence}: {shown:?}, not of {of_this_step:?}\n{code}"),
                None => prop_assert!(!sentence.starts_with("Line") && !sentence.starts_with("The async"), "{sentence}\n{code}"),
            }
        }
    }
}
