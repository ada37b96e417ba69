//! A page's way from the end of parsing to its `load` event.
//!
//! <https://html.spec.whatwg.org/#the-end>

use std::cell::Cell;

use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction};
use tickscope_core::{Priority, TaskId, TaskSpec};

use crate::TaskSource;
use crate::agent::{Agent, Due, Hook, Work};
use crate::boa::function;
use crate::platform::bindings::{Ops, enumeration, ops};

pub(super) const OPS: Ops = ops! {
    /// Tells `explore` that the program can tell when the page loads: it listens, or reads `readyState`.
    observeLoading() = observe;
    readyState() -> "'loading' | 'interactive' | 'complete'" = ready_state;
    /// An HTML page's parser is done: queues the tasks that call the `loading` hook.
    finishParsing() = finish_parsing_page;
    /// Holds a stage back until the function returned is called.
    holdLoading(stage) -> "() => void" = hold;
};

#[derive(Clone, Copy, PartialEq)]
enum HeldStage {
    ContentLoaded,
    Complete,
}

enumeration! {
    HeldStage {
        "DOMContentLoaded" => ContentLoaded,
        "complete" => Complete,
    }
}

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
    let is_free =
        |stage, held: HeldStage| loading.stage.get() == stage && loading.holds[held as usize].get() == 0;
    if loading.stage.get() == Stage::Parsed {
        reach(Stage::Interactive, &["interactive"], context)?;
    }
    let fires_content_loaded = is_free(Stage::Interactive, HeldStage::ContentLoaded);
    if fires_content_loaded {
        reach(Stage::ContentLoaded, &["DOMContentLoaded"], context)?;
    }
    loading.task.take();
    match is_free(Stage::ContentLoaded, HeldStage::Complete) {
        true if fires_content_loaded && agent.profile().load_has_its_own_task => {
            queue_advance(agent, false, context)
        }
        true => reach(Stage::Complete, &["complete", "load"], context)?,
        false => {}
    }
    Ok(())
}

fn finish_parsing_page(context: &mut Context) {
    let agent = Agent::of(context);
    finish_parsing(&agent, agent.profile().content_loaded_goes_first, context);
}

fn observe(agent: &Agent) {
    agent.realm.unit::<Loading>().observed.set(true);
    if let Some(task) = agent.realm.unit::<Loading>().task.get() {
        agent.run.tasks.event_loop.borrow_mut().update(task, |spec| spec.silent = false);
    }
}

fn ready_state(agent: &Agent) -> &'static str {
    match agent.realm.unit::<Loading>().stage.get() {
        Stage::Parsing | Stage::Parsed => "loading",
        Stage::Interactive | Stage::ContentLoaded => "interactive",
        Stage::Complete => "complete",
    }
}

fn hold(stage: HeldStage, context: &mut Context) -> JsObject {
    Agent::of(context).realm.unit::<Loading>().holds[stage as usize].update(|holds| holds + 1);
    let release = move |_: &_, _: &[_], held: &boa_gc::GcRefCell<bool>, context: &mut Context| {
        let agent = Agent::of(context);
        let holds = &agent.realm.unit::<Loading>().holds[stage as usize];
        if std::mem::take(&mut *held.borrow_mut()) && holds.replace(holds.get() - 1) == 1 {
            queue_advance(
                &agent,
                stage == HeldStage::ContentLoaded && agent.profile().content_loaded_goes_first,
                context,
            );
        }
        Ok(JsValue::undefined())
    };
    let release = NativeFunction::from_copy_closure_with_captures(release, boa_gc::GcRefCell::new(true));
    function("release", release, context)
}
