//! The supervisor's end of one worker process.

use std::cell::Cell;
use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use tickscope::{Error, Event, Stop};

use crate::protocol::{self, Message, Request};
use crate::{Job, death, interrupt, worker};

/// A trace takes about this many times the memory of its messages.
const TRACE_GROWTH: u64 = 10;

/// A process that runs one job, as often as it is asked to. It ends when this is dropped, or this process ends.
pub struct Worker {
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

impl Worker {
    /// Lets the first worker's process load while this one reads its arguments and files.
    #[doc(hidden)]
    pub fn spawn_early() {
        EARLY.set(spawn().ok());
    }

    pub fn start(job: &Job) -> Result<Self> {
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

    /// False once the whole process is known to have gone.
    pub(crate) fn is_listening(&self) -> bool {
        self.child.stdin.is_some()
    }

    pub(crate) fn receive(&mut self) -> Message {
        loop {
            match protocol::read(&mut self.messages, &mut self.buffer) {
                Ok(Message::Heartbeat) if interrupt::happened() => return Message::Killed(interrupt::error()),
                Ok(Message::Heartbeat) => {}
                Ok(message) => return message,
                Err(_) => return Message::Killed(self.cause_of_death()),
            }
        }
    }

    /// Tells `observe` of each event as it comes.
    pub fn run(mut self, traced: bool, observe: impl FnMut(Event) -> Result<()>) -> Result<Stop> {
        self.send(&Request::Run { traced })?;
        self.follow(traced, &mut None, observe)
    }

    /// A traced run. Also gives the string that `script` comes to when it has ended.
    #[doc(hidden)]
    pub fn run_and_ask(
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
                _ => {}
            }
            received += self.buffer.len() as u64;
        }
        Ok(Stop::Halted(self.too_much("the trace")))
    }

    /// What this process keeps of a run has outgrown the memory limit.
    pub(crate) fn too_much(&self, what: &str) -> Error {
        death::out_of_memory(what, self.max_memory)
            .with_help("stop sooner with --until, or raise --max-memory")
    }

    fn cause_of_death(&mut self) -> Error {
        // A fork that waits for a request holds stderr open until stdin closes.
        self.child.stdin.take();
        let mut stderr = String::new();
        self.child.stderr.iter_mut().for_each(|errors| _ = errors.read_to_string(&mut stderr));
        death::cause(self.child.wait().ok(), &stderr, self.max_memory)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _already_gone = self.child.kill().and_then(|()| self.child.wait());
    }
}
