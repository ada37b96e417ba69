//! Runs the tests that a project already has, each in many orders. It serves `tickscope test`, and has no stable API.

pub mod project;
pub mod results;
pub mod simulator;
