//! Annotations and a job summary.
//!
//! <https://docs.github.com/actions/reference/workflow-commands-for-github-actions>

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use tickscope_test::results::TestResult;
use tickscope_test::suite::Outcome;

use super::{summary, text};
use crate::terminal::{escape, escape_lines};
use crate::words::{tell, translated};

/// A summary may have 1 MiB.
const ROWS_SHOWN: usize = 200;

pub(super) fn write(
    outcome: &Outcome,
    fails: impl Fn(&TestResult) -> bool,
    mut out: impl Write,
) -> Result<()> {
    let faults = text::by_urgency(&outcome.tests);
    let label = |test| text::label(test, outcome.runner.is_some());
    for test in &faults {
        let level = if fails(test) { "error" } else { "warning" };
        let place = match test.errors.first().and_then(|error| error.site()) {
            Some(site) => format!("file={},line={},col={}", file(&site.file), site.line, site.column),
            None => format!("file={}", file(&test.file)),
        };
        let title = property(&format!("{}: {}", label(test), test.title()));
        writeln!(
            out,
            "::{level} {place},title={title}::{}",
            data(&strip_str(&text::details(test)).to_string())
        )?;
    }
    let named = outcome.tests.iter().filter(|test| !test.name.is_empty()).map(|test| test.status);
    let total = strip_str(&summary::total(named.collect())).to_string();
    writeln!(out, "{}: {total}", tell!("row-tests"))?;

    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").map(PathBuf::from) else { return Ok(()) };
    let mut page = format!("### tickscope test\n\n{total}\n\n");
    page.extend(summary::remarks(outcome).iter().map(|remark| format!("{remark}.\n\n")));
    if !faults.is_empty() {
        page += &format!("| {} |\n|---|---|---|---|\n", tell!("test-table"));
    }
    for test in faults.iter().take(ROWS_SHOWN) {
        let proof = test.flake.as_ref().and_then(|flake| flake.proof.as_deref());
        let why =
            proof.or_else(|| test.errors.first()?.message.lines().next()).map(translated).unwrap_or_default();
        page += &format!("| {} |\n", [&*label(test), &test.file, test.title(), &why].map(cell).join(" | "));
    }
    let file = File::options().create(true).append(true).open(&path);
    file.and_then(|mut file| file.write_all(page.as_bytes()))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// GitHub wants a path from the repository's root, wherever the step runs.
fn file(name: &str) -> String {
    let inside = || {
        let root = std::fs::canonicalize(std::env::var_os("GITHUB_WORKSPACE")?).ok()?;
        Some(std::fs::canonicalize(name).ok()?.strip_prefix(root).ok()?.display().to_string())
    };
    property(&inside().as_deref().unwrap_or(name).replace('\\', "/"))
}

fn data(text: &str) -> String {
    escape_lines(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Markdown takes any punctuation after a backslash as text.
fn cell(text: &str) -> String {
    let backslash = |letter: char| "\\`*_[]<>|&~!@#$".contains(letter).then_some('\\');
    escape(text).chars().flat_map(|letter| backslash(letter).into_iter().chain([letter])).collect()
}
