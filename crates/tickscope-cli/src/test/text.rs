//! The report for people, laid out as Vitest's is.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tickscope::Error;
use tickscope::explore::Racer;
use tickscope_explain::wording::{count, escape, ms};
use tickscope_test::results::{Flake, Status, TestResult};
use tickscope_test::suite::Outcome;

use crate::terminal::{BOLD, FAINT, GREEN, RED, YELLOW, clip};

const OUTPUT_LINES: usize = 10;
const MESSAGE_LINES: usize = 60;
const DELAYS_SHOWN: usize = 10;
const WIDTH: usize = 200;

fn look(status: Status) -> (Style, &'static str) {
    match status {
        Status::Failed => (RED, "×"),
        Status::Flaky => (YELLOW, "≈"),
        Status::Unsupported => (AnsiColor::Magenta.on_default(), "?"),
        Status::Passed => (GREEN, "✓"),
        Status::Skipped => (FAINT, "↓"),
    }
}

pub(super) fn worst(file: &[TestResult]) -> Status {
    file.iter().map(|test| test.status).min().unwrap_or(Status::Skipped)
}

/// Such as `1 flaky | 5 passed`.
pub(super) fn tally(statuses: impl Iterator<Item = Status> + Clone, shown: &[Status]) -> Vec<String> {
    let counted = shown.iter().map(|status| (status, statuses.clone().filter(|it| it == status).count()));
    let part = |(status, times): (&Status, usize)| {
        let style = look(*status).0;
        format!("{style}{times} {}{style:#}", status.name())
    };
    counted.filter(|(_, times)| *times > 0).map(part).collect()
}

pub(super) fn files(tests: &[TestResult], out: &mut impl Write) -> io::Result<()> {
    tests.chunk_by(|one, other| one.file == other.file).try_for_each(|tests| file(&tests[0].file, tests, out))
}

/// A file's line, and one for each of its tests that isn't passed or has a note.
fn file(name: &str, tests: &[TestResult], out: &mut impl Write) -> io::Result<()> {
    let mut parts = vec![count(tests.iter().filter(|test| !test.name.is_empty()).count(), "test")];
    let others = [Status::Failed, Status::Flaky, Status::Unsupported, Status::Skipped];
    parts.extend(tally(tests.iter().map(|test| test.status), &others));
    let (style, mark) = look(worst(tests));
    let runs = count(tests.iter().map(|test| test.runs).sum(), "order");
    writeln!(out, " {style}{mark}{style:#} {} ({}) {FAINT}{runs}{FAINT:#}", escape(name), parts.join(" | "))?;
    tests.iter().filter(|test| test.status.is_fault() || test.needs_earlier_tests).try_for_each(|test| {
        let (style, mark) = look(test.status);
        let note = match &test.flake {
            Some(flake) if flake.known => " (in the baseline)",
            None if test.needs_earlier_tests => " (passes only after the tests before it)",
            _ => "",
        };
        writeln!(out, "   {style}{mark} {}{style:#}{FAINT}{note}{FAINT:#}", escape(test.title()))
    })
}

/// The tests that aren't passed: the failed first, then the flaky by their shortest stall, and the unconfirmed apart.
pub(super) fn by_urgency(tests: &[TestResult]) -> Vec<&TestResult> {
    let mut faults: Vec<_> = tests.iter().filter(|test| test.status.is_fault()).collect();
    faults.sort_by_key(|test| (test.status, test.flake.as_ref().map(|it| (!it.confirmed, it.stall_ms))));
    faults
}

/// Such as `flaky`. `is_judged` says whether the real runner was asked.
pub(super) fn label(test: &TestResult, is_judged: bool) -> &'static str {
    match &test.flake {
        Some(flake) if flake.known => "known flaky",
        Some(flake) if is_judged && !flake.confirmed => "unconfirmed",
        _ => test.status.name(),
    }
}

