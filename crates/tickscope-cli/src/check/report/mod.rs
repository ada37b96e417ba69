//! Verdicts as they come, and their sum.

mod json;
mod text;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use tickscope::{Error, ErrorKind, Stop};
use tickscope_check::{Judgement, Verdict};
use tickscope_explain::wording::escape_lines;

use crate::diagnostics;
use crate::status::Status;
use crate::terminal;
use crate::words::tell;

/// Finding the shortest patch takes quadratic time at worst. After this, a longer one will do.
const TIME_FOR_A_SHORT_PATCH: Duration = Duration::from_secs(1);

/// What goes to stdout.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Text {
        shows_skipped: bool,
    },
    Json,
    /// Only a patch.
    Diff,
}

/// What `--update` did about a wrong output.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Update {
    NotAsked,
    Made,
    Refused,
}

pub(super) struct Entry<'e> {
    pub(super) file: &'e str,
    pub(super) line: u32,
    pub(super) judgement: &'e Judgement<'e>,
    pub(super) update: Update,
}

#[derive(Default)]
struct Counts {
    right: usize,
    not_guaranteed: usize,
    wrong: usize,
    updated: usize,
    not_run: usize,
    skipped: usize,
}

pub(super) struct Report {
    form: Form,
    counts: Counts,
    /// The greatest status that an example which can't run would have had.
    trouble: Status,
    json: json::Report,
}

fn ran_out(error: &Error) -> bool {
    matches!(error.kind, ErrorKind::Limit(_))
}

impl Report {
    pub(super) fn new(form: Form) -> Self {
        Self { form, counts: Counts::default(), trouble: Status::Fine, json: json::Report::default() }
    }

    fn total(&self) -> usize {
        let Counts { right, not_guaranteed, wrong, updated, not_run, .. } = self.counts;
        right + not_guaranteed + wrong + updated + not_run
    }

    pub(super) fn has_verdicts(&self) -> bool {
        self.total() > 0
    }

    pub(super) fn add(&mut self, entry: &Entry) -> io::Result<()> {
        let counts = &mut self.counts;
        *match &entry.judgement.verdict {
            Verdict::Right { .. } => &mut counts.right,
            Verdict::NotGuaranteed(_) => &mut counts.not_guaranteed,
            Verdict::Wrong { .. } if entry.update == Update::Made => &mut counts.updated,
            Verdict::Wrong { .. } => &mut counts.wrong,
            Verdict::Skipped(_) => &mut counts.skipped,
            Verdict::CannotRun(error) => {
                self.trouble = self.trouble.max(Status::of_run(&Stop::Halted(error.clone()), true));
                &mut counts.not_run
            }
        } += 1;
        match self.form {
            Form::Text { shows_skipped } => text::write(entry, shows_skipped)?,
            Form::Json => self.json.add(entry),
            Form::Diff => {}
        }
        Ok(())
    }

    pub(super) fn edited(&self, file: &str, old: &str, new: &str) -> io::Result<()> {
        if self.form != Form::Diff {
            return Ok(());
        }
        let patch = similar::TextDiff::configure()
            .timeout(TIME_FOR_A_SHORT_PATCH)
            .diff_lines(old, new)
            .unified_diff()
            .header(file, file)
            .to_string();
        let patch =
            if io::stdout().is_terminal() { escape_lines(&patch.replace("\r\n", "\n")) } else { patch };
        terminal::raw_stdout().write_all(patch.as_bytes())
    }

    pub(super) fn finish(&self, is_strict: bool) -> io::Result<Status> {
        match (self.form, self.summary()) {
            (Form::Json, _) => self.json.print()?,
            (_, None) => {}
            (Form::Diff, Some(summary)) => diagnostics::note(&summary),
            (Form::Text { .. }, Some(summary)) => writeln!(terminal::raw_stdout(), "{summary}")?,
        }
        let fails = self.counts.wrong > 0 || (is_strict && self.counts.not_guaranteed > 0);
        Ok(if fails { Status::Failed } else { self.trouble })
    }

    fn summary(&self) -> Option<String> {
        let Counts { right, not_guaranteed, wrong, updated, not_run, skipped } = self.counts;
        let parts = [
            (right, "check-right"),
            (not_guaranteed, "check-not-guaranteed"),
            (wrong, "check-wrong"),
            (updated, "check-updated"),
            (not_run, "check-not-checked"),
        ];
        let parts = parts.into_iter().filter(|(how_many, _)| *how_many > 0);
        let parts: Vec<_> = parts.map(|(count, word)| tell!("counted", count, what = tell!(word))).collect();
        let stated = self
            .has_verdicts()
            .then(|| tell!("check-stated", count = self.total(), parts = parts.join(&tell!("comma"))));
        let hint = if self.form == (Form::Text { shows_skipped: false }) {
            tell!("check-verbose")
        } else {
            String::new()
        };
        let skipped =
            (skipped > 0).then(|| tell!("counted", count = skipped, what = tell!("check-skipped")) + &hint);
        stated.into_iter().chain(skipped).reduce(|stated, skipped| format!("{stated}; {skipped}"))
    }
}
