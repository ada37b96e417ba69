//! `tickscope run`: the program's output as it comes.

use std::io::Write;

use anyhow::Result;
use tickscope::{Event, Stop, Stream};
use tickscope_process::{Job, Worker};

use crate::status::Status;
use crate::{diagnostics, terminal};

pub(crate) fn run(job: &Job) -> Result<Status> {
    let mut failed = false;
    let stop = Worker::start(job)?.run(false, |event| {
        match event {
            Event::Print(Stream::Stdout, text) => terminal::raw_stdout().write_all(text.as_bytes())?,
            Event::Print(Stream::Stderr, text) => terminal::raw_stderr().write_all(text.as_bytes())?,
            Event::Notice(text) => diagnostics::note(&text),
            Event::Failure(error) => {
                failed = true;
                diagnostics::report(&error);
            }
            _ => {}
        }
        Ok(())
    })?;
    terminal::raw_stdout().flush()?;
    if let Stop::Halted(error) = &stop {
        diagnostics::report(error);
    }
    Ok(Status::of_run(&stop, failed))
}
