use std::future::Future;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use boa_engine::{Context, JsResult};
use tickscope_core::DelayRange;

use crate::agent::{Settings, UnhandledRejections};
use crate::platform::scheduling::frames::RenderHook;
use crate::trace::{ConsoleSink, Observer};
use crate::{
    Error, Event, Host, Program, Request, Response, Runtime, Scenario, Schedule, Stream, TaskSource,
};

type Extension = Box<dyn FnOnce(&mut Context) -> JsResult<()>>;

/// Sets up a [`Runtime`]. The defaults are Chromium's order, a virtual clock, and no network or files.
///
/// ```
/// use std::time::Duration;
/// use tickscope::{Host, Runtime, Stop};
///
/// let mut runtime = Runtime::builder().host(Host::Firefox).until(Duration::from_secs(1)).build()?;
/// runtime.eval("setInterval(() => console.log('tick'), 400)")?;
/// assert_eq!(runtime.run(), Stop::TimeReached);
/// assert_eq!(runtime.output(), "tick\ntick\n");
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Builder {
    pub(crate) settings: Settings,
    /// None for the default order.
    pub(crate) schedule: Option<Schedule>,
    pub(crate) console: Option<ConsoleSink>,
    pub(crate) observer: Option<Observer>,
    pub(crate) on_render: Option<RenderHook>,
    pub(crate) extensions: Vec<Extension>,
}

impl Builder {
    /// Whose globals and scheduling the program gets.
    pub fn host(mut self, host: Host) -> Self {
        self.settings.host = host;
        self
    }

    /// Prefers ready tasks by source, in place of the host's rule. No source waits more than 100 turns.
    pub fn priority(mut self, sources: impl IntoIterator<Item = TaskSource>) -> Self {
        self.settings.priority = sources.into_iter().collect();
        self
    }

    /// The outside world. Its inputs, costs and assertions apply to the program given to [`Runtime::start`].
    pub fn scenario(mut self, scenario: Scenario) -> Self {
        self.settings.scenario = scenario;
        self
    }

    /// How long a request may take if its route doesn't say, or if it comes from a HAR file.
    pub fn latency(mut self, range: DelayRange) -> Self {
        self.settings.latency = Some(range);
        self
    }

    /// Replays an order that [`explore`](crate::explore) found.
    pub fn schedule(mut self, schedule: Schedule) -> Self {
        self.settings.start_date = schedule.date().map(Duration::from_millis).or(self.settings.start_date);
        self.schedule = Some(schedule);
        self
    }

    /// What `Date` shows when the run begins, unless the scenario has a `date`. A date before 1970 counts as 1970.
    ///
    /// A virtual clock's default is 2025-01-01T00:00:00Z.
    ///
    /// ```
    /// use std::time::{Duration, SystemTime};
    ///
    /// let date = SystemTime::UNIX_EPOCH + Duration::from_secs(86_400);
    /// let mut runtime = tickscope::Runtime::builder().start_date(date).build()?;
    /// assert_eq!(runtime.eval("new Date().getUTCDate()")?.as_number(), Some(2.0));
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn start_date(mut self, date: SystemTime) -> Self {
        self.settings.start_date = Some(date.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default());
        self
    }

    /// Seeds `Math.random` and `crypto`, which are repeatable and so unfit for secrets. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Follows the machine's clock: the loop sleeps until its next deadline or a wake-up.
    pub fn real_clock(mut self) -> Self {
        self.settings.real_clock = true;
        self
    }

    /// Runs nothing that is due after this time. Without it, endless work on a virtual clock is a limit.
    pub fn until(mut self, time: Duration) -> Self {
        self.settings.until = Some(time);
        self
    }

    /// Records a [`Trace`](crate::trace::Trace). The order and the output stay the same.
    pub fn traced(mut self) -> Self {
        self.settings.traced = true;
        self
    }

    /// Leaves frames to the host, which calls [`Runtime::render`].
    pub fn manual_frames(mut self) -> Self {
        self.settings.manual_frames = true;
        self
    }

    /// The program's arguments: `process.argv` from its third item on.
    pub fn arguments(mut self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.settings.arguments = arguments.into_iter().map(Into::into).collect();
        self
    }

    /// What [`Host::Node`] does about a rejection with no handler.
    pub fn unhandled_rejections(mut self, mode: UnhandledRejections) -> Self {
        self.settings.unhandled_rejections = mode;
        self
    }

    /// How many microtasks may run while another of the program's callbacks waits. The default is 250,000.
    pub fn max_microtasks(mut self, count: u64) -> Self {
        self.settings.max_microtasks = count;
        self
    }

    /// How deep calls may nest. The default, 512, fits a thread with a 2 MB stack.
    ///
    /// A call through a native function such as `forEach` takes native stack, so raise the two together.
    pub fn max_call_depth(mut self, depth: usize) -> Self {
        self.settings.max_call_depth = depth;
        self
    }

