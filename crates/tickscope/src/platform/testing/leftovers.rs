//! Work that a test begins and doesn't wait for.

use std::cell::RefCell;

use tickscope_core::TaskId;

use crate::agent::Agent;
use crate::trace::Site;

/// The tasks that the user's code had queued at some moment, soonest first.
#[derive(Default)]
pub(crate) struct Leftovers(RefCell<Vec<(TaskId, Site)>>);

impl Leftovers {
    pub(super) fn note(&self, agent: &Agent) {
        let world = agent.run.tasks.event_loop.borrow();
        let mut pending = Vec::from_iter(world.pending());
        pending.sort_by_key(|task| (task.due.at, task.id));
        let placed = pending.into_iter().filter_map(|task| {
            Some((task.id, agent.run.stacks.user_site(task.work.note.as_ref()?.origin?)?))
        });
        self.0.replace(placed.collect());
    }

    /// The line that queued the first of them that is no longer waiting.
    pub(crate) fn first_that_ran(&self, agent: &Agent) -> Option<Site> {
        let world = agent.run.tasks.event_loop.borrow();
        self.0.borrow().iter().find(|(id, _)| world.task(*id).is_none()).map(|(_, site)| site.clone())
    }
}
