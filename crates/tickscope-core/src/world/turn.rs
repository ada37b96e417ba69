//! Which task goes next, and on which agent.

use std::time::Duration;

use super::World;
use crate::agent::Agent;
use crate::{AgentId, Rule, ScheduleError, Task, TaskId, TaskSource};

const MOST_READY_FOR_RIVALS: usize = 256;
/// A timer that is held back by any other is nearly always held back by one of the first few to fall due.
const MOST_TIMERS_ASKED: usize = 4;

/// What the world has to do next.
#[derive(Debug)]
pub enum Next<T> {
    Run(Turn<T>),
    /// The next task can start at this time, which is past the horizon.
    Wait(Duration),
    /// Nothing keeps any agent alive.
    Done,
}

/// A task that is to run now. Its agent is the current one, and the clock has moved to its start.
#[derive(Debug)]
pub struct Turn<T> {
    pub agent: AgentId,
    pub task: Box<Task<T>>,
    /// The ready tasks that it went ahead of, when those were asked for.
    pub overtook: Vec<(TaskId, Rule)>,
    /// The other tasks that could legally have run now, with this run's delays. Listed along with `overtook`.
    pub rivals: Vec<TaskId>,
    /// How long the thread stalled just before it. The clock has moved on by that already.
    pub stalled: Duration,
}

type Move<'w, T> = (&'w Agent<T>, &'w Task<T>);

impl<T> World<T> {
    /// When the next task is due, if any keeps an agent alive.
    pub fn next_due(&self) -> Option<Duration> {
        self.usual().map(|(_, task)| task.due.at)
    }

    /// When the first task of another agent than the current one can start.
    pub fn next_start_elsewhere(&self) -> Option<Duration> {
        let others = self.agents.iter().filter(|agent| agent.id != self.current);
        others.filter_map(|agent| Some(agent.start_of(agent.usual()?))).min()
    }

