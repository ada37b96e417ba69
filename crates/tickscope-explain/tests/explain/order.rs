//! The text, the page and the quiz have the lines in the order in which the run printed them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tickscope::{Program, Runtime};
use tickscope_explain::Explanation;

use crate::data_of;

/// Ways to run `BODY`, now or later.
const WRAPPERS: [&str; 6] = [
    "BODY",
    "queueMicrotask(() => { BODY });",
    "setTimeout(() => { BODY }, TIME);",
    "(async () => { await 0; BODY })();",
    "for (const end = Date.now() + TIME; Date.now() < end; ); BODY",
    "Promise.all([1, Promise.resolve()]).then(() => { BODY });",
];

fn thread() -> impl Strategy<Value = String> {
    let print = (0..1000).prop_map(|number| format!("console.log('line {number}');"));
    print.prop_recursive(3, 10, 3, |inner| {
        let part =
            (prop::sample::select(&WRAPPERS[..]), 0..40u32, inner).prop_map(|(wrapper, time, body)| {
                wrapper.replace("TIME", &time.to_string()).replace("BODY", &body)
            });
        prop::collection::vec(part, 1..4).prop_map(|parts| parts.join(" "))
    })
}

fn program() -> impl Strategy<Value = String> {
    (prop::collection::vec(thread(), 0..3), thread()).prop_map(|(workers, main)| {
        let start = |code: &String| format!("new Worker(URL.createObjectURL(new Blob([{code:?}])));\n");
        workers.iter().map(start).collect::<String>() + &main
    })
}

fn assert_told_in_order(code: &str) -> String {
    let mut runtime = Runtime::builder().traced().build().unwrap();
    runtime.start(&Program::new("a.js", code)).unwrap();
    runtime.run();
    let (output, trace) = (runtime.output(), runtime.trace().unwrap());
    let printed: Vec<_> = output.lines().collect();
    assert!(!printed.is_empty(), "{}", runtime.error_output());

    let (explanation, mut text) = (Explanation::new(&trace).unfolded(true), Vec::new());
    explanation.write_text(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let rows = text.lines().filter_map(|row| row.split_once("│")?.1.trim_start().strip_prefix("> "));
    assert_eq!(Vec::from_iter(rows.filter_map(|row| row.split("  ").next())), printed, "{text}");

    let data = data_of(&explanation.page());
    let column = |rows: &Value, index: usize| -> Vec<_> {
        let texts = rows.as_array().unwrap().iter().map(|row| row[index].as_u64().unwrap() as usize);
        texts.map(|text| data["texts"][text].as_str().unwrap()).collect()
    };
    assert_eq!(column(&data["prints"], 2), printed);
    if !data["answers"].is_null() {
        assert_eq!(column(&data["answers"]["lines"], 0), printed);
    }
    let times = data["moments"].as_array().unwrap().iter().map(|moment| moment[0].as_f64().unwrap());
    assert!(times.is_sorted(), "time goes back");
    output
}

#[test]
fn a_busy_worker_prints_between_two_timers() {
    let code = "const code = `for (const end = Date.now() + 200; Date.now() < end; ); console.log('worker')`;
        new Worker(URL.createObjectURL(new Blob([code])));
        setTimeout(() => console.log('at 100'), 100);
        setTimeout(() => console.log('at 300'), 300);";
    assert_eq!(assert_told_in_order(code), "at 100\nworker\nat 300\n");
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    #[ignore = "slow"]
    fn the_pages_console_is_the_runs_output(code in program()) {
        assert_told_in_order(&code);
    }
}
