//! The public face: setting a runtime up, driving it, and exploring its orders.

mod assertions;
mod builder;
mod digest;
mod drive;
pub mod explore;
mod finish;
mod start;
#[cfg(feature = "testing")]
pub mod testing;

use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsValue};
use tickscope_core::Scheduler;

pub use builder::Builder;

use crate::agent::{Agent, Queued, Run, exceptions};
use crate::platform::scheduling::frames;
use crate::trace::{Reporter, Site, Trace};
use crate::{Error, ErrorKind, Program, Sender, Stop, TaskSource, platform};
#[cfg(feature = "dom")]
use crate::{platform::input, scenario::Gesture};

/// A JavaScript realm and its event loop. It stays on the thread that made it, and shares nothing with another.
///
/// ```
/// use std::time::Duration;
///
/// let mut runtime = tickscope::Runtime::builder().build()?;
/// runtime.eval("setTimeout(() => console.log('saved'), 500)")?;
/// runtime.advance(Duration::from_millis(499));
/// assert_eq!(runtime.output(), "");
/// runtime.advance(Duration::from_millis(1));
/// assert_eq!(runtime.output(), "saved\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
pub struct Runtime {
    pub(crate) context: Context,
    pub(crate) agent: Rc<Agent>,
    /// Whether the run replays or probes a schedule.
    is_scheduled: bool,
    last_stop: Option<Stop>,
    _last: CollectGarbage,
}

/// Boa's heap belongs to the thread, so a runtime's objects stay until something collects them.
struct CollectGarbage;

impl Drop for CollectGarbage {
    fn drop(&mut self) {
        boa_gc::force_collect();
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.agent.inbox.close();
        self.agent.run.cluster.dissolve();
    }
}

/// A task that has yet to run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// Its source.
    pub source: TaskSource,
    /// When it is due, on the clock of [`Runtime::now`].
    pub due: Duration,
    /// The line that queued it. Known in a traced run, and otherwise for a run's first tasks.
    pub site: Option<Site>,
}

