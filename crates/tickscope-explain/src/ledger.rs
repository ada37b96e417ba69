//! Joins what a trace records in separate places: where work was set up, where it was queued, and where it ran.

use std::collections::{BTreeSet, HashMap};

use tickscope::trace::{Action, Effect, Site, Step, StepKind, Trace};

use crate::words::{own_site, package_of};

/// An entry in a queue.
#[derive(Debug)]
pub(crate) struct Queued<'t> {
    pub(crate) queue: &'t str,
    pub(crate) label: &'t str,
    /// In the program's own files, where there is such a place.
    pub(crate) site: Option<&'t Site>,
    pub(crate) queued_by: usize,
    pub(crate) queued_ms: f64,
    pub(crate) due_ms: Option<f64>,
    pub(crate) ran_as: Option<&'t Step>,
}

impl Queued<'_> {
    pub(crate) fn ready_ms(&self) -> f64 {
        self.due_ms.unwrap_or(self.queued_ms)
    }
}

/// A wait for a promise.
#[derive(Debug)]
pub(crate) struct Reaction<'t> {
    pub(crate) made_by: usize,
    pub(crate) ran_as: Option<&'t Step>,
}

/// What was ready to run, other than the step itself, when a step began. Each is the oldest of its kind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rivals {
    pub(crate) task: Option<usize>,
    pub(crate) microtask: Option<usize>,
    pub(crate) next_tick: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Ledger<'t> {
    pub(crate) trace: &'t Trace,
    jobs: HashMap<usize, Queued<'t>>,
    reactions: HashMap<usize, Reaction<'t>>,
    rivals: Vec<Rivals>,
}

impl<'t> Ledger<'t> {
    pub(crate) fn new(trace: &'t Trace) -> Self {
        let mut ledger = Self { trace, jobs: HashMap::new(), reactions: HashMap::new(), rivals: Vec::new() };
        let mut waiting = Waiting::default();
        for step in &trace.steps {
            if let Some(id) = step.job
                && let Some(job) = ledger.jobs.get_mut(&id)
            {
                waiting.remove(id, job);
                job.ran_as = Some(step);
                job.site = own_site(step).or(job.site);
                if job.label == UNNAMED {
                    job.label = &step.label;
                }
            }
            if let Some(reaction) = step.reaction.and_then(|id| ledger.reactions.get_mut(&id)) {
                reaction.ran_as = Some(step);
            }
            ledger.rivals.push(waiting.at(step.time_ms));
            for action in &step.actions {
                ledger.record(step, action, &mut waiting);
            }
        }
        ledger
    }

    fn record(&mut self, step: &Step, action: &'t Action, waiting: &mut Waiting) {
        match &action.effect {
            Effect::Queue { job: id, queue, label, due_ms, .. } => {
                let job = Queued {
                    queue,
                    label: label.as_deref().unwrap_or(UNNAMED),
                    site: self.site_of(action),
                    queued_by: step.id,
                    queued_ms: action.time_ms,
                    due_ms: *due_ms,
                    ran_as: None,
                };
                waiting.insert(*id, &job);
                self.jobs.insert(*id, job);
            }
            Effect::Cancel { job: id, .. } => {
                if let Some(job) = self.jobs.get(id) {
                    waiting.remove(*id, job);
                }
            }
            Effect::Subscribe { reaction, .. } => {
                self.reactions.insert(*reaction, Reaction { made_by: step.id, ran_as: None });
            }
            _ => {}
        }
    }

    pub(crate) fn job(&self, id: usize) -> Option<&Queued<'t>> {
        self.jobs.get(&id)
    }

    pub(crate) fn job_of(&self, step: &Step) -> Option<&Queued<'t>> {
        self.job(step.job?)
    }

    pub(crate) fn reaction(&self, id: usize) -> Option<&Reaction<'t>> {
        self.reactions.get(&id)
    }

    pub(crate) fn rivals(&self, step: &Step) -> Rivals {
        self.rivals[step.id]
    }

    pub(crate) fn before(&self, step: &Step) -> Option<&'t Step> {
        self.trace.steps.get(step.id.checked_sub(1)?)
    }

    pub(crate) fn starts_turn(&self, step: &Step) -> bool {
        self.before(step).is_none_or(|before| before.turn != step.turn)
    }

    /// The earlier step that queued this one.
    pub(crate) fn cause(&self, step: &Step) -> Option<&'t Step> {
        self.trace.steps[..step.id].get(step.queued_by?)
    }

    /// The innermost place in the program's own files on an action's stack.
    pub(crate) fn site_of(&self, action: &Action) -> Option<&'t Site> {
        let stack = self.trace.stacks.get(action.origin.or(action.stack)?)?;
        stack.iter().map(|frame| &frame.site).find(|site| !site.in_package())
    }

    /// `line 4` in the entry, `util.js:4` in another file, and only the name of a package.
    pub(crate) fn place(&self, site: &Site) -> String {
        match package_of(site) {
            Some(package) => package.to_owned(),
            None if self.trace.files.first().is_some_and(|entry| entry.name == site.file) => {
                format!("line {}", site.line)
            }
            None => format!("{}:{}", site.file, site.line),
        }
    }

    /// A job as a sentence names it: its quoted label, and where it comes from.
    pub(crate) fn name(&self, job: &Queued) -> String {
        match job.site {
            Some(site) => format!("`{}` ({})", job.label, self.place(site)),
            None => format!("`{}`", job.label),
        }
    }
}

/// A promise job gets its name when it runs, and a run can end before that.
const UNNAMED: &str = "promise job";

/// The jobs that have been queued, and have neither run nor been withdrawn.
#[derive(Default)]
struct Waiting {
    tasks: BTreeSet<Key>,
    microtasks: BTreeSet<Key>,
    next_ticks: BTreeSet<Key>,
}

/// The bits of the time when a job is ready, which sort as the times do, and the job.
type Key = (u64, usize);

impl Waiting {
    fn set_for(&mut self, job: &Queued) -> &mut BTreeSet<Key> {
        match job.queue {
            "microtask" => &mut self.microtasks,
            "next-tick" => &mut self.next_ticks,
            _ => &mut self.tasks,
        }
    }

    fn insert(&mut self, id: usize, job: &Queued) {
        self.set_for(job).insert((job.ready_ms().to_bits(), id));
    }

    fn remove(&mut self, id: usize, job: &Queued) {
        self.set_for(job).remove(&(job.ready_ms().to_bits(), id));
    }

    fn at(&self, time_ms: f64) -> Rivals {
        let oldest = |set: &BTreeSet<Key>| {
            set.first().filter(|(ready, _)| f64::from_bits(*ready) <= time_ms).map(|&(_, id)| id)
        };
        Rivals {
            task: oldest(&self.tasks),
            microtask: oldest(&self.microtasks),
            next_tick: oldest(&self.next_ticks),
        }
    }
}

/// Whether a step runs in the checkpoint after a callback, instead of having a turn of the loop.
pub(crate) fn in_checkpoint(step: &Step) -> bool {
    matches!(step.kind, StepKind::Microtask | StepKind::NextTick)
}
