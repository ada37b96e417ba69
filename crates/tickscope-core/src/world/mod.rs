//! The agents of one run, with the clock and the scheduler that they share.
//!
//! One agent is the current one, and the clock shows its time. Tasks start in order of time across all agents,
//! so a long task holds up only its own.

mod history;
mod tasks;
mod timers;
mod turn;

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::agent::Agent;
use crate::event_id::{Namer, digest};
use crate::log::{Base, Point};
use crate::policy::Phase;
use crate::{
    AgentId, Clock, DelayRange, Host, Moment, Scheduler, TaskId, TaskSource, TaskSpec, Wait, WaitKind,
};
use history::History;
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
    running: Option<TaskId>,
    /// The tasks that have run, where the scheduler may need to know.
    history: History,
    /// The last task of each lane that was queued with a variable delay.
    last_in_lane: FxHashMap<(AgentId, TaskSource, u32), TaskId>,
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
            running: None,
            history: History::default(),
            last_in_lane: FxHashMap::default(),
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
            tasks.into_iter().for_each(|task| scheduler.note_queued(agent.id, task, false, Base::Anchor));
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
        self.agent().policy.phase().map(Phase::name)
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
        let from_point = (from.point, self.base_of(from));
        match self.scheduler.choose_delay(name, from_point, wait.widened()) {
            (delay, Some(anchor)) => Moment { at: from.at + delay, point: Point::at_anchor(anchor) },
            (delay, None) => from + delay,
        }
    }

    /// As [`after`](Self::after), for the task that is about to be queued on `agent`. The browser's other processes
    /// answer in order, so such an answer is at least as late as the one before it in its lane.
    pub fn after_its_lane(&mut self, agent: AgentId, spec: &TaskSpec, now: Moment, wait: Wait) -> Moment {
        let (Some(lane), WaitKind::Browser) = (spec.lane, wait.kind) else { return self.after(now, wait) };
        let last = self.last_in_lane.insert((agent, spec.source, lane), TaskId(self.next_id));
        let Some(last) = last.and_then(|last| self.task(last)) else { return self.after(now, wait) };
        let in_step = last.due + now.at.saturating_sub(last.queued_at);
        let further = DelayRange::new(Duration::ZERO, wait.range.high().saturating_sub(wait.usual));
        self.after(in_step, Wait::new(wait.kind, Duration::ZERO, further))
    }

    /// What a `moment` that the running task has set would move with.
    fn base_of(&self, moment: Moment) -> Base {
        if moment.point.anchor != self.now().point.anchor {
            Base::Anchor
        } else if moment.at <= self.last_start {
            Base::DueOfCause
        } else {
            Base::StartOfCause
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

    /// To be called just before the program reads the time.
    pub fn observe_clock(&mut self) {
        let anchor = self.now().point.anchor;
        let disturbance = self.scheduler.before_reading(anchor);
        self.clock.spend(disturbance.stall);
        if disturbance.ticks_early {
            self.clock.tick_early();
        }
    }
}
