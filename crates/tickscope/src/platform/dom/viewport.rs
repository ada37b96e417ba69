//! What the scenario says about the window.

use boa_engine::value::TryIntoJs;
use boa_engine::{Context, JsResult, JsValue};

use crate::agent::Agent;
use crate::scenario::Gesture;

/// `windowSize()`
pub(super) fn window_size(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    Agent::of(context).run.settings.scenario.world.window_size().to_vec().try_into_js(context)
}

/// `scrollTargets()`
pub(super) fn scroll_targets(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let world = &agent.run.settings.scenario.world;
    let targets = world.inputs.iter().flatten().chain(&world.steps).filter_map(|cue| match &cue.gesture {
        Gesture::ScrollTo { target } => Some(target.clone()),
        _ => None,
    });
    targets.collect::<Vec<_>>().try_into_js(context)
}
