//! How two runs of one program differ, in sentences.

use std::collections::HashMap;

use tickscope::explore::EventId;
use tickscope::trace::{Entry, Queue, Trace};
use tickscope::{Language, Rule, Schedule, TaskSource, say};

use crate::run::Run;
use crate::sentences::phrases;
use crate::sentences::words::ms;

/// Shorter differences are only what tasks themselves cost.
const NOTICEABLE_MS: f64 = 0.05;

/// The tasks of one run.
pub struct Order<'t> {
    run: Run<'t>,
    /// As they were queued.
    queued: Vec<(EventId, usize)>,
    jobs: HashMap<EventId, usize>,
    /// As they ran.
    ran: Vec<EventId>,
}

/// The first choice that two runs made differently.
pub struct Parting {
    /// Which came first.
    pub sentence: String,
    /// Why either may go first.
    pub freedom: &'static str,
}

impl<'t> Order<'t> {
    /// The tasks of `trace`.
    pub fn new(trace: &'t Trace) -> Self {
        let run = Run::new(trace);
        let queued: Vec<_> = run.tasks().filter_map(|task| Some((task.event?, task.number))).collect();
        let events: HashMap<_, _> = queued.iter().map(|(event, job)| (*job, *event)).collect();
        let tasks = trace.steps.iter().filter(|step| !step.in_checkpoint());
        let ran = tasks.filter_map(|step| events.get(&step.job?).copied()).collect();
        Self { jobs: queued.iter().copied().collect(), run, queued, ran }
    }

    /// The language of its sentences.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self { run: self.run.in_language(language), ..self }
    }

    fn job(&self, event: &EventId) -> Option<&Entry<'t>> {
        self.run.entry(*self.jobs.get(event)?)
    }

    /// Where `one` first takes another task than `other` does: the task that it takes and the one that waits, as
    /// entries of this run.
    pub(crate) fn first_swap(&self, one: &Order<'t>, other: &Order<'t>) -> Option<(&Entry<'t>, &Entry<'t>)> {
        let mut pairs = one.ran.iter().zip(&other.ran).filter(|(own, others)| own != others);
        pairs.find_map(|(own, others)| self.job(own).zip(self.job(others)))
    }

    /// The entries of the first two tasks that this run takes in one order, and `other` in the opposite one.
    pub(crate) fn first_reversal(&self, other: &Order<'t>) -> Option<[usize; 2]> {
        let mut pairs = self.ran.iter().zip(&other.ran).enumerate();
        pairs.find_map(|(place, (first, second))| {
            let is_open =
                |order: &Order<'t>, key| order.jobs.contains_key(key) && !order.ran[..place].contains(key);
            let is_reversed = first != second && is_open(self, second) && is_open(other, first);
            is_reversed.then(|| [self.jobs[first], self.jobs[second]])
        })
    }

    /// Where this run first takes another task than `other` does, in words.
    pub fn parting(&self, other: &Order<'t>) -> Option<Parting> {
        let (first, second) = self.first_swap(self, other)?;
        let [first_name, second_name] =
            [first, second].map(|job| self.describe(job, first.queue != second.queue));
        let sentence = match second.queue {
            Queue::Task(TaskSource::Network) if second.ran.is_some() => {
                say!(self.run, "arrived-after", first_name, second_name)
            }
            _ => say!(self.run, "came-first", first_name, second_name),
        };
        Some(Parting { sentence, freedom: freedom(first, second) })
    }

    /// What this run does that the `usual` one doesn't: other latencies and times, and tasks out of turn.
    pub fn departures(&self, usual: &Order<'t>, schedule: &Schedule) -> Vec<String> {
        let (mut departures, mut new_requests) = (Vec::new(), Vec::new());
        let mut input_shift = 0.0;
        for (event, _) in &self.queued {
            let Some(job) = self.job(event) else { continue };
            let usual_wait = usual.job(event).map(wait);
            let shift = usual_wait.map(|usual_wait| wait(job) - usual_wait);
            let departs = match job.queue {
                Queue::Task(TaskSource::Network) | Queue::Task(TaskSource::Io) => {
                    shift.map_or(has_latency(job), |shift| shift.abs() > NOTICEABLE_MS)
                }
                // Later keystrokes move with the first.
                Queue::Task(TaskSource::UserInteraction) => shift.is_some_and(|shift| {
                    (shift - std::mem::replace(&mut input_shift, shift)).abs() > NOTICEABLE_MS
                }),
                _ => false,
            };
            if departs {
                let list = if usual_wait.is_some() { &mut departures } else { &mut new_requests };
                let is_input = job.queue == Queue::Task(TaskSource::UserInteraction);
                let usually = usual_wait.map(|wait| say!(self.run, "not-as-usual", time = ms(wait)));
                let (name, time, usually) =
                    (self.name(job, None), ms(wait(job)), usually.unwrap_or_default());
                list.push(say!(
                    self.run,
                    if is_input { "input-comes-at" } else { "wait-takes" },
                    name,
                    time,
                    usually
                ));
            }
        }
        for step in &self.run.trace.steps {
            let passed = step.overtook.iter().find(|loser| loser.rule == Rule::Schedule);
            if let Some((job, passed)) =
                self.run.entry_of(step).zip(passed.and_then(|it| self.run.entry(it.job)))
            {
                let (job, passed) = (self.name(job, None), self.name(passed, None));
                departures.push(say!(self.run, "goes-ahead", time = ms(step.time_ms), job, passed));
            }
        }
        // A request that the usual run never makes has no usual latency to compare with.
        if departures.len() < schedule.departures() {
            departures.append(&mut new_requests);
        }
        departures
    }

    /// A task's name, with the time that a user could pin.
    fn describe(&self, job: &Entry, needs_a_moment: bool) -> String {
        let moment = match job.ran {
            Some(step) => say!(self.run, "moment-ran", time = ms(step.time_ms)),
            None => say!(self.run, "moment-due", time = ms(job.ready_ms)),
        };
        let time = match has_latency(job) {
            true if needs_a_moment && job.queued_ms() >= 1.0 => {
                say!(self.run, "took-until", time = ms(wait(job)), moment)
            }
            true => say!(self.run, "took", time = ms(wait(job))),
            false => moment,
        };
        self.name(job, Some(time))
    }

    fn name(&self, job: &Entry, time: Option<String>) -> String {
        let notes: Vec<_> = job.site.map(|site| self.run.place(site)).into_iter().chain(time).collect();
        let label = phrases::label(self.run.language, job.label);
        match notes.is_empty() {
            true => format!("`{label}`"),
            false => format!("`{label}` ({})", notes.join(", ")),
        }
    }
}

