//! What the scenario says about the window.

use crate::agent::Agent;
use crate::platform::bindings::{Ops, ops};
use crate::scenario::Gesture;

pub(super) const OPS: Ops = ops! {
    windowSize() -> "[width: number, height: number]" = |agent: &Agent| agent.run.settings.scenario.world.window_size().to_vec();
    /// What each `scroll_to` of the scenario names.
    scrollTargets() = scroll_targets;
};

fn scroll_targets(agent: &Agent) -> Vec<String> {
    let world = &agent.run.settings.scenario.world;
    let targets = world.inputs.iter().flatten().chain(&world.steps).filter_map(|cue| match &cue.gesture {
        Gesture::ScrollTo { target } => Some(target.clone()),
        _ => None,
    });
    targets.collect()
}
