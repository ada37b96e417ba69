//! Queueing, changing and cancelling tasks.

use std::time::Duration;

use super::World;
use crate::event_id::digest;
use crate::log::Base;
use crate::{AgentId, EventId, Moment, Namer, Task, TaskId, TaskSource, TaskSpec};

fn kind_of(spec: &TaskSpec) -> u64 {
    digest(spec.source.name()) ^ u64::from(spec.silent)
}

impl<T> World<T> {
    /// The id that a task with this `spec` gets if it is queued next.
    pub fn next_event(&self, spec: &TaskSpec) -> EventId {
        self.namer.peek(kind_of(spec))
    }

    /// Names what the running task begins from here on. Gives the namer that did so far.
    pub fn replace_namer(&mut self, namer: Namer) -> Namer {
        std::mem::replace(&mut self.namer, namer)
    }

    /// An id for an animation frame callback, which shares its task with others.
    pub fn new_frame_callback(&mut self) -> EventId {
        self.namer.next(digest("frame callback"))
    }

    /// <https://html.spec.whatwg.org/#queue-a-task>, on the current agent, at once or `delay` from now.
    pub fn queue(&mut self, spec: TaskSpec, delay: Duration, work: T) -> TaskId {
        let now = self.now();
        self.queue_since(self.current, spec, now, now + delay, work)
    }

    /// As `queue_on`, by a caller that has already read the clock. A real one has moved since.
    pub fn queue_since(
        &mut self,
        agent: AgentId,
        spec: TaskSpec,
        now: Moment,
        due: Moment,
        work: T,
    ) -> TaskId {
        self.insert(agent, spec, now.at, due, work)
    }

    /// As `queue`, at a moment of the caller's.
    pub fn queue_at(&mut self, spec: TaskSpec, due: Moment, work: T) -> TaskId {
        self.queue_on(self.current, spec, due, work)
    }

    /// As `queue_at`, on any agent.
    pub fn queue_on(&mut self, agent: AgentId, spec: TaskSpec, due: Moment, work: T) -> TaskId {
        self.insert(agent, spec, self.clock.now(), due, work)
    }

    fn insert(
        &mut self,
        agent: AgentId,
        spec: TaskSpec,
        queued_at: Duration,
        due: Moment,
        work: T,
    ) -> TaskId {
        let id = TaskId(self.next_id);
        self.next_id += 1;
        // Another agent may not have reached this time yet, and puts the task in line when it does.
        let is_ready = agent == self.current && due.at <= queued_at;
        let ticket = is_ready.then(|| self.agent_mut().take_ticket(queued_at));
        let name = self.namer.next(kind_of(&spec));
        let mut task = Box::new(Task {
            id,
            spec,
            queued_at,
            due,
            work,
            name,
            queued_by: self.running,
            number: 0,
            ticket,
            held_until: 0,
        });
        self.announce(agent, &mut task);
        self.agents[agent.0 as usize].queues.insert(task);
        id
    }

    /// Tells the scheduler of a task that the program can observe.
    fn announce(&mut self, agent: AgentId, task: &mut Task<T>) {
        if task.spec.silent {
            return;
        }
        if task.number == 0 && !task.spec.unnumbered {
            task.number = self.scheduler.number_a_task();
        }
        let is_free = task.due.point.anchor != self.now().point.anchor;
        let base = match task.spec.source {
            // Frames keep to the display's phase.
            TaskSource::Rendering => Base::Anchor,
            _ if task.spec.repeats.is_some() && !task.delay().is_zero() => Base::DueOfCause,
            _ => self.base_of(task.due),
        };
        self.scheduler.note_queued(agent, task, is_free, base);
    }

    /// A lane for a message port. Lanes share the tasks' numbers, so that a policy can tell which are new.
    pub fn new_lane(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id as u32
    }

    fn take(&mut self, id: TaskId) -> Option<(AgentId, Box<Task<T>>)> {
        self.agents.iter_mut().find_map(|agent| Some((agent.id, agent.queues.remove(id)?)))
    }

    pub fn cancel(&mut self, id: TaskId) -> Option<Box<Task<T>>> {
        let (_, task) = self.take(id)?;
        self.scheduler.note_cancelled(task.name);
        Some(task)
    }

    /// Cancels all of an agent's tasks, as when a worker is terminated.
    pub fn cancel_all(&mut self, agent: AgentId) -> Vec<Box<Task<T>>> {
        let ids: Vec<_> = self.agents[agent.0 as usize].queues.all().map(|task| task.id).collect();
        ids.into_iter().filter_map(|id| self.cancel(id)).collect()
    }

    /// Changes a task that has yet to run. It keeps its place in line.
    pub fn update(&mut self, id: TaskId, change: impl FnOnce(&mut TaskSpec)) {
        let Some((agent, mut task)) = self.take(id) else { return };
        let was_silent = task.spec.silent;
        change(&mut task.spec);
        match (was_silent, task.spec.silent) {
            (true, false) => self.announce(agent, &mut task),
            (false, true) => self.scheduler.note_cancelled(task.name),
            _ => {}
        }
        self.agents[agent.0 as usize].queues.insert(task);
    }

    pub fn task(&self, id: TaskId) -> Option<&Task<T>> {
        self.agents.iter().find_map(|agent| agent.queues.get(id))
    }

    /// The current agent's tasks that are ready, then its others by due time.
    pub fn pending(&self) -> impl Iterator<Item = &Task<T>> {
        self.agent().queues.all()
    }

    /// Whether the program would notice if the current agent stood still.
    pub fn has_observable_work(&self) -> bool {
        self.agent().queues.any_observable()
    }
}
