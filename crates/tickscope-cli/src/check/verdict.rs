//! Whether every legal order prints a stated output, or some do, or none.

use std::ops::RangeInclusive;

use anyhow::Result;
use tickscope::explore::{Explorer, Outcome, Report};
use tickscope::{Error, ErrorKind, Stream};
use tickscope_explain::race::{Order, Parting};
use tickscope_explain::wording::capitalised;
use tickscope_explain::{Explanation, Printed};

use super::example::Claim;
use super::items;
use crate::explore::workers::Workers;
use crate::job::Job;
use crate::supervisor::Run;

/// How many outcomes are run again, to learn which line of code printed what.
const MOST_REPLAYS: usize = 24;

pub(super) enum Verdict {
    Right {
        is_certain: bool,
    },
    /// The difference is from the stated order to another.
    NotGuaranteed(Difference),
    /// The difference is from what is stated to the default order.
    Wrong {
        difference: Difference,
        is_certain: bool,
    },
    CannotRun(Error),
}

pub(super) struct Difference {
    pub(super) old: Vec<String>,
    pub(super) new: Vec<String>,
    pub(super) why: Vec<String>,
}

/// Which of the printed lines a claim is about.
struct Reading<'c> {
    /// Only those that this code printed.
    part: Option<&'c RangeInclusive<u32>>,
    /// A browser's console shows warnings and errors among the rest.
    with_stderr: bool,
}

impl Reading<'_> {
    fn lines<'t>(&self, explanation: &Explanation<'t>) -> Vec<Printed<'t>> {
        let is_in_part = |line: &Printed<'t>| {
            self.part.is_none_or(|part| line.sites().any(|site| part.contains(&site.line)))
        };
        let mut lines = explanation.printed_lines();
        lines.retain(|line| (self.with_stderr || line.stream == Stream::Stdout) && is_in_part(line));
        lines
    }

    fn texts(&self, run: &Run) -> Vec<String> {
        self.lines(&Explanation::new(&run.trace)).iter().map(|line| line.text.to_owned()).collect()
    }
}

struct Hearing<'a> {
    claim: &'a Claim<'a>,
    workers: &'a Workers<'a>,
    report: &'a Report,
}

pub(super) fn judge(claim: &Claim, job: &Job, explorer: &Explorer) -> Result<Verdict> {
    let workers = &Workers::new(job)?;
    let report = &workers.search(explorer)?;
    let hearing = Hearing { claim, workers, report };
    let Some(usual) = report.outcomes.first() else { anyhow::bail!("the example was not run") };
    if let Some(limit) =
        usual.failure.as_ref().filter(|error| matches!(error.kind, ErrorKind::Limit(_) | ErrorKind::Engine))
    {
        return Ok(Verdict::CannotRun(limit.clone()));
    }
    if let Some(verdict) =
        hearing.if_some_match(report.outcomes.iter().map(|it| it.lines.clone()).collect())?
    {
        return Ok(verdict);
    }
    let replays = report.outcomes.iter().take(MOST_REPLAYS).map(|outcome| workers.replay(&outcome.schedule));
    let runs = replays.collect::<Result<Vec<_>>>()?;
    let parts = claim.parts.iter().map(Some).chain([None]);
    let readings: Vec<_> =
        parts.flat_map(|part| [false, true].map(|with_stderr| Reading { part, with_stderr })).collect();
    for reading in &readings {
        if let Some(verdict) = hearing.if_some_match(runs.iter().map(|run| reading.texts(run)).collect())? {
            return Ok(verdict);
        }
    }
    Ok(what_is_missing(&runs[0]).map_or_else(|| hearing.wrong(&runs[0], &readings), Verdict::CannotRun))
}

