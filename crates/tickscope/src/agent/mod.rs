//! An agent: one Boa context, and the event loop's processing model around it.
//!
//! <https://html.spec.whatwg.org/#integration-with-the-javascript-agent-formalism>

mod checkpoint;
mod cluster;
mod deadline;
mod endless;
mod engine;
pub(crate) mod exceptions;
mod halt;
mod hooks;
mod inbox;
mod microtasks;
mod output;
mod rejections;
mod relay;
mod settings;
mod tasks;
mod turn;

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use boa_engine::job::{NativeAsyncJob, PromiseJob};
use boa_engine::module::ModuleLoader;
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsValue};
use rustc_hash::FxHashMap;
use tickscope_core::{AgentId, Clock, Profile, Scheduler, World};

pub(crate) use hooks::Hook;
pub(crate) use inbox::Expecting;
pub use inbox::{Disconnected, Sender, spawn};
pub(crate) use microtasks::MicrotaskWork;
pub(crate) use settings::Settings;
pub use settings::UnhandledRejections;
pub(crate) use tasks::{Callback, Due, Queued, Running, Work};
pub(crate) use turn::Progress;

use crate::boa::limits::set_call_depth;
use crate::boa::{self, Dialect};
use crate::source::{self, Compiler, File, Sources};
use crate::trace::{Reporter, Stacks, Tracer};
use crate::{Error, ErrorKind, Host, Stop};

const BACKTRACE_FRAMES: usize = 30;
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

/// The context owns its agent, so nothing on Boa's heap may: native functions reach it through [`Agent::of`].
/// No borrow of its cells is held while JavaScript runs.
pub(crate) struct Agent {
    pub(crate) id: AgentId,
    /// What a trace calls a worker.
    name: Option<Arc<str>>,
    pub(crate) cluster: Rc<cluster::Cluster>,
    pub(crate) settings: Rc<Settings>,
    pub(crate) clock: Rc<Clock>,
    /// The date at which the clock began.
    pub(crate) time_origin: Duration,
    pub(crate) sources: Rc<Sources>,
    pub(crate) compiler: Rc<Compiler>,
    pub(crate) stacks: Rc<Stacks>,
    pub(crate) tracer: Option<Rc<Tracer>>,
    pub(crate) output: Rc<output::Output>,
    pub(crate) tasks: Rc<tasks::Tasks>,
    pub(crate) microtasks: microtasks::Microtasks,
    pub(crate) rejections: rejections::Rejections,
    pub(crate) inbox: inbox::Inbox,
    pub(crate) hooks: hooks::Hooks,
    pub(crate) deadline: Rc<deadline::Deadline>,
    /// What promise reactions inherit, for `scheduler.yield`.
    pub(crate) continuation: RefCell<Option<JsObject>>,
    /// How many of the program's callbacks have thrown.
    pub(crate) callbacks_thrown: Cell<u32>,
    platform: &'static dyn Platform,
    units: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    /// How many of the program's callbacks are on the stack.
    depth: Cell<u32>,
    checkpoint_is_put_off: Cell<bool>,
    halt: RefCell<Option<Stop>>,
}

struct SourceNews {
    reporter: Rc<Reporter>,
    is_traced: bool,
}

impl source::Listener for SourceNews {
    fn file(&self, file: &File) {
        if self.is_traced {
            self.reporter.trace_file(file);
        }
    }

    fn notice(&self, text: String) {
        self.reporter.notice(&text);
    }
}

