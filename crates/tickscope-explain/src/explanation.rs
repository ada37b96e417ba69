use std::io::{self, Write};

use tickscope::explore::Report;
use tickscope::trace::Effect;
use tickscope::{Language, Stop, Trace};

use crate::printed::{self, Printed};
use crate::race::Order;
use crate::run::Run;
use crate::sentences::order;
use crate::text::{self, TextOptions, WhyError};
use crate::{page, perfetto};

/// A trace, indexed once, and how to tell it.
#[derive(Debug)]
pub struct Explanation<'t> {
    run: Run<'t>,
    text: TextOptions,
    page: page::Options,
}

impl<'t> Explanation<'t> {
    /// Plain text, with repeats folded.
    pub fn new(trace: &'t Trace) -> Self {
        Self { run: Run::new(trace), text: TextOptions::default(), page: page::Options::default() }
    }

    /// The language of its sentences. The findings' is that of [`Trace::find_problems_in`].
    #[must_use]
    pub fn language(mut self, language: Language) -> Self {
        self.run = self.run.in_language(language);
        self
    }

    /// Whether text shows every step, without folding repeats or packages.
    #[must_use]
    pub fn unfolded(mut self, unfolded: bool) -> Self {
        self.text.unfolded = unfolded;
        self
    }

    /// Whether text has ANSI colours.
    #[must_use]
    pub fn coloured(mut self, coloured: bool) -> Self {
        self.text.coloured = coloured;
        self
    }

    /// Whether the page opens with the output hidden.
    #[must_use]
    pub fn quiz(mut self, quiz: bool) -> Self {
        self.page.quiz = quiz;
        self
    }

    /// Has the page's quiz accept the outputs that a search found, too.
    #[doc(hidden)]
    #[must_use]
    pub fn legal_outputs(mut self, report: Report) -> Self {
        self.page.legal = page::LegalOutputs::of(report);
        self
    }

    /// Whether the program prints few enough lines for the quiz to ask for their order.
    #[doc(hidden)]
    pub fn has_question(&self) -> bool {
        page::lines_to_guess(&self.run).is_some()
    }

    /// Has the page mark the two events of a [`Race`](tickscope::explore::Race), given the runs of its `control` and
    /// of its `passes`.
    #[doc(hidden)]
    #[must_use]
    pub fn race(mut self, control: &Trace, other: &Trace) -> Self {
        let mut actions = other.steps.iter().flat_map(|step| &step.actions);
        let passes = !matches!(other.stop, Some(Stop::Halted(_)))
            && !actions.any(|action| matches!(action.effect, Effect::Fail { .. }));
        let order = Order::new(self.run.trace);
        let swap = order.first_swap(&Order::new(control), &Order::new(other));
        self.page.race = swap.map(|(first, second)| page::Race {
            entries: [first.number, second.number],
            other: if passes { page::OtherOrder::Passes } else { page::OtherOrder::Fails },
        });
        self
    }

    /// The run step by step, then what never ran, and then the trace's findings.
    pub fn write_text(&self, mut out: impl Write) -> io::Result<()> {
        text::write_steps(&self.run, self.text, &mut out)?;
        text::write_never(&self.run, self.text, &mut out)?;
        if !self.run.trace.findings.is_empty() {
            writeln!(out)?;
        }
        self.write_findings(out)
    }

    /// The trace's findings, each with excerpts of the source.
    pub fn write_findings(&self, out: impl Write) -> io::Result<()> {
        text::write_findings(self.run.trace, self.text, out)
    }

    /// The chain of causes behind the printed lines that contain `wanted`, or else behind the changes that put it on
    /// the page. If there are none, it writes what holds back the code that has the text.
    pub fn write_why(&self, wanted: &str, out: impl Write) -> Result<(), WhyError> {
        text::write_why(&self.run, wanted, self.text, out)
    }

    /// Where the causes of two texts part, and why one came first.
    pub fn write_why_before(&self, first: &str, second: &str, out: impl Write) -> Result<(), WhyError> {
        text::write_why_before(&self.run, [first, second], self.text, out)
    }

    /// Chrome trace events of the [`redacted`](Trace::redacted) run, for Perfetto and DevTools.
    pub fn write_perfetto(&self, out: impl Write) -> io::Result<()> {
        self.run.with_redacted(|run| perfetto::write(run, out))
    }

    /// One HTML page that steps through the [`redacted`](Trace::redacted) run.
    pub fn page(&self) -> String {
        self.run.with_redacted(|run| page::render(run, &self.page))
    }

    /// Every printed line, of stdout and of stderr, in order.
    #[doc(hidden)]
    pub fn printed_lines(&self) -> Vec<Printed<'t>> {
        printed::lines(&self.run)
    }

    /// Sentences on why `lines[index]` came when it did, and not after the later line `rival`.
    ///
    /// `lines` is all of [`printed_lines`](Self::printed_lines), or those that the reader sees.
    #[doc(hidden)]
    pub fn why_next(&self, lines: &[Printed<'t>], index: usize, rival: Option<&str>) -> Vec<String> {
        order::why_next(&self.run, lines, index, rival)
    }
}
