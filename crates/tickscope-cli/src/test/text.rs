//! The report for people, laid out as Vitest's is.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use tickscope::Error;
use tickscope_explain::wording::{count, escape};

use super::results::{Status, TestResult};
use crate::terminal::{BOLD, FAINT, GREEN, RED, YELLOW, clip};

const OUTPUT_LINES: usize = 10;
const MESSAGE_LINES: usize = 60;
const WIDTH: usize = 200;

impl Status {
    fn look(self) -> (Style, &'static str) {
        match self {
            Self::Failed => (RED, "×"),
            Self::Flaky => (YELLOW, "≈"),
            Self::Unsupported => (AnsiColor::Magenta.on_default(), "?"),
            Self::Passed => (GREEN, "✓"),
            Self::Skipped => (FAINT, "↓"),
        }
    }
}

fn worst(file: &[TestResult]) -> Status {
    file.iter().map(|test| test.status).min().unwrap_or(Status::Skipped)
}

/// Such as `1 flaky | 5 passed`.
fn tally(statuses: impl Iterator<Item = Status> + Clone, shown: &[Status]) -> Vec<String> {
    let counted = shown.iter().map(|status| (status, statuses.clone().filter(|it| it == status).count()));
    let part = |(status, times): (&Status, usize)| {
        let style = status.look().0;
        format!("{style}{times} {}{style:#}", status.name())
    };
    counted.filter(|(_, times)| *times > 0).map(part).collect()
}

/// A file's line, and one for each of its tests that isn't passed.
pub(super) fn file(name: &str, tests: &[TestResult], out: &mut impl Write) -> io::Result<()> {
    let mut parts = vec![count(tests.iter().filter(|test| !test.name.is_empty()).count(), "test")];
    let others = [Status::Failed, Status::Flaky, Status::Unsupported, Status::Skipped];
    parts.extend(tally(tests.iter().map(|test| test.status), &others));
    let (style, mark) = worst(tests).look();
    let runs = count(tests.iter().map(|test| test.runs).sum(), "run");
    writeln!(out, " {style}{mark}{style:#} {} ({}) {FAINT}{runs}{FAINT:#}", escape(name), parts.join(" | "))?;
    tests.iter().filter(|test| test.status.is_fault()).try_for_each(|test| {
        let (style, mark) = test.status.look();
        writeln!(out, "   {style}{mark} {}{style:#}", escape(test.title()))
    })
}

/// What went wrong with each test, and the totals.
pub(super) fn ending(
    tests: &[TestResult],
    searched: Option<&str>,
    took: Duration,
    out: &mut impl Write,
) -> io::Result<()> {
    for test in tests.iter().filter(|test| test.status.is_fault()) {
        let badge = test.status.look().0.bold().invert();
        let name = if test.name.is_empty() { String::new() } else { format!(" > {}", escape(&test.name)) };
        let word =
            if test.status == Status::Failed { "FAIL".to_owned() } else { test.status.name().to_uppercase() };
        writeln!(
            out,
            "\n{badge} {word} {badge:#} {BOLD}{}{name}{BOLD:#}\n{}",
            escape(&test.file),
            details(test)
        )?;
    }
    let files = tests.chunk_by(|one, other| one.file == other.file).map(worst);
    let named = tests.iter().filter(|test| !test.name.is_empty()).map(|test| test.status);
    let total = |statuses: Vec<Status>| {
        format!("{} ({})", tally(statuses.iter().copied(), &Status::ALL).join(" | "), statuses.len())
    };
    let rows = [
        ("Test Files", total(files.collect())),
        ("Tests", total(named.collect())),
        ("Orders", searched.unwrap_or("only the default one").to_owned()),
        ("Duration", format!("{:.2}s", took.as_secs_f64())),
    ];
    writeln!(out)?;
    rows.iter()
        .try_for_each(|(label, value)| writeln!(out, "{FAINT}{label:>11}{FAINT:#}  {}", value.trim_start()))
}

pub(super) fn details(test: &TestResult) -> String {
    let mut parts: Vec<_> = test.errors.iter().map(error).collect();
    if !test.output.is_empty() {
        let lines =
            test.output.lines().take(OUTPUT_LINES).map(|line| format!("\n  {}", clip(&escape(line), WIDTH)));
        parts.push(format!("{FAINT}It printed:{}{FAINT:#}", lines.collect::<String>()));
    }
    parts.join("\n\n")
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
