//! What every other folder reports with: places, errors, findings, and why a run stopped.

#[cfg(feature = "analysis")]
pub mod catalogue;
mod error;
mod finding;
mod language;
mod place;
mod stop;
mod stream;

pub use error::{Error, ErrorKind, Label, Limit};
pub use finding::Finding;
pub use language::Language;
pub use place::{Frame, Site};
pub use stop::Stop;
pub use stream::Stream;
