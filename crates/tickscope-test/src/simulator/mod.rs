//! Tests in the simulator.

mod default_order;
pub mod project;
pub mod replay;
pub(crate) mod run;
pub mod search;
mod tools;
