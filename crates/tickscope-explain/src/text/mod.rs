//! The run as text in columns.

mod chain;
mod excerpts;
mod fold;
mod layout;
mod never;
mod sighting;
mod steps;
mod why;

pub use excerpts::error_text;
pub(crate) use excerpts::write_findings;
pub(crate) use layout::Look;
pub(crate) use never::write_never;
pub(crate) use steps::write_steps;
pub use why::WhyError;
pub(crate) use why::{write_why, write_why_before};