    /// How often the loops of one function call may go round. There is no limit by default.
    pub fn max_loop_iterations(mut self, count: u64) -> Self {
        self.settings.max_loop_iterations = count;
        self
    }

    /// How much real time the runtime has in all.
    ///
    /// It is checked between callbacks and in the program's loops, which slows them.
    /// It can't interrupt a native call, code from `eval`, or a loop inside a package.
    pub fn timeout(mut self, time: Duration) -> Self {
        self.settings.timeout = Some(time);
        self
    }

    /// Says that another process bounds this one's time and memory.
    ///
    /// Boa drops an async function that exceeds [`max_call_depth`](Self::max_call_depth) after an `await`, and
    /// tells nobody. With this, the limit doesn't apply there, and the supervisor sees the runaway.
    pub fn supervised(mut self) -> Self {
        self.settings.supervised = true;
        self
    }

    /// Says how much memory the supervisor allows. A small part of that is used to collect garbage less often.
    #[doc(hidden)]
    pub fn supervised_memory(mut self, bytes: u64) -> Self {
        self.settings.max_memory = Some(bytes);
        self
    }

    /// Sends what the program prints to `sink`, line endings included, and not to [`Runtime::output`].
    pub fn console(mut self, sink: impl FnMut(Stream, &str) + 'static) -> Self {
        self.console = Some(Box::new(sink));
        self
    }

    /// Sends output, failures, notices and the trace to `observer` as they happen. The runtime keeps none of them.
    pub fn on_event(mut self, observer: impl FnMut(Event) + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Calls `hook` in each frame, after the program's animation frame callbacks, with the frame's time.
    pub fn on_render(mut self, hook: impl FnMut(Duration, &mut Context) -> JsResult<()> + 'static) -> Self {
        self.on_render = Some(Box::new(hook));
        self
    }

    /// Answers the requests that no route of the scenario matches. An `Err` is a network error.
    ///
    /// ```
    /// use tickscope::{Response, Runtime};
    ///
    /// let echo = async |request: tickscope::Request| Ok(Response::new(200, request.url));
    /// let mut runtime = Runtime::builder().network(echo).build()?;
    /// runtime.eval("fetch('/hello').then((r) => r.text()).then(console.log)")?;
    /// runtime.run();
    /// assert_eq!(runtime.output(), "http://localhost/hello\n");
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn network<F>(mut self, send: impl Fn(Request) -> F + 'static) -> Self
    where
        F: Future<Output = Result<Response, String>> + 'static,
    {
        self.settings.network = Some(Rc::new(move |request| {
            let answer = send(request);
            Box::pin(async { answer.await.map(Into::into) })
        }));
        self
    }

    /// Sends the requests that no route matches to the real network.
    #[cfg(feature = "http")]
    pub fn allow_net(mut self) -> Self {
        let send = crate::platform::web::http::send_over_http;
        self.settings.network = Some(Rc::new(move |request| Box::pin(send(request))));
        self
    }

    /// Supplies modules. `load` gets the specifier and the importer's name, and is asked before any file is.
    /// Modules of the same name are the same module.
    ///
    /// ```
    /// use tickscope::{Program, Runtime};
    ///
    /// let load = |specifier: &str, _: &str| (specifier == "config").then(|| Program::new("config", "export default 3"));
    /// let mut runtime = Runtime::builder().module_loader(load).build()?;
    /// runtime.start(&Program::new("main.js", "import retries from 'config'; console.log(retries)"))?;
    /// assert_eq!(runtime.output(), "3\n");
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn module_loader(mut self, load: impl Fn(&str, &str) -> Option<Program> + 'static) -> Self {
        self.settings.module_source = Some(Box::new(load));
        self
    }

    /// Runs `install` once the globals are in place, to add native functions and classes with Boa's own API.
    /// Boa's macros work only in a crate that also depends on `boa_engine` and `boa_gc`.
    ///
    /// ```
    /// use tickscope::boa_engine::NativeFunction;
    ///
    /// let answer = NativeFunction::from_fn_ptr(|_, _, _| Ok(42.into()));
    /// let mut runtime = tickscope::Runtime::builder()
    ///     .extension(|context| context.register_global_callable("answer".into(), 0, answer))
    ///     .build()?;
    /// assert_eq!(runtime.eval("answer()")?.as_number(), Some(42.0));
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn extension(mut self, install: impl FnOnce(&mut Context) -> JsResult<()> + 'static) -> Self {
        self.extensions.push(Box::new(install));
        self
    }

    /// Makes the runtime. It fails if an extension does, or if a setting needs a Cargo feature that is off.
    pub fn build(self) -> Result<Runtime, Error> {
        Runtime::new(self)
    }
}
