//! A worker that holds a test file's run, and forks so that each continuation starts from the same state.
//!
//! The setup files load once for many test files, a test file once for all its tests, and a test's `beforeAll` once
//! for all its orders. Where there is no `fork`, the process starts again and repeats the steps so far.

use std::path::Path;

use tickscope::explore::{Observation, Trial};
use tickscope::testing::{Pause, Setup, Stage, Step};
use tickscope::{Error, ErrorKind, Event, Stop};

use crate::protocol::{Message, Request, TestWork};
use crate::worker::CAN_FORK;
use crate::{Job, Worker, interrupt};

/// How much of what one step prints is kept.
const MOST_OUTPUT: usize = 8 << 10;

pub struct TestWorker {
    job: Job,
    process: Option<Worker>,
    /// The requests that made the present state.
    history: Vec<Request>,
    /// Why the present branch has ended early.
    death: Option<Error>,
    prepared: Option<(Setup, Pause)>,
}

impl TestWorker {
    pub fn new(job: &Job) -> Self {
        Self { job: job.clone(), process: None, history: Vec::new(), death: None, prepared: None }
    }

    /// Gives the next pause, and what was printed before it.
    pub fn step(&mut self, step: Step) -> Result<(Pause, String), Error> {
        let request = Request::Test(TestWork::Step(step));
        let (Message::Paused(pause), output) = self.ask(&request)? else { return Err(out_of_step()) };
        self.history.push(request);
        Ok((pause, output))
    }

    /// Runs the test that is about to begin in another order, and stays before it.
    pub fn try_order(&mut self, trial: &Trial) -> Result<Observation, Error> {
        self.branch(|worker| match worker.ask(&Request::Test(TestWork::Try(trial.clone())))? {
            (Message::Observed(observation), _) => Ok(*observation),
            _ => Err(out_of_step()),
        })
    }

    /// Does `work` once `file` has declared its tests or failed to, and then forgets the file.
    pub fn with_collected<T>(
        &mut self,
        job: &Job,
        setup: &Setup,
        file: &Path,
        work: impl FnOnce(&mut Self, Pause) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let prepared = match &self.prepared {
            Some((own, pause)) if own == setup && self.job.settings.host == job.settings.host => {
                pause.clone()
            }
            _ => {
                *self = Self::new(job);
                let (pause, _) = self.step(Step::Prepare(setup.clone()))?;
                self.prepared = Some((setup.clone(), pause.clone()));
                pause
            }
        };
        self.branch(|worker| match prepared.stage {
            Stage::Prepared => {
                worker.step(Step::Collect(file.to_owned())).and_then(|(pause, _)| work(worker, pause))
            }
            _ => work(worker, prepared),
        })
    }

    /// Does `work`, and then returns to the present state, even if that ends in a runaway.
    pub fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let kept = self.history.len();
        if CAN_FORK {
            self.ask(&Request::Fork)?;
            self.history.push(Request::Fork);
        }
        let result = work(self);
        self.history.truncate(kept);
        if !CAN_FORK {
            self.process = None;
        } else if self.death.is_none() {
            let _gone_either_way = self.ask(&Request::Leave);
        }
        self.death = None;
        result
    }

    /// Gives the answer, and what was printed before it.
    fn ask(&mut self, request: &Request) -> Result<(Message, String), Error> {
        if let Some(death) = &self.death {
            return Err(death.clone());
        }
        let mut process = self.take_process()?;
        let (answer, output) = exchange(&mut process, request)?;
        let is_forked = self.history.iter().any(|request| matches!(request, Request::Fork));
        // A fork's death leaves its parent waiting. An interrupted process is still running, and must go.
        let survives = is_forked && process.is_listening() && !interrupt::happened();
        if survives || !matches!(answer, Message::Killed(_)) {
            self.process = Some(process);
        }
        match answer {
            Message::Stopped(Stop::Halted(error)) => Err(error),
            Message::Killed(error) => Err(self.death.insert(error).clone()),
            answer => Ok((answer, output)),
        }
    }

    /// Takes the process, or makes one in the same state.
    fn take_process(&mut self) -> Result<Worker, Error> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        if interrupt::happened() {
            return Err(interrupt::error());
        }
        let mut process = Worker::start(&self.job).map_err(engine_error)?;
        for request in &self.history {
            if let (Message::Killed(error), _) = exchange(&mut process, request)? {
                return Err(error);
            }
        }
        Ok(process)
    }
}

fn exchange(process: &mut Worker, request: &Request) -> Result<(Message, String), Error> {
    process.send(request).map_err(engine_error)?;
    let mut output = String::new();
    loop {
        let text = match process.receive() {
            Message::Event(Event::Print(_, text)) => text,
            Message::Event(Event::Notice(text)) => format!("note: {text}\n"),
            Message::Event(_) => continue,
            answer => return Ok((answer, output)),
        };
        output += &text[..text.floor_char_boundary(MOST_OUTPUT.saturating_sub(output.len()))];
    }
}

fn engine_error(error: anyhow::Error) -> Error {
    Error::new(ErrorKind::Engine, format!("{error:#}"))
}

fn out_of_step() -> Error {
    Error::new(ErrorKind::Engine, "the worker process gave the wrong kind of answer")
}
