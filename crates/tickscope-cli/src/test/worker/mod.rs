//! A process that holds a test file's run, and forks so that each continuation starts from the same state.
//!
//! The setup files load once for many test files, a test file once for all its tests, and a test's `beforeAll` once
//! for all its orders. Where there is no `fork`, the process starts again and repeats the steps so far.

mod limits;
mod serve;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde::{Deserialize, Serialize};
use tickscope::explore::{Observation, Trial};
use tickscope::testing::{Discovery, Pause, Project, Setup, Stage, Step};
use tickscope::{Error, ErrorKind};

pub(crate) use serve::serve;

use super::project::TestFile;
use crate::job::Job;
use crate::worker::fork;

pub(crate) const FLAG: &str = "--test-worker";

#[derive(Clone, Serialize, Deserialize)]
enum Work {
    Discover(Project),
    Step(Step),
    Try(Trial),
}

#[derive(Clone, Serialize, Deserialize)]
enum Request {
    Do(Work),
    /// A copy of the process takes the requests from now on.
    Fork,
    /// That copy ends.
    Leave,
}

#[derive(Serialize, Deserialize)]
enum Reply {
    Discovered(Discovery),
    /// With what was printed on the way.
    Paused(Pause, String),
    Observed(Box<Observation>),
    Done,
    /// The run can't go on, though its process can.
    Halted(Error),
    /// The innermost copy has gone.
    Died(Error),
}

struct Process {
    child: Child,
    replies: BufReader<ChildStdout>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}

impl Process {
    fn start(job: &Job) -> std::io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut child =
            command.arg(FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or(std::io::ErrorKind::BrokenPipe)?);
        let mut process = Self { child, replies };
        process.send(job)?;
        Ok(process)
    }

    fn send(&mut self, value: &impl Serialize) -> std::io::Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        self.child.stdin.iter_mut().try_for_each(|input| input.write_all(line.as_bytes()))
    }

    /// An `Err` says why the whole process has gone.
    fn ask(&mut self, request: &Request, job: &Job) -> Result<Reply, Error> {
        let mut line = String::new();
        let reply = self.send(request).and_then(|()| self.replies.read_line(&mut line)).ok();
        reply.and_then(|_| serde_json::from_str(&line).ok()).ok_or_else(|| {
            self.child.stdin.take();
            limits::cause_of_death(self.child.wait().unwrap_or_default(), &job.settings)
        })
    }
}

pub(super) struct Worker {
    job: Job,
    process: Option<Process>,
    /// The requests that made the present state.
    history: Vec<Request>,
    /// Why the present branch has ended early.
    death: Option<Error>,
    prepared: Option<(Setup, Pause)>,
}

impl Worker {
    pub(super) fn new(job: &Job) -> Self {
        Self { job: job.clone(), process: None, history: Vec::new(), death: None, prepared: None }
    }

    pub(super) fn discover(&mut self, project: Project) -> Result<Discovery, Error> {
        match self.ask(&Request::Do(Work::Discover(project)))? {
            Reply::Discovered(found) => Ok(found),
            _ => Err(out_of_step()),
        }
    }

    /// Gives the next pause, and what was printed before it.
    pub(super) fn step(&mut self, step: Step) -> Result<(Pause, String), Error> {
        let request = Request::Do(Work::Step(step));
        let Reply::Paused(pause, output) = self.ask(&request)? else { return Err(out_of_step()) };
        self.history.push(request);
        Ok((pause, output))
    }

    /// Runs the test that is about to begin in another order, and stays before it.
    pub(super) fn try_order(&mut self, trial: &Trial) -> Result<Observation, Error> {
        self.branch(|worker| match worker.ask(&Request::Do(Work::Try(trial.clone())))? {
            Reply::Observed(observation) => Ok(*observation),
            _ => Err(out_of_step()),
        })
    }

    /// Does `work` once the file has declared its tests or failed to, and then forgets the file.
    pub(super) fn with_collected<T>(
        &mut self,
        file: &TestFile,
        work: impl FnOnce(&mut Self, Pause) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let fits = |(setup, _): &(Setup, Pause)| {
            *setup == file.setup && self.job.settings.host == file.job.settings.host
        };
        let prepared = match self.prepared.clone().filter(fits) {
            Some((_, pause)) => pause,
            None => {
                *self = Self::new(&file.job);
                let (pause, _) = self.step(Step::Prepare(file.setup.clone()))?;
                self.prepared.insert((file.setup.clone(), pause)).1.clone()
            }
        };
        self.branch(|worker| match prepared.stage {
            Stage::Prepared => {
                worker.step(Step::Collect(file.path.clone())).and_then(|(pause, _)| work(worker, pause))
            }
            _ => work(worker, prepared),
        })
    }

    /// Does `work`, and then returns to the present state, even if that ends in a runaway.
    pub(super) fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let kept = self.history.len();
        if fork::IS_POSSIBLE {
            self.ask(&Request::Fork)?;
            self.history.push(Request::Fork);
        }
        let result = work(self);
        self.history.truncate(kept);
        if !fork::IS_POSSIBLE {
            self.process = None;
        } else if self.death.is_none() {
            let _gone_either_way = self.ask(&Request::Leave);
        }
        self.death = None;
        result
    }

    fn ask(&mut self, request: &Request) -> Result<Reply, Error> {
        self.death.clone().map_or(Ok(()), Err)?;
        let reply = self.running().and_then(|mut process| {
            let reply = process.ask(request, &self.job)?;
            self.process = Some(process);
            Ok(reply)
        });
        match reply {
            Ok(Reply::Halted(error)) => Err(error),
            Ok(Reply::Died(error)) | Err(error) => Err(self.death.insert(error).clone()),
            reply => reply,
        }
    }

    /// Takes the process, or makes one in the same state.
    fn running(&mut self) -> Result<Process, Error> {
        self.process.take().map(Ok).unwrap_or_else(|| {
            let cannot =
                |error| Error::new(ErrorKind::Engine, format!("cannot start a worker process: {error}"));
            let mut process = Process::start(&self.job).map_err(cannot)?;
            self.history.iter().try_for_each(|request| process.ask(request, &self.job).map(drop))?;
            Ok(process)
        })
    }
}

fn out_of_step() -> Error {
    Error::new(ErrorKind::Engine, "the worker process gave the wrong kind of answer")
}
