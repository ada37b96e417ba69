//! The ways to drive a runtime. All of them repeat one step.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{self, Poll, Waker};
use std::time::Duration;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use futures_lite::future::block_on;
use futures_timer::Delay;
use tickscope_core::Instant;

use super::finish::{drain, finish};
use crate::agent::{Expecting, Progress};
use crate::platform::web::routes;
use crate::{Runtime, Stop};

/// How many tasks run before an executor's other futures get a turn.
const TASKS_PER_POLL: usize = 128;

/// How far to drive.
#[derive(Default)]
struct Goal<'a> {
    time: Option<Duration>,
    promise: Option<&'a JsPromise>,
    /// Real time has been passing for the virtual clock since this instant.
    waiting_since: Option<Instant>,
    alarm: Option<Delay>,
    /// Asked after each task whether to end the run there.
    is_over: Option<&'a mut dyn FnMut(&mut Runtime) -> bool>,
}

impl Runtime {
    /// Runs one task and its microtasks. It never waits: a virtual clock jumps to the task's time, and on a
    /// real one a task that isn't due gives [`Stop::Idle`].
    pub fn step(&mut self) -> Stop {
        let horizon = if self.agent.run.clock.is_real() { self.now() } else { Duration::MAX };
        let stop = self.step_by(horizon);
        self.stopped(stop)
    }

    /// Runs the tasks that are ready, and those that they make ready, without waiting or jumping ahead.
    pub fn run_until_idle(&mut self) -> Stop {
        loop {
            match self.step_by(self.now()) {
                Stop::Stepped => {}
                stop => return self.stopped(stop),
            }
        }
    }

    /// Lets `time` pass, running what falls due.
    pub fn advance(&mut self, time: Duration) -> Stop {
        block_on(self.drive(Goal { time: Some(self.now().saturating_add(time)), ..Goal::default() }))
    }

    /// Runs until nothing is left. Pending futures and live [`Sender`](crate::Sender)s are waited for.
    pub fn run(&mut self) -> Stop {
        block_on(self.run_async())
    }

    /// As [`run`](Self::run), on any executor. The future isn't `Send`; dropping it loses nothing.
    pub async fn run_async(&mut self) -> Stop {
        self.drive(Goal::default()).await
    }

    /// Runs until `promise` settles, or can't. A rejection counts as handled: read it from the promise's state.
    ///
    /// ```
    /// use tickscope::{Runtime, Stop};
    ///
    /// let mut runtime = Runtime::builder().build()?;
    /// let promise = runtime.eval("new Promise(() => {})")?.as_promise().expect("a promise");
    /// assert_eq!(runtime.run_until(&promise), Stop::Stalled);
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn run_until(&mut self, promise: &JsPromise) -> Stop {
        self.agent.realm.rejections.leave_to_host(promise);
        block_on(self.drive(Goal { promise: Some(promise), ..Goal::default() }))
    }

    /// As [`run`](Self::run), but it ends with [`Stop::TimeReached`] once `is_over` says so.
    pub(super) fn run_unless(&mut self, is_over: &mut dyn FnMut(&mut Self) -> bool) -> Stop {
        block_on(self.drive(Goal { is_over: Some(is_over), ..Goal::default() }))
    }

    fn step_by(&mut self, horizon: Duration) -> Stop {
        let until = self.agent.run.settings.until.unwrap_or(Duration::MAX);
        match self.turn(horizon.min(until), true, Waker::noop()) {
            Err(stop) => stop,
            Ok((Progress::Ran, _)) => Stop::Stepped,
            Ok((Progress::Wait(due), _)) if due > until && horizon >= until => Stop::TimeReached,
            Ok((Progress::Done, Expecting::Nothing)) => Stop::Finished,
            Ok(_) => Stop::Idle,
        }
    }