impl Agent {
    pub(crate) fn new(
        settings: Settings,
        scheduler: Scheduler,
        reporter: Reporter,
        platform: &'static dyn Platform,
    ) -> Rc<Self> {
        let (settings, reporter) = (Rc::new(settings), Rc::new(reporter));
        let clock = Rc::new(if settings.real_clock { Clock::real() } else { Clock::default() });
        let real_epoch = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let traced = settings.traced.then(|| reporter.clone());
        let sources =
            Rc::new(Sources::telling(SourceNews { reporter: reporter.clone(), is_traced: settings.traced }));
        let stacks = Rc::new(Stacks::new(sources.clone(), traced.clone()));
        let tracer = traced.map(|reporter| Tracer::new(reporter, clock.clone(), stacks.clone()));
        let event_loop = World::new(settings.host, settings.priority.clone(), clock.clone(), scheduler);
        let environment = settings.host.profile().environment;
        Rc::new(Self {
            id: AgentId::MAIN,
            name: None,
            cluster: Rc::default(),
            callbacks_thrown: Cell::new(0),
            time_origin: if settings.real_clock { real_epoch() } else { VIRTUAL_EPOCH },
            compiler: Rc::new(Compiler { sources: sources.clone(), marks: settings.marks(), environment }),
            output: Rc::new(output::Output::new(reporter, tracer.clone())),
            tasks: Rc::new(tasks::Tasks::new(event_loop, clock.clone(), stacks.clone(), tracer.clone())),
            microtasks: microtasks::Microtasks::new(settings.max_microtasks, stacks.clone(), tracer.clone()),
            rejections: rejections::Rejections::default(),
            inbox: inbox::Inbox::default(),
            hooks: hooks::Hooks::default(),
            deadline: Rc::new(deadline::Deadline::new(settings.timeout, stacks.clone())),
            continuation: RefCell::default(),
            units: RefCell::default(),
            depth: Cell::new(0),
            checkpoint_is_put_off: Cell::new(false),
            halt: RefCell::default(),
            settings,
            clock,
            sources,
            stacks,
            tracer,
            platform,
        })
    }

    /// Another agent of the same run. An empty `name` leaves it with its number.
    pub(crate) fn new_worker(&self, name: &str) -> Rc<Self> {
        let id = self.tasks.event_loop.borrow_mut().add_agent();
        let name =
            if name.is_empty() { format!("worker {}", id.0) } else { format!("worker {} ({name})", id.0) };
        let (rejections, hooks, continuation, callbacks_thrown, units, depth, checkpoint_is_put_off, halt) =
            Default::default();
        Rc::new(Self {
            id,
            name: Some(name.into()),
            cluster: self.cluster.clone(),
            settings: self.settings.clone(),
            clock: self.clock.clone(),
            time_origin: self.time_origin,
            sources: self.sources.clone(),
            compiler: self.compiler.clone(),
            stacks: self.stacks.clone(),
            tracer: self.tracer.clone(),
            output: self.output.clone(),
            tasks: self.tasks.clone(),
            inbox: self.inbox.for_worker(id),
            deadline: self.deadline.clone(),
            platform: self.platform,
            microtasks: microtasks::Microtasks::new(
                self.settings.max_microtasks,
                self.stacks.clone(),
                self.tracer.clone(),
            ),
            rejections,
            hooks,
            continuation,
            callbacks_thrown,
            units,
            depth,
            checkpoint_is_put_off,
            halt,
        })
    }

    pub(crate) fn is_worker(&self) -> bool {
        self.id != AgentId::MAIN
    }

    pub(crate) fn create_context(self: &Rc<Self>, loader: impl ModuleLoader) -> Result<Context, Error> {
        let failed = |error: JsError| Error::new(ErrorKind::Engine, error.to_string());
        boa::collect_less_often();
        let mut context = Context::builder()
            .job_executor(self.clone())
            .host_hooks(self.clone())
            .module_loader(Rc::new(loader))
            .clock(self.clone())
            .build()
            .map_err(failed)?;
        let limits = context.runtime_limits_mut();
        limits.set_backtrace_limit(BACKTRACE_FRAMES);
        limits.set_loop_iteration_limit(self.settings.max_loop_iterations);
        set_call_depth(&mut context, self.settings.max_call_depth);
        let Profile { json_errors_have_lines, has_temporal, .. } = *self.profile();
        let warn = |text, context: &Context| Self::of(context).output.notice(text);
        boa::install(Dialect { json_errors_have_lines, has_temporal }, warn, &mut context).map_err(failed)?;
        Ok(context)
    }

    /// The agent whose native function is running.
    pub(crate) fn of(context: &Context) -> Rc<Self> {
        Self::try_of(context).expect("tickscope's functions are installed only in its own contexts")
    }

    fn try_of(context: &Context) -> JsResult<Rc<Self>> {
        let foreign =
            || JsNativeError::typ().with_message("this context is not a tickscope runtime's").into();
        context.downcast_job_executor().ok_or_else(foreign)
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.settings.host.profile()
    }

    /// The state that one part of the platform keeps for this agent, made on first use.
    pub(crate) fn unit<T: Default + 'static>(&self) -> Rc<T> {
        let mut units = self.units.borrow_mut();
        let unit = units.entry(TypeId::of::<T>()).or_insert_with(|| Rc::new(T::default())).clone();
        unit.downcast().expect("a unit is kept under its own type")
    }
}
