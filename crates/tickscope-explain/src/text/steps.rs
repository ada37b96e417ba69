//! The run as text: a block for each turn of the loop, with its microtasks hanging below it.

use std::collections::HashMap;
use std::io::{self, Write};

use anstyle::Style;
use tickscope::say;
use tickscope::trace::{Act, Effect, Step, StepKind};

use super::fold::{Part, fold, label_stem};
use super::layout::{FAINT, Layout, TextOptions, colour};
use crate::ending::Ending;
use crate::interleaving::Slice;
use crate::run::{Run, package_of};
use crate::sentences::promises::ignored;
use crate::sentences::reason::reason;
use crate::sentences::words::{ms, number};

/// A fold that prints more than this shows only its first and last few lines.
const MOST_FOLDED_LINES: usize = 50;
const MOST_LINES_IN_A_STEP: usize = 200;
const LINES_AT_EACH_END: usize = 3;
const KINDS_IN_A_FOLD: usize = 4;
const CHANGES_IN_A_STEP: usize = 4;

pub(crate) fn write_steps(run: &Run, options: TextOptions, out: impl Write) -> io::Result<()> {
    let (steps, all) = (&run.trace.steps, options.unfolded);
    let parts = if all { run.slices.iter().cloned().map(Part::Slice).collect() } else { fold(run) };
    let layout = Layout::new(run, out, options, steps.iter())?;
    let mut text =
        Text { run, layout, all, last_turn: None, last_time: String::new(), last_reason: String::new() };
    for part in parts {
        match part {
            Part::Slice(slice) if is_negligible(&slice) => {}
            Part::Slice(slice) if slice.resumes => {
                let note = say!(run, "still-running", time = ms(slice.step.time_ms));
                text.step(&slice, &run.step_label(slice.step), &note, None)?;
            }
            Part::Slice(slice @ Slice { step, .. }) => {
                text.step(&slice, &run.step_label(step), &origin(run, step), run.detail(step))?
            }
            Part::Rendering(steps) => {
                let labels: Vec<_> = steps.iter().map(|step| run.unnumbered_label(step)).collect();
                text.step(
                    &Slice::whole(&steps[0]),
                    &labels.join(&say!(run, "list-separator")),
                    "",
                    steps.iter().find_map(|step| run.detail(step)),
                )?;
            }
            Part::Package(package, steps) => {
                let message = if steps[0].in_checkpoint() { "steps-inside" } else { "listeners-inside" };
                let place = steps[0].user_site.as_ref().map(|site| run.place(site)).unwrap_or_default();
                text.step(
                    &Slice::whole(&steps[0]),
                    &say!(run, message, count = steps.len(), package),
                    &place,
                    None,
                )?;
            }
            Part::Repeats(steps) => text.repeats(steps)?,
        }
    }
    if let Ending::Interrupted(error) = Ending::of(run.trace) {
        let place = error.site().map(|site| run.place(site)).unwrap_or_default();
        text.layout.below(
            "",
            &format!("■ {}", say!(run, "stopped-during", step = steps.len() - 1)),
            &place,
        )?;
    }
    Ok(())
}

/// The rest of a step that only queues work, at what reads as the same time.
fn is_negligible(slice: &Slice) -> bool {
    let mut actions = slice.step.actions[slice.actions.clone()].iter();
    slice.resumes
        && ms(slice.start_ms()) == ms(slice.step.time_ms)
        && actions.all(|action| matches!(action.effect, Effect::Queue { .. }))
}

/// Where a step comes from.
fn origin(run: &Run, step: &Step) -> String {
    let place = step.nearest_site().filter(|_| step.kind != StepKind::Script).map(|site| run.place(site));
    let package = step.user_site.as_ref().and(step.site.as_ref()).and_then(package_of);
    let agent = step.agent.as_ref().map(|agent| say!(run, "on-agent", agent));
    let cause = step.queued_by.map(|step| say!(run, "queued-by-step", step));
    let parts: Vec<_> = [place, package.map(|package| say!(run, "in-package", package)), agent, cause]
        .into_iter()
        .flatten()
        .collect();
    parts.join(&say!(run, "list-separator"))
}

struct Text<'l, 't, W> {
    run: &'l Run<'t>,
    layout: Layout<W>,
    all: bool,
    last_turn: Option<usize>,
    last_time: String,
    last_reason: String,
}

