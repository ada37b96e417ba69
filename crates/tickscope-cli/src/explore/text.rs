//! A search's report as text: each failure as a story, or else what is guaranteed and what is luck.

use std::cell::OnceCell;
use std::io::Write;
use std::rc::Rc;

use anyhow::Result;
use tickscope::explore::{Cutoff, Outcome, Race, Report};
use tickscope::{ErrorKind, Schedule};
use tickscope_explain::race::Order;
use tickscope_explain::wording::{capitalised, number};
use tickscope_process::{Pool, Run, interrupt};
use unicode_width::UnicodeWidthStr;

use super::luck::{self, Luck};
use super::{Options, verdict, why};
use crate::terminal::{BOLD, FAINT, GREEN, RED, YELLOW, clip, escape};
use crate::words::{reader, tell, translated};
use crate::{diagnostics, diff};

const FAILURES_SHOWN: usize = 3;
const OTHERS_SHOWN: usize = 4;
const LINES_SHOWN: usize = 40;
const DEPARTURES_SHOWN: usize = 8;
const WIDEST_LINE: usize = 44;

struct Text<'a, W> {
    report: &'a Report,
    /// None if a browser ran the orders, which leaves no trace to tell more from.
    workers: Option<&'a Pool<'a>>,
    options: &'a Options,
    usual_run: OnceCell<Rc<Run>>,
    out: W,
}

pub(super) fn write(
    report: &Report,
    workers: Option<&Pool>,
    options: &Options,
    out: impl Write,
) -> Result<()> {
    let mut text = Text { report, workers, options, usual_run: OnceCell::new(), out };
    match report.outcomes.first() {
        Some(usual) if report.failures().next().is_some() => text.failures(usual)?,
        Some(usual) if report.cut_short_by == Some(Cutoff::Timeout) => {
            text.lines(&usual.lines, |_| String::new())?
        }
        Some(usual) => text.passes(usual)?,
        None => {}
    }
    Ok(verdict::write(report, options.demands, &mut text.out)?)
}

fn ran_away(outcome: &Outcome) -> bool {
    outcome
        .failure
        .as_ref()
        .is_some_and(|error| matches!(error.kind, ErrorKind::Limit(_) | ErrorKind::Engine))
}

