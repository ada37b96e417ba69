//! No script can panic or hang its host, as far as one process can see to that.

use std::time::Duration;

use tickscope::{Builder, Error, ErrorKind, Limit, Program, Runtime, Stop};

fn halt_of(builder: Builder, code: &str) -> Error {
    let mut runtime = builder.build().unwrap();
    match runtime.start(&Program::new("main.js", code)).map(|()| runtime.run()) {
        Err(error) | Ok(Stop::Halted(error)) => error,
        Ok(stop) => panic!("{code}: {stop}"),
    }
}

fn line(error: &Error) -> Option<u32> {
    error.site().map(|site| site.line)
}

#[test]
fn errors_have_a_kind_and_a_place_and_cross_threads() {
    let error = std::thread::spawn(|| halt_of(Runtime::builder(), "\n\nlet = = 1")).join().unwrap();
    assert_eq!((error.kind, line(&error)), (ErrorKind::Syntax, Some(3)));
}

#[test]
fn a_browser_goes_on_after_a_failure() {
    let code = "setTimeout(() => null.x); Promise.reject(1); setTimeout(() => console.assert(false), 9)";
    let mut runtime = crate::started(Runtime::builder(), code);
    assert_eq!(runtime.run(), Stop::Finished);
    let kinds: Vec<_> = runtime.failures().iter().map(|error| error.kind).collect();
    assert_eq!(kinds, [ErrorKind::Uncaught, ErrorKind::UnhandledRejection, ErrorKind::Assertion]);
}

#[test]
fn endless_recursion_is_a_limit_even_where_boa_panics() {
    for code in [
        "function f() { f() } f()",
        "function f() { [1].forEach(f) } setTimeout(f)",
        "async function f() { await f() } f()",
        "async function* f() { yield* f() } f().next()",
    ] {
        assert_eq!(halt_of(Runtime::builder(), code).kind, ErrorKind::Limit(Limit::CallDepth), "{code}");
    }
}

#[test]
fn deeply_nested_source_fits_an_ordinary_thread() {
    let code = format!("{}console.log('deep'){}", "setTimeout(() => {".repeat(100), "})".repeat(100));
    let mut runtime = crate::started(Runtime::builder(), &code);
    assert_eq!((runtime.run(), &*runtime.output()), (Stop::Finished, "deep\n"));
}

#[test]
fn limits_are_builder_options() {
    let storm = "setTimeout(() => {});\n(function again() { queueMicrotask(again) })()";
    let error = halt_of(Runtime::builder().max_microtasks(500), storm);
    assert_eq!((error.kind, line(&error)), (ErrorKind::Limit(Limit::Microtasks), Some(2)));
    let error = halt_of(Runtime::builder().max_loop_iterations(500), "for (;;);");
    assert_eq!(error.kind, ErrorKind::Limit(Limit::LoopIterations));
    assert_eq!(
        halt_of(Runtime::builder(), "setInterval(() => {}, 1000)").kind,
        ErrorKind::Limit(Limit::Endless)
    );
}

#[cfg(feature = "analysis")]
#[test]
fn a_timeout_interrupts_a_loop_and_names_it() {
    for code in [
        "console.log(1);\nwhile (true) {}",
        "(async () => { await 0;\ndo try {} finally {} while (true) })()",
        "function f() { for (let i = 0; i < 5; i++); }\nsetTimeout(() => { for (;;) try { f() } catch {} })",
        "(async function* () { await 0;\nfor (;;); })().next()",
    ] {
        let error = halt_of(Runtime::builder().timeout(Duration::from_millis(300)), code);
        assert_eq!((error.kind, line(&error)), (ErrorKind::Limit(Limit::Timeout), Some(2)), "{code}");
    }
}

#[test]
fn a_program_from_memory_reads_no_file() {
    let error = halt_of(Runtime::builder(), "import './js/web/later.js'");
    assert_eq!(error.kind, ErrorKind::Load);
}

#[test]
fn a_panic_of_the_engine_names_its_line() {
    // A field with a computed name is the one that no workaround reaches.
    let code = "const key = 'id';\nclass Item { static made = 0;\n[key] = Item.made++ }\nnew Item()";
    let error = halt_of(Runtime::builder(), code);
    assert_eq!((error.kind, line(&error)), (ErrorKind::Engine, Some(3)));
}