impl<'t, W: Write> Text<'_, 't, W> {
    /// Writes the row that opens a step or a fold. Returns the rail for the rows below it.
    fn heading(
        &mut self,
        slice: &Slice,
        kind: &str,
        label: &str,
        note: &str,
        detail: Option<String>,
    ) -> io::Result<&'static str> {
        let step = slice.step;
        let last_turn = self.last_turn.replace(step.turn);
        let starts_turn = last_turn != Some(step.turn);
        if starts_turn && last_turn.is_some() {
            self.layout.blank()?;
        }
        let time = ms(slice.start_ms());
        let shown_time = if starts_turn || time != self.last_time { &time } else { "" };
        let (branch, rail) = if step.in_checkpoint() { ("├ ", "│   ") } else { ("", "│ ") };
        let spans =
            [(FAINT, branch), (colour(step.queue()), kind), (Style::new(), "  "), (Style::new(), label)];
        let margin = [shown_time, &step.id.to_string()];
        let place = (!note.is_empty()).then(|| note.to_owned());
        let whole = &self.run.with_detail(place, detail.clone()).unwrap_or_default();
        match detail {
            Some(_) if self.layout.fits(&spans, whole) => self.layout.row(margin, &spans, whole)?,
            Some(detail) => {
                self.layout.row(margin, &spans, note)?;
                self.layout.sentence(rail, &self.run.sentence(&detail))?;
            }
            None => self.layout.row(margin, &spans, note)?,
        }
        self.last_time = time;
        Ok(rail)
    }

    fn step(&mut self, slice: &Slice<'t>, label: &str, note: &str, detail: Option<String>) -> io::Result<()> {
        let step = slice.step;
        let rail = self.heading(slice, &self.run.kind(step.queue()), label, note, detail)?;
        if !slice.resumes && self.needs_reason(step) {
            let reason = reason(self.run, step);
            if reason != self.last_reason {
                self.layout.sentence(rail, &reason)?;
            }
            self.last_reason = reason;
        }
        let is_print = |act: &Act| matches!(act.action.effect, Effect::Print { .. });
        let all_prints = self.run.acts_in(slice).filter(is_print).count();
        let folds = !self.all && all_prints > MOST_LINES_IN_A_STEP;
        let folded = MOST_FOLDED_LINES..if folds { all_prints - LINES_AT_EACH_END } else { 0 };
        let (mut changes, mut prints) = (0, 0);
        for act in self.run.acts_in(slice) {
            let is_change = matches!(act.action.effect, Effect::Change { .. });
            if is_print(&act) && folded.contains(&prints) {
                if prints == folded.start {
                    self.skipped_lines(rail, folded.len())?;
                }
            } else if self.all || !is_change || changes < CHANGES_IN_A_STEP {
                self.act(act, rail)?;
            }
            changes += usize::from(is_change);
            prints += usize::from(is_print(&act));
        }
        if !self.all && changes > CHANGES_IN_A_STEP {
            self.layout.below(
                rail,
                &format!("… {}", say!(self.run, "more-changes", count = changes - CHANGES_IN_A_STEP)),
                "",
            )?;
        }
        Ok(())
    }

    fn skipped_lines(&mut self, rail: &str, count: usize) -> io::Result<()> {
        self.layout.below(
            rail,
            &format!("… {}", say!(self.run, "more-lines", count)),
            &say!(self.run, "see-all"),
        )
    }

    /// A checkpoint needs explaining once, and only if it keeps something waiting.
    fn needs_reason(&self, step: &Step) -> bool {
        let Some(before) = self.run.before(step) else { return false };
        let rivals = self.run.rivals(step);
        match step.kind {
            StepKind::Microtask | StepKind::NextTick if before.kind == step.kind => {
                step.kind == StepKind::Microtask
                    && rivals.next_tick.is_some()
                    && self.run.rivals(before).next_tick.is_none()
            }
            StepKind::Microtask => rivals.task.or(rivals.next_tick).is_some(),
            _ => true,
        }
    }

    fn act(&mut self, act: Act<'t>, rail: &str) -> io::Result<()> {
        let run = self.run;
        let place = || act.own_site().map(|site| run.place(site)).unwrap_or_default();
        let text = match &act.action.effect {
            Effect::Print { stream, text, .. } => {
                let mut place = place();
                return text.split('\n').try_for_each(|line| {
                    self.layout.printed(rail, *stream, line, &std::mem::take(&mut place))
                });
            }
            effect @ Effect::Change { .. } => run.change(effect).map(|change| format!("~ {change}")),
            Effect::Cancel { job, .. } => {
                run.entry(*job).map(|entry| format!("× {}", say!(run, "cancels-row", name = run.name(entry))))
            }
            Effect::Settle { .. } => ignored(run, act).map(|clause| format!("× {clause}")),
            Effect::Exit { code, .. } => Some(format!("■ process.exit({code})")),
            _ => None,
        };
        text.map_or(Ok(()), |text| self.layout.below(rail, &text, &place()))
    }

    fn repeats(&mut self, steps: &'t [Step]) -> io::Result<()> {
        let (first, last) = (&steps[0], &steps[steps.len() - 1]);
        let label = say!(self.run, "more-steps", count = steps.len());
        let rail = self.heading(
            &Slice::whole(first),
            "…",
            &label,
            &say!(self.run, "fold-end", step = last.id, time = ms(last.end_ms)),
            None,
        )?;
        self.last_reason.clear();
        self.last_turn = Some(last.turn);

        let mut tally = HashMap::new();
        for step in steps {
            let key = (step.queue(), &step.agent, step.nearest_site(), label_stem(step));
            tally.entry(key).or_insert((0, step)).0 += 1;
        }
        let mut kinds: Vec<_> = tally.into_values().collect();
        kinds.sort_by_key(|(times, step)| (std::cmp::Reverse(*times), step.id));
        for (times, step) in kinds.into_iter().take(KINDS_IN_A_FOLD) {
            let place = step.nearest_site().map(|site| self.run.place(site)).unwrap_or_default();
            self.layout.below(
                rail,
                &format!("{} × {}", number(times), self.run.unnumbered_label(step)),
                &place,
            )?;
        }

        let acts = steps.iter().flat_map(|step| self.run.acts_of(step));
        let prints: Vec<_> = acts.filter(|act| matches!(act.action.effect, Effect::Print { .. })).collect();
        if prints.len() <= MOST_FOLDED_LINES {
            return prints.into_iter().try_for_each(|print| self.act(print, rail));
        }
        prints[..LINES_AT_EACH_END].iter().try_for_each(|print| self.act(*print, rail))?;
        self.skipped_lines(rail, prints.len() - 2 * LINES_AT_EACH_END)?;
        prints[prints.len() - LINES_AT_EACH_END..].iter().try_for_each(|print| self.act(*print, rail))
    }
}