impl Hearing<'_> {
    /// `outputs` belong to the first outcomes, in order.
    fn if_some_match(&self, mut outputs: Vec<Vec<String>>) -> Result<Option<Verdict>> {
        let outcomes = &self.report.outcomes;
        let matches = |index: &usize| {
            self.claim.stated().of_failed_run(outcomes[*index].failed).matches(&outputs[*index])
        };
        let (matching, others): (Vec<_>, Vec<_>) = (0..outputs.len()).partition(matches);
        let Some(&stated) = matching.first() else { return Ok(None) };
        let Some(&other) = others.first() else {
            return Ok(Some(Verdict::Right {
                is_certain: self.report.complete && outputs.len() == outcomes.len(),
            }));
        };
        let why = self.freedom(&outcomes[stated], &outcomes[other])?;
        let [old, new] = [stated, other].map(|index| std::mem::take(&mut outputs[index]));
        Ok(Some(Verdict::NotGuaranteed(Difference { old, new, why })))
    }

    fn freedom(&self, stated: &Outcome, other: &Outcome) -> Result<Vec<String>> {
        let (stated, other) = (self.workers.replay(&stated.schedule)?, self.workers.replay(&other.schedule)?);
        let parting = Order::new(&other.trace).parting(&Order::new(&stated.trace));
        let tell = |Parting { sentence, freedom }| {
            vec![format!("There, {sentence}."), format!("{}.", capitalised(freedom))]
        };
        Ok(parting.map(tell).unwrap_or_default())
    }

    fn wrong(&self, run: &Run, readings: &[Reading]) -> Verdict {
        let stated = self.claim.stated().of_failed_run(!run.failures.is_empty());
        let explanation = Explanation::new(&run.trace);
        // The reading that the author meant has most in common with what is stated.
        let candidates = readings.iter().rev().map(|reading| {
            let lines = reading.lines(&explanation);
            let new: Vec<_> = lines.iter().map(|line| line.text.to_owned()).collect();
            let old = items::of(self.claim, &new);
            let unshared =
                |these: &[String], those: &[String]| these.iter().filter(|it| !those.contains(it)).count();
            (unshared(&old, &new) + unshared(&new, &old), lines, old, new)
        });
        let (_, lines, old, new) = candidates.rev().min_by_key(|candidate| candidate.0).unwrap_or_default();
        let why = match stated.first_difference(&new) {
            Some(index) if index < lines.len() => {
                explanation.why_next(&lines, index, old.get(index).map(String::as_str))
            }
            _ => vec![match run.failures.first() {
                Some(error) => format!("The program fails before it prints the rest: {}", error.message),
                None => "The program ends without printing the rest.".to_owned(),
            }],
        };
        Verdict::Wrong { difference: Difference { old, new, why }, is_certain: self.report.complete }
    }
}

/// Something that the example takes for granted, such as a helper or a server. Without it, it proves nothing.
fn what_is_missing(run: &Run) -> Option<Error> {
    let is_undefined = |text: &str| text.contains("ReferenceError") && text.contains("is not defined");
    let thrown = run.failures.iter().find(|error| {
        is_undefined(&error.message) || error.help.as_ref().is_some_and(|it| it.contains("suppl"))
    });
    let caught = Explanation::new(&run.trace)
        .printed_lines()
        .into_iter()
        .map(|line| line.text)
        .find(|text| is_undefined(text));
    let unanswered = run.notices.iter().map(String::as_str).find(|notice| notice.contains("[[route]]"));
    thrown.cloned().or_else(|| caught.or(unanswered).map(|text| Error::new(ErrorKind::Load, text)))
}

impl Verdict {
    pub(super) fn from_error(error: anyhow::Error) -> Self {
        Self::CannotRun(
            error.downcast().unwrap_or_else(|other| Error::new(ErrorKind::Settings, format!("{other:#}"))),
        )
    }

    /// Takes the extension that gave a fence its language off the places in an error.
    pub(super) fn in_file(mut self, name: &str) -> Self {
        if let Self::CannotRun(error) = &mut self {
            let frames = error.stack.iter_mut().map(|frame| &mut frame.site);
            for site in error.labels.iter_mut().map(|label| &mut label.site).chain(frames) {
                if site.file.rsplit_once('.').is_some_and(|(stem, _)| stem == name) {
                    site.file = name.into();
                }
            }
        }
        self
    }

    /// What a wrong claim should state.
    pub(super) fn correction(&self) -> Option<&[String]> {
        match self {
            Self::Wrong { difference, .. } => Some(&difference.new),
            _ => None,
        }
    }
}
