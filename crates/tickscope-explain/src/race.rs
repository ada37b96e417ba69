//! How two runs of one program differ, in sentences.

use std::collections::HashMap;

use tickscope::trace::{Effect, Site, Trace};
use tickscope::{Rule, Schedule};

use crate::ledger::{Ledger, Queued, in_checkpoint};
use crate::words::ms;

/// Shorter differences are only what tasks themselves cost.
const NOTICEABLE_MS: f64 = 0.05;

/// Names a task in any run: its label, its place, and how many like it were queued before.
type Key<'t> = (&'t str, Option<&'t Site>, usize);

/// The tasks of one run.
pub struct Order<'t> {
    ledger: Ledger<'t>,
    /// As they were queued.
    queued: Vec<(Key<'t>, usize)>,
    jobs: HashMap<Key<'t>, usize>,
    /// As they ran.
    ran: Vec<Key<'t>>,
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
        let ledger = Ledger::new(trace);
        let mut alike = HashMap::new();
        let mut queued = Vec::new();
        for action in trace.steps.iter().flat_map(|step| &step.actions) {
            if let Effect::Queue { job, queue, label: Some(label), .. } = &action.effect
                && !matches!(&**queue, "microtask" | "next-tick")
            {
                let site = ledger.site_of(action);
                let earlier = alike.entry((label, site)).and_modify(|count| *count += 1).or_insert(0);
                queued.push(((&**label, site, *earlier), *job));
            }
        }
        let keys: HashMap<_, _> = queued.iter().map(|(key, job)| (*job, *key)).collect();
        let tasks = trace.steps.iter().filter(|step| !in_checkpoint(step));
        let ran = tasks.filter_map(|step| keys.get(&step.job?).copied()).collect();
        Self { jobs: queued.iter().copied().collect(), ledger, queued, ran }
    }

    fn job(&self, key: &Key<'t>) -> Option<&Queued<'t>> {
        self.ledger.job(*self.jobs.get(key)?)
    }

    /// Where this run first takes another task than `other` does.
    pub fn parting(&self, other: &Order<'t>) -> Option<Parting> {
        let mut pairs = self.ran.iter().zip(&other.ran).filter(|(own, others)| own != others);
        let (first, second) = pairs.find_map(|(own, others)| self.job(own).zip(self.job(others)))?;
        let [first_name, second_name] =
            [first, second].map(|job| self.describe(job, first.queue != second.queue));
        let sentence = match second.queue {
            "network" if second.ran_as.is_some() => format!("{second_name} arrived after {first_name}"),
            _ => format!("{first_name} came before {second_name}"),
        };
        Some(Parting { sentence, freedom: freedom(first.queue, second.queue) })
    }

    /// What this run does that the `usual` one doesn't: other latencies and times, and tasks out of turn.
    pub fn departures(&self, usual: &Order<'t>, schedule: &Schedule) -> Vec<String> {
        let (mut departures, mut new_requests) = (Vec::new(), Vec::new());
        let mut input_shift = 0.0;
        for (key, _) in &self.queued {
            let Some(job) = self.job(key) else { continue };
            let usual_wait = usual.job(key).map(wait);
            let shift = usual_wait.map(|usual_wait| wait(job) - usual_wait);
            let departs = match job.queue {
                "network" | "io" => shift.map_or(has_latency(job), |shift| shift.abs() > NOTICEABLE_MS),
                // Later keystrokes move with the first.
                "user-interaction" => shift.is_some_and(|shift| {
                    (shift - std::mem::replace(&mut input_shift, shift)).abs() > NOTICEABLE_MS
                }),
                _ => false,
            };
            if departs {
                let list = if usual_wait.is_some() { &mut departures } else { &mut new_requests };
                let verb = if job.queue == "user-interaction" { "comes at" } else { "takes" };
                let usually = usual_wait.map(|wait| format!(", not {}", ms(wait))).unwrap_or_default();
                list.push(format!("{} {verb} {}{usually}", self.name(job, None), ms(wait(job))));
            }
        }
        for step in &self.ledger.trace.steps {
            let passed = step.overtook.iter().find(|loser| loser.rule == Rule::Schedule);
            if let Some((job, passed)) =
                self.ledger.job_of(step).zip(passed.and_then(|it| self.ledger.job(it.job)))
            {
                let (job, passed) = (self.name(job, None), self.name(passed, None));
                departures.push(format!("at {}, {job} goes ahead of {passed}", ms(step.time_ms)));
            }
        }
        // A request that the usual run never makes has no usual latency to compare with.
        if departures.len() < schedule.departures() {
            departures.append(&mut new_requests);
        }
        departures
    }

    /// A task's name, with the time that a user could pin.
    fn describe(&self, job: &Queued, needs_a_moment: bool) -> String {
        let moment = match job.ran_as {
            Some(step) => format!("at {}", ms(step.time_ms)),
            None => format!("due at {}", ms(job.ready_ms())),
        };
        let time = match has_latency(job) {
            true if needs_a_moment && job.queued_ms >= 1.0 => format!("took {}, {moment}", ms(wait(job))),
            true => format!("took {}", ms(wait(job))),
            false => moment,
        };
        self.name(job, Some(time))
    }

    fn name(&self, job: &Queued, time: Option<String>) -> String {
        let notes: Vec<_> = job.site.map(|site| self.ledger.place(site)).into_iter().chain(time).collect();
        match notes.is_empty() {
            true => format!("`{}`", job.label),
            false => format!("`{}` ({})", job.label, notes.join(", ")),
        }
    }
}

/// Reading a body is a network task too, but a prompt one.
fn has_latency(job: &Queued) -> bool {
    matches!(job.queue, "network" | "io") && wait(job) >= 1.0
}

/// An input's time, and another task's latency.
fn wait(job: &Queued) -> f64 {
    if job.queue == "user-interaction" { job.ready_ms() } else { job.ready_ms() - job.queued_ms }
}

fn freedom(one: &str, other: &str) -> &'static str {
    let either = |queues: &[&str]| queues.contains(&one) || queues.contains(&other);
    if either(&["frame", "rendering"]) {
        "the next frame may be due at any moment within 16.7 ms"
    } else if either(&["idle"]) {
        "the browser decides when it is idle"
    } else if either(&["network"]) {
        "a response may arrive at any moment of its latency range"
    } else if either(&["user-interaction"]) {
        "the user may act at any moment of the input's range"
    } else if either(&["io"]) {
        "the time that I/O takes varies"
    } else if either(&["immediate"]) {
        "Node's loop may reach its timers before or after a timer is due"
    } else if one == other {
        "the two are due close together, and no standard orders them"
    } else {
        "the loop may take a ready task from any source"
    }
}
