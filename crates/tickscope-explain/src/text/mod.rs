//! The run as text in columns.

mod chain;
mod excerpts;
mod fold;
mod layout;
mod matches;
mod never;
mod steps;
mod why;

pub use excerpts::error_text;
pub(crate) use excerpts::write_findings;
pub(crate) use layout::TextOptions;
pub(crate) use never::write_never;
pub(crate) use steps::write_steps;
pub use why::WhyError;
pub(crate) use why::{write_why, write_why_before};
