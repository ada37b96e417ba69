//! A search's report as text: each failure as a story, or else what is guaranteed and what is luck.

use std::io::Write;

use anyhow::Result;
use tickscope::Schedule;
use tickscope::explore::{Outcome, Report};
use tickscope_explain::race::{Order, Parting};
use tickscope_explain::wording::{capitalised, count, number};
use unicode_width::UnicodeWidthStr;

use super::Options;
use super::luck::{self, Luck};
use super::workers::Workers;
use crate::supervisor::Run;
use crate::terminal::{BOLD, FAINT, GREEN, RED, YELLOW, clip, escape};
use crate::{diagnostics, diff};

const FAILURES_SHOWN: usize = 3;
const OTHERS_SHOWN: usize = 4;
const LINES_SHOWN: usize = 40;
const DEPARTURES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 44;

struct Text<'a, W> {
    report: &'a Report,
    workers: &'a Workers<'a>,
    options: &'a Options,
    out: W,
}

pub(super) fn write(report: &Report, workers: &Workers, options: &Options, out: impl Write) -> Result<()> {
    let mut text = Text { report, workers, options, out };
    match report.outcomes.first() {
        Some(usual) if report.failures().next().is_some() => text.failures(usual)?,
        Some(usual) => text.passes(usual)?,
        None => {}
    }
    text.verdict()
}