impl Runtime {
    /// Starts setting one up.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn new(builder: Builder) -> Result<Self, Error> {
        let Builder { mut settings, schedule, console, observer, on_render, extensions } = builder;
        if settings.host.is_node() && cfg!(not(feature = "node")) {
            return Err(Error::new(ErrorKind::Settings, "Node as a host needs the Cargo feature `node`"));
        }
        let is_scheduled = schedule.is_some();
        let scheduler = match schedule {
            None => Scheduler::default(),
            Some(schedule) => {
                settings.until = settings.until.or(schedule.until());
                Scheduler::replay(schedule)
            }
        };
        let reporter = Reporter::new(settings.traced.then(|| Trace::new(settings.host)), console, observer);
        let agent = Agent::main(Run::new(settings, scheduler, reporter, &platform::Supplied));
        let context = agent.create_context(platform::modules::Loader)?;
        frames::set_render_hook(&agent, on_render);
        let mut runtime = Self { context, agent, is_scheduled, last_stop: None, _last: CollectGarbage };
        runtime.enter(|agent, context| {
            platform::install(agent, context)
                .and_then(|()| extensions.into_iter().try_for_each(|install| install(context)))
                .map_err(|error| exceptions::describe_exception(agent, error, context))
        })?;
        Ok(runtime)
    }

    /// Runs a program's first task, as a page or Node would, and sets the scenario going.
    ///
    /// It fails if the program can't start. What the program throws goes to [`failures`](Self::failures).
    pub fn start(&mut self, program: &Program) -> Result<(), Error> {
        if self.is_scheduled {
            let digest = digest::digest(&self.agent.run.settings, program);
            self.agent.run.tasks.event_loop.borrow_mut().scheduler().identify(digest)?;
        }
        self.enter(|agent, context| start::start(agent, program, context))
    }

    /// Runs `code` as a classic script, then its microtasks. Gives the script's value, or what it threw.
    pub fn eval(&mut self, code: &str) -> Result<JsValue, Error> {
        self.enter(|agent, context| start::eval(agent, code, context))
    }

    /// Runs a frame now: animation frame callbacks, then the hook of [`Builder::on_render`].
    pub fn render(&mut self) -> Stop {
        let rendered = self.enter(|agent, context| {
            frames::render_now(agent, context);
            Ok(())
        });
        rendered.err().and(self.agent.halted()).unwrap_or(Stop::Stepped)
    }

    /// Queues a real click on the first element that matches `selector`.
    #[cfg(feature = "dom")]
    pub fn click(&mut self, selector: &str) {
        self.inject([Gesture::Click { target: selector.to_owned(), count: 1 }]);
    }

    /// Queues the typing of `text`, a task for each character.
    #[cfg(feature = "dom")]
    pub fn type_text(&mut self, selector: &str, text: &str) {
        self.inject(text.chars().map(|character| Gesture::Type { target: selector.to_owned(), character }));
    }

    /// Queues a press of a key such as `Enter` or `Control+s`, in the focused element.
    #[cfg(feature = "dom")]
    pub fn press(&mut self, key: &str) {
        self.inject([Gesture::Press { target: None, key: key.to_owned() }]);
    }

    #[cfg(feature = "dom")]
    fn inject(&mut self, gestures: impl IntoIterator<Item = Gesture>) {
        gestures.into_iter().for_each(|gesture| input::inject(&self.agent, gesture, &mut self.context));
    }

    /// A handle that queues tasks on `source` from any thread.
    pub fn sender(&self, source: TaskSource) -> Sender {
        self.agent.inbox.sender(source)
    }

    /// The time since the runtime was made.
    pub fn now(&self) -> Duration {
        self.agent.run.clock.now()
    }

    /// When the next task is due, on the clock of [`now`](Self::now). It may have passed.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.agent.run.tasks.event_loop.borrow().next_due()
    }

    /// The program's tasks that have yet to run: the ready ones, then the others by due time.
    pub fn pending(&self) -> Vec<Pending> {
        let tasks = self.agent.run.tasks.event_loop.borrow();
        let describe = |task: &tickscope_core::Task<Queued>| Pending {
            source: task.spec.source,
            due: task.due.at,
            site: task.work.note.as_ref().and_then(|note| self.agent.run.stacks.site(note.origin?)),
        };
        tasks.pending().filter(|task| !task.spec.silent).map(describe).collect()
    }

    /// What the program has printed on stdout, unless the builder sent it elsewhere.
    pub fn output(&self) -> String {
        self.agent.run.output.reporter.kept(|kept| kept.stdout.clone())
    }

    /// What the program has printed on stderr, with tickscope's notices, unless the builder sent them elsewhere.
    pub fn error_output(&self) -> String {
        self.agent.run.output.reporter.kept(|kept| kept.stderr.clone())
    }

    /// The first thousand uncaught errors, unhandled rejections and false assertions.
    pub fn failures(&self) -> Vec<Error> {
        self.agent.run.output.reporter.kept(|kept| kept.failures.clone())
    }

    /// The run so far, if it is [`traced`](Builder::traced).
    pub fn trace(&self) -> Option<Trace> {
        let mut trace = self.agent.run.output.reporter.kept(|kept| kept.trace.clone())?;
        trace.stop = self.last_stop.clone();
        Some(trace)
    }

    /// Boa's context. Microtasks queued through it run when the loop is next driven.
    pub fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    /// Runs `work` unless the run has halted, and turns a panic of the engine's into a halt.
    pub(crate) fn enter<T>(
        &mut self,
        work: impl FnOnce(&Agent, &mut Context) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.agent.guard(&mut self.context, work)
    }
}

impl std::fmt::Debug for Runtime {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runtime").field("now", &self.now()).finish_non_exhaustive()
    }
}
