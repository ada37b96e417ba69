//! Writes a probe's log.

use std::fmt;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Scheduler;
use crate::endpoint::endpoint;
use crate::event_id::{digest, mix};
use crate::log::{
    Base, Candidate, Choice, Decision, Event, EventKind, Fate, Point, RunLog, TurnTimes, VariableDelay,
    micros, path_after,
};
use crate::policy::Phase;
use crate::{AgentId, EventId, Plan, Schedule, Task, TaskSource, Wait, WaitKind};

/// Solving for delays takes cubic time, so the search leaves later ones at their usual length.
const MOST_VARIABLE_DELAYS: usize = 256;
// These keep the log of a very long run small enough to pass around.
const MOST_CANDIDATES: usize = 200_000;
const MOST_EVENTS: usize = 50_000;

#[derive(Default)]
pub(super) struct Logger {
    pub(super) log: RunLog,
    pub(super) replan: Option<Box<dyn FnMut(usize) -> Option<Plan>>>,
    events: FxHashMap<EventId, usize>,
    running: Option<usize>,
    /// When the running task ended is still to be noted.
    is_in_turn: bool,
    /// That of the response which is about to be queued.
    endpoint: Option<u64>,
    /// The anchor of the last variable delay, if the user stated its range.
    stated: Option<usize>,
    path: u64,
    candidates: usize,
}

impl fmt::Debug for Logger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.log.fmt(f)
    }
}

impl Logger {
    pub(super) fn new(jitter: Option<Duration>) -> Self {
        let schedule = Schedule { jitter, ..Schedule::default() };
        Self { log: RunLog { schedule, ..RunLog::default() }, is_in_turn: true, ..Self::default() }
    }

    pub(super) fn has_room(&self) -> bool {
        self.candidates <= MOST_CANDIDATES && self.log.events.len() < MOST_EVENTS
    }

    /// Logs a decision that is about to be made, and gives the plan that takes over there.
    pub(super) fn decide(&mut self, decision: Decision) -> Option<Plan> {
        self.has_room().then(|| self.log.decisions.push(decision))?;
        self.replan.as_mut()?(self.log.decisions.len() - 1)
    }

    /// The index that a choice among `candidates` gets, if it is one to log.
    pub(super) fn index_for(&self, candidates: &[Candidate]) -> Option<usize> {
        // Even a lone task may fall due during the last one, or after it.
        let is_open = candidates.len() > 1 || candidates[0].due.anchor != candidates[0].free.anchor;
        (is_open && self.has_room()).then_some(self.log.choices.len())
    }

    pub(super) fn note_choice(&mut self, candidates: Vec<Candidate>, picked: usize) {
        if picked > 0 {
            self.log.schedule.picks.push((candidates[0].name, candidates[picked].name));
        }
        if self.index_for(&candidates).is_some() {
            self.candidates += candidates.len();
            let (path, turn, delays) = (self.path, self.log.turns.len(), self.log.delays.len());
            self.log.choices.push(Choice { path, turn, delays, candidates, picked });
            self.log.overflowed |= !self.has_room();
        }
    }

    fn note_length(&mut self, name: EventId, wait: Wait, taken: Duration) {
        self.log.assumed.note_wait(wait.kind, wait.range.high());
        if taken != wait.usual {
            self.log.schedule.delays.insert(name, taken);
        }
    }

    pub(super) fn note_delay(
        &mut self,
        name: EventId,
        (from, base): (Point, Base),
        wait: Wait,
        taken: Duration,
    ) -> Option<usize> {
        self.note_length(name, wait, taken);
        if self.log.delays.len() == MOST_VARIABLE_DELAYS {
            self.log.overflowed = true;
            return None;
        }
        let [low, high, usual, taken] = [wait.range.low(), wait.range.high(), wait.usual, taken].map(micros);
        let turns_before = self.log.turns.len();
        self.log.delays.push(VariableDelay { name, from, low, high, usual, taken, base, turns_before });
        self.stated = (wait.kind == WaitKind::Stated).then_some(self.log.delays.len());
        Some(self.log.delays.len())
    }

    pub(super) fn note_start_up(&mut self, name: EventId, wait: Wait, taken: Duration) {
        self.note_length(name, wait, taken);
        self.log.start_up = micros(taken);
        self.path = mix(self.path, micros(taken) as u64);
    }

    pub(super) fn note_reading(&mut self, anchor: usize) {
        let log = &mut self.log;
        log.assumed.reads_clock |= !log.turns.is_empty();
        let count = log.times.last_mut().map_or(&mut log.first_readings, |turn| &mut turn.readings);
        *count = count.saturating_add(1);
        if !log.readings.contains(&anchor) {
            log.readings.push(anchor);
        }
    }

