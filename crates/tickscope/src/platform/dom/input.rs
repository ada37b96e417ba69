//! Real clicks and key presses, as tasks. `js/dom/input.js` turns each into events.

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use boa_engine::{Context, JsResult, JsString, JsValue};
use tickscope_core::{DelayRange, Moment, TaskSpec};

use crate::agent::{Agent, Due, Work};
use crate::boa::limits::unwind;
use crate::boa::text_argument;
use crate::platform::bindings::{self, done};
use crate::scenario::{Input, Press};
use crate::trace::Note;
use crate::{Error, ErrorKind, Program, Stop, TaskSource};

const USUAL_TYPING_GAP: Duration = Duration::from_millis(100);

/// Where the scenario has the input that is being delivered.
#[derive(Default)]
struct Delivering(RefCell<Option<Range<usize>>>);

pub(crate) enum Action {
    Click(String),
    Type(String, char),
    /// In the focused element, unless there is a selector.
    Press(Option<String>, String),
}

impl Action {
    fn label(&self) -> String {
        match self {
            Self::Click(selector) => format!("click on {selector}"),
            Self::Type(selector, character) => format!("type {character:?} into {selector}"),
            Self::Press(_, key) => format!("press {key}"),
        }
    }

    /// `span` is the selector's place in the scenario.
    fn into_work(self, span: Option<Range<usize>>) -> Work {
        let text = |text: &str| JsValue::from(JsString::from(text));
        let (name, args) = match self {
            Self::Click(selector) => ("click", vec![text(&selector)]),
            Self::Type(selector, character) => ("type", vec![text(&selector), text(&character.to_string())]),
            Self::Press(selector, key) => {
                ("press", vec![selector.as_deref().map(text).unwrap_or_default(), text(&key)])
            }
        };
        Work::native(move |agent, context| {
            agent.unit::<Delivering>().0.replace(span);
            bindings::call("dom/input.js", name, &args, context).map(drop)
        })
    }
}

pub(crate) fn inject(agent: &Agent, action: Action, context: &mut Context) {
    let note = agent.tasks.note(context, None, || action.label().into());
    agent.tasks.queue_noted(
        TaskSpec::new(TaskSource::UserInteraction),
        Due::NOW,
        note,
        action.into_work(None),
    );
}

/// A mistake in the input that is being delivered. The scenario's ends the run; an embedder's is only a failure.
fn refuse(agent: &Agent, message: String) {
    match agent.unit::<Delivering>().0.take() {
        Some(span) => agent.halt(Stop::Halted(agent.settings.scenario.error(message, span))),
        None => agent.output.fail(Error::new(ErrorKind::Scenario, message)),
    }
}

pub(super) fn fail_scenario(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    refuse(&agent, text_argument(args, 0, context)?);
    if agent.is_halted() { Err(unwind()) } else { done(()) }
}

fn actions_of(input: &Input) -> (Vec<Action>, Range<usize>) {
    match (&input.click, &input.typing, &input.press) {
        (Some(click), ..) => (vec![Action::Click(click.get_ref().clone())], click.span()),
        (_, Some(typing), _) => {
            let typed =
                typing.text.chars().map(|character| Action::Type(typing.into.get_ref().clone(), character));
            (typed.collect(), typing.into.span())
        }
        (.., Some(press)) => match press.get_ref() {
            Press::Focused(key) => (vec![Action::Press(None, key.clone())], press.span()),
            Press::In { key, r#in } => (vec![Action::Press(r#in.clone(), key.clone())], press.span()),
        },
        _ => Default::default(),
    }
}

/// Inputs at fixed times share a lane, and keep their order. One with a range may pass the others.
pub(crate) fn queue_scenario(agent: &Agent) {
    let scenario = &agent.settings.scenario;
    agent.sources.add_file(&Program::new(&scenario.name, &scenario.text));
    let mut timed = Vec::new();
    for (own_lane, input) in (1..).zip(scenario.tables.input.iter().map(toml::Spanned::get_ref)) {
        let every = input.typing.as_ref().and_then(|typing| typing.every);
        let every = every.unwrap_or(DelayRange::new(USUAL_TYPING_GAP, USUAL_TYPING_GAP));
        let lane =
            if [input.at, every].iter().all(|range| range.low() == range.high()) { 0 } else { own_lane };
        let (actions, span) = actions_of(input);
        let mut due = Moment::default();
        for (action, wait) in actions.into_iter().zip([input.at].into_iter().chain(std::iter::repeat(every)))
        {
            due = agent.tasks.event_loop.borrow_mut().free_moment(due, wait, wait.middle());
            timed.push((due, lane, action, span.clone()));
        }
    }
    // A task's name in a schedule must not depend on the free delays.
    timed.sort_by_key(|(due, lane, ..)| (*lane, due.at));
    for (due, lane, action, span) in timed {
        let origin = agent.stacks.origin_of_site(scenario.label(span.clone()).site);
        let note = Box::new(Note { label: action.label().into(), origin, ..Note::default() });
        let spec = TaskSpec { lane: Some(lane), ..TaskSpec::new(TaskSource::UserInteraction) };
        agent.tasks.queue_noted(spec, Due::At(due), Some(note), action.into_work(Some(span)));
    }
}
