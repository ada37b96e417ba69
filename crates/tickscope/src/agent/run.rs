//! A run: the clock, and all else that its agents share.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use boa_engine::job::{NativeAsyncJob, PromiseJob};
use boa_engine::{Context, JsResult, JsValue};
use tickscope_core::{Clock, Scheduler, World};

use super::cluster::Cluster;
use super::deadline::Deadline;
use super::output::Output;
use super::tasks::Tasks;
use super::{Agent, Settings};
use crate::Host;
use crate::source::{self, File, Sources};
use crate::trace::{Reporter, Stacks, Tracer};

/// A virtual clock starts at 2025-01-01T00:00:00Z.
const VIRTUAL_EPOCH: Duration = Duration::from_secs(1_735_689_600);

/// What an agent asks of the platform that is built on it.
pub(crate) trait Platform {
    /// A value as the console shows it.
    fn inspect(&self, value: &JsValue, context: &mut Context) -> JsResult<String>;
    /// Why a name that real hosts have is not defined.
    fn absent_global_help(&self, name: &str, host: Host) -> Option<String>;
    /// The trace's number for the next frame's first callback.
    fn first_job_of_frame(&self, agent: &Agent) -> Option<usize>;
    fn queue_import(&self, agent: &Agent, job: NativeAsyncJob, context: &mut Context);
    /// Gives the job back, unless it has to wait for modules to arrive.
    fn hold_if_loading(&self, agent: &Agent, job: PromiseJob) -> Option<PromiseJob>;
    /// A graph that is being loaded for a script reports its own failure.
    fn is_loading_entry(&self, agent: &Agent) -> bool;
}

pub(crate) struct Run {
    pub(crate) settings: Settings,
    pub(crate) clock: Rc<Clock>,
    /// The date at which the clock began.
    pub(crate) time_origin: Duration,
    /// Only then does a schedule have to record that date.
    pub(crate) date_was_read: Cell<bool>,
    pub(crate) tasks: Tasks,
    /// The agents besides the first.
    pub(crate) cluster: Cluster,
    pub(crate) deadline: Deadline,
    pub(crate) sources: Rc<Sources>,
    pub(crate) stacks: Rc<Stacks>,
    pub(crate) tracer: Option<Rc<Tracer>>,
    pub(crate) output: Output,
    pub(super) platform: &'static dyn Platform,
}

impl Run {
    pub(crate) fn new(
        settings: Settings,
        scheduler: Scheduler,
        reporter: Reporter,
        platform: &'static dyn Platform,
    ) -> Self {
        let reporter = Rc::new(reporter);
        let clock = Rc::new(if settings.real_clock { Clock::real() } else { Clock::default() });
        let traced = settings.traced.then(|| reporter.clone());
        let listener = SourceListener { reporter: reporter.clone(), is_traced: settings.traced };
        let sources = Rc::new(Sources::telling(listener));
        let stacks = Rc::new(Stacks::new(sources.clone(), traced.clone()));
        let tracer = traced.map(|reporter| Tracer::new(reporter, clock.clone(), stacks.clone()));
        let world = World::new(settings.host, settings.priority.clone(), clock.clone(), scheduler);
        Self {
            time_origin: time_origin(&settings),
            date_was_read: Cell::new(false),
            tasks: Tasks::new(world, clock.clone(), stacks.clone(), tracer.clone()),
            cluster: Cluster::default(),
            deadline: Deadline::new(settings.timeout, stacks.clone()),
            output: Output::new(reporter, tracer.clone()),
            settings,
            clock,
            sources,
            stacks,
            tracer,
            platform,
        }
    }
}

fn time_origin(settings: &Settings) -> Duration {
    match settings.scenario.world.date.or(settings.start_date) {
        Some(date) => date,
        None if settings.real_clock => SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
        None => VIRTUAL_EPOCH,
    }
}

struct SourceListener {
    reporter: Rc<Reporter>,
    is_traced: bool,
}

impl source::Listener for SourceListener {
    fn file(&self, file: &File) {
        if self.is_traced {
            self.reporter.trace_file(file);
        }
    }

    fn notice(&self, text: String) {
        self.reporter.notice(&text);
    }
}