    /// One turn. A virtual clock doesn't jump past a pending future unless `may_jump` says so.
    fn turn(
        &mut self,
        horizon: Duration,
        may_jump: bool,
        waker: &Waker,
    ) -> Result<(Progress, Expecting), Stop> {
        let progress = self.enter(|agent, context| {
            let expecting = agent.inbox.collect_arrivals(&agent.run.tasks, waker);
            agent.run.tasks.event_loop.borrow_mut().is_held_open = expecting == Expecting::Futures;
            let holds_still = agent.run.clock.is_real() || (expecting == Expecting::Futures && !may_jump);
            let horizon = if holds_still { horizon.min(agent.run.clock.now()) } else { horizon };
            let progress = match agent.run_turn(horizon, context) {
                Progress::Done if expecting == Expecting::Nothing => drain(agent, context),
                progress => progress,
            };
            Ok((progress, expecting))
        });
        self.agent.halted().map_or_else(|| progress.map_err(Stop::Halted), Err)
    }

    async fn drive(&mut self, mut goal: Goal<'_>) -> Stop {
        let is_whole_run = goal.time.is_none() && goal.promise.is_none();
        let is_bounded =
            goal.time.or(self.agent.run.settings.until).is_some() || self.agent.run.clock.is_real();
        self.agent.run.tasks.endless.is_watched.set(!is_bounded);
        let mut stop = poll_fn(|cx| self.poll(&mut goal, cx)).await;
        self.agent.run.tasks.endless.is_watched.set(false);
        if is_whole_run {
            routes::offer_a_scenario(&self.agent);
            let _halt_is_read_below = self.enter(|agent, context| finish(agent, &stop, context));
            stop = self.agent.halted().unwrap_or(stop);
            if self.agent.run.tracer.is_some() {
                self.mark_public_text();
            }
        }
        self.stopped(stop)
    }

    fn poll(&mut self, goal: &mut Goal<'_>, cx: &mut task::Context<'_>) -> Poll<Stop> {
        let end = goal.time.into_iter().chain(self.agent.run.settings.until).min().unwrap_or(Duration::MAX);
        if let Some(since) = goal.waiting_since.take() {
            let next = self.next_deadline().unwrap_or(end).min(end);
            self.agent.run.clock.advance_to(next.min(self.now() + since.elapsed()));
        }
        for _ in 0..TASKS_PER_POLL {
            if goal.promise.is_some_and(|promise| promise.state() != PromiseState::Pending) {
                return Poll::Ready(Stop::Settled);
            }
            let (due, expecting) = match self.turn(end, false, cx.waker()) {
                Err(stop) => return Poll::Ready(stop),
                Ok((Progress::Ran, _)) => {
                    if goal.is_over.as_mut().is_some_and(|is_over| is_over(self)) {
                        return Poll::Ready(Stop::TimeReached);
                    }
                    continue;
                }
                Ok((Progress::Done, Expecting::Nothing)) if goal.time.is_none() => {
                    return Poll::Ready(if goal.promise.is_some() { Stop::Stalled } else { Stop::Finished });
                }
                Ok((Progress::Done, expecting)) => (end, expecting),
                Ok((Progress::Wait(due), expecting)) => (due.min(end), expecting),
            };
            let time_is_real = self.agent.run.clock.is_real() || expecting == Expecting::Futures;
            if end < Duration::MAX && (!time_is_real || self.now() >= end) {
                self.agent.run.clock.advance_to(end);
                return Poll::Ready(Stop::TimeReached);
            }
            if self.sleep_until(due, goal, cx).is_pending() {
                goal.waiting_since = (expecting == Expecting::Futures).then(Instant::now);
                return Poll::Pending;
            }
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    }

    fn sleep_until(&self, due: Duration, goal: &mut Goal<'_>, cx: &mut task::Context<'_>) -> Poll<()> {
        let to_due = (due < Duration::MAX).then(|| due.saturating_sub(self.now()));
        let Some(wait) = to_due.into_iter().chain(self.agent.run.deadline.time_left()).min() else {
            return Poll::Pending;
        };
        let rang = Pin::new(goal.alarm.insert(Delay::new(wait))).poll(cx);
        rang.map(|()| self.agent.run.clock.spend(wait))
    }

    fn stopped(&mut self, stop: Stop) -> Stop {
        self.last_stop = Some(stop.clone());
        stop
    }
}
