//! `compare`.

use crate::support::{snapshot, tickscope};

#[test]
fn comparisons_match_their_snapshots() {
    let ticks = "Promise.resolve().then(() => console.log('微任务'));\n\
                 (globalThis.process?.nextTick ?? queueMicrotask)(() => console.log('tick'));\n\
                 console.log('script');";
    snapshot("compare-ticks", &tickscope(&["compare", "-e", ticks]));
    snapshot("compare-clamp", &tickscope(&["compare", "js-fixtures/scheduling/nesting-clamp.js"]));
    snapshot("compare-module", &tickscope(&["compare", "-e", "console.log(await 1)"]));
}

#[test]
fn a_program_that_no_host_can_start_is_an_error() {
    assert_eq!(tickscope(&["compare", "-e", "}"]).status, 2);
}
