//! Runs the tests that a project already has, each in many orders. It serves `tickscope test`, and has no stable API.

pub mod baseline;
pub mod project;
pub mod real;
pub mod results;
pub mod simulator;
pub mod suite;