    /// Of each agent's default move, the one that can start first.
    fn usual(&self) -> Option<Move<'_, T>> {
        let is_alive = self.is_held_open || self.agents.iter().any(|agent| agent.queues.keeps_alive());
        let moves = self.agents.iter().filter_map(|agent| Some((agent, agent.usual()?)));
        let runs = |(agent, task): &Move<'_, T>| is_alive || agent.policy.ends_the_lap_with(task);
        moves.min_by_key(|(agent, task)| agent.start_of(task)).filter(runs)
    }

    /// Takes the next task out of its queue, unless it is due after `horizon`. If there is none, the main agent
    /// becomes the current one.
    ///
    /// Steps 2.1 to 2.3 of <https://html.spec.whatwg.org/#event-loop-processing-model>.
    pub fn next(&mut self, horizon: Duration, list_overtaken: bool) -> Result<Next<T>, ScheduleError> {
        self.scheduler.check()?;
        let now = self.clock.now();
        self.scheduler.note_ended(now, now.saturating_sub(self.last_start));
        for agent in &mut self.agents {
            if agent.id == self.current || self.clock.is_real() {
                agent.time = now;
            }
            agent.catch_up();
        }
        let stalled = self.stall(horizon);
        let horizon = horizon.saturating_add(stalled);
        let (usual, is_open) = match self.usual() {
            Some((agent, task)) if task.due.at <= horizon => {
                ((agent.id, task.id), !task.spec.silent && self.scheduler.has_a_say(task))
            }
            later => {
                let next = later.map_or(Next::Done, |(_, task)| Next::Wait(task.due.at));
                self.switch_to(AgentId::MAIN);
                return Ok(next);
            }
        };
        let picked = is_open.then(|| self.ask_scheduler()).flatten().unwrap_or(usual);
        self.scheduler.check()?;
        let rivals = if list_overtaken { self.rivals_of(picked.1) } else { Vec::new() };
        Ok(self
            .start(picked, picked != usual, list_overtaken)
            .map_or(Next::Done, |turn| Next::Run(Turn { rivals, stalled, ..turn })))
    }

    /// Lets the schedule stop the thread as its next observable task is about to begin, and gives for how long.
    fn stall(&mut self, horizon: Duration) -> Duration {
        if !self.scheduler.may_stall() {
            return Duration::ZERO;
        }
        let next = self.usual().filter(|(_, task)| !task.spec.silent && task.due.at <= horizon);
        let Some((agent, start, usual)) =
            next.map(|(agent, task)| (agent.id, agent.start_of(task), task.name))
        else {
            return Duration::ZERO;
        };
        let length = self.scheduler.stall_before_turn(usual);
        if !length.is_zero() {
            let agent = &mut self.agents[agent.0 as usize];
            agent.time = start.saturating_add(length);
            agent.stall_end = agent.time;
            agent.policy.note_stall(start);
            agent.catch_up();
        }
        length
    }

    fn rivals_of(&self, picked: TaskId) -> Vec<TaskId> {
        // Listing takes time in the number of tasks that are ready.
        let is_few =
            self.agents.iter().all(|agent| agent.queues.ready().nth(MOST_READY_FOR_RIVALS).is_none());
        let usual = self.usual().filter(|(_, task)| is_few && !task.spec.silent);
        let legal = usual.into_iter().flat_map(|usual| self.legal_moves(usual, self.scheduler.jitter()).0);
        legal.map(|(_, task)| task.id).filter(|id| *id != picked).collect()
    }

    fn switch_to(&mut self, agent: AgentId) {
        self.current = agent;
        self.clock.set(self.agent().time.max(self.last_start));
    }

    fn ask_scheduler(&mut self) -> Option<(AgentId, TaskId)> {
        let jitter = self.scheduler.jitter();
        let (mut moves, held_back) = self.legal_moves(self.usual()?, jitter);
        let mut candidates: Vec<_> =
            moves.iter().map(|(agent, task)| agent.candidate(task, true, jitter)).collect();
        candidates.extend(held_back.iter().map(|(agent, task)| agent.candidate(task, false, jitter)));
        moves.extend(held_back);
        for agent in self.agents.iter().filter(|_| self.scheduler.wants_all_candidates()) {
            let mut others = agent.earliest_of_each_anchor(jitter);
            others.retain(|other| moves.iter().all(|(_, task)| task.id != other.id));
            candidates.extend(others.into_iter().map(|task| agent.candidate(task, false, jitter)));
        }
        let numbers: Vec<_> = moves.iter().map(|(_, task)| task.number).collect();
        let ids: Vec<_> = moves.iter().map(|(agent, task)| (agent.id, task.id)).collect();
        ids.get(self.scheduler.choose(candidates, &numbers)).copied()
    }

    /// `usual`, then the other candidates of its agent and of each that could start about as soon. Apart from those come
    /// the timers that only another's deadline holds back, and the messages that only another port does.
    fn legal_moves<'w>(
        &'w self,
        usual: Move<'w, T>,
        jitter: Duration,
    ) -> (Vec<Move<'w, T>>, Vec<Move<'w, T>>) {
        let candidates = self
            .agents
            .iter()
            .flat_map(|agent| agent.legal_moves(jitter).into_iter().map(move |task| (agent, task)));
        let is_in_time = |(agent, task): &Move<T>| {
            let elsewhere = self.agents.iter().filter(|other| other.id != agent.id);
            let mut starts = elsewhere.filter_map(|other| Some(other.start_of(other.usual()?)));
            starts.all(|start| agent.start_of(task) < start.saturating_add(jitter))
        };
        let others = candidates.filter(|(_, task)| task.id != usual.1.id).filter(is_in_time);
        let moves: Vec<_> = [usual].into_iter().chain(others).collect();
        let mut timers: Vec<_> =
            moves.iter().filter(|(_, task)| task.spec.source == TaskSource::Timer).collect();
        timers.sort_by_key(|(_, task)| task.due.at);
        moves.iter().partition(|(agent, task)| {
            let mut rivals = timers.iter().filter(|(own, _)| own.id == agent.id).take(MOST_TIMERS_ASKED);
            let is_behind = rivals.any(|(_, other)| self.must_fire_after(agent.id, task, other, jitter));
            let is_held_back = (is_behind && !agent.policy.may_go_on_to(task, jitter))
                || agent.policy.reads_another_port_first(task, &agent.queues);
            task.id == usual.1.id || !is_held_back
        })
    }

    fn start(
        &mut self,
        (agent, id): (AgentId, TaskId),
        departs: bool,
        list_overtaken: bool,
    ) -> Option<Turn<T>> {
        let (jitter, own) = (self.scheduler.jitter(), &mut self.agents[agent.0 as usize]);
        let overdue = own.is_overdue(own.queues.get(id)?, jitter);
        own.wake_for(id, self.last_start, jitter)?;
        let overtook = if list_overtaken { own.overtaken_by(id, departs) } else { Vec::new() };
        let phase = own.policy.phase();
        let task = own.start(id, jitter, self.next_id)?;
        self.last_start = own.time;
        self.switch_to(agent);
        self.namer.begin_task(task.name);
        self.running = Some(id);
        if !task.spec.silent {
            self.turns = self.turns.wrapping_add(1);
            self.scheduler.note_started(&task, overdue, phase);
            let late = self.scheduler.lateness();
            self.clock.spend(late);
            self.last_start = self.last_start.saturating_add(late);
            self.scheduler.note_start_time(self.clock.now());
            self.clock.start_task();
        }
        if list_overtaken || self.scheduler.is_steering() {
            self.history.note(agent, &task, self.last_start);
        }
        Some(Turn { agent, task, overtook, rivals: Vec::new(), stalled: Duration::ZERO })
    }
}
