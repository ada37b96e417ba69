//! A page's way from the end of parsing to its `load` event.
//!
//! <https://html.spec.whatwg.org/#the-end>

use std::cell::Cell;

use boa_engine::{Context, JsResult, JsString, JsValue, NativeFunction};
use tickscope_core::{Priority, TaskId, TaskSpec};

use super::{Hook, function, text_argument};
use crate::engine::{Due, State, Work};
use crate::{Host, TaskSource};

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
pub(super) fn begin(state: &State, is_module: bool) {
    state.platform.loading.stage.set(if is_module { Stage::Interactive } else { Stage::Parsing });
}

/// `at_once` puts the next stage ahead of the tasks that are already waiting.
pub(super) fn finish_parsing(state: &State, at_once: bool, context: &mut Context) {
    let stage = &state.platform.loading.stage;
    stage.set(if stage.get() == Stage::Parsing { Stage::Parsed } else { stage.get() });
    queue_advance(state, at_once, context);
}

fn queue_advance(state: &State, at_once: bool, context: &mut Context) {
    let loading = &state.platform.loading;
    if loading.task.get().is_some() || matches!(loading.stage.get(), Stage::Parsing | Stage::Complete) {
        return;
    }
    let priority = if at_once { Priority::UserBlockingContinuation } else { Priority::default() };
    let spec =
        TaskSpec { silent: !loading.observed.get(), priority, ..TaskSpec::new(TaskSource::DomManipulation) };
    let label = if loading.stage.get() == Stage::ContentLoaded {
        "the page has loaded"
    } else {
        "the page is parsed"
    };
    loading.task.set(Some(state.queue_task(spec, Due::NOW, label, Work::native(advance), context)));
}

/// DEVIATION: Chromium fires `load` in the same task as `DOMContentLoaded`, if nothing holds it back.
fn advance(state: &State, context: &mut Context) -> JsResult<()> {
    let loading = &state.platform.loading;
    let reach = |stage, names: &[&str], context: &mut Context| {
        loading.stage.set(stage);
        names.iter().try_for_each(|name| {
            state.call_hook(Hook::Loading, &[JsString::from(*name).into()], context).map(drop)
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
        true if fires_content_loaded && state.host() == Host::Firefox => queue_advance(state, false, context),
        true => reach(Stage::Complete, &["complete", "load"], context)?,
        false => {}
    }
    Ok(())
}

pub(super) fn finish_parsing_page(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    finish_parsing(&state, state.host() == Host::Chromium, context);
    Ok(JsValue::undefined())
}

pub(super) fn observe(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let state = State::of(context);
    state.platform.loading.observed.set(true);
    if let Some(task) = state.platform.loading.task.get() {
        state.tasks.borrow_mut().update(task, |spec| spec.silent = false);
    }
    Ok(JsValue::undefined())
}

pub(super) fn ready_state(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let name = match State::of(context).platform.loading.stage.get() {
        Stage::Parsing | Stage::Parsed => "loading",
        Stage::Interactive | Stage::ContentLoaded => "interactive",
        Stage::Complete => "complete",
    };
    Ok(JsString::from(name).into())
}

pub(super) fn hold(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let index = usize::from(text_argument(args, 0, context)? == "complete");
    State::of(context).platform.loading.holds[index].update(|holds| holds + 1);
    let release = move |_: &_, _: &[_], held: &boa_gc::GcRefCell<bool>, context: &mut Context| {
        let state = State::of(context);
        let holds = &state.platform.loading.holds[index];
        if std::mem::take(&mut *held.borrow_mut()) && holds.replace(holds.get() - 1) == 1 {
            queue_advance(&state, index == 0 && state.host() == Host::Chromium, context);
        }
        Ok(JsValue::undefined())
    };
    let release = NativeFunction::from_copy_closure_with_captures(release, boa_gc::GcRefCell::new(true));
    Ok(function("release", release, context).into())
}
