//! How a program ends.

use std::cell::{Cell, RefCell};

use boa_engine::Context;
use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use tickscope_core::Task;

use crate::agent::exceptions::exit;
use crate::agent::{Agent, Hook, Progress, Queued};
use crate::trace::{Note, Opening, Site, StepKind};
use crate::{Error, ErrorKind, Stop, TaskSource};

/// Node's exit code when a top-level `await` never resumes.
const UNSETTLED_MODULE: i32 = 13;

#[derive(Default)]
pub(super) struct Ending {
    pub(super) entry_module: RefCell<Option<JsPromise>>,
    /// A program was started, and its end hasn't been dealt with.
    pub(super) is_running: Cell<bool>,
    /// How many turns had run when Node last emitted `beforeExit`.
    drained_at: Cell<Option<u32>>,
}

/// Nothing keeps the loop alive. On Node, a `beforeExit` listener may revive it.
pub(super) fn drain(agent: &Agent, context: &mut Context) -> Progress {
    let turns = Some(agent.run.tasks.event_loop.borrow().turns());
    if !agent.realm.hooks.has(Hook::BeforeExit)
        || agent.realm.unit::<Ending>().drained_at.replace(turns) == turns
    {
        return Progress::Done;
    }
    begin_event(agent, "beforeExit event");
    let result = agent.realm.hooks.call(Hook::BeforeExit, &[], context);
    agent.end_turn(result.map(drop), context);
    Progress::Ran
}

fn begin_event(agent: &Agent, label: &str) {
    let note = || Note { label: label.into(), ..Note::default() };
    agent.begin_turn(|| Opening { kind: StepKind::Task, source: Some("process"), ..Opening::new(note()) });
}

/// The line of the scenario whose input or step `task` is part of.
pub(super) fn scenario_site(agent: &Agent, task: &Task<Queued>) -> Option<Site> {
    if task.spec.source != TaskSource::UserInteraction {
        return None;
    }
    let site = agent.run.stacks.site(task.work.note.as_ref()?.origin?)?;
    (*site.file == agent.run.settings.scenario.name).then_some(site)
}

/// A run that stops with some of its scenario undone has not passed.
fn fail_for_undone_steps(agent: &Agent) {
    let undone = agent.run.tasks.event_loop.borrow().pending().find_map(|task| scenario_site(agent, task));
    let Some(site) = undone else { return };
    let message = "the run reached --until before the scenario was done";
    let error = Error::new(ErrorKind::Assertion, message)
        .with_label(agent.run.sources.label(site, "this was still waiting"))
        .with_help("give a later --until, or none");
    agent.run.output.fail(error);
}

/// What follows a whole run: the scenario's assertions, Node's exit, and the check that a schedule was used up.
pub(super) fn finish(agent: &Agent, stop: &Stop, context: &mut Context) -> Result<(), Error> {
    let ending = agent.realm.unit::<Ending>();
    if !ending.is_running.take() {
        return Ok(());
    }
    if *stop == Stop::TimeReached {
        fail_for_undone_steps(agent);
    }
    super::assertions::check(agent, context);
    if agent.profile().is_node() && *stop == Stop::Finished {
        begin_event(agent, "exit event");
        let unsettled =
            ending.entry_module.take().is_some_and(|module| module.state() == PromiseState::Pending);
        let code = exit(agent, unsettled.then_some(UNSETTLED_MODULE), context);
        agent.checkpoint(context);
        if code != 0 {
            agent.halt(Stop::Exited(code));
        }
    }
    if let Some(tracer) = &agent.run.tracer {
        tracer.flush();
    }
    let used_up = agent.run.tasks.event_loop.borrow_mut().scheduler().finish();
    used_up.inspect_err(|misfit| agent.halt(Stop::Halted(misfit.clone().into()))).map_err(Error::from)
}
