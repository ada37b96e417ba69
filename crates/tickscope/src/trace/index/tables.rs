//! Fills the index in one pass over the trace.

use std::collections::BTreeMap;

use super::rivals::Waiting;
use super::{Act, Entry, Promise, Rivals, Wait};
use crate::trace::{Effect, Queue, Role, Settlement, Step, Trace, Via};

/// For a job that neither its queuing nor its run has named.
const UNNAMED: &str = "promise job";

#[derive(Debug, Default)]
pub(super) struct Tables<'t> {
    pub(super) entries: BTreeMap<usize, Entry<'t>>,
    pub(super) waits: BTreeMap<usize, Wait<'t>>,
    pub(super) promises: BTreeMap<usize, Promise<'t>>,
    pub(super) waits_by_stack: BTreeMap<usize, Vec<usize>>,
    /// By step.
    pub(super) rivals: Vec<Rivals>,
    /// By step: the one before it in the same agent.
    pub(super) before: Vec<Option<&'t Step>>,
    /// The entries that another agent ran than the one that queued them.
    sent_to: BTreeMap<usize, Option<&'t str>>,
}

impl<'t> Tables<'t> {
    pub(super) fn of(trace: &'t Trace) -> Self {
        let crosses = |step: &&Step| {
            step.queued_by.and_then(|id| trace.steps.get(id)).is_some_and(|sender| sender.agent != step.agent)
        };
        let sent_to =
            trace.steps.iter().filter(crosses).filter_map(|step| Some((step.job?, step.agent.as_deref())));
        let (mut tables, mut waiting) =
            (Self { sent_to: sent_to.collect(), ..Self::default() }, Waiting::default());
        let mut latest = BTreeMap::new();
        for step in &trace.steps {
            tables.before.push(latest.insert(&step.agent, step));
            tables.begin(step, &mut waiting);
            let mut settling = None;
            for action in &step.actions {
                tables.record(Act::new(trace, step, action), settling, &mut waiting);
                // A promise queues its reactions straight after it settles.
                settling = match action.effect {
                    Effect::Settle { promise, how, .. } => how.is_final().then_some(promise),
                    Effect::Queue { reaction: Some(_), .. } => settling,
                    _ => None,
                };
            }
        }
        tables
    }

    fn begin(&mut self, step: &'t Step, waiting: &mut Waiting<'t>) {
        if let Some(entry) = step.job.and_then(|job| self.entries.get_mut(&job)) {
            waiting.remove(entry);
            entry.ran.get_or_insert(step);
            // A listener has a place of its own, which is not that of its task.
            entry.site = step
                .nearest_site()
                .filter(|_| step.added_by.is_none())
                .or(entry.site)
                .or(step.nearest_site());
            entry.wait = step.reaction.or(entry.wait);
            if matches!(entry.queued.action.effect, Effect::Queue { label: None, .. }) {
                (entry.label, entry.role) = (&step.label, step.role());
            }
        }
        if let Some(wait) = step.reaction.and_then(|reaction| self.waits.get_mut(&reaction)) {
            wait.resumed.get_or_insert(step);
            wait.entry = step.job;
        }
        self.rivals.push(waiting.at(step));
    }

    fn record(&mut self, act: Act<'t>, settling: Option<usize>, waiting: &mut Waiting<'t>) {
        match &act.action.effect {
            Effect::Queue { job, queue, label, due_ms, reaction, role, event } => {
                let mut entry = Entry {
                    number: *job,
                    event: *event,
                    queued: act,
                    queue: Queue::named(queue),
                    agent: self.sent_to.get(job).copied().unwrap_or(act.step.agent.as_deref()),
                    label: label.as_deref().or(role.map(Role::english)).unwrap_or(UNNAMED),
                    role: *role,
                    site: act.own_site(),
                    ready_ms: due_ms.unwrap_or(act.action.time_ms),
                    wait: *reaction,
                    ran: None,
                    cancelled: None,
                };
                if let Some(wait) = reaction.and_then(|reaction| self.waits.get_mut(&reaction)) {
                    (wait.entry, wait.promise) = (Some(*job), wait.promise.or(settling));
                    entry.site = wait.began.own_site();
                }
                waiting.insert(&entry);
                self.entries.insert(*job, entry);
            }
            Effect::Cancel { job } => {
                if let Some(entry) = self.entries.get_mut(job) {
                    waiting.remove(entry);
                    entry.cancelled = Some(act);
                }
            }
            Effect::Subscribe { reaction, via, promise } => {
                self.subscribe(act, *reaction, *via, *promise);
            }
            Effect::Promise { promise: number, maker, function } => {
                let promise = Promise { number: *number, made: act, maker: *maker, function, settled: None };
                self.promises.insert(*number, promise);
            }
            Effect::Settle { promise, how: how @ (Settlement::Fulfilled | Settlement::Rejected), value } => {
                self.promises.entry(*promise).and_modify(|it| it.settled = Some((act, *how, value)));
            }
            _ => {}
        }
    }

    fn subscribe(&mut self, began: Act<'t>, number: usize, via: Via, promise: Option<usize>) {
        // A function that has resumed is alone on the stack.
        let continues = via == Via::Await && began.frames.len() == 1;
        let previous = began.step.reaction.filter(|_| continues).and_then(|it| self.waits.get_mut(&it));
        let first = previous.filter(|wait| wait.via == Via::Await).map_or(number, |previous| {
            previous.next = Some(number);
            previous.first
        });
        let wait = Wait { number, began, via, promise, entry: None, resumed: None, first, next: None };
        self.waits.insert(number, wait);
        if let Some(stack) = began.action.origin.or(began.action.stack) {
            self.waits_by_stack.entry(stack).or_default().push(number);
        }
    }
}
