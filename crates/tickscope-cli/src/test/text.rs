//! The report for people, laid out as Vitest's is.

use std::fmt::Write as _;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tickscope::Error;
use tickscope_explain::wording::{self, escape, ms};
use tickscope_test::results::{Flake, Status, TestResult};
use tickscope_test::suite::Outcome;

use crate::explore::why::{name, waiting_lines};
use crate::terminal::{BOLD, FAINT, GREEN, RED, YELLOW, clip, right_aligned};
use crate::words::{reader, tell, translated};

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

fn name_of(status: Status) -> String {
    tell!(match status {
        Status::Failed => "status-failed",
        Status::Flaky => "status-flaky",
        Status::Unsupported => "status-unsupported",
        Status::Passed => "status-passed",
        Status::Skipped => "status-skipped",
    })
}

pub(super) fn worst(file: &[TestResult]) -> Status {
    file.iter().map(|test| test.status).min().unwrap_or(Status::Skipped)
}

/// Such as `1 flaky | 5 passed`.
pub(super) fn tally(statuses: impl Iterator<Item = Status> + Clone, shown: &[Status]) -> Vec<String> {
    let counted = shown.iter().map(|status| (status, statuses.clone().filter(|it| it == status).count()));
    let part = |(status, times): (&Status, usize)| {
        let style = look(*status).0;
        format!("{style}{times} {}{style:#}", name_of(*status))
    };
    counted.filter(|(_, times)| *times > 0).map(part).collect()
}

pub(super) fn files(tests: &[TestResult], out: &mut impl Write) -> io::Result<()> {
    tests.chunk_by(|one, other| one.file == other.file).try_for_each(|tests| file(&tests[0].file, tests, out))
}

/// A file's line, and one for each of its tests that isn't passed or has a note.
fn file(name: &str, tests: &[TestResult], out: &mut impl Write) -> io::Result<()> {
    let mut parts = vec![tell!("tests", count = tests.iter().filter(|test| !test.name.is_empty()).count())];
    let others = [Status::Failed, Status::Flaky, Status::Unsupported, Status::Skipped];
    parts.extend(tally(tests.iter().map(|test| test.status), &others));
    let (style, mark) = look(worst(tests));
    let runs = tell!("orders", count = tests.iter().map(|test| test.runs).sum::<usize>());
    writeln!(out, " {style}{mark}{style:#} {} ({}) {FAINT}{runs}{FAINT:#}", escape(name), parts.join(" | "))?;
    tests.iter().filter(|test| test.status.is_fault() || test.needs_earlier_tests).try_for_each(|test| {
        let (style, mark) = look(test.status);
        let note = match &test.flake {
            Some(flake) if flake.known => tell!("test-in-baseline"),
            None if test.needs_earlier_tests => tell!("test-needs-earlier"),
            _ => String::new(),
        };
        let title = if test.name.is_empty() { translated(test.title()) } else { test.name.clone() };
        writeln!(out, "   {style}{mark} {}{style:#}{FAINT}{note}{FAINT:#}", escape(&title))
    })
}

/// The tests that aren't passed: the failed first, then the flaky by their shortest stall, and the unconfirmed apart.
pub(super) fn by_urgency(tests: &[TestResult]) -> Vec<&TestResult> {
    let mut faults: Vec<_> = tests.iter().filter(|test| test.status.is_fault()).collect();
    faults.sort_by_key(|test| (test.status, test.flake.as_ref().map(|it| (!it.confirmed, it.stall_ms))));
    faults
}

/// Such as `flaky`. `is_judged` says whether the real runner was asked.
pub(super) fn label(test: &TestResult, is_judged: bool) -> String {
    match &test.flake {
        Some(flake) if flake.known => tell!("status-known"),
        Some(flake) if is_judged && !flake.confirmed => tell!("status-unconfirmed"),
        _ => name_of(test.status),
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
            writeln!(out, "{}", tell!("test-only-simulated", runner = escape(runner)))?;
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
        parts.push(format!("{FAINT}{}{}{FAINT:#}", tell!("test-printed"), lines.collect::<String>()));
    }
    parts.join("\n\n")
}

fn story(flake: &Flake) -> String {
    let Flake { schedule, race, delays, replay, confirm, .. } = flake;
    let proof = flake.proof.as_ref().map(|proof| Vec::from_iter(proof.lines().map(translated)).join("\n"));
    let why = match race {
        _ if replay.is_empty() => proof.clone().unwrap_or_default(),
        Some(race) => format!(
            "{}\n{}.\n{}{}",
            tell!("test-came-before", first = name(&race.first)),
            name(&race.second),
            waiting_lines(race).map(|line| line + "\n").collect::<String>(),
            tell!("test-swap-passes")
        ),
        None if schedule.is_default() => tell!("test-needs-prompt-mocks"),
        None if schedule.is_reseeded() => tell!("test-reseeded"),
        None => match (&flake.leak, flake.stall_ms) {
            (Some(site), _) => tell!("test-leak", file = site.file, line = site.line),
            (None, Some(stall)) => tell!("test-stall", stall),
            (None, None) => tell!("test-no-swap"),
        },
    };
    let delays = delays.iter().take(DELAYS_SHOWN).map(|delay| {
        let message = if delay.arrived { "test-answered" } else { "test-unanswered" };
        tell!(message, request = delay.request, time = ms(delay.ms))
    });
    let rows = [
        (tell!("row-why"), why.lines().map(str::to_owned).collect()),
        (tell!("row-delays"), delays.collect()),
        (tell!("row-replay"), replay.to_vec()),
        (tell!("row-proof"), proof.iter().filter(|_| !replay.is_empty()).cloned().collect()),
        (tell!("row-confirm"), confirm.iter().cloned().collect()),
    ];
    let lines = rows.iter().flat_map(|(title, lines): &(_, Vec<_>)| {
        let titles = [title.as_str()].into_iter().chain(std::iter::repeat(""));
        titles
            .zip(lines)
            .map(|(title, line)| format!("{BOLD}{}{BOLD:#}  {}", right_aligned(title, 8), escape(line)))
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn error(error: &Error) -> String {
    let mut text = String::new();
    let message = wording::error(reader().language, error).message;
    for (index, line) in message.lines().enumerate() {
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
