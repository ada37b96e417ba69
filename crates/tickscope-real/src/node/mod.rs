//! A test runner in real Node as an engine.
//!
//! The scripts in `preload/` report what the runner says of each test. Given a [`Plan`], they also list each
//! [`Point`] at which a slow machine could lose time, and lose it where the plan says. [`search`] plans those runs.

#![allow(missing_docs)]

mod allowance;
mod back_end;
mod narrowing;
mod places;
mod plan;
mod planner;
mod process;
pub mod program;
mod race;
mod report;
mod search;
mod seeds;

pub use allowance::Allowance;
pub(crate) use back_end::BackEnd;
pub use places::Places;
pub use plan::{Amounts, Beside, Change, Kind, Plan, Point};
pub use planner::Limits;
pub use process::{Ending, Job, Preload, Watch, output_of};
pub use report::{FileRun, Problem, Report, TestRun, TestStatus};
pub use search::{Finding, Lead, Searched, Subject, search};

/// The `node` on the PATH.
fn executable() -> anyhow::Result<std::path::PathBuf> {
    which::which("node").map_err(|_| anyhow::anyhow!("there is no `node` on the PATH; install it, or add it"))
}