impl<W: Write> Text<'_, W> {
    fn most(&self, usual: usize) -> usize {
        if self.options.all { usize::MAX } else { usual }
    }

    fn heading(&mut self, index: usize) -> Result<()> {
        let outcome = &self.report.outcomes[index];
        let (colour, word) =
            if outcome.failed() { (RED, "outcome-fails") } else { (GREEN, "outcome-passes") };
        let is_default = if index == 0 { tell!("outcome-is-default") } else { String::new() };
        let orders = tell!("orders", count = self.report.runs);
        let share = tell!("outcome-share", runs = number(outcome.runs), orders);
        let title = format!(
            "{BOLD}{}{BOLD:#} {colour}{}{colour:#}",
            tell!("outcome", number = index + 1),
            tell!(word)
        );
        Ok(writeln!(self.out, "{title} {FAINT}({is_default}{share}){FAINT:#}")?)
    }

    fn failures(&mut self, usual: &Outcome) -> Result<()> {
        let failures = self.report.outcomes.iter().enumerate().filter(|(_, outcome)| outcome.failed());
        let passing = self.report.outcomes.iter().zip(1..).find(|(outcome, _)| !outcome.failed());
        for (index, outcome) in failures.take(self.most(FAILURES_SHOWN)) {
            self.heading(index)?;
            self.lines(&outcome.lines, |_| String::new())?;
            if let Some(error) = &outcome.failure {
                diagnostics::render(error).lines().try_for_each(|line| writeln!(self.out, "  {line}"))?;
            }
            if let Some((passing, number)) = passing.filter(|_| outcome.page.is_some()) {
                why::write_pages(
                    outcome,
                    (passing, &tell!("outcome-that-passes", number)),
                    self.options.all,
                    &mut self.out,
                )?;
            }
            match &outcome.race {
                Some(race) => {
                    why::write_race(race, outcome, &mut self.out)?;
                    why::write_usual_fix(race, &mut self.out)?;
                }
                None if outcome.nearest_pass.is_some() => {
                    writeln!(self.out, "  {BOLD}{}{BOLD:#} {}", tell!("why"), tell!("why-unknown"))?
                }
                None => {}
            }
            self.departures(outcome, usual)?;
            self.replay_command(&outcome.schedule)?;
        }
        self.left_out(self.report.failures().count(), FAILURES_SHOWN, "more-failing")?;
        let passes = self.report.outcomes.iter().enumerate().filter(|(_, outcome)| !outcome.failed());
        for (index, outcome) in passes.take(self.most(1)) {
            self.heading(index)?;
            self.lines(&outcome.lines, |_| String::new())?;
            self.replay_command(&outcome.schedule)?;
        }
        self.left_out(self.report.outcomes.len() - self.report.failures().count(), 1, "more-passing")
    }

    /// The traced run of the default order, unless that exceeded a limit and would only do so again.
    fn usual_run(&self, usual: &Outcome) -> Result<Option<Rc<Run>>> {
        if let Some(workers) = self.workers
            && self.usual_run.get().is_none()
            && !ran_away(usual)
        {
            let run = workers.replay(&usual.schedule)?;
            self.usual_run.get_or_init(|| Rc::new(run));
        }
        Ok(self.usual_run.get().cloned())
    }

    fn departures(&mut self, outcome: &Outcome, usual: &Outcome) -> Result<()> {
        if outcome.schedule.is_default() || ran_away(outcome) || interrupt::happened() {
            return Ok(());
        }
        let Some((usual, workers)) = self.usual_run(usual)?.zip(self.workers) else { return Ok(()) };
        let run = workers.replay(&outcome.schedule)?;
        let mut departures = Order::new(&run.trace)
            .in_language(reader().language)
            .departures(&Order::new(&usual.trace), &outcome.schedule);
        departures.splice(0..0, why::slowness(&outcome.schedule));
        departures.extend(outcome.schedule.is_reseeded().then(|| tell!("reseeded")));
        if !departures.is_empty() {
            writeln!(self.out, "  {BOLD}{}{BOLD:#}{}", tell!("to-get-there"), tell!("from-the-default"))?;
            for departure in departures.iter().take(self.most(DEPARTURES_SHOWN)) {
                writeln!(self.out, "    - {}", escape(departure))?;
            }
            if departures.len() > self.most(DEPARTURES_SHOWN) {
                writeln!(
                    self.out,
                    "    - {}",
                    tell!("and-more", number = departures.len() - DEPARTURES_SHOWN)
                )?;
            }
        }
        Ok(())
    }

    fn passes(&mut self, usual: &Outcome) -> Result<()> {
        let others = &self.report.outcomes[1..];
        let luck = luck::of_lines(&usual.lines, others.iter().map(|other| &other.lines[..]));
        let kept = if self.report.is_complete() && self.report.shard.is_none() {
            tell!("guaranteed")
        } else {
            tell!("kept-its-place")
        };
        let lucky = |why| format!("{YELLOW}{}{YELLOW:#}: {why}", tell!("lucky"));
        self.heading(0)?;
        self.lines(&usual.lines, |index| match luck[index] {
            Luck::Guaranteed => format!("{GREEN}{kept}{GREEN:#}"),
            Luck::Swaps { line, outcome } => {
                let rival = escape(&clip(&usual.lines[line], WIDEST_LINE)).into_owned();
                lucky(tell!("may-swap", rival, number = outcome + 2))
            }
            Luck::Missing { outcome } => lucky(tell!("not-printed", number = outcome + 2)),
        })?;
        writeln!(self.out)?;
        let endings = self.report.endings();
        let rest = (1..=others.len()).filter(|index| !endings.contains(index));
        for index in endings.iter().copied().skip(1).chain(rest).take(self.most(OTHERS_SHOWN)) {
            let other = &self.report.outcomes[index];
            self.heading(index)?;
            if usual.lines != other.lines {
                diff::write(&mut self.out, &usual.lines, &other.lines)?;
            }
            if usual.error_lines != other.error_lines {
                writeln!(self.out, "  {BOLD}{}{BOLD:#}", tell!("on-stderr"))?;
                diff::write(&mut self.out, &usual.error_lines, &other.error_lines)?;
            }
            why::write_pages(other, (usual, &tell!("outcome-first")), self.options.all, &mut self.out)?;
            match &other.race {
                Some(race) => {
                    self.race_between_passes(race, other)?;
                    why::write_usual_fix(race, &mut self.out)?;
                }
                None => self.departures(other, usual)?,
            }
            self.replay_command(&other.schedule)?;
        }
        self.left_out(others.len(), OTHERS_SHOWN, "more-outcomes")
    }

    fn race_between_passes(&mut self, race: &Race, outcome: &Outcome) -> Result<()> {
        why::write_race(race, outcome, &mut self.out)?;
        let slowness = why::slowness(&outcome.schedule);
        if !slowness.is_empty() {
            return Ok(writeln!(
                self.out,
                "       {}",
                tell!("needs-slow-machine", what = slowness.join(&tell!("and")))
            )?);
        }
        let Some(workers) = self.workers else { return Ok(()) };
        let (control, swapped) = (workers.replay(&race.control)?, workers.replay(&race.passes)?);
        if let Some(parting) = Order::new(&control.trace).parting(&Order::new(&swapped.trace)) {
            writeln!(
                self.out,
                "       {}",
                tell!("sentence", clause = capitalised(&translated(parting.freedom)))
            )?;
        }
        Ok(())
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
            0 if lines.is_empty() => writeln!(self.out, "  {FAINT}{}{FAINT:#}", tell!("prints-nothing"))?,
            0 => {}
            rest => writeln!(self.out, "  {FAINT}… {}{FAINT:#}", tell!("more-lines", count = rest))?,
        }
        Ok(())
    }

    fn replay_command(&mut self, schedule: &Schedule) -> Result<()> {
        let Options { target, browser, .. } = self.options;
        let command = match self.workers {
            Some(_) => target.command_line("explain", schedule),
            None if target.settings.host.is_node() => target.command_line("confirm", schedule),
            None => browser.command_line("view", target, schedule),
        };
        Ok(writeln!(self.out, "  {BOLD}{}{BOLD:#} {}\n", tell!("replay"), escape(&command))?)
    }

    fn left_out(&mut self, total: usize, shown: usize, message: &str) -> Result<()> {
        if total > self.most(shown) {
            writeln!(self.out, "{FAINT}… {}{FAINT:#}\n", tell!(message, count = total - shown))?;
        }
        Ok(())
    }
}
