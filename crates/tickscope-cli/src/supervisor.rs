//! Starts a worker, reads what it reports, and tells why it died if it does.

use std::cell::Cell;
use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use tickscope::{Error, ErrorKind, Event, Language, Limit, Stop, Trace};
use tickscope_explain::Explanation;

use crate::diagnostics;
use crate::job::Job;
use crate::status::Status;
use crate::worker::{self, Message, Request};

/// A trace takes about this many times the memory of its messages.
const TRACE_GROWTH: u64 = 10;
const MOST_FAILURES_KEPT: usize = 100;
const LEAST_TIME_FOR_FINDINGS: Duration = Duration::from_secs(5);

/// A process that runs one job, as often as it is asked to. It ends when this is dropped, or this process ends.
pub(crate) struct Worker {
    child: Child,
    messages: BufReader<ChildStdout>,
    buffer: Vec<u8>,
    max_memory: u64,
}

thread_local!(static EARLY: Cell<Option<Child>> = const { Cell::new(None) });

fn spawn() -> Result<Child> {
    let mut command = Command::new(std::env::current_exe().context("cannot find tickscope's own binary")?);
    command.arg(worker::FLAG).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().context("cannot start a worker process")
}

/// Lets the first worker's process load while this one reads its arguments and files.
pub(crate) fn spawn_early() {
    EARLY.set(spawn().ok());
}

impl Worker {
    pub(crate) fn start(job: &Job) -> Result<Self> {
        let mut child = EARLY.take().map_or_else(spawn, Ok)?;
        let messages =
            BufReader::with_capacity(1 << 16, child.stdout.take().context("the worker has no output")?);
        let mut worker = Self { child, messages, buffer: Vec::new(), max_memory: job.settings.max_memory };
        worker.send(job)?;
        Ok(worker)
    }

    /// A worker that has died doesn't listen; reading from it tells why.
    pub(crate) fn send(&mut self, value: &impl serde::Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(value).context("cannot hand the program to the worker")?;
        line.push(b'\n');
        self.child.stdin.iter_mut().for_each(|input| _ = input.write_all(&line));
        Ok(())
    }

    pub(crate) fn receive(&mut self) -> Message {
        worker::protocol::read(&mut self.messages, &mut self.buffer)
            .unwrap_or_else(|_| Message::Killed(self.cause_of_death()))
    }

    pub(crate) fn run(mut self, traced: bool, observe: impl FnMut(Event) -> Result<()>) -> Result<Stop> {
        self.send(&Request::Run { traced })?;
        self.follow(traced, &mut None, observe)
    }

    /// A traced run. Also gives the string that `script` comes to when it has ended.
    pub(crate) fn run_and_ask(
        mut self,
        script: String,
        observe: impl FnMut(Event) -> Result<()>,
    ) -> Result<(Stop, Option<String>)> {
        self.send(&Request::Ask { script })?;
        let mut answer = None;
        Ok((self.follow(true, &mut answer, observe)?, answer))
    }

    fn follow(
        &mut self,
        traced: bool,
        answer: &mut Option<String>,
        mut observe: impl FnMut(Event) -> Result<()>,
    ) -> Result<Stop> {
        let mut received = 0;
        while !traced || received * TRACE_GROWTH <= self.max_memory {
            match self.receive() {
                Message::Event(event) => observe(event)?,
                Message::Stopped(stop) => return Ok(stop),
                Message::Killed(error) => return Ok(Stop::Halted(error)),
                Message::Answered(text) => *answer = Some(text),
                Message::Observed(_) | Message::Timed { .. } => {}
            }
            received += self.buffer.len() as u64;
        }
        Ok(Stop::Halted(self.too_much("the trace")))
    }

    /// What this process keeps of a run has outgrown the memory limit.
    pub(crate) fn too_much(&self, what: &str) -> Error {
        self.out_of_memory(what).with_help("stop sooner with --until, or raise --max-memory")
    }

    fn out_of_memory(&self, what: &str) -> Error {
        Error::new(
            ErrorKind::Limit(Limit::Memory),
            format!("{what} needed more than {} of memory", ByteSize(self.max_memory)),
        )
    }

