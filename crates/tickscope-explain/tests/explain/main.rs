//! The crate as a Rust host uses it.

mod messages;
mod order;
mod privacy;
mod stacks;
mod text;

use tickscope::{Builder, Program, Trace};

/// The data in a page.
fn data_of(page: &str) -> serde_json::Value {
    let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).expect("the data");
    serde_json::from_str(rest.split_once("</script>").expect("its end").0).expect("JSON")
}

fn trace_of(builder: Builder, name: &str, code: &str) -> Trace {
    let mut runtime = builder.traced().build().expect("a runtime");
    runtime.start(&Program::new(name, code)).expect("a program that starts");
    runtime.run();
    runtime.trace().expect("a traced run")
}