    /// The running task may now do otherwise than in other runs with the same tasks, so the path is another.
    pub(super) fn note_disturbance(&mut self, reading: u32, length: i64) {
        self.path = mix(mix(self.path, reading.into()), length as u64);
    }

    /// Gives whether this is the run's first random number.
    pub(super) fn note_draw(&mut self) -> bool {
        self.log.draws.insert(self.running.map_or(EventId::default(), |event| self.log.events[event].name));
        !std::mem::replace(&mut self.log.assumed.draws_random, true)
    }
}

impl Scheduler {
    /// Says that the task which just ran did nothing that the program could notice, but to queue one other.
    pub fn note_relay(&mut self) {
        if let Some(Logger { log, running: Some(event), .. }) = &mut self.logger {
            log.events[*event].fate = Fate::Relayed;
        }
    }

    /// Notes a request whose latency is not a range.
    pub fn note_fixed_request(&mut self) {
        self.logger.iter_mut().for_each(|logger| logger.log.assumed.fixed_requests += 1);
    }

    /// Says that the next task to be queued is the response to a request for `url`. A network task with a stated
    /// range counts as a response anyway, but of no known endpoint.
    pub fn note_request(&mut self, url: &str) {
        if let Some(logger) = &mut self.logger {
            logger.endpoint = Some(endpoint(url));
        }
    }

    /// Whether a choice must also list the tasks that other delays would bring to the front.
    pub(crate) fn wants_all_candidates(&self) -> bool {
        self.logger.as_ref().is_some_and(|logger| logger.has_room() && !logger.log.delays.is_empty())
    }

    /// `is_free` says that a variable delay decides when it is due, and `base` what else that follows.
    pub(crate) fn note_queued<T>(&mut self, agent: AgentId, task: &Task<T>, is_free: bool, base: Base) {
        let Some(logger) = self.logger.as_mut().filter(|logger| logger.has_room()) else { return };
        let queue = mix(mix(agent.0.into(), digest(task.spec.source.name())), task.spec.priority as u64);
        let endpoint = logger.endpoint.take();
        let kind = match task.spec.source {
            _ if endpoint.is_some() => EventKind::Response,
            TaskSource::Network if is_free && logger.stated == Some(task.due.point.anchor) => {
                EventKind::Response
            }
            TaskSource::UserInteraction => EventKind::Input,
            TaskSource::Timer => EventKind::Timer,
            _ => EventKind::Other,
        };
        logger.events.insert(task.name, logger.log.events.len());
        logger.log.events.push(Event {
            name: task.name,
            parent: logger.running,
            kind,
            endpoint,
            agent: agent.0,
            due: task.due.point,
            due_at: micros(task.due.at),
            base,
            wait: (!is_free).then(|| micros(task.delay())),
            lane: task.spec.lane.map(|lane| mix(queue, lane.into())),
            phase: Phase::of(task),
            is_message: task.spec.source == TaskSource::Message,
            fate: Fate::Pending,
        });
        logger.log.overflowed |= !logger.has_room();
    }

    pub(crate) fn note_cancelled(&mut self, task: EventId) {
        let Some(logger) = &mut self.logger else { return };
        if let Some(event) = logger.events.remove(&task) {
            logger.log.events[event].fate = Fate::Cancelled { by: logger.running };
        }
    }

    /// `after` is the phase that the agent's loop was in, if it has phases.
    pub(crate) fn note_started<T>(&mut self, task: &Task<T>, overdue: bool, after: Option<Phase>) {
        self.numbering.begin_turn(task.number);
        self.running = task.name;
        self.readings = 0;
        let Some(logger) = &mut self.logger else { return };
        logger.path = path_after(logger.path, task.name, overdue);
        logger.running = logger.events.remove(&task.name);
        if let Some(event) = logger.running {
            logger.log.events[event].fate = Fate::Ran;
            logger.log.turns.push(event);
            if let Some(phase) = after {
                logger.log.first_phases.entry(logger.log.events[event].agent).or_insert(phase);
            }
        }
    }

    /// The task that has just started runs its code from `now` on.
    pub(crate) fn note_start_time(&mut self, now: Duration) {
        if let Some(logger @ Logger { running: Some(_), .. }) = &mut self.logger {
            logger.log.times.push(TurnTimes { start: micros(now), end: micros(now), readings: 0 });
            logger.is_in_turn = true;
        }
    }

    /// The loop is free again at `now`, after a task that `took` so long.
    pub(crate) fn note_ended(&mut self, now: Duration, took: Duration) {
        let is_long = took > self.jitter();
        let Some(Logger { log, is_in_turn, .. }) = &mut self.logger else { return };
        if is_long {
            log.long_tasks += micros(took);
        }
        if std::mem::take(is_in_turn) {
            *log.times.last_mut().map_or(&mut log.began, |turn| &mut turn.end) = micros(now);
        }
    }
}
