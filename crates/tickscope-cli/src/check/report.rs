//! Verdicts as they come, and their sum.

use std::io::{self, Write};

use tickscope::{ErrorKind, Stop};
use tickscope_explain::wording::{count, number};

use super::example::Claim;
use super::verdict::{Difference, Verdict};
use crate::status::Status;
use crate::terminal::{self, BOLD, GREEN, RED, YELLOW, escape};
use crate::{diagnostics, diff};

#[derive(Default)]
pub(super) struct Report {
    strict: bool,
    right: usize,
    not_guaranteed: usize,
    wrong: usize,
    updated: usize,
    /// The status that each example which can't run would have had.
    not_run: Vec<Status>,
}

impl Report {
    pub(super) fn new(strict: bool) -> Self {
        Self { strict, ..Self::default() }
    }

    fn total(&self) -> usize {
        self.right + self.not_guaranteed + self.wrong + self.updated + self.not_run.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.total() == 0
    }

    pub(super) fn add(
        &mut self,
        file: &str,
        claim: &Claim,
        verdict: &Verdict,
        cannot_update: bool,
    ) -> io::Result<()> {
        let mut out = terminal::stdout();
        let host = claim.host.map(|host| format!(" on {host}")).unwrap_or_default();
        write!(out, "{BOLD}{}:{}{BOLD:#}: ", escape(file), claim.line)?;
        match verdict {
            Verdict::Right { is_certain } => {
                self.right += 1;
                let doubt =
                    if *is_certain { "" } else { " in every order tried, but the search was cut short" };
                writeln!(out, "{GREEN}right{GREEN:#}{host}{doubt}")?;
            }
            Verdict::NotGuaranteed(difference) => {
                self.not_guaranteed += 1;
                writeln!(
                    out,
                    "{YELLOW}not guaranteed{YELLOW:#}{host}: another legal order prints this (- stated, + other)"
                )?;
                write_difference(difference, &mut out)?;
            }
            Verdict::Wrong { difference, is_certain } => {
                self.wrong += 1;
                let which = if *is_certain {
                    "no legal order prints this"
                } else {
                    "no order tried prints this, but the search was cut short"
                };
                writeln!(out, "{RED}wrong{RED:#}{host}: {which} (- stated, + printed)")?;
                write_difference(difference, &mut out)?;
                if cannot_update {
                    writeln!(
                        out,
                        "  Not updated: nothing marks this as an output, or the true one is empty or would not fit. Edit it by hand.\n"
                    )?;
                }
            }
            Verdict::CannotRun(error) => {
                self.not_run.push(Status::of_run(&Stop::Halted(error.clone()), true));
                let verb =
                    if matches!(error.kind, ErrorKind::Limit(_)) { "can't finish" } else { "can't run" };
                writeln!(out, "{YELLOW}{verb}{YELLOW:#}{host}, so it wasn't checked")?;
                diagnostics::render(error).lines().try_for_each(|line| writeln!(out, "  {line}"))?;
                writeln!(
                    out,
                    "  A fence can name its host, as in ```js node, or opt out with ```js no-check.\n"
                )?;
            }
        }
        out.flush()
    }

    pub(super) fn updated(&mut self, file: &str, outputs: usize) -> io::Result<()> {
        self.wrong -= outputs;
        self.updated += outputs;
        let mut out = terminal::stdout();
        writeln!(out, "{BOLD}{}{BOLD:#}: updated {}", escape(file), count(outputs, "output"))?;
        out.flush()
    }

    pub(super) fn finish(self) -> io::Result<Status> {
        let parts = [
            (self.right, "right"),
            (self.not_guaranteed, "not guaranteed"),
            (self.wrong, "wrong"),
            (self.updated, "updated"),
            (self.not_run.len(), "not checked"),
        ];
        let parts = parts.into_iter().filter(|(how_many, _)| *how_many > 0);
        let parts: Vec<_> = parts.map(|(how_many, word)| format!("{} {word}", number(how_many))).collect();
        if !self.is_empty() {
            let mut out = terminal::stdout();
            writeln!(out, "{}: {}", count(self.total(), "stated output"), parts.join(", "))?;
            out.flush()?;
        }
        let fails = self.wrong > 0 || (self.strict && self.not_guaranteed > 0);
        Ok(if fails { Status::Failed } else { self.not_run.into_iter().max().unwrap_or(Status::Fine) })
    }
}

fn write_difference(difference: &Difference, out: &mut impl Write) -> io::Result<()> {
    diff::write(out, &difference.old, &difference.new)?;
    difference.why.iter().try_for_each(|sentence| writeln!(out, "  {}", escape(sentence)))?;
    writeln!(out)
}
