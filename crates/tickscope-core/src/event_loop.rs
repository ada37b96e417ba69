use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use crate::log::{Choice, Contender, Point};
use crate::policy::{Policy, first_in_their_lanes};
use crate::queues::Queues;
use crate::{
    Clock, DelayRange, Host, Moment, Rule, ScheduleError, Scheduler, Task, TaskId, TaskSource, TaskSpec,
};

/// How many tasks of each queue a turn reports as overtaken.
const MOST_OVERTAKEN_PER_SOURCE: usize = 3;

/// The tasks of one run, and the choice of which goes next. `T` is a task's work.
#[derive(Debug)]
pub struct EventLoop<T> {
    host: Host,
    policy: Policy,
    queues: Queues<T>,
    clock: Rc<Clock>,
    scheduler: Scheduler,
    next_id: u64,
    next_ordinal: u32,
    /// How many observable turns have begun.
    turns: u32,
    /// The running turn's start.
    base: Moment,
    /// When the last observable turn ended, once a silent one has followed it.
    idle_since: Option<Moment>,
}

/// What the loop has to do next.
#[derive(Debug)]
pub enum Next<T> {
    Run(Turn<T>),
    /// The next task is due at this time, which is past the horizon.
    Wait(Duration),
    /// Nothing keeps the loop alive.
    Done,
}

/// A task that is to run now. The clock has moved to its start.
#[derive(Debug)]
pub struct Turn<T> {
    pub task: Box<Task<T>>,
    /// The ready tasks that it went ahead of, when those were asked for.
    pub overtook: Vec<(TaskId, Rule)>,
}

impl<T> EventLoop<T> {
    /// `preferred` replaces the host's rule with one that goes by source.
    pub fn new(host: Host, preferred: Vec<TaskSource>, clock: Rc<Clock>, scheduler: Scheduler) -> Self {
        Self {
            host,
            policy: Policy::new(host, preferred),
            queues: Queues::default(),
            clock,
            scheduler,
            next_id: 0,
            next_ordinal: 0,
            turns: 0,
            base: Moment::default(),
            idle_since: None,
        }
    }

    pub fn host(&self) -> Host {
        self.host
    }

    pub fn scheduler(&mut self) -> &mut Scheduler {
        &mut self.scheduler
    }