    fn cause_of_death(&mut self) -> Error {
        self.child.stdin.take();
        let mut last_words = String::new();
        self.child.stderr.iter_mut().for_each(|errors| _ = errors.read_to_string(&mut last_words));
        let status = self.child.wait().ok();
        if status.and_then(|status| status.code()) == Some(worker::OUT_OF_MEMORY)
            || last_words.contains("memory allocation")
        {
            self.out_of_memory("the run")
                .with_help("something may be growing without end; if not, raise --max-memory")
        } else if last_words.contains("overflow") {
            Error::new(ErrorKind::Limit(Limit::Stack), "calls, source or data nested too deeply for the engine's stack")
                .with_help("look for endless recursion or a cycle; this limit is fixed, and lies beyond --max-call-depth")
        } else {
            let how = status.map(|status| format!(" ({status})")).unwrap_or_default();
            Error::new(ErrorKind::Engine, format!("the worker process was stopped from outside{how}"))
                .with_help("if the machine ran out of memory, lower --max-memory")
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A traced run, as far as it got.
pub(crate) struct Run {
    /// Its `stop` is set.
    pub(crate) trace: Trace,
    pub(crate) failures: Vec<Error>,
    pub(crate) notices: Vec<String>,
    language: Language,
}

/// Prints nothing. A program that can't start is an `Err` that holds a [`tickscope::Error`].
pub(crate) fn trace(job: &Job) -> Result<Run> {
    let (trace, language) = (Trace::new(job.settings.host), job.settings.language);
    let mut run = Run { trace, failures: Vec::new(), notices: Vec::new(), language };
    let stop = Worker::start(job)?.run(true, |event| {
        match event {
            Event::Trace(event) => run.trace.apply(event),
            Event::Failure(error) if run.failures.len() < MOST_FAILURES_KEPT => run.failures.push(error),
            Event::Notice(text) => run.notices.push(text),
            _ => {}
        }
        Ok(())
    })?;
    match stop {
        Stop::Halted(ref error)
            if run.trace.steps.is_empty() && Status::of_run(&stop, true) == Status::CouldNotStart =>
        {
            Err(error.clone().into())
        }
        stop => {
            run.trace.stop = Some(stop);
            Ok(run)
        }
    }
}

/// As [`trace`], with the findings filled in.
pub(crate) fn trace_with_findings(job: &Job) -> Result<Run> {
    let mut run = trace(job)?;
    // The rules parse the source too, and with no more stack than a worker has.
    if matches!(&run.trace.stop, Some(Stop::Halted(error)) if error.kind == ErrorKind::Limit(Limit::Stack)) {
        return Ok(run);
    }
    let (trace, language) = (Arc::new(run.trace), job.settings.language);
    let (shared, (sender, findings)) = (trace.clone(), mpsc::channel());
    thread::Builder::new().stack_size(worker::STACK_SIZE).spawn(move || {
        let found = shared.find_problems_in(language);
        drop(shared);
        sender.send(found)
    })?;
    let findings = findings.recv_timeout(job.settings.timeout().max(LEAST_TIME_FOR_FINDINGS));
    run.trace = Arc::unwrap_or_clone(trace);
    match findings {
        Ok(findings) => run.trace.findings = findings,
        Err(_) => run.notices.push("the search for findings did not finish; raise --timeout".to_owned()),
    }
    Ok(run)
}

impl Run {
    pub(crate) fn explanation(&self) -> Explanation<'_> {
        Explanation::new(&self.trace).language(self.language)
    }

    pub(crate) fn status(&self) -> Status {
        Status::of_run(self.trace.stop.as_ref().unwrap_or(&Stop::Finished), !self.failures.is_empty())
    }

    /// Writes the notices, the failures and the limit that stopped it to stderr.
    pub(crate) fn report(&self) -> Status {
        self.notices.iter().for_each(|text| diagnostics::note(text));
        self.failures.iter().for_each(diagnostics::report);
        if let Some(Stop::Halted(error)) = &self.trace.stop {
            diagnostics::report(error);
        }
        self.status()
    }
}