/// What went wrong with each test.
pub(super) fn faults(outcome: &Outcome, out: &mut impl Write) -> io::Result<()> {
    for test in by_urgency(&outcome.tests) {
        if test.flake.as_ref().is_some_and(|flake| flake.known) {
            continue;
        }
        let badge = look(test.status).0.bold().invert();
        let name = if test.name.is_empty() { String::new() } else { format!(" > {}", escape(&test.name)) };
        let word = label(test, outcome.runner.is_some()).replace("failed", "fail").to_uppercase();
        writeln!(out, "\n{badge} {word} {badge:#} {BOLD}{}{name}{BOLD:#}", escape(&test.file))?;
        if let (Some(runner), Some(Flake { confirmed: false, .. })) = (&outcome.runner, &test.flake) {
            writeln!(out, "It fails in the simulator, but {} was not seen to fail it.", escape(runner))?;
        }
        writeln!(out, "{}", details(test))?;
    }
    Ok(())
}

pub(super) fn details(test: &TestResult) -> String {
    let mut parts: Vec<_> = test.errors.iter().map(error).collect();
    parts.extend(test.flake.as_ref().map(story));
    if !test.output.is_empty() {
        let lines =
            test.output.lines().take(OUTPUT_LINES).map(|line| format!("\n  {}", clip(&escape(line), WIDTH)));
        parts.push(format!("{FAINT}It printed:{}{FAINT:#}", lines.collect::<String>()));
    }
    parts.join("\n\n")
}

fn story(flake: &Flake) -> String {
    let Flake { schedule, race, delays, replay, proof, confirm, .. } = flake;
    let name = |Racer { label, site, .. }: &Racer| match site {
        Some(site) => format!("`{label}` ({}:{})", site.file, site.line),
        None => format!("`{label}`"),
    };
    let why = match race {
        _ if replay.is_empty() => proof.clone().unwrap_or_default(),
        Some(race) => format!(
            "{} came before\n{}.\nRun again with just those two the other way round, it passes.",
            name(&race.first),
            name(&race.second)
        ),
        None if schedule.is_default() => {
            "It passes if its mocks answer at once, and fails if they take even the least of --latency."
                .to_owned()
        }
        None if schedule.is_reseeded() => {
            "`Math.random` gave other numbers than in the default order.".to_owned()
        }
        None => match (&flake.leak, flake.stall_ms) {
            (Some(site), _) => format!("The work begun at {}:{} outlives its test.", site.file, site.line),
            (None, Some(stall)) => format!("A stall of {stall} ms makes it fail."),
            (None, None) => "No swap of just two events was found that makes this order pass.".to_owned(),
        },
    };
    let delays = delays.iter().take(DELAYS_SHOWN).map(|delay| match delay.arrived {
        true => format!("{} was answered after {}", delay.request, ms(delay.ms)),
        false => format!("{} had no answer yet when the test ended, after {}", delay.request, ms(delay.ms)),
    });
    let rows = [
        ("Why", why.lines().map(str::to_owned).collect()),
        ("Delays", delays.collect()),
        ("Replay", replay.to_vec()),
        ("Proof", proof.iter().filter(|_| !replay.is_empty()).cloned().collect()),
        ("Confirm", confirm.iter().cloned().collect()),
    ];
    let lines = rows.iter().flat_map(|(title, lines): &(_, Vec<_>)| {
        let titles = [*title].into_iter().chain(std::iter::repeat(""));
        titles.zip(lines).map(|(title, line)| format!("{BOLD}{title:>8}{BOLD:#}  {}", escape(line)))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn error(error: &Error) -> String {
    let mut text = String::new();
    for (index, line) in error.message.lines().enumerate() {
        let style = match line.get(..2) {
            _ if index == 0 => RED,
            Some("- ") => GREEN,
            Some("+ ") => RED,
            _ => Style::new(),
        };
        if index == MESSAGE_LINES {
            text += "…\n";
            break;
        }
        _ = writeln!(text, "{style}{}{style:#}", escape(line));
    }
    let mut place = error.clone();
    place.message.clear();
    text += crate::diagnostics::render(&place).split_once('\n').map_or("", |(_title, excerpt)| excerpt);
    text.trim_end().to_owned()
}
