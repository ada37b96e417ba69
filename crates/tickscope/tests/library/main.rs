//! The library, as a host uses it.

mod driving;
mod errors;
mod exploring;
mod hosting;
mod isolation;
mod layers;
mod released;
mod tracing;
mod verdicts;

use tickscope::{Builder, Runtime};

/// A runtime that has run `code`'s first task.
fn started(builder: Builder, code: &str) -> Runtime {
    let mut runtime = builder.build().expect("a runtime");
    runtime.eval(code).expect("a script that runs");
    runtime
}
