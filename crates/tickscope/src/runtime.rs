use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsValue};
use tickscope_core::RunLog;

use crate::engine::State;
use crate::trace::{Site, Trace};
use crate::{Builder, Error, ErrorKind, Host, Program, Sender, Stop, TaskSource, platform};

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
    pub(crate) state: Rc<State>,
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
        self.state.inbox.close();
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

    pub(crate) fn new(mut builder: Builder) -> Result<Self, Error> {
        if builder.settings.host == Host::Node && cfg!(not(feature = "node")) {
            return Err(Error::new(ErrorKind::Settings, "Node as a host needs the Cargo feature `node`"));
        }
        let extensions = std::mem::take(&mut builder.extensions);
        let (state, context) = State::create(builder)?;
        let mut runtime = Self { context, state, _last: CollectGarbage };
        runtime.enter(|state, context| {
            platform::install(state, context)
                .and_then(|()| extensions.into_iter().try_for_each(|install| install(context)))
                .map_err(|error| state.describe_exception(error, context))
        })?;
        Ok(runtime)
    }

    /// Runs a program's first task, as a page or Node would, and sets the scenario going.
    ///
    /// It fails if the program can't start. What the program throws goes to [`failures`](Self::failures).
    pub fn start(&mut self, program: &Program) -> Result<(), Error> {
        self.enter(|state, context| platform::start(state, program, context))
    }

    /// Runs `code` as a classic script, then its microtasks. Gives the script's value, or what it threw.
    pub fn eval(&mut self, code: &str) -> Result<JsValue, Error> {
        self.enter(|state, context| platform::eval(state, code, context))
    }

    /// Runs a frame now: animation frame callbacks, then the hook of [`Builder::on_render`].
    pub fn render(&mut self) -> Stop {
        let rendered = self.enter(|state, context| {
            platform::frames::render_now(state, context);
            Ok(())
        });
        rendered.err().and(self.state.halted()).unwrap_or(Stop::Stepped)
    }

    /// Queues a real click on the first element that matches `selector`.
    #[cfg(feature = "dom")]
    pub fn click(&mut self, selector: &str) {
        self.inject([platform::input::Action::Click(selector.to_owned())]);
    }

    /// Queues the typing of `text`, a task for each character.
    #[cfg(feature = "dom")]
    pub fn type_text(&mut self, selector: &str, text: &str) {
        self.inject(
            text.chars().map(|character| platform::input::Action::Type(selector.to_owned(), character)),
        );
    }

    /// Queues a press of a key such as `Enter` or `Control+s`, in the focused element.
    #[cfg(feature = "dom")]
    pub fn press(&mut self, key: &str) {
        self.inject([platform::input::Action::Press(None, key.to_owned())]);
    }

    #[cfg(feature = "dom")]
    fn inject(&mut self, actions: impl IntoIterator<Item = platform::input::Action>) {
        actions
            .into_iter()
            .for_each(|action| platform::input::inject(&self.state, action, &mut self.context));
    }

    /// A handle that queues tasks on `source` from any thread.
    pub fn sender(&self, source: TaskSource) -> Sender {
        self.state.inbox.sender(source)
    }

    /// The time since the runtime was made.
    pub fn now(&self) -> Duration {
        self.state.clock.now()
    }

    /// When the next task is due, on the clock of [`now`](Self::now). It may have passed.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.state.tasks.borrow().next_due()
    }

    /// The program's tasks that have yet to run: the ready ones, then the others by due time.
    pub fn pending(&self) -> Vec<Pending> {
        let tasks = self.state.tasks.borrow();
        let describe = |task: &tickscope_core::Task<crate::engine::Job>| Pending {
            source: task.spec.source,
            due: task.due.at,
            site: task.work.note.as_ref().and_then(|note| self.state.stacks.site(note.origin?)),
        };
        tasks.pending().filter(|task| !task.spec.silent).map(describe).collect()
    }

    /// What the program has printed on stdout, unless the builder sent it elsewhere.
    pub fn output(&self) -> String {
        self.state.reporter.kept(|kept| kept.stdout.clone())
    }

    /// What the program has printed on stderr, with tickscope's notices, unless the builder sent them elsewhere.
    pub fn error_output(&self) -> String {
        self.state.reporter.kept(|kept| kept.stderr.clone())
    }

    /// The first thousand uncaught errors, unhandled rejections and false assertions.
    pub fn failures(&self) -> Vec<Error> {
        self.state.reporter.kept(|kept| kept.failures.clone())
    }

    /// The run so far, if it is [`traced`](Builder::traced).
    pub fn trace(&self) -> Option<Trace> {
        let mut trace = self.state.reporter.kept(|kept| kept.trace.clone())?;
        trace.stop = self.state.last_stop.borrow().clone();
        Some(trace)
    }

    /// Boa's context. Microtasks queued through it run when the loop is next driven.
    pub fn context(&mut self) -> &mut Context {
        &mut self.context
    }

    pub(crate) fn take_log(&mut self) -> Option<RunLog> {
        self.state.tasks.borrow_mut().scheduler().take_log()
    }

    /// Runs `work` unless the run has halted, and turns a panic of the engine's into a halt.
    pub(crate) fn enter<T>(
        &mut self,
        work: impl FnOnce(&State, &mut Context) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.state.guard(&mut self.context, work)
    }
}

impl std::fmt::Debug for Runtime {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runtime").field("now", &self.now()).finish_non_exhaustive()
    }
}
