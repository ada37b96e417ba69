//! A worker's side of a search. It runs a trial from the start, or pauses in one and forks there for each trial.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope::explore::Trial;
use tickscope::{Builder, Program};

use super::fork::{Forked, fork_and_wait, limit_processor_time, processor_time, real_time};
use super::outbox::Outbox;
use super::watchdog::Watchdog;
use super::{Message, Request};

/// A trial, and how to run it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) trial: Trial,
    pub(crate) limit: TimeLimit,
    pub(crate) manner: Manner,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum TimeLimit {
    Real(Duration),
    /// A busy machine doesn't use it up.
    Processor(Duration),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Manner {
    FromTheStart,
    /// From the start, and it reports the processor time at each decision.
    Timed,
    /// The worker stays before the decision with this number, and each later trial is a fork from there.
    PausingAt(usize),
}

pub(super) struct Trials {
    pub(super) requests: Rc<Receiver<Request>>,
    pub(super) outbox: Outbox,
    pub(super) watchdog: Watchdog,
}

impl Trials {
    pub(super) fn run(
        self,
        Attempt { trial, limit, manner }: Attempt,
        builder: Builder,
        program: &Program,
    ) -> Message {
        match limit {
            TimeLimit::Real(time) => self.watchdog.begin_run_on(real_time, time),
            TimeLimit::Processor(time) => self.watchdog.begin_run_on(processor_time, time),
        }
        let observation = match manner {
            Manner::FromTheStart => trial.run(builder, program),
            Manner::Timed => {
                let (began, times) = (processor_time(), Rc::new(RefCell::new(Vec::new())));
                let sink = times.clone();
                let observation = trial.run_replanning(builder, program, false, move |_| {
                    sink.borrow_mut().push(processor_time() - began);
                    None
                });
                self.outbox
                    .send(&Message::Timed { decisions: times.take(), whole: processor_time() - began });
                observation
            }
            Manner::PausingAt(pause) => {
                let outbox = self.outbox.clone();
                let replan = move |decision| (decision == pause).then(|| self.fork_for_each_trial(limit))?;
                outbox
                    .send(&Message::Observed(Box::new(trial.run_replanning(builder, program, true, replan))));
                std::process::exit(0)
            }
        };
        Message::Observed(Box::new(observation))
    }

    /// Returns only in a copy, with its trial. The first copy keeps the one under way.
    fn fork_for_each_trial(&self, mut limit: TimeLimit) -> Option<Trial> {
        self.watchdog.end_run();
        // Or else each copy might collect the same garbage.
        tickscope::boa_gc::force_collect();
        let mut next = None;
        loop {
            match fork_and_wait() {
                Forked::InTheCopy => {
                    let (TimeLimit::Real(time) | TimeLimit::Processor(time)) = limit;
                    limit_processor_time(time);
                    return next;
                }
                Forked::CopyEnded(status) if status.success() => {}
                // The supervisor runs the trial again from the start, and learns the cause from that.
                Forked::CopyEnded(_) => std::process::exit(1),
            }
            let Ok(Request::Try(attempt)) = self.requests.recv() else { std::process::exit(0) };
            (next, limit) = (Some(attempt.trial), attempt.limit);
        }
    }
}
