//! The legal orders of an example, each as a traced run.

use anyhow::Result;
use tickscope::explore::{Explorer, Outcome};
use tickscope::trace::StepKind;
use tickscope_process::{Pool, Run};

use super::doubt::uses_chance;
use super::setup::Setup;
use crate::find::Claim;
use crate::stated::{Context, Stated};

/// How many outcomes are run again, to learn which line of code printed what.
const MOST_REPLAYS: usize = 24;

pub(super) struct Orders {
    /// The default order is the first.
    pub(super) runs: Vec<Run>,
    /// Whether the search found every outcome.
    pub(super) is_complete: bool,
    /// Whether `runs` has every outcome that it found.
    pub(super) are_all_here: bool,
}

impl Orders {
    pub(super) fn only(run: Run) -> Self {
        Self { runs: vec![run], is_complete: true, are_all_here: true }
    }

    pub(super) fn search(setup: &Setup, usual: Run, claims: &[&Claim], explorer: &Explorer) -> Result<Self> {
        let has_fixed_order =
            |kind| matches!(kind, StepKind::Script | StepKind::Microtask | StepKind::NextTick);
        let is_one_script = usual.trace.files.len() <= 1 && setup.subject.example.extension != "html";
        let is_fixed = is_one_script && usual.trace.steps.iter().all(|step| has_fixed_order(step.kind));
        if is_fixed && setup.settings.until.is_none() && !uses_chance(&setup.subject.example.code) {
            return Ok(Self::only(usual));
        }
        let job = setup.job()?;
        let workers = Pool::new(&job)?;
        let report = workers.search(explorer)?;
        let others = report.outcomes.get(1..).unwrap_or_default();
        let (near, far) = others.split_at(others.len().min(MOST_REPLAYS));
        let mut runs = vec![usual];
        for outcome in
            near.iter().chain(claims.iter().take(MOST_REPLAYS).flat_map(|claim| witnesses(claim, far)))
        {
            runs.push(workers.replay(&outcome.schedule)?);
        }
        Ok(Self { runs, is_complete: report.is_complete(), are_all_here: far.is_empty() })
    }
}

/// An outcome that prints what `claim` states, and one that doesn't.
fn witnesses<'o>(claim: &Claim, outcomes: &'o [Outcome]) -> impl Iterator<Item = &'o Outcome> + use<'o> {
    let context = Context::default();
    let stated = Stated::new(&claim.rows, &context);
    [true, false]
        .map(|wanted| outcomes.iter().find(|it| stated.matches(&it.lines) == wanted))
        .into_iter()
        .flatten()
}
