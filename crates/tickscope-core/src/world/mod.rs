//! The agents of one run, with the clock and the scheduler that they share.
//!
//! One agent is the current one, and the clock shows its time. Tasks start in order of time across all agents,
//! so a long task holds up only its own.

mod tasks;
mod turn;

use std::rc::Rc;
use std::time::Duration;

use crate::agent::Agent;
use crate::event_id::{Namer, digest};
use crate::log::Point;
use crate::{AgentId, Clock, DelayRange, Host, Moment, Scheduler, TaskSource, Wait, WaitKind};
pub use turn::{Next, Turn};

/// The tasks of one run, and the choice of which goes next. `T` is a task's work.
#[derive(Debug)]
pub struct World<T> {
    preferred: Vec<TaskSource>,
    clock: Rc<Clock>,
    scheduler: Scheduler,
    /// By their ids. One that has ended stays, with no tasks.
    agents: Vec<Agent<T>>,
    current: AgentId,
    namer: Namer,
    next_id: u64,
    /// How many observable turns have begun.
    turns: u32,
    /// When the last task began. None begins earlier.
    last_start: Duration,
    /// Something outside, such as a real request, keeps the loop alive, so weak tasks run too.
    pub is_held_open: bool,
}

impl<T> World<T> {
    /// A world of one agent. `preferred` replaces the host's rule with one that goes by source.
    pub fn new(host: Host, preferred: Vec<TaskSource>, clock: Rc<Clock>, scheduler: Scheduler) -> Self {
        Self {
            agents: vec![Agent::new(AgentId::MAIN, host, preferred.clone(), Moment::default())],
            preferred,
            clock,
            scheduler,
            current: AgentId::MAIN,
            is_held_open: false,
            namer: Namer::default(),
            next_id: 0,
            turns: 0,
            last_start: Duration::ZERO,
        }
    }

    /// The current agent's.
    pub fn host(&self) -> Host {
        self.agent().host
    }

    pub fn scheduler(&mut self) -> &mut Scheduler {
        &mut self.scheduler
    }

    /// Leaves the choices from here on to `scheduler`. The tasks that are already queued take part.
    pub fn hand_over(&mut self, mut scheduler: Scheduler) {
        for agent in &self.agents {
            let mut tasks: Vec<_> = agent.queues.all().filter(|task| !task.spec.silent).collect();
            tasks.sort_by_key(|task| task.id);
            tasks.into_iter().for_each(|task| scheduler.note_queued(agent.id, task, false));
        }
        self.scheduler = scheduler;
    }

    /// Adds an agent, whose time begins now.
    pub fn add_agent(&mut self, host: Host) -> AgentId {
        let id = AgentId(self.agents.len() as u32);
        self.agents.push(Agent::new(id, host, self.preferred.clone(), self.now()));
        id
    }

    /// The agent whose task is running, or ran last.
    pub fn current_agent(&self) -> AgentId {
        self.current
    }

    fn agent(&self) -> &Agent<T> {
        &self.agents[self.current.0 as usize]
    }

    fn agent_mut(&mut self) -> &mut Agent<T> {
        &mut self.agents[self.current.0 as usize]
    }

    /// The phase of Node's loop that the running task belongs to.
    pub fn phase(&self) -> Option<&'static str> {
        self.agent().policy.phase()
    }

    /// Node reads a module's file asynchronously, so its body runs in the poll phase.
    pub fn begin_in_poll_phase(&mut self) {
        self.agent_mut().policy.begin_in_poll_phase();
    }

    /// Whether Node's loop has more to run in the present phase.
    pub fn phase_goes_on(&self) -> bool {
        self.agent().policy.phase_goes_on(&self.agent().queues)
    }

    /// How many observable tasks have begun.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// The current agent's time.
    pub fn now(&self) -> Moment {
        self.agent().moment(self.clock.now())
    }

    /// When `wait` ends if it begins at `from`: after its usual length, unless the scheduler says otherwise.
    pub fn after(&mut self, from: Moment, wait: Wait) -> Moment {
        if wait.range.low() == wait.range.high() {
            return from + wait.range.low();
        }
        let name = self.namer.next(digest(wait.kind.name()));
        match self.scheduler.choose_delay(name, from.point, wait.widened()) {
            (delay, Some(anchor)) => Moment { at: from.at + delay, point: Point::at_anchor(anchor) },
            (delay, None) => from + delay,
        }
    }

    /// As [`after`](Self::after), for a range that the user stated.
    pub fn free_moment(&mut self, from: Moment, range: DelayRange, usual: Duration) -> Moment {
        self.after(from, Wait::new(WaitKind::Stated, usual, range))
    }

    /// Lets the time pass that the loop takes to start: `usual`, or up to `longest`.
    ///
    /// Its length matters only in which tasks it leaves due, so the search tries one for each.
    pub fn start_up(&mut self, usual: Duration, longest: Duration) {
        let (now, name) = (self.clock.now(), self.namer.next(digest(WaitKind::StartUp.name())));
        let waits = self.agent().queues.waiting().map(|task| task.due.at.saturating_sub(now));
        let mut others: Vec<_> = waits
            .take_while(|wait| *wait <= longest)
            .map(|wait| Duration::from_millis(wait.as_micros().div_ceil(1000) as u64))
            .filter(|wait| *wait > usual)
            .collect();
        others.dedup();
        let wait = Wait::new(WaitKind::StartUp, usual, DelayRange::new(usual, longest));
        self.clock.spend(self.scheduler.choose_start_up(name, wait, others));
    }

    /// Notes that the program has seen the time.
    pub fn observe_clock(&mut self) {
        let anchor = self.now().point.anchor;
        self.scheduler.note_reading(anchor);
    }
}