/// Reading a body is a network task too, but a prompt one.
fn has_latency(job: &Entry) -> bool {
    matches!(job.queue, Queue::Task(TaskSource::Network) | Queue::Task(TaskSource::Io)) && wait(job) >= 1.0
}

/// An input's time, and another task's latency.
fn wait(job: &Entry) -> f64 {
    if job.queue == Queue::Task(TaskSource::UserInteraction) {
        job.ready_ms
    } else {
        job.ready_ms - job.queued_ms()
    }
}

fn freedom(first: &Entry, second: &Entry) -> &'static str {
    let (one, other) = (first.queue, second.queue);
    let either = |queues: &[Queue]| queues.contains(&one) || queues.contains(&other);
    if either(&[Queue::Frame, Queue::Task(TaskSource::Rendering)]) {
        "the next frame may be due at any moment within 16.7 ms"
    } else if either(&[Queue::Task(TaskSource::Idle)]) {
        "the browser decides when it is idle"
    } else if [first, second]
        .iter()
        .any(|job| job.queue == Queue::Task(TaskSource::Network) && has_latency(job))
    {
        "a response may arrive at any moment of its latency range"
    } else if either(&[Queue::Task(TaskSource::UserInteraction)]) {
        "the user may act at any moment of the input's range"
    } else if either(&[Queue::Task(TaskSource::Io)]) {
        "the time that I/O takes varies"
    } else if either(&[Queue::Task(TaskSource::Immediate)]) {
        "Node's loop may reach its timers before or after a timer is due"
    } else if one == other {
        "the two are due close together, and no standard orders them"
    } else {
        "the loop may take a ready task from any source"
    }
}