impl<W: Write> Text<'_, W> {
    fn most(&self, usual: usize) -> usize {
        if self.options.all { usize::MAX } else { usual }
    }

    fn heading(&mut self, index: usize) -> Result<()> {
        let outcome = &self.report.outcomes[index];
        let (colour, word) = if outcome.failed { (RED, "fails") } else { (GREEN, "passes") };
        let is_default = if index == 0 { "the default order; " } else { "" };
        let share = format!("{} of {}", number(outcome.runs), count(self.report.runs, "order"));
        let title = format!("{BOLD}Outcome {}{BOLD:#} {colour}{word}{colour:#}", index + 1);
        Ok(writeln!(self.out, "{title} {FAINT}({is_default}{share}){FAINT:#}")?)
    }

    fn failures(&mut self, usual: &Outcome) -> Result<()> {
        // A default order that ran away would only do so again.
        let usual_run = (self.report.runs > 1).then(|| self.workers.replay(&usual.schedule)).transpose()?;
        let failures = self.report.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.failed);
        for (index, outcome) in failures.take(self.most(FAILURES_SHOWN)) {
            self.heading(index)?;
            self.lines(&outcome.lines, |_| String::new())?;
            if let Some(error) = &outcome.failure {
                diagnostics::render(error).lines().try_for_each(|line| writeln!(self.out, "  {line}"))?;
            }
            if let Some(usual_run) = &usual_run {
                self.story(outcome, usual_run)?;
            }
            self.replay_command(&outcome.schedule)?;
        }
        self.left_out(self.report.failures().count(), FAILURES_SHOWN, "more failing outcome")?;
        let passes = self.report.outcomes.iter().enumerate().filter(|(_, outcome)| !outcome.failed);
        for (index, outcome) in passes.take(self.most(1)) {
            self.heading(index)?;
            self.lines(&outcome.lines, |_| String::new())?;
            self.replay_command(&outcome.schedule)?;
        }
        self.left_out(self.report.outcomes.len() - self.report.failures().count(), 1, "more passing outcome")
    }

    fn story(&mut self, outcome: &Outcome, usual: &Run) -> Result<()> {
        let failing = self.workers.replay(&outcome.schedule)?;
        let passing =
            outcome.nearest_pass.as_ref().map(|schedule| self.workers.replay(schedule)).transpose()?;
        let order = Order::new(&failing.trace);
        if let Some(parting) = passing.as_ref().and_then(|passing| order.parting(&Order::new(&passing.trace)))
        {
            let sentence = escape(&parting.sentence);
            writeln!(self.out, "  {BOLD}Why:{BOLD:#} {sentence}.\n       The other way round, it passes.")?;
        }
        let departures = order.departures(&Order::new(&usual.trace), &outcome.schedule);
        if !departures.is_empty() && !outcome.schedule.is_default() {
            writeln!(self.out, "  {BOLD}To get there{BOLD:#} from the default order:")?;
            for departure in departures.iter().take(self.most(DEPARTURES_SHOWN)) {
                writeln!(self.out, "    - {}", escape(departure))?;
            }
            if departures.len() > self.most(DEPARTURES_SHOWN) {
                writeln!(self.out, "    - and {} more", departures.len() - DEPARTURES_SHOWN)?;
            }
        }
        Ok(())
    }

    fn passes(&mut self, usual: &Outcome) -> Result<()> {
        let others = &self.report.outcomes[1..];
        let luck = luck::of_lines(&usual.lines, others.iter().map(|other| &other.lines[..]));
        let kept = if self.report.complete && self.options.shard.is_none() {
            "guaranteed"
        } else {
            "kept its place so far"
        };
        self.heading(0)?;
        self.lines(&usual.lines, |index| match luck[index] {
            Luck::Guaranteed => format!("{GREEN}{kept}{GREEN:#}"),
            Luck::Swaps { line, outcome } => {
                let rival = escape(&clip(&usual.lines[line], WIDEST_LINE)).into_owned();
                format!("{YELLOW}lucky{YELLOW:#}: may swap with `{rival}` (outcome {})", outcome + 2)
            }
            Luck::Missing { outcome } => {
                format!("{YELLOW}lucky{YELLOW:#}: not printed in outcome {}", outcome + 2)
            }
        })?;
        writeln!(self.out)?;
        if others.is_empty() {
            return Ok(());
        }
        let usual_run = self.workers.replay(&usual.schedule)?;
        for (other, index) in others.iter().zip(1..).take(self.most(OTHERS_SHOWN)) {
            self.heading(index)?;
            diff::write(&mut self.out, &usual.lines, &other.lines)?;
            let run = self.workers.replay(&other.schedule)?;
            if let Some(Parting { sentence, freedom }) =
                Order::new(&run.trace).parting(&Order::new(&usual_run.trace))
            {
                writeln!(
                    self.out,
                    "  {BOLD}Why:{BOLD:#} {}.\n       {}.",
                    escape(&sentence),
                    capitalised(freedom)
                )?;
            }
            self.replay_command(&other.schedule)?;
        }
        self.left_out(others.len(), OTHERS_SHOWN, "more outcome")
    }

    fn lines(&mut self, lines: &[String], note: impl Fn(usize) -> String) -> Result<()> {
        let shown: Vec<_> = lines.iter().take(self.most(LINES_SHOWN)).map(|line| escape(line)).collect();
        let width = shown.iter().map(|line| line.width()).max().unwrap_or(0).min(WIDEST_LINE);
        for (index, line) in shown.iter().enumerate() {
            let note = note(index);
            let gap = if note.is_empty() { 0 } else { width.saturating_sub(line.width()) + 3 };
            writeln!(self.out, "  {FAINT}│{FAINT:#} {line}{:gap$}{note}", "")?;
        }
        match lines.len() - shown.len() {
            0 if lines.is_empty() => writeln!(self.out, "  {FAINT}(prints nothing){FAINT:#}")?,
            0 => {}
            rest => writeln!(self.out, "  {FAINT}… {}; --all shows them{FAINT:#}", count(rest, "more line"))?,
        }
        Ok(())
    }

    fn replay_command(&mut self, schedule: &Schedule) -> Result<()> {
        let command = self.options.target.command_line("explain", schedule);
        Ok(writeln!(self.out, "  {BOLD}Replay:{BOLD:#} {}\n", escape(&command))?)
    }

    fn left_out(&mut self, total: usize, shown: usize, noun: &str) -> Result<()> {
        if total > self.most(shown) {
            writeln!(self.out, "{FAINT}… {}; --all shows them{FAINT:#}\n", count(total - shown, noun))?;
        }
        Ok(())
    }

    fn verdict(&mut self) -> Result<()> {
        let Report { complete, runs, outcomes, .. } = self.report;
        let failing = match self.report.failures().count() {
            0 if *complete => "none fails".to_owned(),
            0 => "no failure found".to_owned(),
            1 => format!("{RED}1 fails{RED:#}"),
            many => format!("{RED}{} fail{RED:#}", number(many)),
        };
        let search = match self.options.shard {
            Some((number, count)) => format!("Shard {number}/{count} of the search"),
            None => "The search".to_owned(),
        };
        write!(self.out, "{} in {}: {failing}. ", count(outcomes.len(), "outcome"), count(*runs, "order"))?;
        let cause = if *complete {
            return Ok(writeln!(self.out, "{search} is complete.")?);
        } else if self.workers.were_interrupted() {
            "it was interrupted"
        } else if *runs >= self.options.max_runs as usize {
            "it stopped at --max-runs"
        } else if self.workers.took() >= self.options.budget {
            "it stopped at --budget"
        } else {
            "some runs ended early, or had more choices than it follows"
        };
        Ok(writeln!(
            self.out,
            "{search} is {YELLOW}incomplete{YELLOW:#}: {cause}, so other outcomes may exist."
        )?)
    }
}
