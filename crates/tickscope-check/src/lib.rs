//! Compares the outputs that articles state with what really happens. It serves `tickscope check`, and has no
//! stable API.
//!
//! `find` reads the claims out of a file, `judge` runs their programs and compares by the rules of `stated`, and
//! `update` fixes the wrong ones.

mod document;
mod find;
mod judge;
mod row;
#[cfg(test)]
mod soup;
mod stated;
mod update;

pub use document::{Document, documents_in};
pub use find::{Claim, Example, examples};
pub use judge::{Difference, Judge, Judgement, RealEngines, Subject, Truth, Verdict};
pub use update::{Fix, apply};
