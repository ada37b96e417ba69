//! Tells a [`Trace`]: as text, as Perfetto events, or as one HTML page that steps through it.
//!
//! ```
//! let mut runtime = tickscope::Runtime::builder().traced().build()?;
//! runtime.eval("setTimeout(() => console.log('late')); queueMicrotask(() => console.log('soon'))")?;
//! runtime.run();
//! let trace = runtime.trace().expect("a traced run");
//! assert!(tickscope_explain::text(&trace).contains("microtasks run before any task"));
//! assert!(tickscope_explain::page(&trace).starts_with("<!doctype html>"));
//! # Ok::<(), tickscope::Error>(())
//! ```
//!
//! [`Explanation`] has the other forms and their options. Everything here is a function of the trace alone: nothing
//! reads a file, a clock or a terminal.

#![warn(missing_docs)]

mod absence;
mod ending;
mod explanation;
mod interleaving;
mod page;
mod perfetto;
#[doc(hidden)]
pub mod playground;
mod printed;
#[doc(hidden)]
pub mod race;
mod run;
mod sentences;
mod text;

use tickscope::Trace;
use tickscope::catalogue::Catalogue;

pub use explanation::Explanation;
#[doc(hidden)]
pub use printed::Printed;
pub use text::WhyError;
#[doc(hidden)]
pub use text::error_text;

/// Counts, times and users' text as the explanations write them, for text that stands beside those.
#[doc(hidden)]
pub mod wording {
    pub use crate::sentences::phrases::{error, label, note};
    pub use crate::sentences::words::{capitalised, count, escape, escape_lines, ms, number};
}

macro_rules! messages_in {
    ($language:literal) => {
        concat!(
            messages_in!($language: "actions", "endings", "names", "reasons", "text"),
            messages_in!($language, phrases)
        )
    };
    ($language:literal, phrases) => {
        messages_in!($language: "phrases/commands", "phrases/engines", "phrases/labels", "phrases/loading",
            "phrases/runs", "phrases/scenarios", "phrases/tests")
    };
    ($language:literal: $($topic:literal),*) => {
        concat!($(include_str!(concat!("../messages/", $language, "/", $topic, ".ftl"))),*)
    };
}

const PHRASES: &str = messages_in!("en", phrases);
static MESSAGES: Catalogue = Catalogue::new(messages_in!("en"), messages_in!("zh"));

/// What `tickscope explain` prints: the run step by step, and then the trace's findings.
pub fn text(trace: &Trace) -> String {
    let mut bytes = Vec::new();
    Explanation::new(trace).write_text(&mut bytes).expect("a vector takes any write");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What `tickscope view` writes: one HTML page that needs no other file.
pub fn page(trace: &Trace) -> String {
    Explanation::new(trace).page()
}
