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
use crate::words::{tell, translated};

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
    let (style, word) = if fails == should_fail {
        (GREEN, tell!("test-confirmed"))
    } else {
        (RED, tell!("test-not-confirmed"))
    };
    let when = if changes.is_empty() {
        String::new()
    } else {
        tell!(
            "test-when",
            changes = Vec::from_iter(changes.iter().map(|it| translated(it))).join(&tell!("and"))
        )
    };
    let verdict = tell!(
        if fails { "test-runner-fails" } else { "test-runner-passes" },
        runner,
        test = result.title(),
        when
    );
    writeln!(out, "{style}{word}{style:#}: {}", escape(&verdict))?;
    out.flush()?;
    Ok(if fails == should_fail { Status::Fine } else { Status::Failed })
}
