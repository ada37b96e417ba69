//! Microtasks kept other work waiting until a limit ended the run.

use crate::findings::code::Code;
use crate::trace::{Index, StepKind};
use crate::{ErrorKind, Finding, Limit, Stop, say};

/// When time or memory ran out first, this many microtasks in a row count as a storm.
const STORM: usize = 10_000;

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    find(code, index).into_iter().collect()
}

fn find(code: &Code<'_>, index: &Index<'_>) -> Option<Finding> {
    let Some(Stop::Halted(error)) = &index.trace.stop else { return None };
    let turn = index.turns().next_back()?;
    let microtasks = turn.iter().filter(|step| step.in_checkpoint()).count();
    let agent = index.trace.steps.last().and_then(|step| step.agent.as_deref());
    let pending = index.tasks().filter(|job| job.is_left_over() && job.agent == agent);
    let starved = pending.min_by(|a, b| a.ready_ms.total_cmp(&b.ready_ms));
    match error.kind {
        ErrorKind::Limit(Limit::Microtasks) => {}
        ErrorKind::Limit(Limit::Timeout | Limit::Memory) if microtasks >= STORM && starved.is_some() => {}
        _ => return None,
    }
    let (last, site) = turn.iter().rev().find_map(|step| Some((step, step.own_site()?)))?;
    let kind = match last.kind {
        StepKind::NextTick => say!(code, "microtask-starvation-next-tick"),
        _ => say!(code, "microtask-starvation-microtask"),
    };
    let name =
        starved.map_or_else(|| say!(code, "microtask-starvation-other-work"), |job| job.label.to_owned());
    let message = say!(code, "microtask-starvation", count = microtasks, kind, starved = name);
    let help = say!(code, "microtask-starvation-help");
    let starved_at =
        starved.and_then(|job| code.label(job.queued.site()?, say!(code, "microtask-starvation-label")));
    Some(Finding::new(site.clone(), message, help).with_related(starved_at).in_step(turn.first()))
}
