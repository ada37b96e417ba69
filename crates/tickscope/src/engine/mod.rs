//! The event loop around Boa: what the builder, the platform and the engine's hooks all share.

mod callbacks;
mod deadline;
mod exceptions;
mod hooks;
mod limits;
mod rejections;
mod reporter;
mod stacks;
mod tasks;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsNativeError, JsObject, JsResult};
use tickscope_core::{Clock, EventLoop, Microtasks, Scheduler};

pub(crate) use callbacks::{Microtask, MicrotaskWork};
pub(crate) use reporter::Reporter;
pub(crate) use stacks::{Captured, Origin, Stacks};
pub(crate) use tasks::{Callback, Due, Job, Note, Progress, Work};

use crate::builder::{Order, Settings};
use crate::inbox::Inbox;
use crate::platform::Platform;
use crate::source::Sources;
use crate::trace::Tracer;
use crate::{Builder, Error, ErrorKind, Host, Stop};

/// Values on Boa's own stack that one call may take, on average.
const VM_STACK_PER_CALL: usize = 1024;
const BACKTRACE_FRAMES: usize = 30;

/// Everything of a runtime but Boa's context.
///
/// The context owns it, so nothing on Boa's heap may: native functions reach it through [`State::of`].
/// No borrow of its cells is held while JavaScript runs.
pub(crate) struct State {
    pub(crate) settings: Settings,
    pub(crate) clock: Rc<Clock>,
    pub(crate) tasks: RefCell<EventLoop<Job>>,
    pub(crate) microtasks: RefCell<Microtasks<Microtask>>,
    pub(crate) inbox: Inbox,
    pub(crate) rejections: rejections::Rejections,
    pub(crate) reporter: Rc<reporter::Reporter>,
    pub(crate) sources: Sources,
    pub(crate) stacks: Stacks,
    pub(crate) platform: Platform,
    pub(crate) tracer: Option<Tracer>,
    /// What promise reactions inherit, for `scheduler.yield`.
    pub(crate) continuation: RefCell<Option<JsObject>>,
    pub(crate) last_stop: RefCell<Option<Stop>>,
    /// Whether the run replays or probes a schedule.
    pub(crate) is_scheduled: bool,
    /// How many of the program's callbacks are on the stack.
    depth: Cell<u32>,
    checkpoint_is_put_off: Cell<bool>,
    budget: limits::Budget,
    halt: RefCell<Option<Stop>>,
}

impl State {
    pub(crate) fn create(builder: Builder) -> Result<(Rc<Self>, Context), Error> {
        let Builder { settings, order, console, observer, on_render, .. } = builder;
        let clock = Rc::new(if settings.real_clock { Clock::real() } else { Clock::default() });
        let is_scheduled = !matches!(order, Order::Usual);
        let scheduler = match order {
            Order::Usual => Scheduler::default(),
            Order::Replay(schedule) => Scheduler::replay(schedule),
            Order::Probe(plan) => Scheduler::probe(plan),
        };
        let reporter = Rc::new(reporter::Reporter::new(&settings, console, observer));
        let state = Rc::new(Self {
            tasks: EventLoop::new(settings.host, settings.priority.clone(), clock.clone(), scheduler).into(),
            microtasks: RefCell::default(),
            inbox: Inbox::default(),
            rejections: rejections::Rejections::default(),
            sources: Sources::default(),
            stacks: Stacks::default(),
            platform: Platform::new(&settings, on_render),
            tracer: settings.traced.then(|| Tracer::new(reporter.clone(), clock.clone())),
            continuation: RefCell::default(),
            last_stop: RefCell::default(),
            depth: Cell::new(0),
            checkpoint_is_put_off: Cell::new(false),
            budget: limits::Budget::new(&settings),
            halt: RefCell::default(),
            is_scheduled,
            reporter,
            clock,
            settings,
        });
        let mut context = Context::builder()
            .job_executor(state.clone())
            .host_hooks(state.clone())
            .module_loader(state.clone())
            .clock(state.clone())
            .build()
            .map_err(|error| Error::new(ErrorKind::Engine, error.to_string()))?;
        let limits = context.runtime_limits_mut();
        limits.set_backtrace_limit(BACKTRACE_FRAMES);
        limits.set_loop_iteration_limit(state.settings.max_loop_iterations);
        set_call_depth(&mut context, state.settings.max_call_depth);
        Ok((state, context))
    }

    /// The state of the runtime whose native function is running.
    pub(crate) fn of(context: &Context) -> Rc<Self> {
        Self::try_of(context).expect("tickscope's functions are installed only in its own contexts")
    }

    pub(crate) fn try_of(context: &Context) -> JsResult<Rc<Self>> {
        let foreign =
            || JsNativeError::typ().with_message("this context is not a tickscope runtime's").into();
        context.downcast_job_executor().ok_or_else(foreign)
    }

    pub(crate) fn host(&self) -> Host {
        self.settings.host
    }
}

fn set_call_depth(context: &mut Context, depth: usize) {
    context.runtime_limits_mut().set_recursion_limit(depth);
    context.runtime_limits_mut().set_stack_size_limit(depth.saturating_mul(VM_STACK_PER_CALL));
}
