//! When modules load. Boa asks for each one in a job; a graph's jobs all run in one go.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::{NativeAsyncJob, PromiseJob};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, Module};
use futures_lite::future::{block_on, poll_once};
use tickscope_core::TaskSpec;

use crate::agent::{Agent, Due, Work};
use crate::{Error, ErrorKind, TaskSource};

/// How long `import()` takes to get a file that it hasn't had before.
const FETCH_TIME: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct Imports {
    loading: RefCell<Option<Loading>>,
    /// Counts the graphs loaded, to give each a lane.
    graphs: Cell<u32>,
}

#[derive(Default)]
struct Loading {
    is_entry: bool,
    jobs: VecDeque<NativeAsyncJob>,
    /// What is to run once the files count as having arrived.
    held: Vec<PromiseJob>,
    arrival: Option<Arrival>,
    error: Option<Error>,
}

/// When a module's file counts as there. Imports that wait for the same file keep their order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    at: Duration,
    lane: u32,
}

impl Imports {
    pub(crate) fn hold_if_loading(&self, job: PromiseJob) -> Option<PromiseJob> {
        let mut loading = self.loading.borrow_mut();
        let Some(loading) = loading.as_mut().filter(|loading| !loading.is_entry) else { return Some(job) };
        loading.held.push(job);
        None
    }

    pub(crate) fn is_loading_entry(&self) -> bool {
        self.loading.borrow().as_ref().is_some_and(|loading| loading.is_entry)
    }

    pub(super) fn arrival_of_new_file(&self, now: Duration) -> Arrival {
        if self.is_loading_entry() {
            Arrival::default()
        } else {
            Arrival { at: now + FETCH_TIME, lane: self.graphs.get() }
        }
    }

    pub(super) fn wait_for(&self, arrival: Arrival) {
        self.loading
            .borrow_mut()
            .iter_mut()
            .for_each(|loading| loading.arrival = loading.arrival.max(Some(arrival)));
    }

    pub(super) fn note_error(&self, error: &Error) {
        self.loading
            .borrow_mut()
            .iter_mut()
            .for_each(|loading| _ = loading.error.get_or_insert(error.clone()));
    }

    fn load<T>(
        &self,
        loading: Loading,
        context: &mut Context,
        begin: impl FnOnce(&mut Context) -> T,
    ) -> (T, Loading) {
        self.graphs.set(self.graphs.get() + 1);
        let outer = self.loading.replace(Some(loading));
        let begun = begin(context);
        while let Some(job) = self.next_job() {
            // The loader never waits. `Atomics.waitAsync` does, and is UNSUPPORTED.
            block_on(poll_once(job.call(&RefCell::new(context))));
        }
        (begun, self.loading.replace(outer).unwrap_or_default())
    }

    fn next_job(&self) -> Option<NativeAsyncJob> {
        self.loading.borrow_mut().as_mut()?.jobs.pop_front()
    }
}

pub(crate) fn queue_import(agent: &Agent, job: NativeAsyncJob, context: &mut Context) {
    if let Some(loading) = agent.unit::<Imports>().loading.borrow_mut().as_mut() {
        return loading.jobs.push_back(job);
    }
    let spec = TaskSpec { lane: Some(0), ..TaskSpec::new(TaskSource::Network) };
    let work = Work::native(|agent, context| {
        import_dynamically(agent, job, context);
        Ok(())
    });
    agent.tasks.queue(spec, Due::NOW, "import()", work, context);
}

fn import_dynamically(agent: &Agent, job: NativeAsyncJob, context: &mut Context) {
    let loading = Loading { jobs: [job].into(), ..Loading::default() };
    let ((), Loading { held, arrival, .. }) = agent.unit::<Imports>().load(loading, context, |_| ());
    let release = |context: &mut Context| held.into_iter().for_each(|job| context.enqueue_job(job.into()));
    let Some(Arrival { at, lane }) = arrival.filter(|arrival| arrival.at > agent.clock.now()) else {
        return release(context);
    };
    let spec = TaskSpec { lane: Some(lane), ..TaskSpec::new(TaskSource::Network) };
    let work = Work::native(|_, context| {
        release(context);
        Ok(())
    });
    agent.tasks.queue(spec, Due::After(at - agent.clock.now()), "the imported module arrives", work, context);
}

/// Loads and links what a module that is about to run imports.
pub(crate) fn link(agent: &Agent, module: &Module, context: &mut Context) -> Result<(), Error> {
    let loading = Loading { is_entry: true, ..Loading::default() };
    let (loaded, loading) = agent.unit::<Imports>().load(loading, context, |context| module.load(context));
    loading.error.map_or(Ok(()), Err)?;
    let linked = match loaded.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => module.link(context),
    };
    linked.map_err(|error| {
        let message =
            error.as_native().map_or_else(|| error.to_string(), |native| native.message().to_owned());
        let file = agent.sources.file_of(module.path());
        let name = message.split('`').nth(1).zip(file);
        let site = name.and_then(|(name, file)| agent.sources.find_word(&file.site(0), name));
        Error::new(ErrorKind::Syntax, format!("SyntaxError: {message}"))
            .with_label(site.map(|site| agent.sources.label(site, "")))
    })
}

/// Runs a linked module. What it throws, now or after an `await`, is an uncaught error.
pub(crate) fn evaluate(agent: &Agent, module: &Module, context: &mut Context) -> JsResult<JsPromise> {
    let promise = agent.run_program(context, |context| module.evaluate(context))?;
    agent.rejections.watch_module(&promise);
    Ok(promise)
}
