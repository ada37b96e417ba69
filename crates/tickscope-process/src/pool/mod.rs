//! Runs a search's trials in worker processes, so that a runaway order costs only its own run.

mod pauses;

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};
use tickscope::explore::{Engine, Explorer, Observation, Report, Trial};
use tickscope::{Error, ErrorKind, Event, Schedule, Stream};

use crate::protocol::{Attempt, Manner, Message, Request, TimeLimit};
use crate::worker::CAN_FORK;
use crate::{Job, Run, Worker, interrupt};
use pauses::Pauses;

/// Unless `--timeout` is given, an order has this many times the processor time of the default order, and at least `LEAST_TIME`.
const TIME_FACTOR: u32 = 30;
const LEAST_TIME: Duration = Duration::from_secs(3);
/// Output is kept in several places, so one run's may take only this part of `--max-memory`.
const OUTPUT_SHARE: u64 = 64;
/// A replay is traced, and limited in real time.
const REPLAY_FACTOR: u32 = 5;
/// Trials that part from the default order early and late need different workers.
const IDLE_PER_CORE: usize = 3;
const MOST_NOTICES: usize = 10;

/// Worker processes for the trials of one search.
pub struct Pool<'j> {
    pub job: &'j Job,
    /// The longest idle first, each with the manner in which it runs trials.
    idle: Mutex<Vec<(Manner, Worker)>>,
    /// In processor time.
    default_order_took: OnceLock<Duration>,
    notices: Mutex<Vec<String>>,
    trouble: OnceLock<String>,
    has_begun: AtomicBool,
    pauses: Mutex<Pauses>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'j> Pool<'j> {
    pub fn new(job: &'j Job) -> Result<Self> {
        ensure!(
            !job.settings.allow_net,
            "a search repeats the program's requests thousands of times, so it refuses --allow-net; \
             give each request a [[route]] with a latency range"
        );
        let (idle, default_order_took, notices, trouble, has_begun, pauses) = Default::default();
        Ok(Self { job, idle, default_order_took, notices, trouble, has_begun, pauses })
    }

    pub fn search(&self, explorer: &Explorer) -> Result<Report> {
        self.finish(explorer.explore_with(self))
    }

    /// Ends a search that had this as its engine. A worker that couldn't start spoils the report.
    pub fn finish(&self, report: Result<Report, Error>) -> Result<Report> {
        lock(&self.idle).clear();
        self.trouble.get().map_or(Ok(report?), |trouble| Err(anyhow::anyhow!("{trouble}")))
    }

    /// tickscope's remarks on the runs, such as a route that is missing.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = lock(&self.notices).clone();
        notices.sort();
        notices
    }

    /// In processor time, once it has run.
    pub fn default_order_took(&self) -> Option<Duration> {
        self.default_order_took.get().copied()
    }

    /// The traced run of an order that the search found.
    pub fn replay(&self, schedule: &Schedule) -> Result<Run> {
        let mut job = self.job.clone();
        job.settings.schedule = Some(schedule.clone());
        if let TimeLimit::Processor(time) = self.time_limit() {
            job.settings.timeout = Some((time * REPLAY_FACTOR).min(job.settings.timeout()));
        }
        Run::new(&job)
    }

    fn time_limit(&self) -> TimeLimit {
        let settings = &self.job.settings;
        match self.default_order_took.get().filter(|_| settings.timeout.is_none()) {
            Some(took) => TimeLimit::Processor((*took * TIME_FACTOR).max(LEAST_TIME).min(settings.timeout())),
            None => TimeLimit::Real(settings.timeout()),
        }
    }

    /// An idle worker that suits `trial`, or a new one.
    fn worker_for(&self, trial: &Trial, may_fork: bool) -> Result<(Manner, Worker)> {
        let (mut pauses, mut idle) = (lock(&self.pauses), lock(&self.idle));
        let shared = trial.shared_decisions().filter(|_| may_fork && CAN_FORK);
        let best = shared.and_then(|shared| pauses.best_for(shared));
        let suits = |manner: Manner| match (manner, shared.zip(best)) {
            (Manner::PausingAt(own), Some((shared, best))) => {
                (own <= shared && pauses.will_do(own, best)).then_some(own)
            }
            (Manner::PausingAt(_), None) | (_, Some(_)) => None,
            (_, None) => Some(0),
        };
        let found =
            idle.iter().enumerate().filter_map(|(place, (manner, _))| Some((suits(*manner)?, place))).max();
        let idle = found.map(|(_, place)| idle.remove(place));
        drop(pauses);
        idle.map_or_else(
            || Ok((best.map_or(Manner::FromTheStart, Manner::PausingAt), Worker::start(self.job)?)),
            Ok,
        )
    }

    fn rest(&self, manner: Manner, worker: Worker) {
        let mut idle = lock(&self.idle);
        idle.push((manner, worker));
        if idle.len() > IDLE_PER_CORE * std::thread::available_parallelism().map_or(1, NonZero::get) {
            idle.remove(0);
        }
    }

    fn try_in_a_worker(&self, trial: &Trial, may_fork: bool) -> Result<Option<Observation>> {
        let (own_manner, mut worker) = self.worker_for(trial, may_fork)?;
        let manner = if self.has_begun.swap(true, Ordering::Relaxed) { own_manner } else { Manner::Timed };
        worker.send(&Request::Try(Attempt { trial: trial.clone(), limit: self.time_limit(), manner }))?;
        let mut output = String::new();
        let error = loop {
            match worker.receive() {
                Message::Observed(observation) => {
                    self.rest(own_manner, worker);
                    return Ok(Some(*observation));
                }
                Message::Timed { decisions, whole } => {
                    *lock(&self.pauses) = Pauses::new(decisions);
                    self.default_order_took.get_or_init(|| whole);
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
        drop(worker);
        if error.kind == ErrorKind::Engine {
            // Ctrl-C reaches the workers too, and may do so first.
            std::thread::sleep(Duration::from_millis(100));
        }
        match manner {
            _ if interrupt::happened() => Ok(None),
            // A fork's output lacks what was printed before the pause.
            Manner::PausingAt(_) => self.try_in_a_worker(trial, false),
            _ => Ok(Some(trial.killed(&self.job.builder(), &self.job.program, output, error))),
        }
    }

    fn note(&self, text: String) {
        let mut notices = lock(&self.notices);
        if notices.len() < MOST_NOTICES && !notices.contains(&text) {
            notices.push(text);
        }
    }
}

impl Engine for Pool<'_> {
    fn run(&self, trial: &Trial) -> Option<Observation> {
        if interrupt::happened() {
            return None;
        }
        self.try_in_a_worker(trial, true)
            .inspect_err(|error| _ = self.trouble.set(format!("{error:#}")))
            .ok()?
    }
}
