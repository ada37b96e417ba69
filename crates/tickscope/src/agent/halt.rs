//! Ending a run before its work is done.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use boa_engine::Context;

use super::Agent;
use super::exceptions::{engine_failure, too_deep};
use crate::boa::limits::panic_means_too_deep;
use crate::trace::Frame;
use crate::{Error, ErrorKind, Stop};

impl Agent {
    /// Ends the run, or for an exit this worker's part in it. The first reason stands.
    pub(crate) fn halt(&self, stop: Stop) {
        self.halt.borrow_mut().get_or_insert(stop);
        if self.is_worker() {
            return;
        }
        self.inbox.close();
        self.run.output.release(Duration::MAX);
        if let Some(tracer) = &self.run.tracer {
            tracer.flush();
        }
    }

    pub(crate) fn halted(&self) -> Option<Stop> {
        self.halt.borrow().clone()
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.halt.borrow().is_some()
    }

    pub(crate) fn check_halt(&self) -> Result<(), Error> {
        match self.halted() {
            None => Ok(()),
            Some(Stop::Halted(error)) => Err(error),
            Some(other) => {
                Err(Error::new(ErrorKind::Settings, format!("the runtime runs nothing more: {other}")))
            }
        }
    }

    /// Runs `work` unless the run has halted, and turns a panic into a halt.
    pub(crate) fn guard<T>(
        &self,
        context: &mut Context,
        work: impl FnOnce(&Self, &mut Context) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.check_halt()?;
        catch_unwind(AssertUnwindSafe(|| work(self, context))).unwrap_or_else(|panic| {
            let text =
                panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let text = text.unwrap_or("it panicked");
            let error = match panic_means_too_deep(text) {
                true => too_deep(&self.run.settings),
                false => self.run.sources.locate(engine_failure(text), self.frames_at_panic(context)),
            };
            self.halt(Stop::Halted(error.clone()));
            self.check_halt().and(Err(error))
        })
    }

    /// A panic leaves Boa's own frames in place, though in a state that may make it panic again.
    fn frames_at_panic(&self, context: &mut Context) -> Vec<Frame> {
        let stack = catch_unwind(AssertUnwindSafe(|| self.run.stacks.capture(context).stack));
        stack.ok().flatten().map(|stack| self.run.stacks.frames(stack).to_vec()).unwrap_or_default()
    }

    /// Halts if a limit's check has failed.
    pub(crate) fn enforce(&self, check: Result<(), Error>) {
        if let Err(error) = check {
            self.halt(Stop::Halted(error));
        }
    }
}
