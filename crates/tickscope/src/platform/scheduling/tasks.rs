//! Tasks and the clock, in `native:loop`.

use std::time::Duration;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsString};
use tickscope_core::{AgentId, DelayRange, Punctuality, TaskId, TaskSpec, Wait, WaitKind};

use super::idle;
use crate::TaskSource;
use crate::agent::{Agent, Due, Work};
use crate::platform::bindings::{Ops, dictionary, enumeration, ops};
use crate::trace::Origin;

pub(super) const OPS: Ops = ops! {
    /// `steps` is platform code. It reaches the program through `call` or `invoke`, or by settling a promise.
    queueTask(options, steps: "() => void") = queue_task;
    /// A lane for one receiver's messages. Node serves its ports in the order they were made.
    newLane() = |agent: &Agent| agent.run.tasks.event_loop.borrow_mut().new_lane();
    /// These three ignore a task that has run.
    cancelTask(task) = |task: TaskId, context: &mut Context| Agent::of(context).run.tasks.cancel(task, context);
    setTaskPriority(task, priority) = set_task_priority;
    setTaskWeak(task, weak) = set_task_weak;
    /// Whether the program has a task that has yet to run.
    hasPendingTasks() = |agent: &Agent| agent.run.tasks.event_loop.borrow().pending().any(|task| !task.spec.silent);
    /// Milliseconds since the start. As for the program, reading the clock moves it a little.
    now() = |agent: &Agent| agent.run.clock.read();
    /// Tells `explore` that the program is being given a time, so that its outcome may depend on one.
    observeClock() = |agent: &Agent| agent.run.tasks.event_loop.borrow_mut().observe_clock();
    /// Lets virtual time pass inside the running task.
    spend(milliseconds) = |agent: &Agent, time: Duration| agent.run.clock.spend(time);
    /// `Date.now()` at the start.
    timeOrigin = |agent: &Agent| agent.run.time_origin;
    /// When the present idle period ends, as `now()` counts: 50 ms after it began, or at the next timer or frame.
    /// An 'idle' task queued by another one waits for the next period.
    idleDeadline() = idle::deadline;
};

dictionary! {
    struct TaskOptions {
        source: TaskSource,
        /// How `explain` names the task.
        label: JsString,
        /// Milliseconds until the task is ready; 0 by default. A 'timer' task is not clamped.
        delay: Option<Duration>,
        /// `delay` is only the usual one: `explore` tries all from `minDelay`, or `delay`, up to this.
        max_delay: Option<Duration>,
        min_delay: Option<Duration>,
        /// With `maxDelay`: what is waited for, so that a report can name the bound.
        wait: Option<WaitKind>,
        /// With `maxDelay`: the wait begins when this task is due, if it has yet to run.
        after: Option<TaskId>,
        /// Schedules of version 1 don't count the task, since the runs that they were made from lacked it.
        unnumbered: Option<bool>,
        /// Tasks of one source and lane keep their order, as the messages of one port do; 0 by default.
        /// Timers follow their own rule, and 'network' and 'io' tasks without a lane keep no order.
        lane: Option<u32>,
        /// For the 'scheduler' source.
        priority: Option<Priority>,
        /// For the 'scheduler' source: a `yield()` continuation, which goes ahead of its priority.
        continuation: Option<bool>,
        /// The place to blame, when it is not the present call.
        origin: Option<Origin>,
        /// Whose loop gets the task, if not this one's. `steps` must be a function of that agent's.
        agent: Option<AgentId>,
        /// The task does not keep the loop alive (Node's `unref`).
        weak: Option<bool>,
    }
}

enumeration! {
    /// 'stated' is a range that the user gave.
    WaitKind {
        "stated" => Stated,
        "load" => Load,
        "parser" => Parser,
        "press" => Press,
        "io" => Io,
        "blob" => Blob,
        "browser" => Browser,
        "socket" => Socket,
    }
}

#[derive(Clone, Copy, Default)]
enum Priority {
    UserBlocking,
    #[default]
    UserVisible,
    Background,
}

enumeration! {
    Priority {
        "user-blocking" => UserBlocking,
        "user-visible" => UserVisible,
        "background" => Background,
    }
}

impl Priority {
    /// <https://wicg.github.io/scheduling-apis/#scheduler-task-queue-effective-priority>
    fn effective(self, is_continuation: bool) -> tickscope_core::Priority {
        use tickscope_core::Priority as Effective;
        match (self, is_continuation) {
            (Self::UserBlocking, true) => Effective::UserBlockingContinuation,
            (Self::UserBlocking, false) => Effective::UserBlocking,
            (Self::UserVisible, true) => Effective::UserVisibleContinuation,
            (Self::UserVisible, false) => Effective::UserVisible,
            (Self::Background, true) => Effective::BackgroundContinuation,
            (Self::Background, false) => Effective::Background,
        }
    }
}

impl TaskOptions {
    fn spec(&self, agent: &Agent) -> TaskSpec {
        let mut spec = TaskSpec::new(self.source);
        spec.lane = self.lane.or(spec.lane);
        spec.weak = self.weak.unwrap_or_default();
        spec.unnumbered = self.unnumbered.unwrap_or_default();
        spec.priority = self.priority.unwrap_or_default().effective(self.continuation.unwrap_or_default());
        let is_timed = matches!(self.source, TaskSource::Timer | TaskSource::Scheduler);
        if is_timed && agent.profile().precise_timers_below.is_some() {
            spec.punctuality = Punctuality::Lenient;
        }
        spec
    }

    fn due(&self, agent: &Agent) -> Due {
        if self.source == TaskSource::Idle {
            return Due::At(idle::next_period(agent));
        }
        let delay = self.delay.unwrap_or_default();
        let Some(max_delay) = self.max_delay else { return Due::After(delay) };
        let range = DelayRange::new(self.min_delay.unwrap_or(delay), max_delay);
        let wait = Wait::new(self.wait.unwrap_or(WaitKind::Platform), delay, range);
        let mut tasks = agent.run.tasks.event_loop.borrow_mut();
        match self.after.and_then(|task| tasks.task(task)).map(|task| task.due) {
            Some(from) => Due::At(tasks.after(from, wait)),
            None => Due::Within(wait),
        }
    }
}

fn queue_task(options: TaskOptions, steps: JsFunction, context: &mut Context) -> TaskId {
    let agent = Agent::of(context);
    let (spec, due) = (options.spec(&agent), options.due(&agent));
    let note = agent.run.tasks.note(context, options.origin, || options.label.to_std_string_lossy().into());
    agent.run.tasks.queue_on(options.agent.unwrap_or(agent.id), spec, due, note, Work::Platform(steps.into()))
}

fn set_task_priority(agent: &Agent, task: TaskId, priority: Priority) {
    let change = |spec: &mut TaskSpec| spec.priority = priority.effective(spec.priority.is_continuation());
    agent.run.tasks.event_loop.borrow_mut().update(task, change);
}

fn set_task_weak(agent: &Agent, task: TaskId, weak: bool) {
    agent.run.tasks.event_loop.borrow_mut().update(task, |spec| spec.weak = weak);
}
