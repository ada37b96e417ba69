//! `tickscope confirm FILE --test NAME`.

use std::io::Write;

use anyhow::{Context, Result};
use tickscope_process::interrupt;
use tickscope_test::real::confirm::{self, Confirmation};
use tickscope_test::results;

use super::text;
use crate::status::Status;
use crate::target::Target;
use crate::terminal::{self, GREEN, RED, escape};

pub(crate) fn confirm(target: &Target, tries: usize, inspect: bool) -> Result<Status> {
    let file = target.file.as_ref().context("--test needs a test file")?;
    interrupt::wind_up_first();
    let Confirmation { runner, should_fail, result, changes } =
        confirm::confirm(file, &target.test, &target.settings, tries, inspect)?;
    let fails = result.status == results::Status::Failed;
    let mut out = terminal::stdout();
    if fails {
        writeln!(out, "{}\n", text::details(&result))?;
    }
    let (style, word) = if fails == should_fail { (GREEN, "Confirmed") } else { (RED, "Not confirmed") };
    let when = if changes.is_empty() { String::new() } else { format!(" when {}", changes.join(", and ")) };
    let verdict = format!("{runner} {} `{}`{when}.", if fails { "fails" } else { "passes" }, result.title());
    writeln!(out, "{style}{word}{style:#}: {}", escape(&verdict))?;
    out.flush()?;
    Ok(if fails == should_fail { Status::Fine } else { Status::Failed })
}
