use std::io::{self, Write};

use tickscope::Trace;

use crate::ledger::Ledger;
use crate::printed::{self, Printed};
use crate::text::{self, Look, WhyError};
use crate::{page, perfetto};

/// A trace, indexed once, and how to tell it.
#[derive(Debug)]
pub struct Explanation<'t> {
    ledger: Ledger<'t>,
    look: Look,
    quiz: bool,
}

impl<'t> Explanation<'t> {
    /// Plain text, with repeats folded.
    pub fn new(trace: &'t Trace) -> Self {
        Self { ledger: Ledger::new(trace), look: Look::default(), quiz: false }
    }

    /// Whether text shows every step, without folding repeats or packages.
    #[must_use]
    pub fn unfolded(mut self, unfolded: bool) -> Self {
        self.look.unfolded = unfolded;
        self
    }

    /// Whether text has ANSI colours.
    #[must_use]
    pub fn coloured(mut self, coloured: bool) -> Self {
        self.look.coloured = coloured;
        self
    }

    /// Whether the page opens with the output hidden.
    #[must_use]
    pub fn quiz(mut self, quiz: bool) -> Self {
        self.quiz = quiz;
        self
    }

    /// The run step by step, and then the trace's findings.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        text::write_steps(&self.ledger, self.look, &mut out)?;
        if !self.ledger.trace.findings.is_empty() {
            writeln!(out)?;
        }
        self.write_findings(out)
    }

    /// The trace's findings, each with excerpts of the source.
    pub fn write_findings(&self, out: impl Write) -> io::Result<()> {
        text::write_findings(self.ledger.trace, self.look, out)
    }

    /// The chain of causes behind the printed lines that contain `wanted`.
    pub fn write_why(&self, wanted: &str, out: impl Write) -> Result<(), WhyError> {
        text::write_why(&self.ledger, wanted, self.look, out)
    }

    /// Chrome trace events, for Perfetto and DevTools.
    pub fn write_perfetto(&self, out: impl Write) -> io::Result<()> {
        perfetto::write(&self.ledger, out)
    }

    /// One HTML page that steps through the run.
    pub fn page(&self) -> String {
        page::render(&self.ledger, self.quiz)
    }

    /// Every printed line, of stdout and of stderr, in order.
    pub fn printed_lines(&self) -> Vec<Printed<'t>> {
        printed::lines(&self.ledger)
    }

    /// Sentences on why `lines[index]` came when it did, and not after the later line `rival`.
    ///
    /// `lines` is all of [`printed_lines`](Self::printed_lines), or those that the reader sees.
    pub fn why_next(&self, lines: &[Printed], index: usize, rival: Option<&str>) -> Vec<String> {
        printed::why_next(&self.ledger, lines, index, rival)
    }
}
