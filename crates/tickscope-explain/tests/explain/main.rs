//! The crate as a Rust host uses it.

mod messages;
mod stacks;
mod text;

use tickscope::{Builder, Program, Trace};

fn trace_of(builder: Builder, name: &str, code: &str) -> Trace {
    let mut runtime = builder.traced().build().expect("a runtime");
    runtime.start(&Program::new(name, code)).expect("a program that starts");
    runtime.run();
    runtime.trace().expect("a traced run")
}
