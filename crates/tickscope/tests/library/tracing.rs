//! Seeded random programs, run with and without a trace.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tickscope::explore::Explorer;
use tickscope::trace::{Effect, StepKind};
use tickscope::{Builder, Program, Runtime, Stop};

/// `@` stands for more code, and `#` for a call that prints its own line number.
const PROMISES: &[&str] = &[
    "queueMicrotask(() => { @ });",
    "Promise.resolve().then(() => { @ }).then(() => { # });",
    "Promise.resolve().then().catch(() => {}).then(() => { @ return Promise.resolve(); }).then(() => { # });",
    "Promise.reject(1).then(() => {}).finally(() => { @ }).catch(() => { # });",
    "new Promise((resolve) => resolve({ then(next) { # next(); } })).then(() => { @ });",
    "Promise.all([1, Promise.resolve()]).then(() => { @ });",
    "Promise.any([Promise.reject(), Promise.race([2]), Promise.allSettled([3])]).then(() => { @ });",
    "(async () => { #\nawait null\n@\nreturn Promise.resolve() })().then(() => { # });",
    "(async () => { try { await Promise.reject(); } catch { @ } finally { await { then: (f) => f() }; # } })();",
    "(async () => { for await (const x of [1, Promise.resolve()]) { # if (x !== 1) break; } @ })();",
    "(async () => { for await (const x of (async function* () { yield 1; yield* [2]; # return 3; })()) { # } @ })();",
    "(class extends Promise {}).resolve().then(() => { @ });",
    "for (let i = 0; i < 2; i++) (async () => await i)().then(() => { # }); @",
];
const TASKS: &[&str] = &[
    "setTimeout(() => { @ });",
    "setTimeout(() => { @ }, 10);",
    "requestAnimationFrame(() => { @ });",
    "requestIdleCallback(() => { @ });",
    "scheduler.yield().then(() => { @ });",
    "{ const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { @ }; port2.postMessage(0); }",
    "(async () => { await new Promise((resolve) => setTimeout(resolve, 2)); @ })();",
];

fn programs(shapes: Vec<&'static str>) -> impl Strategy<Value = String> {
    let tree = Just("#".to_owned()).prop_recursive(4, 24, 3, move |inner| {
        let statement = (select(shapes.clone()), inner)
            .prop_map(|(shape, inner)| shape.replace('@', &format!("\n#\n{inner}\n")));
        prop::collection::vec(statement, 1..4).prop_map(|statements| statements.join("\n"))
    });
    tree.prop_map(|code| {
        let lines =
            code.lines().zip(1..).map(|(line, number)| line.replace('#', &format!("console.log({number});")));
        lines.collect::<Vec<_>>().join("\n")
    })
}

fn finished(builder: Builder, code: &str) -> Runtime {
    let mut runtime = builder.build().unwrap();
    runtime.start(&Program::new("random.js", code)).unwrap();
    assert_eq!((runtime.run(), runtime.failures()), (Stop::Finished, vec![]));
    runtime
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    #[ignore = "slow"]
    fn tracing_changes_neither_order_nor_output(code in programs([PROMISES, TASKS].concat())) {
        let plain = finished(Runtime::builder(), &code);
        let traced = finished(Runtime::builder().traced().timeout(std::time::Duration::from_secs(600)), &code);
        prop_assert_eq!((traced.output(), traced.now()), (plain.output(), plain.now()));

        let lines: Vec<_> = traced.trace().unwrap().steps.into_iter().flat_map(|step| step.output).collect();
        prop_assert_eq!(lines.iter().map(|line| format!("{}\n", line.text)).collect::<String>(), plain.output());
        prop_assert!(lines.iter().all(|line| line.line == line.text.parse().ok()), "{lines:?}");
    }

    #[test]
    #[ignore = "slow"]
    fn no_task_starts_while_a_microtask_waits(code in programs([PROMISES, TASKS].concat())) {
        let mut waiting = std::collections::VecDeque::new();
        for step in finished(Runtime::builder().traced(), &code).trace().unwrap().steps {
            let oldest = waiting.pop_front();
            prop_assert_eq!(oldest, step.job.filter(|_| step.kind == StepKind::Microtask), "{:?}", step);
            waiting.extend(step.actions.iter().filter_map(|action| match &action.effect {
                Effect::Queue { job, queue, .. } if &**queue == "microtask" => Some(*job),
                _ => None,
            }));
        }
        prop_assert!(waiting.is_empty());
    }

    #[test]
    fn a_program_of_promises_has_one_order(code in programs(PROMISES.to_vec())) {
        let report = Explorer::new().explore(&Program::new("random.js", code), Runtime::builder).unwrap();
        prop_assert_eq!((report.all_pass(), report.runs), (true, 1));
    }
}
