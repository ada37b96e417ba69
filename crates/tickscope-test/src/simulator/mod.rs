//! Tests in the simulator.

mod default_order;
mod other_files;
pub mod project;
pub mod replay;
pub(crate) mod run;
pub mod search;
mod tools;
