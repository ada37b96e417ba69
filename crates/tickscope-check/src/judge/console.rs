//! What a run left on the console, indexed by the code behind each line.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::RangeInclusive;

use tickscope::trace::{Effect, Site, StepKind};
use tickscope::{Error, Stream, Trace};
use tickscope_explain::{Explanation, Printed};
use tickscope_process::Run;

use crate::find::Scope;

/// The platform shows an `alert` on stderr, after this.
const ALERT: &str = "[alert] ";

/// Which of the printed lines a claim is about.
#[derive(Clone, Copy)]
pub(super) struct Reading<'c> {
    pub(super) scope: &'c Scope,
    /// A browser's console shows warnings and errors among the rest.
    pub(super) with_stderr: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'r> {
    pub(super) text: &'r str,
    pub(super) printed: Printed<'r>,
    pub(super) is_alert: bool,
}

type LineIndex = BTreeMap<u32, Vec<usize>>;

pub(super) struct Console<'r> {
    pub(super) run: &'r Run,
    pub(super) explanation: Explanation<'r>,
    lines: Vec<Line<'r>>,
    /// Indices of `lines`, by the line of code that printed each.
    by_call: LineIndex,
    /// The same, by each line that was running.
    by_line: LineIndex,
    /// The same, by the line of the script that began the work.
    by_origin: LineIndex,
}

impl<'r> Console<'r> {
    pub(super) fn new(run: &'r Run) -> Self {
        let explanation = Explanation::new(&run.trace);
        let origins = origins(&run.trace);
        let is_own = |site: &&Site| run.trace.files.first().is_none_or(|entry| entry.name == site.file);
        let mut lines = Vec::<Line>::new();
        let [mut by_call, mut by_line, mut by_origin]: [LineIndex; 3] = Default::default();
        let errors: HashSet<_> = run.failures.iter().flat_map(|error| error.message.lines()).collect();
        let is_an_error = |line: &Printed| line.stream == Stream::Stderr && errors.contains(line.text);
        for printed in explanation
            .printed_lines()
            .into_iter()
            .filter(|line| !is_an_error(line) && !is_frame_of_a_stack(line.text))
        {
            let is_stderr = printed.stream == Stream::Stderr;
            let alerted = printed.text.strip_prefix(ALERT).filter(|_| is_stderr);
            let goes_on =
                lines.last().is_some_and(|last| last.is_alert && last.printed.sites().eq(printed.sites()));
            let sites = || printed.sites().filter(is_own).map(|site| site.line);
            let add = |index: &mut LineIndex, line| index.entry(line).or_default().push(lines.len());
            sites().take(1).for_each(|line| add(&mut by_call, line));
            sites().for_each(|line| add(&mut by_line, line));
            origins[printed.step.id]
                .or_else(|| sites().last())
                .into_iter()
                .for_each(|line| add(&mut by_origin, line));
            let is_alert = alerted.is_some() || (is_stderr && goes_on);
            lines.push(Line { text: alerted.unwrap_or(printed.text), printed, is_alert });
        }
        Self { run, explanation, lines, by_call, by_line, by_origin }
    }

    /// This is lazy, so that a claim which soon differs from a long output costs little.
    pub(super) fn lines(&self, reading: Reading) -> impl Iterator<Item = Line<'r>> + Clone + use<'_, 'r> {
        let among = |index: &LineIndex, lines: &RangeInclusive<u32>| {
            (0..0, index.range(lines.clone()).flat_map(|(_, indices)| indices).copied().collect())
        };
        let (all, mut some): (_, Vec<_>) = match reading.scope {
            Scope::Whole => (0..self.lines.len(), Vec::new()),
            Scope::Calls(lines) => among(&self.by_call, lines),
            Scope::Lines(lines) => among(&self.by_line, lines),
            Scope::BegunBy(lines) => among(&self.by_origin, lines),
        };
        some.sort_unstable();
        some.dedup();
        let with_stderr = reading.with_stderr;
        let is_shown =
            move |line: &Line| with_stderr || line.is_alert || line.printed.stream == Stream::Stdout;
        all.chain(some).map(|index| self.lines[index]).filter(is_shown)
    }

    /// The messages of the uncaught errors that this code may have caused.
    pub(super) fn errors(&self, scope: &Scope) -> Vec<String> {
        let is_in_scope = |error: &&Error| {
            let mut sites = error.site().into_iter().chain(error.stack.iter().map(|frame| &frame.site));
            scope.lines().is_none_or(|lines| sites.any(|site| lines.contains(&site.line)))
        };
        self.run.failures.iter().filter(is_in_scope).map(|error| error.message.clone()).collect()
    }
}

pub(super) fn is_frame_of_a_stack(line: &str) -> bool {
    line.starts_with("    ") && line.trim_start().starts_with("at ") && line.contains(':')
}

/// For each step after the script, the script's line that led to it.
fn origins(trace: &Trace) -> Vec<Option<u32>> {
    let (mut jobs, mut reactions) = (HashMap::new(), HashMap::new());
    let mut origins = Vec::with_capacity(trace.steps.len());
    for step in &trace.steps {
        let by_reaction = step.reaction.and_then(|reaction| reactions.get(&reaction));
        let origin = by_reaction.or(step.job.and_then(|job| jobs.get(&job))).copied();
        let origin = origin.filter(|_| step.kind != StepKind::Script);
        for action in &step.actions {
            let outermost = || Some(trace.stacks.get(action.stack?)?.last()?.site.line);
            match (&action.effect, origin.or_else(outermost)) {
                (Effect::Queue { job, .. }, Some(line)) => _ = jobs.insert(*job, line),
                (Effect::Subscribe { reaction, .. }, Some(line)) => _ = reactions.insert(*reaction, line),
                _ => {}
            }
        }
        origins.push(origin);
    }
    origins
}
