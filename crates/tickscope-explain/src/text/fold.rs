//! Decides which steps a long run shows one by one.
//!
//! A step is familiar once its like has been shown a few times, and a stretch of familiar steps is one part.
//! That needs no period, so it also folds a pool whose requests finish in any order.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use tickscope::TaskSource;
use tickscope::trace::{Effect, Step, StepKind};

use crate::interleaving::Slice;
use crate::run::{Run, package_of};

const SHOWN_BEFORE_FAMILIAR: usize = 3;
const SHORTEST_FOLD: usize = 12;

#[derive(Debug)]
pub(super) enum Part<'t> {
    Slice(Slice<'t>),
    /// Style, layout and paint of one frame.
    Rendering(&'t [Step]),
    /// Steps of one package that neither print nor change the page: its listeners of one task, or its microtasks for
    /// one line of the program.
    Package(&'t str, &'t [Step]),
    Repeats(&'t [Step]),
}

pub(super) fn fold<'t>(run: &Run<'t>) -> Vec<Part<'t>> {
    let familiar = familiar_steps(run);
    let mut parts = Vec::new();
    let is_stretch = |a: &Slice, b: &Slice| {
        a.is_whole()
            && b.is_whole()
            && a.step.id + 1 == b.step.id
            && familiar[a.step.id] == familiar[b.step.id]
    };
    for slices in run.slices.chunk_by(is_stretch) {
        if !slices[0].is_whole() {
            parts.push(Part::Slice(slices[0].clone()));
            continue;
        }
        let stretch = &run.trace.steps[slices[0].step.id..][..slices.len()];
        if !familiar[stretch[0].id] {
            parts.extend(gather(stretch));
            continue;
        }
        // A fold is either the rest of a turn or a series of turns.
        let next_turn = stretch.iter().position(|step| run.starts_turn(step)).unwrap_or(stretch.len());
        for steps in <[&[Step]; 2]>::from(stretch.split_at(next_turn)) {
            if steps.len() >= SHORTEST_FOLD {
                parts.push(Part::Repeats(steps));
            } else {
                parts.extend(gather(steps));
            }
        }
    }
    parts
}

fn familiar_steps(run: &Run) -> Vec<bool> {
    let steps = &run.trace.steps;
    let mut seen = HashMap::<u64, usize>::new();
    let mut familiar = vec![false; steps.len()];
    for step in steps {
        let times = seen.entry(likeness(run, step)).or_default();
        familiar[step.id] = *times >= SHOWN_BEFORE_FAMILIAR;
        *times += 1;
    }
    for id in run.trace.findings.iter().filter_map(|finding| finding.step) {
        familiar[id] = false;
    }
    // Whatever is shown is shown under its task.
    for turn in steps.chunk_by(|a, b| a.turn == b.turn) {
        familiar[turn[0].id] = turn.iter().all(|step| familiar[step.id]);
    }
    familiar
}

/// Steps are alike if they come from the same place and print from the same places.
fn likeness<'t>(run: &Run<'t>, step: &'t Step) -> u64 {
    let mut hasher = DefaultHasher::new();
    (step.queue(), &step.agent, &step.site, &step.user_site).hash(&mut hasher);
    (label_stem(step), step.remark.is_some()).hash(&mut hasher);
    for act in run.acts_of(step).filter(|act| matches!(act.action.effect, Effect::Print { .. })) {
        act.own_site().hash(&mut hasher);
    }
    hasher.finish()
}

/// The label up to its delay or query, which differ from one round to the next.
pub(super) fn label_stem(step: &Step) -> Option<&str> {
    step.label.split(|letter: char| letter.is_ascii_digit() || letter == '?').next()
}

/// Joins the neighbours that a reader sees as one thing.
fn gather(steps: &[Step]) -> impl Iterator<Item = Part<'_>> {
    let together = |a: &Step, b: &Step| {
        let same_reason = a.kind == b.kind && (!a.in_checkpoint() || a.nearest_site() == b.nearest_site());
        let same_package = quiet_package(a).is_some() && quiet_package(a) == quiet_package(b);
        a.turn == b.turn && (is_rendering(a) && is_rendering(b) || same_package && same_reason)
    };
    steps.chunk_by(together).map(|group| match (group, quiet_package(&group[0])) {
        ([step], _) => Part::Slice(Slice::whole(step)),
        (_, Some(package)) => Part::Package(package, group),
        (_, None) => Part::Rendering(group),
    })
}

fn is_quiet(step: &Step) -> bool {
    !step.actions.iter().any(|action| matches!(action.effect, Effect::Print { .. } | Effect::Change { .. }))
}

fn is_rendering(step: &Step) -> bool {
    step.queue().is(TaskSource::Rendering) && is_quiet(step)
}

fn quiet_package(step: &Step) -> Option<&str> {
    package_of(step.site.as_ref()?).filter(|_| step.kind != StepKind::Script && is_quiet(step))
}
