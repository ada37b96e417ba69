//! What every other folder reports with: places, errors, findings, and why a run stopped.

mod error;
mod finding;
mod place;
mod stop;
mod stream;

pub use error::{Error, ErrorKind, Label, Limit};
pub use finding::Finding;
pub use place::{Frame, Site};
pub use stop::Stop;
pub use stream::Stream;
