//! Runs a search's trials in worker processes, so that a runaway order costs only its own run.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tickscope::explore::{Explorer, Observation, Report, Runner, Trial};
use tickscope::{ErrorKind, Event, Schedule, Stream};

use crate::interrupt;
use crate::job::Job;
use crate::supervisor::{self, Run, Worker};
use crate::worker::{Message, Request};

/// Unless `--timeout` is given, an order has this many times what the default order took, and at least `LEAST_TIME`.
const TIME_FACTOR: u32 = 30;
const LEAST_TIME: Duration = Duration::from_secs(3);
/// Output is kept in several places, so one run's may take only this part of `--max-memory`.
const OUTPUT_SHARE: u64 = 64;
const MOST_NOTICES: usize = 10;

pub(crate) struct Workers<'j> {
    pub(crate) job: &'j Job,
    idle: Mutex<Vec<Worker>>,
    default_order_took: OnceLock<Duration>,
    notices: Mutex<Vec<String>>,
    trouble: OnceLock<String>,
    bar: ProgressBar,
    max_runs: u64,
    took: OnceLock<Duration>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'j> Workers<'j> {
    pub(crate) fn new(job: &'j Job) -> Result<Self> {
        ensure!(
            !job.settings.allow_net,
            "a search repeats the program's requests thousands of times, so it refuses --allow-net; \
             give each request a [[route]] with a latency range"
        );
        let (idle, default_order_took, notices, trouble, took) = Default::default();
        Ok(Self {
            job,
            idle,
            default_order_took,
            notices,
            trouble,
            bar: ProgressBar::hidden(),
            max_runs: 0,
            took,
        })
    }

    /// Shows progress on a terminal, and lets Ctrl-C end the search early. A second Ctrl-C ends the process.
    pub(super) fn interactive(self, max_runs: u32) -> Result<Self> {
        interrupt::wind_up_first();
        let style = ProgressStyle::with_template(
            "{bar:30} {pos} of {len} known orders; Ctrl-C shows what was found",
        )?;
        Ok(Self { bar: ProgressBar::new(1).with_style(style), max_runs: max_runs.into(), ..self })
    }

    pub(crate) fn search(&self, explorer: &Explorer) -> Result<Report> {
        let began = Instant::now();
        let report = explorer.explore_with(self);
        self.took.get_or_init(|| began.elapsed());
        self.bar.finish_and_clear();
        lock(&self.idle).clear();
        self.trouble.get().map_or(Ok(report?), |trouble| Err(anyhow::anyhow!("{trouble}")))
    }

    pub(super) fn took(&self) -> Duration {
        self.took.get().copied().unwrap_or_default()
    }

    pub(super) fn were_interrupted(&self) -> bool {
        interrupt::happened()
    }

    /// tickscope's remarks on the runs, such as a route that is missing.
    pub(super) fn notices(&self) -> Vec<String> {
        let mut notices = lock(&self.notices).clone();
        notices.sort();
        notices
    }

    /// The traced run of an order that the search found.
    pub(crate) fn replay(&self, schedule: &Schedule) -> Result<Run> {
        let mut job = self.job.clone();
        job.settings.schedule = Some(schedule.clone());
        job.settings.timeout = Some(self.timeout());
        supervisor::trace(&job)
    }

    fn timeout(&self) -> Duration {
        let settings = &self.job.settings;
        let adapted = self.default_order_took.get().map(|took| (*took * TIME_FACTOR).max(LEAST_TIME));
        settings.timeout.or(adapted).map_or(settings.timeout(), |time| time.min(settings.timeout()))
    }

    fn try_in_a_worker(&self, trial: &Trial) -> Result<Option<Observation>> {
        let began = Instant::now();
        let idle = lock(&self.idle).pop();
        let mut worker = idle.map_or_else(|| Worker::start(self.job), Ok)?;
        worker.send(&Request::Try { trial: trial.clone(), timeout: self.timeout() })?;
        let mut output = String::new();
        let error = loop {
            match worker.receive() {
                Message::Observed(observation) => {
                    self.default_order_took.get_or_init(|| began.elapsed());
                    lock(&self.idle).push(worker);
                    return Ok(Some(*observation));
                }
                Message::Killed(error) => break error,
                _ if output.len() as u64 > self.job.settings.max_memory / OUTPUT_SHARE => {
                    break worker.too_much("the output");
                }
                Message::Event(Event::Print(Stream::Stdout, text)) => output += &text,
                Message::Event(Event::Notice(text)) => self.note(text),
                _ => {}
            }
        };
        if error.kind == ErrorKind::Engine {
            // Ctrl-C reaches the workers too, and may do so first.
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok((!self.were_interrupted())
            .then(|| trial.killed(&self.job.builder(), &self.job.program, output, error)))
    }

    fn note(&self, text: String) {
        let mut notices = lock(&self.notices);
        if notices.len() < MOST_NOTICES && !notices.contains(&text) {
            notices.push(text);
        }
    }
}

impl Runner for Workers<'_> {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        if self.were_interrupted() {
            return None;
        }
        self.try_in_a_worker(trial).inspect_err(|error| _ = self.trouble.set(format!("{error:#}"))).ok()?
    }

    fn progress(&self, tried: usize, untried: usize) {
        self.bar.set_length(self.max_runs.min((tried + untried) as u64));
        self.bar.set_position(tried as u64);
    }
}
