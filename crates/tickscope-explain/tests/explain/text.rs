//! What the text says of races, of what didn't happen, and of causes.

use tickscope::{Host, Runtime, TaskSource, Trace};
use tickscope_explain::{Explanation, WhyError};

use crate::trace_of;

fn in_browser(code: &str) -> Trace {
    trace_of(Runtime::builder(), "a.js", code)
}

/// As if nothing were wrapped.
#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let flowing = text.replace('│', "").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut rest = flowing.as_str();
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("expected {phrase:?} next in:\n{text}")).1;
    }
}

fn why(trace: &Trace, wanted: &str, before: Option<&str>) -> (String, Result<(), WhyError>) {
    let (explanation, mut out) = (Explanation::new(trace), Vec::new());
    let result = match before {
        Some(later) => explanation.write_why_before(wanted, later, &mut out),
        None => explanation.write_why(wanted, &mut out),
    };
    (String::from_utf8(out).expect("UTF-8"), result)
}

#[test]
fn steps_that_share_a_label_are_numbered() {
    let text = tickscope_explain::text(&in_browser("for (let i = 0; i < 2; i++) setTimeout(() => {}, 9)"));
    assert_says(&text, &["setTimeout(…, 9) #1", "setTimeout(…, 9) #2"]);
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_modules_promises_go_first_for_a_reason() {
    let code = "process.nextTick(() => {}); Promise.resolve().then(() => {})";
    let trace = trace_of(Runtime::builder().host(Host::Node), "a.mjs", code);
    assert_says(&tickscope_explain::text(&trace), &["runs a module's body as a microtask"]);
}

#[test]
fn what_never_happened_is_told() {
    let code = "new Promise(() => {}).then(() => {});
        const twice = new Promise((ok, fail) => { ok('first'); fail('second'); });
        Promise.race([twice, Promise.resolve('slow')]);
        Promise.reject(1).then(() => {}).catch(() => {});";
    let phrases = [
        "`reject(\"second\")` is ignored",
        "`\"slow\"` loses",
        "Never ran: `.then callback` (line 1): it still waits for the promise from line 1",
        "`.then callback` (line 4): its promise was rejected",
    ];
    assert_says(&tickscope_explain::text(&in_browser(code)), &phrases);
}

#[test]
fn why_says_what_a_line_that_never_printed_waits_for() {
    let code = "const show = () => console.log('shown');
        new Promise(() => {})
            .then(() => {})
            .then(show);
        clearTimeout(setTimeout(() => console.log(`ring ${1}`)));
        (async () => { await new Promise(() => {}); console.log('after') })();";
    let trace = in_browser(code);
    let (text, result) = why(&trace, "shown", None);
    assert_says(&text, &["is at line 1", "(line 4) never ran", "(line 3) never ran", "promise from line 2"]);
    assert!(matches!(result, Err(WhyError::NotFound(_))) && !text.contains("line 5"));
    assert_says(&why(&trace, "ring 1", None).0, &["cancelled at line 5"]);
    assert_says(&why(&trace, "after", None).0, &["`resume after await` (line 6) never ran"]);
    assert_eq!(why(&trace, "nowhere", None).0, "");
}

#[test]
fn why_before_finds_where_two_chains_part() {
    let code = "setTimeout(() => {
            setTimeout(() => console.log('b'), 5);
            Promise.resolve().then(() => {}).then(() => console.log('a'));
        })";
    let trace = in_browser(code);
    let parting = [
        "part in step 1",
        "microtask `.then callback` (line 3)",
        "timer task `setTimeout(…, 5)`",
        "isn't due until 5 ms",
    ];
    assert_says(&why(&trace, "a", Some("b")).0, &parting);
    assert_says(&why(&trace, "b", Some("a")).0, &["other way round", "part in step 1"]);
}

#[test]
fn a_source_of_the_hosts_own_is_shown_by_its_name() {
    let mut runtime = Runtime::builder().traced().build().unwrap();
    runtime.sender(TaskSource::Custom("gamepad")).send(|_| Ok(())).unwrap();
    runtime.run();
    let trace = runtime.trace().unwrap();
    assert_says(&tickscope_explain::text(&trace), &["gamepad task"]);
    assert!(tickscope_explain::page(&trace).contains("\"gamepad task\""));
}
