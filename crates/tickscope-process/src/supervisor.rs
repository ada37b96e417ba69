//! The supervisor's end of one worker process.

use std::cell::Cell;
use std::io::{Read, Write};

use anyhow::{Context, Result};
use tickscope::{Error, Event, Stop};

use crate::protocol::{self, Message, Request};
use crate::spawn::Process;
use crate::{Job, death, interrupt};

/// A trace takes about this many times the memory of its messages.
const TRACE_GROWTH: u64 = 10;

/// A process that runs one job, as often as it is asked to. It ends when this is dropped, or this process ends.
pub struct Worker {
    child: Process,
    buffer: Vec<u8>,
    max_memory: u64,
}

thread_local!(static EARLY: Cell<Option<Process>> = const { Cell::new(None) });

impl Worker {
    /// Has the first worker ready by the time that this process has read its arguments and files.
    ///
    /// # Safety
    /// This process must have one thread.
    #[doc(hidden)]
    #[cfg(unix)]
    pub unsafe fn fork_early() {
        // SAFETY: as the caller has promised.
        EARLY.set(unsafe { Process::fork() }.ok());
    }

    pub fn start(job: &Job) -> Result<Self> {
        let child = EARLY.take().map_or_else(Process::spawn, Ok).context("cannot start a worker process")?;
        let mut worker = Self { child, buffer: Vec::new(), max_memory: job.settings.max_memory };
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
            match protocol::read(&mut self.child.stdout, &mut self.buffer) {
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
        _ = self.child.stderr.read_to_string(&mut stderr);
        death::cause(self.child.wait().ok(), &stderr, self.max_memory)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Under `tools/build-guided`, it must end by itself to write its profile.
        if cfg!(training) {
            self.child.stdin.take();
            _ = self.child.wait();
        }
        let _already_gone = self.child.kill();
    }
}
