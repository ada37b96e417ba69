//! When something comes from outside. A traced run reports it, so that a real browser can be put through the same.

use std::time::Duration;

use tickscope_core::{DelayRange, EventId, Moment, Wait, WaitKind};

use crate::Event;
use crate::agent::Agent;
use crate::scenario::{ExternalEvent, ExternalKind, Waited};

pub(crate) struct Arrival {
    pub(crate) due: Moment,
    what: (EventId, ExternalKind),
    waited: Waited,
}

impl Arrival {
    /// It is due `range` after `from`: `usual` after it, unless the schedule says otherwise.
    pub(crate) fn plan(
        agent: &Agent,
        what: (EventId, ExternalKind),
        from: Moment,
        (range, usual): (DelayRange, Duration),
    ) -> Self {
        Self::after(agent, what, from, Wait::new(WaitKind::Stated, usual, range))
    }

    /// As `plan`, for a wait of any kind.
    pub(crate) fn after(agent: &Agent, what: (EventId, ExternalKind), from: Moment, wait: Wait) -> Self {
        let Wait { range, usual, .. } = wait;
        let due = agent.run.tasks.event_loop.borrow_mut().after(from, wait);
        let taken = due.at - from.at;
        let arrival = Self { due, what, waited: Waited { range, taken, departs: taken != usual } };
        arrival.report(agent, None);
        arrival
    }

    /// Reports what has just come, after a wait that something else planned.
    pub(crate) fn has_happened(agent: &Agent, what: (EventId, ExternalKind), waited: Waited) {
        let arrival = Self { due: agent.run.tasks.event_loop.borrow().now(), what, waited };
        arrival.report(agent, None);
        arrival.happen(agent);
    }

    /// To be called as its task begins.
    pub(crate) fn happen(&self, agent: &Agent) {
        self.report(agent, Some(agent.run.clock.now()));
    }

    fn report(&self, agent: &Agent, at: Option<Duration>) {
        if agent.run.tracer.is_some() {
            let (id, kind) = self.what.clone();
            let event = ExternalEvent { id, kind, at, waited: self.waited };
            agent.run.output.reporter.emit(Event::Outside(event));
        }
    }
}
