//! When a module graph arrives.
//!
//! Boa's jobs for a graph all run in one go, which reads every file at once. Meanwhile this adds up what the fetches
//! would take, level after level, and the program is kept waiting for that long.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use boa_engine::Context;
use boa_engine::job::{NativeAsyncJob, PromiseJob};
use futures_lite::future::{block_on, poll_once};
use rustc_hash::FxHashMap;
use tickscope_core::{DelayRange, TaskSpec, Wait, WaitKind};
use url::Url;

use super::failure::Failure;
use crate::TaskSource;
use crate::agent::{Agent, Due, Work};

#[derive(Clone, Copy, Default)]
pub(super) struct Delay {
    pub(super) least: Duration,
    pub(super) usual: Duration,
    pub(super) most: Duration,
}

impl Delay {
    pub(super) const NONE: Self = Self { least: Duration::ZERO, usual: Duration::ZERO, most: Duration::ZERO };
    /// For one file: `js-fixtures/modules/import-against-timers.mjs`.
    pub(super) const TRIP: Self =
        Self { usual: Duration::from_millis(4), most: Duration::from_millis(100), ..Self::NONE };

    /// For an element's own file, which the page asks for as it is parsed: `js-fixtures/pages/timers-while-parsing.html`.
    pub(super) const ELEMENTS_TRIP: Self = Self { usual: Duration::from_millis(1), ..Self::TRIP };

    fn combine(self, other: Self, by: fn(Duration, Duration) -> Duration) -> Self {
        Self {
            least: by(self.least, other.least),
            usual: by(self.usual, other.usual),
            most: by(self.most, other.most),
        }
    }
}

#[derive(Default)]
pub(crate) struct Graphs {
    loading: RefCell<Option<Graph>>,
    /// When each module usually arrives, and for a graph's root, the lane of the task that delivers it.
    arrivals: RefCell<FxHashMap<Url, (Duration, Option<u32>)>>,
    count: Cell<u32>,
}

#[derive(Default)]
pub(super) struct Graph {
    /// It is for `import()`, and not for a script.
    is_dynamic: bool,
    jobs: VecDeque<NativeAsyncJob>,
    /// What is to run once it has arrived.
    pub(super) held: Vec<PromiseJob>,
    pub(super) root: Option<Url>,
    /// From the start to each module.
    reached: FxHashMap<Url, Delay>,
    delay: Delay,
    /// Graphs that wait for the same root keep their order.
    lane: Option<u32>,
    pub(super) failure: Option<Failure>,
}

impl Graphs {
    pub(crate) fn hold_if_loading(&self, job: PromiseJob) -> Option<PromiseJob> {
        let mut loading = self.loading.borrow_mut();
        let Some(graph) = loading.as_mut().filter(|graph| graph.is_dynamic) else { return Some(job) };
        graph.held.push(job);
        None
    }

    pub(crate) fn is_loading_entry(&self) -> bool {
        self.loading.borrow().as_ref().is_some_and(|graph| !graph.is_dynamic)
    }

    /// Whether the module that Boa asks for next is the very one that `import()` named.
    pub(super) fn is_at_dynamic_root(&self) -> bool {
        self.loading.borrow().as_ref().is_some_and(|graph| graph.is_dynamic && graph.root.is_none())
    }

    /// Gives the job back, unless it is part of a graph that is being loaded.
    pub(super) fn join(&self, job: NativeAsyncJob) -> Option<NativeAsyncJob> {
        let mut loading = self.loading.borrow_mut();
        let Some(graph) = loading.as_mut() else { return Some(job) };
        graph.jobs.push_back(job);
        None
    }

    /// Runs `begin`, and then all the jobs that follow from it.
    pub(super) fn load<T>(
        &self,
        is_dynamic: bool,
        context: &mut Context,
        begin: impl FnOnce(&mut Context) -> T,
    ) -> (T, Graph) {
        let outer = self.loading.replace(Some(Graph { is_dynamic, ..Graph::default() }));
        let begun = begin(context);
        let next_job = || self.loading.borrow_mut().as_mut()?.jobs.pop_front();
        while let Some(job) = next_job() {
            // The loader never waits. `Atomics.waitAsync` does, and is UNSUPPORTED.
            block_on(poll_once(job.call(&RefCell::new(context))));
        }
        (begun, self.loading.replace(outer).unwrap_or_default())
    }

    /// `importer` needs `url`, whose fetch takes `trip`, unless it has been asked for before.
    pub(super) fn reach(&self, importer: Option<&Url>, url: &Url, trip: Option<Delay>, now: Duration) {
        let mut loading = self.loading.borrow_mut();
        let Some(graph) = loading.as_mut().filter(|graph| graph.failure.is_none()) else { return };
        let asked = importer.and_then(|importer| graph.reached.get(importer)).copied().unwrap_or_default();
        let under_way = self.arrivals.borrow().get(url).copied().filter(|(at, _)| *at > now);
        let delay = match (trip, under_way) {
            (Some(trip), _) => asked.combine(trip, Duration::saturating_add),
            (None, Some((at, lane))) => {
                graph.lane = graph.lane.max(lane);
                asked.combine(Delay { usual: at - now, ..Delay::TRIP }, Duration::max)
            }
            (None, None) => asked,
        };
        graph.root.get_or_insert_with(|| url.clone());
        graph.reached.entry(url.clone()).or_insert(delay);
        graph.delay = graph.delay.combine(delay, Duration::max);
    }

    pub(super) fn fail(&self, failure: &Failure) {
        if let Some(graph) = self.loading.borrow_mut().as_mut() {
            graph.failure.get_or_insert_with(|| failure.clone());
        }
    }
}

impl Graph {
    /// Lets later graphs know what is under way, and says when this one is all there. None means that it is already.
    pub(super) fn plan(&self, agent: &Agent) -> Option<Arrival> {
        let (graphs, now) = (agent.realm.unit::<Graphs>(), agent.run.clock.now());
        let Delay { least, usual, most } = Some(self.delay).filter(|delay| !delay.usual.is_zero())?;
        let lane = self.lane.unwrap_or_else(|| graphs.count.replace(graphs.count.get() + 1) + 1);
        let mut arrivals = graphs.arrivals.borrow_mut();
        for (url, delay) in &self.reached {
            arrivals.entry(url.clone()).or_insert((now + delay.usual, None));
        }
        arrivals.extend(self.root.clone().map(|root| (root, (now + usual, Some(lane)))));
        Some(Arrival { wait: Wait::new(WaitKind::Load, usual, DelayRange::new(least, most)), lane })
    }
}

pub(super) struct Arrival {
    wait: Wait,
    lane: u32,
}

impl Arrival {
    pub(super) fn queue(self, agent: &Agent, label: String, work: Work, context: &mut Context) {
        let spec = TaskSpec { lane: Some(self.lane), ..TaskSpec::new(TaskSource::Network) };
        let note = agent.run.tasks.note(context, None, || label.into());
        agent.run.tasks.queue_noted(spec, Due::Within(self.wait), note, work);
    }
}
