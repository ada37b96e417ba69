//! The totals at the end of the report, with what was covered and what that assumes.

use std::io::{self, Write};
use std::time::Duration;

use tickscope::explore::Coverage;
use tickscope_explain::wording::{escape, number};
use tickscope_test::results::{Engine, Status, TestResult, assumptions};
use tickscope_test::suite::{Engines, Outcome};

use super::text::{tally, worst};
use super::{BUDGET, Options};
use crate::terminal::{FAINT, clip, right_aligned};
use crate::words::{tell, translated};

const GAPS_SHOWN: usize = 5;
const GAP_WIDTH: usize = 100;

pub(super) fn write(
    outcome: &Outcome,
    options: &Options,
    took: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    let tests = &outcome.tests;
    let files = tests.chunk_by(|one, other| one.file == other.file).map(worst);
    let named = tests.iter().filter(|test| !test.name.is_empty()).map(|test| test.status);
    let mut rows =
        vec![(tell!("row-files"), total(files.collect())), (tell!("row-tests"), total(named.collect()))];
    rows.extend(engines(outcome, options).map(|engines| (tell!("row-engines"), engines)));
    rows.extend(gaps(outcome).map(|gap| (String::new(), gap)));
    rows.push((tell!("row-orders"), orders(tests, options)));
    rows.extend(remarks(outcome).into_iter().map(|remark| (tell!("row-note"), remark)));
    let labels = [tell!("row-assumes")].into_iter().chain(std::iter::repeat(String::new()));
    rows.extend(labels.zip(assumptions(tests).into_iter().map(translated)));
    rows.push((tell!("row-duration"), format!("{:.2}s", took.as_secs_f64())));
    writeln!(out)?;
    rows.iter().try_for_each(|(label, value)| {
        writeln!(out, "{FAINT}{}{FAINT:#}  {}", right_aligned(label, 11), value.trim_start())
    })
}

pub(super) fn total(statuses: Vec<Status>) -> String {
    format!("{} ({})", tally(statuses.iter().copied(), &Status::ALL).join(" | "), statuses.len())
}

fn engines(Outcome { tests, runner, .. }: &Outcome, options: &Options) -> Option<String> {
    let runner = escape(runner.as_ref()?);
    let ran = tests.iter().filter(|test| !test.name.is_empty() && test.status != Status::Skipped);
    let simulated = ran.clone().filter(|test| test.engine == Engine::Simulator).count();
    let (all, real) = (tell!("tests", count = ran.clone().count()), number(ran.count() - simulated));
    Some(match options.max_runs() {
        1 => tell!("test-ran-and-judged", runner, all),
        _ => tell!("test-judged", runner, all, simulated = number(simulated), real),
    })
}

fn gaps(Outcome { gaps, .. }: &Outcome) -> impl Iterator<Item = String> {
    let line = |tests: usize, why: &str| {
        tell!("test-not-simulated", count = tests, why = clip(&escape(&translated(why)), GAP_WIDTH))
    };
    let others: usize = gaps.iter().skip(GAPS_SHOWN).map(|(_, tests)| tests).sum();
    let others = (others > 0).then(|| line(others, &tell!("test-other-causes")));
    gaps.iter().take(GAPS_SHOWN).map(move |(why, tests)| line(*tests, why)).chain(others)
}

/// What wasn't done. Every format says so.
pub(super) fn remarks(Outcome { tests, unsearchable, not_run, .. }: &Outcome) -> Vec<String> {
    let cut_short = tests.iter().filter(|test| test.cut_short).count();
    let remarks =
        [(*not_run, "test-no-verdict"), (cut_short, "test-cut-short"), (*unsearchable, "test-unsearchable")];
    remarks
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, message)| tell!(message, count))
        .collect()
}

fn orders(tests: &[TestResult], options: &Options) -> String {
    if options.max_runs() == 1 {
        return tell!("test-default-only");
    }
    let wanted = options.require.unwrap_or(Coverage::Pairs);
    let passed = tests.iter().filter(|test| test.status == Status::Passed);
    let covered = passed.clone().filter(|test| test.coverage >= wanted).count();
    let mut tried = tell!("test-tried", count = tests.iter().map(|test| test.runs).sum::<usize>());
    if options.engine == Engines::Simulator {
        let budget = humantime::format_duration(options.budget.unwrap_or(BUDGET));
        tried += &tell!("test-each-up-to", runs = options.max_runs(), budget);
    }
    match passed.count() {
        0 => tried,
        _ if options.engine == Engines::Real => tried,
        count => tell!("test-covered", tried, wanted, covered = number(covered), count),
    }
}
