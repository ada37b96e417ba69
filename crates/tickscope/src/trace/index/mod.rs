//! Joins what a trace records in separate places: where work was set up, where it was queued, and where it ran.

mod act;
mod records;
mod rivals;
mod tables;

use std::ops::Range;

pub use act::Act;
pub use records::{Entry, Promise, Wait};
pub use rivals::Rivals;
use tables::Tables;

use super::{Site, Step, Trace};

/// A [`Trace`], with its numbers looked up. Findings and explanations both read this.
///
/// ```
/// let mut runtime = tickscope::Runtime::builder().traced().build()?;
/// runtime.eval("clearTimeout(setTimeout(() => {}, 10))")?;
/// let trace = runtime.trace().expect("a traced run");
/// let index = tickscope::trace::Index::new(&trace);
/// assert!(index.tasks().all(|timer| timer.cancelled.is_some()));
/// # Ok::<(), tickscope::Error>(())
/// ```
#[derive(Debug)]
pub struct Index<'t> {
    /// What it indexes.
    pub trace: &'t Trace,
    tables: Tables<'t>,
}

impl<'t> Index<'t> {
    /// Reads the trace once.
    pub fn new(trace: &'t Trace) -> Self {
        Self { trace, tables: Tables::of(trace) }
    }

    /// Everything that the run did, in order.
    pub fn acts(&self) -> impl Iterator<Item = Act<'t>> + use<'t, '_> {
        self.trace.steps.iter().flat_map(|step| self.acts_of(step))
    }

    /// What one step did.
    pub fn acts_of(&self, step: &'t Step) -> impl Iterator<Item = Act<'t>> + use<'t> {
        let trace = self.trace;
        step.actions.iter().map(move |action| Act::new(trace, step, action))
    }

    /// The entry with this number.
    pub fn entry(&self, number: usize) -> Option<&Entry<'t>> {
        self.tables.entries.get(&number)
    }

    /// The entry that a step ran. A task's later listeners have none.
    pub fn entry_of(&self, step: &Step) -> Option<&Entry<'t>> {
        self.entry(step.job?)
    }

    /// Every entry, in the order of their queuing.
    pub fn entries(&self) -> impl Iterator<Item = &Entry<'t>> {
        self.tables.entries.values()
    }

    /// The entries that are tasks or frame callbacks.
    pub fn tasks(&self) -> impl Iterator<Item = &Entry<'t>> {
        self.entries().filter(|entry| !entry.queue.is_checkpoint())
    }

    /// The wait with this number.
    pub fn wait(&self, number: usize) -> Option<&Wait<'t>> {
        self.tables.waits.get(&number)
    }

    /// Every wait, in the order they began.
    pub fn waits(&self) -> impl Iterator<Item = &Wait<'t>> {
        self.tables.waits.values()
    }

    /// The waits that began while the code in `extent` was on the stack, in order.
    pub fn waits_under(&self, extent: &Range<Site>) -> Vec<&Wait<'t>> {
        let Tables { waits, waits_by_stack, .. } = &self.tables;
        let groups = waits_by_stack.values().filter(|group| waits[&group[0]].began.is_under(extent));
        let mut found: Vec<_> = groups.flatten().map(|number| &waits[number]).collect();
        found.sort_unstable_by_key(|wait| wait.number);
        found
    }

    /// `wait`, and the later `await`s of the same call.
    pub fn waits_from<'i>(&'i self, wait: &'i Wait<'t>) -> impl Iterator<Item = &'i Wait<'t>> {
        std::iter::successors(Some(wait), |wait| self.wait(wait.next?))
    }

    /// The promise with this number.
    pub fn promise(&self, number: usize) -> Option<&Promise<'t>> {
        self.tables.promises.get(&number)
    }

    /// Every promise, in the order of their making.
    pub fn promises(&self) -> impl Iterator<Item = &Promise<'t>> {
        self.tables.promises.values()
    }

    /// What else was ready when `step` began.
    pub fn rivals(&self, step: &Step) -> Rivals {
        self.tables.rivals.get(step.id).copied().unwrap_or_default()
    }

    /// The step that the same agent ran just before.
    pub fn before(&self, step: &Step) -> Option<&'t Step> {
        *self.tables.before.get(step.id)?
    }

    /// The first step of the turn that `step` is in.
    pub fn start_of_turn(&self, step: &'t Step) -> &'t Step {
        let steps = &self.trace.steps;
        steps.get(steps.partition_point(|earlier| earlier.turn < step.turn)).unwrap_or(step)
    }

    /// Each task with its microtasks.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = &'t [Step]> + use<'t> {
        self.trace.steps.chunk_by(|a, b| a.turn == b.turn)
    }

    /// `step`, the step that queued it, and so on.
    pub fn causes(&self, step: &'t Step) -> impl Iterator<Item = &'t Step> + use<'t> {
        let steps = &self.trace.steps;
        std::iter::successors(Some(step), move |step| steps.get(step.queued_by.filter(|id| *id < step.id)?))
    }
}
