//! A worker's side of a search. It runs a trial from the start, or pauses in one and forks there for each trial.

use std::cell::RefCell;
use std::rc::Rc;

use tickscope::Schedule;
use tickscope::explore::{Observation, Trial};
use tickscope::testing::{Replay, Session};

use super::clocks::processor_time;
use super::{CAN_FORK, Forked, Server, read};
use crate::death;
use crate::protocol::{Attempt, Manner, Message, Request, TimeLimit};

impl Server {
    pub(super) fn try_order(&self, Attempt { trial, limit, manner }: Attempt) -> Message {
        self.watchdog.begin_run(limit, Some(self.job.clone()));
        let (builder, program) = (self.builder(), &self.job.program);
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
                let server = self.clone();
                let replan =
                    move |decision| (decision == pause).then(|| server.fork_for_each_trial(limit))?;
                let observation = trial.run_replanning(builder, program, true, replan);
                self.watchdog.end_run();
                self.outbox.send(&Message::Observed(Box::new(observation)));
                death::exit(0)
            }
        };
        Message::Observed(Box::new(observation))
    }

    /// The file loads once, and each trial runs in a fork. Gives nothing if the fork has answered.
    pub(super) fn try_test(
        &self,
        test: &Replay,
        Attempt { trial, limit, .. }: &Attempt,
        loaded: &mut Option<Session>,
    ) -> Option<Message> {
        self.watchdog.begin_run(*limit, None);
        let session = loaded.take().map_or_else(|| test.session(self.builder(), &self.job.program), Ok);
        let mut session = match session {
            Ok(session) => session,
            Err(error) => {
                return Some(Message::Observed(Observation::stopped(Schedule::default(), error).into()));
            }
        };
        if !CAN_FORK {
            return Some(Message::Observed(session.try_order(trial).into()));
        }
        self.watchdog.end_run();
        let session = loaded.insert(session);
        match self.fork() {
            Forked::InTheChild => {
                self.watchdog.begin_run(*limit, None);
                let observation = session.try_order(trial);
                self.watchdog.end_run();
                self.outbox.send(&Message::Observed(observation.into()));
                death::exit(0)
            }
            Forked::Left => None,
            Forked::Died(why) => why,
        }
    }

    /// Returns only in a fork, with its trial. The first fork keeps the one under way.
    fn fork_for_each_trial(&self, mut limit: TimeLimit) -> Option<Trial> {
        self.watchdog.end_run();
        // Or else each fork might collect the same garbage.
        tickscope::boa_gc::force_collect();
        let mut next = None;
        loop {
            match self.fork() {
                Forked::InTheChild => {
                    self.watchdog.begin_run(limit, None);
                    return next;
                }
                Forked::Left | Forked::Died(None) => {}
                Forked::Died(Some(why)) => self.outbox.send(&why),
            }
            let Request::Try(attempt) = read() else { death::exit(0) };
            (next, limit) = (Some(attempt.trial), attempt.limit);
        }
    }
}
