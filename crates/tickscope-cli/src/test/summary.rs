//! The totals at the end of the report, with what was covered and what that assumes.

use std::io::{self, Write};
use std::time::Duration;

use tickscope::explore::Coverage;
use tickscope_explain::wording::{count, number};
use tickscope_test::results::{Status, TestResult, assumptions};

use super::Options;
use super::text::{tally, worst};
use crate::terminal::FAINT;

pub(super) fn write(
    tests: &[TestResult],
    options: &Options,
    took: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let files = tests.chunk_by(|one, other| one.file == other.file).map(worst);
    let named = tests.iter().filter(|test| !test.name.is_empty()).map(|test| test.status);
    let mut rows = vec![("Test Files", total(files.collect())), ("Tests", total(named.collect()))];
    rows.push(("Orders", orders(tests, options)));
    let labels = ["Assumes"].into_iter().chain(std::iter::repeat(""));
    rows.extend(labels.zip(assumptions(tests).into_iter().map(str::to_owned)));
    rows.push(("Duration", format!("{:.2}s", took.as_secs_f64())));
    writeln!(out)?;
    rows.iter()
        .try_for_each(|(label, value)| writeln!(out, "{FAINT}{label:>11}{FAINT:#}  {}", value.trim_start()))
}

fn total(statuses: Vec<Status>) -> String {
    format!("{} ({})", tally(statuses.iter().copied(), &Status::ALL).join(" | "), statuses.len())
}

fn orders(tests: &[TestResult], Options { max_runs, budget, require, .. }: &Options) -> String {
    if *max_runs == 1 {
        return "only the default one".to_owned();
    }
    let wanted = require.unwrap_or(Coverage::Pairs);
    let passed = tests.iter().filter(|test| test.status == Status::Passed);
    let covered = passed.clone().filter(|test| test.coverage >= wanted).count();
    let tried = number(tests.iter().map(|test| test.runs).sum());
    let tried =
        format!("{tried} tried, up to {max_runs} or {} for a test", humantime::format_duration(*budget));
    match passed.count() {
        0 => tried,
        all => format!("{tried}; `{wanted}` covered in {} of {}", number(covered), count(all, "passed test")),
    }
}
