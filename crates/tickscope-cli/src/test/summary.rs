//! The totals at the end of the report, with what was covered and what that assumes.

use std::io::{self, Write};
use std::time::Duration;

use tickscope::explore::Coverage;
use tickscope_explain::wording::{count, escape, number};
use tickscope_test::results::{Engine, Status, TestResult, assumptions};
use tickscope_test::suite::{Engines, Outcome};

use super::text::{tally, worst};
use super::{BUDGET, Options};
use crate::terminal::{FAINT, clip};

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
    let mut rows = vec![("Test Files", total(files.collect())), ("Tests", total(named.collect()))];
    rows.extend(engines(outcome, options).map(|engines| ("Engines", engines)));
    rows.extend(gaps(outcome).map(|gap| ("", gap)));
    rows.push(("Orders", orders(tests, options)));
    rows.extend(remarks(outcome).into_iter().map(|remark| ("Note", remark)));
    let labels = ["Assumes"].into_iter().chain(std::iter::repeat(""));
    rows.extend(labels.zip(assumptions(tests).into_iter().map(str::to_owned)));
    rows.push(("Duration", format!("{:.2}s", took.as_secs_f64())));
    writeln!(out)?;
    rows.iter()
        .try_for_each(|(label, value)| writeln!(out, "{FAINT}{label:>11}{FAINT:#}  {}", value.trim_start()))
}

pub(super) fn total(statuses: Vec<Status>) -> String {
    format!("{} ({})", tally(statuses.iter().copied(), &Status::ALL).join(" | "), statuses.len())
}

fn engines(Outcome { tests, runner, .. }: &Outcome, options: &Options) -> Option<String> {
    let runner = escape(runner.as_ref()?);
    let ran = tests.iter().filter(|test| !test.name.is_empty() && test.status != Status::Skipped);
    let simulated = ran.clone().filter(|test| test.engine == Engine::Simulator).count();
    let (all, real) = (count(ran.clone().count(), "test"), number(ran.count() - simulated));
    Some(match options.max_runs() {
        1 => format!("{runner} ran and judged {all}"),
        _ => format!(
            "{runner} judged {all}; the simulator took {}, and the real runner {real}",
            number(simulated)
        ),
    })
}

fn gaps(Outcome { gaps, .. }: &Outcome) -> impl Iterator<Item = String> {
    let line = |tests: usize, why: &str| {
        format!("{} not simulated: {}", number(tests), clip(&escape(why), GAP_WIDTH))
    };
    let others: usize = gaps.iter().skip(GAPS_SHOWN).map(|(_, tests)| tests).sum();
    let others = (others > 0).then(|| line(others, "other causes"));
    gaps.iter().take(GAPS_SHOWN).map(move |(why, tests)| line(*tests, why)).chain(others)
}

/// What wasn't done. Every format says so.
pub(super) fn remarks(Outcome { tests, disturbed, not_run, .. }: &Outcome) -> Vec<String> {
    let cut_short = tests.iter().filter(|test| test.cut_short).count();
    let remarks = [
        (*not_run, "file", "got no verdict: the run was stopped first"),
        (
            cut_short,
            "test",
            "had a search cut short, so another run may find more; --total-budget sets the time",
        ),
        (*disturbed, "test", "passed only without tickscope's preload, and had no search in the real runner"),
    ];
    let made = remarks.into_iter().filter(|(how_many, ..)| *how_many > 0);
    made.map(|(how_many, noun, rest)| format!("{} {rest}", count(how_many, noun))).collect()
}

fn orders(tests: &[TestResult], options: &Options) -> String {
    if options.max_runs() == 1 {
        return "only the default one".to_owned();
    }
    let wanted = options.require.unwrap_or(Coverage::Pairs);
    let passed = tests.iter().filter(|test| test.status == Status::Passed);
    let covered = passed.clone().filter(|test| test.coverage >= wanted).count();
    let mut tried = format!("{} tried", number(tests.iter().map(|test| test.runs).sum()));
    if options.engine == Engines::Simulator {
        let budget = humantime::format_duration(options.budget.unwrap_or(BUDGET));
        tried += &format!(", up to {} or {budget} for a test", options.max_runs());
    }
    match passed.count() {
        0 => tried,
        _ if options.engine == Engines::Real => tried,
        all => format!("{tried}; `{wanted}` covered in {} of {}", number(covered), count(all, "passed test")),
    }
}
