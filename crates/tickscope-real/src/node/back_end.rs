//! A scenario's `[[server]]` in real Node. Each run has its own, so no state passes from one order to the next.

use std::fs::File;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tickscope::scenario::Server;
use tickscope::{Error, ErrorKind};
use tickscope_process::interrupt;

use super::process::{Group, MOST_PRINTED, POLL, last_of};
use super::{Job, Preload};
use crate::monitor::{self, Monitor};

pub(crate) struct BackEnd {
    pub(crate) port: u16,
    name: String,
    process: Monitor<Group>,
    stderr: File,
    _preload: Preload,
}

impl BackEnd {
    /// Returns once it listens.
    pub(crate) fn start(Server { name, file, .. }: &Server, timeout: Duration) -> Result<Self> {
        let node = super::executable()?;
        let (preload, stderr) = (Preload::new(&Job::default())?, tempfile::tempfile()?);
        let port_file = preload.script("port");
        let mut command = Command::new(node);
        command.arg(format!("--require={}", preload.script("back-end.cjs").display())).arg(file);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(stderr.try_clone()?);
        let process = Monitor::new(Group::spawn(&mut command).context("cannot start Node")?);
        let mut back_end = Self { port: 0, name: name.clone(), process, stderr, _preload: preload };
        let deadline = monitor::after(timeout);
        while !port_file.exists() {
            back_end.failure()?.map_or(Ok(()), Err)?;
            ensure!(!interrupt::happened(), "it was interrupted");
            ensure!(Instant::now() < deadline, "the server {name} listens on no port after {timeout:?}");
            monitor::sleep(POLL);
        }
        back_end.port = std::fs::read_to_string(port_file)?.parse()?;
        Ok(back_end)
    }

    /// It must outlast the page.
    pub(crate) fn failure(&self) -> Result<Option<Error>> {
        let Some(status) = self.process.lock().0.try_wait()? else { return Ok(None) };
        let printed = last_of(self.stderr.try_clone()?, MOST_PRINTED)?;
        let message = format!("the server {} ended with {status}\n{printed}", self.name);
        Ok(Some(Error::new(ErrorKind::Assertion, message.trim_end())))
    }
}
