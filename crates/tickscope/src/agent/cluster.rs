//! The agents of one run: the first, and its workers.
//!
//! <https://html.spec.whatwg.org/#agent-clusters>

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::{Context, JsValue};
use rustc_hash::FxHashMap;
use tickscope_core::{AgentId, Turn};

use super::{Agent, Hook, Queued, exceptions};
use crate::Stop;

#[derive(Default)]
pub(crate) struct Cluster {
    workers: RefCell<BTreeMap<AgentId, Rc<Worker>>>,
    /// The inert data that the platform keeps for all agents, such as locks and databases.
    pub(crate) shared: RefCell<FxHashMap<String, JsValue>>,
}

struct Worker {
    parent: AgentId,
    context: RefCell<Context>,
}

impl Cluster {
    /// How many workers are alive.
    pub(crate) fn size(&self) -> usize {
        self.workers.borrow().len()
    }

    pub(crate) fn add(&self, parent: AgentId, context: Context) {
        let id = Agent::of(&context).id;
        self.workers.borrow_mut().insert(id, Rc::new(Worker { parent, context: context.into() }));
    }

    /// Ends the running worker, and those that it made.
    pub(crate) fn end(&self, agent: &Agent) {
        let mut ended = vec![agent.id];
        // A worker comes after its parent.
        self.workers.borrow_mut().retain(|id, worker| {
            let ends = ended.contains(id) || ended.contains(&worker.parent);
            ended.extend(ends.then_some(*id));
            !ends
        });
        ended.into_iter().for_each(|id| agent.run.tasks.cancel_all(id));
    }

    /// Each worker holds the cluster, so none is freed before this.
    pub(crate) fn dissolve(&self) {
        self.workers.take();
    }

    /// Runs a worker's task. Gives the reason if that ends the whole run.
    pub(super) fn run_task(&self, turn: Turn<Queued>) -> Option<Stop> {
        let worker = self.workers.borrow().get(&turn.agent)?.clone();
        let context = &mut *worker.context.borrow_mut();
        let agent = Agent::of(context);
        agent.run_task(turn, context);
        let is_alive = || self.workers.borrow().contains_key(&agent.id);
        if is_alive() && !agent.is_halted() && has_run_dry(&agent, context) {
            agent.halt(Stop::Exited(exceptions::exit(&agent, None, context)));
        }
        match agent.halt.take() {
            Some(Stop::Exited(code)) => _ = agent.realm.hooks.call(Hook::Ended, &[code.into()], context),
            Some(stop) => return Some(stop),
            None => {}
        }
        if !is_alive() {
            agent.run.tasks.cancel_all(agent.id);
        }
        None
    }
}

/// A Node worker ends when nothing keeps its loop alive. A browser's has no such hook.
fn has_run_dry(agent: &Agent, context: &mut Context) -> bool {
    agent.run.tasks.event_loop.borrow().pending().all(|task| task.spec.weak)
        && matches!(agent.realm.hooks.call(Hook::IsWaiting, &[], context), Ok(Some(waits)) if !waits.to_boolean())
}
