//! An agent: one Boa context, and the event loop's processing model around it. It has one realm, and is part of a run.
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
mod realm;
mod rejections;
mod relay;
mod run;
mod settings;
mod tasks;
mod turn;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use boa_engine::module::ModuleLoader;
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult};
use tickscope_core::{AgentId, Profile};

pub(crate) use hooks::Hook;
pub(crate) use inbox::Expecting;
pub use inbox::{Disconnected, Sender, spawn};
pub(crate) use microtasks::MicrotaskWork;
pub(crate) use run::{Platform, Run};
pub(crate) use settings::Settings;
pub use settings::UnhandledRejections;
pub(crate) use tasks::{Callback, Due, Queued, Running, Work};
pub(crate) use turn::Progress;

use crate::boa::limits::set_call_depth;
use crate::boa::{self, Dialect};
use crate::source::Compiler;
use crate::{Error, ErrorKind, Host, Stop};
use inbox::Inbox;
use microtasks::Microtasks;
use realm::Realm;

const BACKTRACE_FRAMES: usize = 30;

/// The context owns its agent, so nothing on Boa's heap may: native functions reach it through [`Agent::of`].
/// No borrow of its cells is held while JavaScript runs.
pub(crate) struct Agent {
    pub(crate) id: AgentId,
    /// What a trace calls a worker.
    name: Option<Arc<str>>,
    pub(crate) host: Host,
    pub(crate) run: Rc<Run>,
    pub(crate) realm: Realm,
    pub(crate) compiler: Rc<Compiler>,
    pub(crate) microtasks: Microtasks,
    pub(crate) inbox: Inbox,
    /// What promise reactions inherit, for `scheduler.yield`.
    pub(crate) continuation: RefCell<Option<JsObject>>,
    /// How many of the program's callbacks have thrown.
    pub(crate) callbacks_thrown: Cell<u32>,
    /// How many of the program's callbacks are on the stack.
    depth: Cell<u32>,
    checkpoint_is_put_off: Cell<bool>,
    halt: RefCell<Option<Stop>>,
}

impl Agent {
    /// A run's first agent.
    pub(crate) fn main(run: Run) -> Rc<Self> {
        Self::new(AgentId::MAIN, None, run.settings.host, Rc::new(run), Inbox::default())
    }

    /// Another agent of the same run. An empty `name` leaves it with its number.
    pub(crate) fn new_worker(&self, name: impl FnOnce(AgentId) -> String, host: Host) -> Rc<Self> {
        let id = self.run.tasks.event_loop.borrow_mut().add_agent(host);
        Self::new(id, Some(name(id).into()), host, self.run.clone(), self.inbox.for_worker(id))
    }

    fn new(id: AgentId, name: Option<Arc<str>>, host: Host, run: Rc<Run>, inbox: Inbox) -> Rc<Self> {
        let environment = host.profile().environment;
        Rc::new(Self {
            id,
            name,
            host,
            realm: Realm::default(),
            compiler: Rc::new(Compiler {
                sources: run.sources.clone(),
                marks: run.settings.marks(),
                environment,
            }),
            microtasks: Microtasks::new(run.settings.max_microtasks, run.stacks.clone(), run.tracer.clone()),
            inbox,
            continuation: RefCell::default(),
            callbacks_thrown: Cell::new(0),
            depth: Cell::new(0),
            checkpoint_is_put_off: Cell::new(false),
            halt: RefCell::default(),
            run,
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
        limits.set_loop_iteration_limit(self.run.settings.max_loop_iterations);
        set_call_depth(&mut context, self.run.settings.max_call_depth);
        let Profile { json_errors_have_lines, has_temporal, .. } = *self.profile();
        boa::install(
            Dialect { json_errors_have_lines, has_temporal },
            self.run.settings.max_memory,
            &mut context,
        )
        .map_err(failed)?;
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
        self.host.profile()
    }
}