    /// The phase of Node's loop that the running task belongs to.
    pub fn phase(&self) -> Option<&'static str> {
        self.policy.phase()
    }

    /// Node reads a module's file asynchronously, so its body runs in the poll phase.
    pub fn begin_in_poll_phase(&mut self) {
        self.policy.begin_in_poll_phase();
    }

    /// Whether Node's loop has more to run in the present phase.
    pub fn phase_goes_on(&self) -> bool {
        self.policy.phase_goes_on(&self.queues)
    }

    /// How many observable tasks have begun.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    pub fn now(&self) -> Moment {
        self.base + self.clock.now().saturating_sub(self.base.at)
    }

    /// A moment that lies `range` after `from`: `usual` after it, unless the scheduler says otherwise.
    pub fn free_moment(&mut self, from: Moment, range: DelayRange, usual: Duration) -> Moment {
        if range.low() == range.high() {
            return from + range.low();
        }
        match self.scheduler.choose_delay(from, range, usual) {
            (delay, Some(anchor)) => Moment { at: from.at + delay, point: Point { anchor, offset: 0 } },
            (delay, None) => from + delay,
        }
    }

    /// <https://html.spec.whatwg.org/#queue-a-task>, at once or `delay` from now.
    pub fn queue(&mut self, spec: TaskSpec, delay: Duration, work: T) -> TaskId {
        let now = self.now();
        self.insert(spec, now.at, now + delay, work)
    }

    /// As `queue`, at a moment of the caller's.
    pub fn queue_at(&mut self, spec: TaskSpec, due: Moment, work: T) -> TaskId {
        self.insert(spec, self.clock.now(), due, work)
    }

    fn insert(&mut self, spec: TaskSpec, queued_at: Duration, due: Moment, work: T) -> TaskId {
        let id = TaskId(self.next_id);
        self.next_id += 1;
        let ticket = (due.at <= queued_at).then(|| {
            if self.host.profile().has_timer_thread {
                self.queues.promote(queued_at);
            }
            self.queues.take_ticket()
        });
        let ordinal = if spec.silent { 0 } else { self.take_ordinal() };
        self.queues.insert(Box::new(Task { id, spec, queued_at, due, work, ordinal, ticket, held_until: 0 }));
        id
    }

    /// A lane for a message port. Lanes share the tasks' numbers, so that a policy can tell which are new.
    pub fn new_lane(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id as u32
    }

    fn take_ordinal(&mut self) -> u32 {
        self.next_ordinal = self.next_ordinal.wrapping_add(1);
        self.next_ordinal
    }

    pub fn cancel(&mut self, id: TaskId) -> Option<Box<Task<T>>> {
        self.queues.remove(id)
    }

    /// Changes a task that has yet to run. It keeps its place in line.
    pub fn update(&mut self, id: TaskId, change: impl FnOnce(&mut TaskSpec)) {
        let Some(mut task) = self.queues.remove(id) else { return };
        change(&mut task.spec);
        if !task.spec.silent && task.ordinal == 0 {
            task.ordinal = self.take_ordinal();
        }
        self.queues.insert(task);
    }

    pub fn task(&self, id: TaskId) -> Option<&Task<T>> {
        self.queues.get(id)
    }

    /// The tasks that are ready, then the others by due time.
    pub fn pending(&self) -> impl Iterator<Item = &Task<T>> {
        self.queues.all()
    }

    /// Whether the program would notice if the loop stood still.
    pub fn has_observable_work(&self) -> bool {
        self.queues.any_observable()
    }

    /// When the next task is due, if any keeps the loop alive.
    pub fn next_due(&self) -> Option<Duration> {
        self.policy.default_move(&self.queues).filter(|_| self.queues.keeps_alive()).map(|task| task.due.at)
    }

    /// Takes the next task out of its queue, unless it is due after `horizon`.
    ///
    /// Steps 2.1 to 2.3 of <https://html.spec.whatwg.org/#event-loop-processing-model>.
    pub fn next(&mut self, horizon: Duration, list_overtaken: bool) -> Result<Next<T>, ScheduleError> {
        self.scheduler.check()?;
        self.queues.promote(self.clock.now());
        while self.queues.heads().next().is_none() && self.queues.hold_back_the_first() {}
        let Some(usual) = self.policy.default_move(&self.queues).filter(|_| self.queues.keeps_alive()) else {
            return Ok(Next::Done);
        };
        if usual.due.at > horizon {
            return Ok(Next::Wait(usual.due.at));
        }
        let (usual, silent) = (usual.id, usual.spec.silent);
        let last_end = self.idle_since.take().unwrap_or_else(|| self.now());
        let picked = if silent {
            self.idle_since = Some(last_end);
            usual
        } else {
            self.turns = self.turns.wrapping_add(1);
            self.ask_scheduler(usual, last_end)
        };
        self.scheduler.check()?;
        Ok(self.start(picked, picked != usual, last_end, list_overtaken).map_or(Next::Done, Next::Run))
    }

    fn ask_scheduler(&mut self, usual: TaskId, last_end: Moment) -> TaskId {
        if !self.scheduler.has_a_say(self.turns) {
            return usual;
        }
        let jitter = self.scheduler.jitter();
        let mut legal = self.policy.legal_moves(&self.queues, self.clock.now(), jitter);
        legal.retain(|task| task.id != usual);
        legal.splice(0..0, self.queues.get(usual));
        let ordinals: Vec<_> = legal.iter().map(|task| task.ordinal).collect();
        let picked = self.scheduler.choose(self.turns, &ordinals);
        if self.scheduler.is_logging() {
            let mut contenders: Vec<_> = legal.iter().map(|task| contender(task, true)).collect();
            if self.scheduler.has_free_delays() {
                let others = self.earliest_of_each_anchor().into_iter();
                contenders.extend(others.filter(|other| !ordinals.contains(&other.task)));
            }
            if contenders.len() > 1 {
                let overdue = self.is_overdue(legal[picked], last_end);
                let (turn, now) = (self.turns, last_end.point);
                self.scheduler.record(Choice { turn, now, delays: 0, contenders, picked, overdue });
            }
        }
        legal[picked].id
    }

    /// The tasks that other lengths of the free delays could bring to the front.
    fn earliest_of_each_anchor(&self) -> Vec<Contender> {
        let free = first_in_their_lanes(self.queues.all().filter(|task| !task.spec.silent).collect());
        let mut deadlines = BTreeMap::new();
        for task in &free {
            let deadline = task.due.at + self.scheduler.jitter();
            let earliest = deadlines.entry(task.due.point.anchor).or_insert(deadline);
            *earliest = deadline.min(*earliest);
        }
        let is_early = |task: &&Task<T>| task.due.at <= deadlines[&task.due.point.anchor];
        free.into_iter().filter(is_early).map(|task| contender(task, false)).collect()
    }

    fn is_overdue(&self, task: &Task<T>, last_end: Moment) -> bool {
        task.due.at.saturating_add(self.scheduler.jitter()) < last_end.at
    }

    fn start(
        &mut self,
        id: TaskId,
        departs: bool,
        last_end: Moment,
        list_overtaken: bool,
    ) -> Option<Turn<T>> {
        let task = self.queues.get(id)?;
        let (due, silent) = (task.due, task.spec.silent);
        let starts_own_time = due.at >= last_end.at
            || (due.point.anchor != self.base.point.anchor && !self.is_overdue(task, last_end));
        let has_slept = due.at > self.clock.now();
        self.clock.advance_to(due.at);
        let now = self.clock.now();
        if let Some(wake_up) = self.host.profile().wake_up.filter(|_| has_slept) {
            self.queues.promote(now.saturating_add(wake_up));
        }
        if starts_own_time && !silent {
            self.base = Moment { at: now, point: due.point };
        }
        let overtook = if list_overtaken { self.overtaken_by(id, departs) } else { Vec::new() };
        self.policy.advance(self.queues.get(id)?, &self.queues, now, self.next_id);
        if !silent {
            self.clock.start_task();
        }
        Some(Turn { task: self.queues.remove(id)?, overtook })
    }

    fn overtaken_by(&self, id: TaskId, departs: bool) -> Vec<(TaskId, Rule)> {
        let Some(winner) = self.queues.get(id) else { return Vec::new() };
        let ready = self.queues.heads().flat_map(|head| {
            let others = self.queues.queue(head.spec.source).filter(|task| task.id != id);
            others.take(MOST_OVERTAKEN_PER_SOURCE)
        });
        let now = self.clock.now();
        let just_due =
            self.queues.waiting().filter(|task| task.id != id).take_while(|task| task.due.at <= now);
        ready
            .chain(just_due.take(MOST_OVERTAKEN_PER_SOURCE))
            .filter(|loser| !loser.spec.silent)
            .map(|loser| (loser.id, if departs { Rule::Schedule } else { self.policy.rule(winner, loser) }))
            .collect()
    }
}

fn contender<T>(task: &Task<T>, legal: bool) -> Contender {
    Contender { task: task.ordinal, due: task.due.point, legal }
}
