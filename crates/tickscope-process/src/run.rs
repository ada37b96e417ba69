//! A whole traced run.

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use tickscope::{Error, ErrorKind, Event, Language, Limit, Stop, Trace};
use tickscope_explain::Explanation;

use crate::{Job, Worker, worker};

const MOST_FAILURES_KEPT: usize = 100;
const LEAST_TIME_FOR_FINDINGS: Duration = Duration::from_secs(5);

/// A traced run, as far as it got.
pub struct Run {
    /// Its `stop` is set.
    pub trace: Trace,
    pub failures: Vec<Error>,
    pub notices: Vec<String>,
    language: Language,
}

impl Run {
    /// Prints nothing. A program that can't start is an `Err` that holds a [`tickscope::Error`].
    pub fn new(job: &Job) -> Result<Self> {
        let (trace, language) = (Trace::new(job.settings.host), job.settings.language);
        let mut run = Self { trace, failures: Vec::new(), notices: Vec::new(), language };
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
            Stop::Halted(error)
                if run.trace.steps.is_empty()
                    && !matches!(error.kind, ErrorKind::Limit(_) | ErrorKind::Engine) =>
            {
                Err(error.into())
            }
            stop => {
                run.trace.stop = Some(stop);
                if job.settings.reveal {
                    run.trace.reveal();
                }
                Ok(run)
            }
        }
    }

    /// As [`new`](Self::new), with the findings filled in.
    pub fn with_findings(job: &Job) -> Result<Self> {
        let mut run = Self::new(job)?;
        // The rules parse the source too, and with no more stack than a worker has.
        if matches!(&run.trace.stop, Some(Stop::Halted(error)) if error.kind == ErrorKind::Limit(Limit::Stack))
        {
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

    pub fn explanation(&self) -> Explanation<'_> {
        Explanation::new(&self.trace).language(self.language)
    }
}
