//! Walks a trace, cutting it into moments and noting at which of them each callback moves on.

use std::collections::HashMap;

use tickscope::Stream;
use tickscope::trace::{Action, Effect, Step};

use super::data::{At, Data, Entry, FindingRow, Moment, Print, StepRow, Tables};
use super::narration;
use crate::ledger::Ledger;
use crate::reason::reason;
use crate::words::{change, kind, lane, own_site};

pub(super) fn replay<'t>(ledger: &Ledger<'t>, quiz: bool) -> Data<'t> {
    let trace = ledger.trace;
    let mut tables = Tables::default();
    let data = Data {
        host: trace.host,
        quiz,
        files: &trace.files,
        stacks: trace.stacks.iter().map(|stack| tables.calls(ledger, stack)).collect(),
        tables,
        steps: Vec::new(),
        moments: Vec::new(),
        entries: Vec::new(),
        prints: Vec::new(),
        findings: Vec::new(),
    };
    let mut replay =
        Replay { ledger, data, of_job: HashMap::new(), of_reaction: HashMap::new(), unpainted: Vec::new() };
    for step in &trace.steps {
        replay.step(step);
    }
    replay.moment(trace.steps.last().map_or(0.0, |step| step.end_ms), &narration::ending(trace), None);
    replay.findings();
    replay.data
}

/// The maps and the list hold indices into [`Data::entries`].
struct Replay<'l, 't> {
    ledger: &'l Ledger<'t>,
    data: Data<'t>,
    of_job: HashMap<usize, usize>,
    of_reaction: HashMap<usize, usize>,
    unpainted: Vec<usize>,
}

/// Microseconds are all that virtual time has, and they are short in JSON.
fn rounded(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}

impl<'t> Replay<'_, 't> {
    fn moment(&mut self, time_ms: f64, sentence: &str, stack: Option<usize>) -> At {
        let sentence = self.data.tables.text(sentence);
        self.data.moments.push(Moment { time_ms: rounded(time_ms), sentence, stack });
        self.data.moments.len() - 1
    }

    fn entry(&mut self, lane: &str, label: &str, site: Option<&'t tickscope::trace::Site>) -> usize {
        let tables = &mut self.data.tables;
        let site = site.map(|site| tables.site(self.ledger, site));
        self.data.entries.push(Entry {
            lane: tables.text(lane),
            label: tables.text(label),
            site,
            ..Entry::default()
        });
        self.data.entries.len() - 1
    }

    fn step(&mut self, step: &'t Step) {
        let first = self.moment(step.time_ms, &reason(self.ledger, step), None);
        let entry = step.job.and_then(|job| self.of_job.get(&job).copied());
        let painted =
            if lane(step) == "rendering" { std::mem::take(&mut self.unpainted) } else { Vec::new() };
        for taken in entry.into_iter().chain(painted) {
            self.data.entries[taken].left = Some(first + 1);
            self.data.entries[taken].step = Some(step.id);
        }

        let tables = &mut self.data.tables;
        self.data.steps.push(StepRow {
            first,
            lane: tables.text(lane(step)),
            kind: tables.text(&kind(lane(step))),
            label: tables.text(&step.label),
            detail: step.detail.as_deref().map(|detail| tables.text(detail)),
            phase: step.phase.as_deref().map(|phase| tables.text(phase)),
            site: own_site(step).map(|site| tables.site(self.ledger, site)),
            cause: self.ledger.cause(step).map(|cause| cause.id),
            entry,
            end_ms: rounded(step.end_ms),
        });

        if step.actions.is_empty() {
            self.moment(step.time_ms, narration::uneventful(step), None);
        }
        for actions in step.actions.chunk_by(|a, b| narration::queues_at_once(self.ledger, a, b)) {
            let sentence = narration::sentence(self.ledger, step, actions);
            let at = self.moment(actions[0].time_ms, &sentence, actions[0].stack);
            for action in actions {
                self.apply(action, at);
            }
        }
    }

    fn apply(&mut self, action: &'t Action, at: At) {
        let ledger = self.ledger;
        match &action.effect {
            Effect::Print { stream, text, .. } => {
                let text = self.data.tables.text(text);
                self.data.prints.push(Print { at, stderr: *stream != Stream::Stdout, text });
            }
            Effect::Subscribe { reaction, via, .. } => {
                let step = ledger.reaction(*reaction).and_then(|reaction| reaction.ran_as);
                let label = step.map_or(via, |step| &step.label);
                let entry =
                    self.entry("microtask", label, step.and_then(own_site).or(ledger.site_of(action)));
                self.data.entries[entry].subscribed = Some(at);
                self.of_reaction.insert(*reaction, entry);
            }
            Effect::Queue { job: id, .. } => {
                let Some(job) = ledger.job(*id) else { return };
                let waiting = job.ran_as.and_then(|step| self.of_reaction.remove(&step.reaction?));
                let entry = waiting.unwrap_or_else(|| self.entry(job.queue, job.label, job.site));
                self.data.entries[entry].queued = Some(at);
                self.data.entries[entry].due_ms = job.due_ms.map(rounded);
                self.of_job.insert(*id, entry);
            }
            Effect::Cancel { job, .. } => {
                if let Some(&entry) = self.of_job.get(job) {
                    self.data.entries[entry].left.get_or_insert(at);
                }
            }
            Effect::Change { target, property, from, to, .. } => {
                let label = format!("{target} {}", change(property, from.as_deref(), to.as_deref()));
                let entry = self.entry("rendering", &label, ledger.site_of(action));
                self.data.entries[entry].queued = Some(at);
                self.unpainted.push(entry);
            }
            _ => {}
        }
    }

    fn findings(&mut self) {
        let Data { findings, steps, moments, tables, .. } = &mut self.data;
        for finding in &self.ledger.trace.findings {
            findings.push(FindingRow {
                rule: finding.rule.to_string(),
                message: &finding.message,
                help: &finding.help,
                site: tables.site(self.ledger, &finding.site),
                at: finding
                    .step
                    .and_then(|id| steps.get(id))
                    .map_or(moments.len() - 1, |step| step.first + 1),
            });
        }
    }
}
