//! Looks for the seeds of random numbers that fail a file's tests.
//!
//! A survey repeats each test within one run, which can leave any state behind. So it proves nothing, and only names
//! the seeds to try in an ordinary run.

use super::{Change, FileRun, Kind, Limits, Plan, Point, TestRun};

/// The longest that one test is repeated, which is half of Mocha's limit on a test.
const MOST_MS: f64 = 1000.0;
/// A test with time for fewer repetitions isn't surveyed.
const LEAST_REPETITIONS: f64 = 2.0;

/// What reaches a disk or a server must not be repeated hundreds of times.
fn reaches_out(point: &Point) -> bool {
    matches!(point.kind, Kind::Io | Kind::Spawn) || point.group.as_deref() == Some("requests")
}

/// The survey of `tests`. It takes about as long as the file does, or a little more.
pub(super) fn survey<'t>(
    tests: impl Iterator<Item = &'t TestRun>,
    observed: &FileRun,
    limits: Limits,
) -> Plan {
    let is_fit = |test: &&TestRun| {
        let points = observed.points_of(&test.name);
        points.iter().any(|point| point.kind == Kind::Seed) && !points.iter().any(reaches_out)
    };
    let tests: Vec<_> = tests.filter(is_fit).collect();
    let least = if limits.is_thorough { 5.0 * MOST_MS } else { MOST_MS };
    let whole = observed.tests.iter().map(|test| test.ms).sum::<f64>().max(least);
    let ms = (whole / tests.len() as f64).min(MOST_MS);
    let change = |test: &TestRun| Change::survey(&test.name, ms.ceil() as u32);
    Plan(tests.into_iter().filter(|test| test.ms * LEAST_REPETITIONS <= ms).map(change).collect())
}

/// The seeds that a survey has named.
pub(super) fn suspects(surveyed: &FileRun) -> Plan {
    let suspect = |test: &TestRun| {
        let seed = surveyed.points_of(&test.name).iter().find_map(|point| point.seed)?;
        Some(Change::seed(&test.name, seed))
    };
    Plan(surveyed.tests.iter().filter_map(suspect).collect())
}
