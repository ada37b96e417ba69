//! A page's way from the end of parsing to its `load` event.
//!
//! <https://html.spec.whatwg.org/#the-end>

use std::cell::Cell;

use boa_engine::{Context, JsResult, JsString, JsValue, NativeFunction};
use tickscope_core::{Priority, TaskId, TaskSpec};

use crate::TaskSource;
use crate::agent::{Agent, Due, Hook, Work};
use crate::boa::{function, text_argument};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    Parsing,
    Parsed,
    Interactive,
    ContentLoaded,
    /// A runtime that was given no program has no page to load.
    #[default]
    Complete,
}

#[derive(Default)]
pub(super) struct Loading {
    stage: Cell<Stage>,
    /// What `DOMContentLoaded` and `load` still wait for.
    holds: [Cell<u32>; 2],
    /// The task that goes on with it, from its queueing to its end.
    task: Cell<Option<TaskId>>,
    observed: Cell<bool>,
}

/// A module runs once its page has been parsed.
pub(crate) fn begin(agent: &Agent, is_module: bool) {
    agent.realm.unit::<Loading>().stage.set(if is_module { Stage::Interactive } else { Stage::Parsing });
}

/// `at_once` puts the next stage ahead of the tasks that are already waiting.
pub(crate) fn finish_parsing(agent: &Agent, at_once: bool, context: &mut Context) {
    let stage = &agent.realm.unit::<Loading>().stage;
    stage.set(if stage.get() == Stage::Parsing { Stage::Parsed } else { stage.get() });
    queue_advance(agent, at_once, context);
}

fn queue_advance(agent: &Agent, at_once: bool, context: &mut Context) {
    let loading = agent.realm.unit::<Loading>();
    if loading.task.get().is_some() || matches!(loading.stage.get(), Stage::Parsing | Stage::Complete) {
        return;
    }
    let priority = if at_once { Priority::UserBlockingContinuation } else { Priority::default() };
    let spec =
        TaskSpec { silent: !loading.observed.get(), priority, ..TaskSpec::new(TaskSource::DomManipulation) };
    // Going ahead is the host's habit, so the tasks that are waiting may still come first.
    let spec = TaskSpec { lane: spec.lane.filter(|_| !at_once), ..spec };
    let label = if loading.stage.get() == Stage::ContentLoaded {
        "the page has loaded"
    } else {
        "the page is parsed"
    };
    loading.task.set(Some(agent.run.tasks.queue(spec, Due::NOW, label, Work::native(advance), context)));
}

/// DEVIATION: Chromium fires `load` in the same task as `DOMContentLoaded`, if nothing holds it back.
fn advance(agent: &Agent, context: &mut Context) -> JsResult<()> {
    let loading = agent.realm.unit::<Loading>();
    let reach = |stage, names: &[&str], context: &mut Context| {
        loading.stage.set(stage);
        names.iter().try_for_each(|name| {
            agent.realm.hooks.call(Hook::Loading, &[JsString::from(*name).into()], context).map(drop)
        })
    };
    let is_free = |stage, hold: usize| loading.stage.get() == stage && loading.holds[hold].get() == 0;
    if loading.stage.get() == Stage::Parsed {
        reach(Stage::Interactive, &["interactive"], context)?;
    }
    let fires_content_loaded = is_free(Stage::Interactive, 0);
    if fires_content_loaded {
        reach(Stage::ContentLoaded, &["DOMContentLoaded"], context)?;
    }
    loading.task.take();
    match is_free(Stage::ContentLoaded, 1) {
        true if fires_content_loaded && agent.profile().load_has_its_own_task => {
            queue_advance(agent, false, context)
        }
        true => reach(Stage::Complete, &["complete", "load"], context)?,
        false => {}
    }
    Ok(())
}

pub(super) fn finish_parsing_page(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    finish_parsing(&agent, agent.profile().content_loaded_goes_first, context);
    Ok(JsValue::undefined())
}

pub(super) fn observe(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    agent.realm.unit::<Loading>().observed.set(true);
    if let Some(task) = agent.realm.unit::<Loading>().task.get() {
        agent.run.tasks.event_loop.borrow_mut().update(task, |spec| spec.silent = false);
    }
    Ok(JsValue::undefined())
}

pub(super) fn ready_state(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = match Agent::of(context).realm.unit::<Loading>().stage.get() {
        Stage::Parsing | Stage::Parsed => "loading",
        Stage::Interactive | Stage::ContentLoaded => "interactive",
        Stage::Complete => "complete",
    };
    Ok(JsString::from(name).into())
}

pub(super) fn hold(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let index = usize::from(text_argument(args, 0, context)? == "complete");
    Agent::of(context).realm.unit::<Loading>().holds[index].update(|holds| holds + 1);
    let release = move |_: &_, _: &[_], held: &boa_gc::GcRefCell<bool>, context: &mut Context| {
        let agent = Agent::of(context);
        let holds = &agent.realm.unit::<Loading>().holds[index];
        if std::mem::take(&mut *held.borrow_mut()) && holds.replace(holds.get() - 1) == 1 {
            queue_advance(&agent, index == 0 && agent.profile().content_loaded_goes_first, context);
        }
        Ok(JsValue::undefined())
    };
    let release = NativeFunction::from_copy_closure_with_captures(release, boa_gc::GcRefCell::new(true));
    Ok(function("release", release, context).into())
}
