//! What the user does, as tasks. `js/dom/input.js` turns each gesture into events.

mod hand;
mod steps;
mod timed;

use boa_engine::{Context, JsResult, JsValue};
use serde::Deserialize;
use tickscope_core::TaskSpec;

use super::bindings::{self, Api};
use crate::agent::{Agent, Due, Work};
use crate::scenario::{Cue, Gesture, Span};
use crate::trace::Note;
use crate::{Error, ErrorKind, Program, Stop, TaskSource};

pub(super) const API: Api = Api { natives: &[("input", hand::OPS)], ..Api::EMPTY };

/// Why a gesture can't be made now: a `Finding` of `js/locators/types.d.ts`.
#[derive(Deserialize)]
struct Obstacle {
    problem: Problem,
    why: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Problem {
    /// The selector or the key is malformed, so no wait would help.
    Invalid,
    Missing,
    Unreachable,
    Disabled,
    ReadOnly,
    OtherText,
}

/// Sets the scenario's inputs and steps going.
pub(crate) fn begin(agent: &Agent) {
    let scenario = &agent.run.settings.scenario;
    agent.run.sources.add_file(&Program::new(&scenario.name, &scenario.text));
    timed::queue_all(agent);
    steps::begin(agent);
}

/// An embedder's gesture. A mistake in it is a failure, and the run goes on.
pub(crate) fn inject(agent: &Agent, gesture: Gesture, context: &mut Context) {
    let note = agent.run.tasks.note(context, None, || gesture.to_string().into());
    let work = Work::native(move |agent, context| {
        if let Some(message) = timed::deliver(agent, &Cue::at_once(gesture), None, context)? {
            agent.run.output.fail(Error::new(ErrorKind::Scenario, message));
        }
        Ok(())
    });
    agent.run.tasks.queue_noted(TaskSpec::new(TaskSource::UserInteraction), Due::NOW, note, work);
}

/// Calls a function of `js/dom/input.js` that takes a gesture.
fn ask(name: &str, gesture: &Gesture, is_step: bool, context: &mut Context) -> JsResult<Option<Obstacle>> {
    let gesture = JsValue::from_json(&serde_json::to_value(gesture).unwrap_or_default(), context)?;
    let answer = bindings::call("dom/input.js", name, &[gesture, is_step.into()], context)?;
    Ok(answer.to_json(context)?.and_then(|obstacle| serde_json::from_value(obstacle).ok()))
}

fn note_at(agent: &Agent, label: &str, span: &Span) -> Option<Box<Note>> {
    let origin = agent.run.stacks.origin_of_site(agent.run.settings.scenario.label(span.clone()).site);
    Some(Box::new(Note { label: label.into(), origin, ..Note::default() }))
}

/// A task that keeps no order with the timed inputs.
fn unordered() -> TaskSpec {
    TaskSpec { lane: None, ..TaskSpec::new(TaskSource::UserInteraction) }
}

/// A mistake in the scenario ends the run.
fn refuse(agent: &Agent, message: String, cue: &Cue) {
    agent.halt(Stop::Halted(agent.run.settings.scenario.error(message, cue.span.clone())));
}
