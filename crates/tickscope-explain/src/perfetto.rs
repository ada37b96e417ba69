//! The run as Chrome trace events: a slice for each step, an arrow from each cause, and a span for each wait.
//!
//! <https://docs.google.com/document/d/1CvAClvFfyA5R-PhYUmn5OOQtYMH4h6I0nSsKchNAySU>

use std::collections::HashMap;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};
use tickscope::trace::{Effect, Remark, Site, Step};

use crate::run::Run;

#[derive(Default, Serialize)]
struct Event<'a> {
    name: &'a str,
    cat: &'a str,
    ph: &'a str,
    /// Microseconds.
    ts: u64,
    pid: u32,
    tid: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    /// With `e`, an arrow ends in the slice around it, not in the next one.
    #[serde(skip_serializing_if = "Option::is_none")]
    bp: Option<&'a str>,
    #[serde(skip_serializing_if = "Value::is_null")]
    args: Value,
}

fn event<'a>(ph: &'a str, cat: &'a str, name: &'a str, ts: u64) -> Event<'a> {
    Event { name, cat, ph, ts, pid: 1, tid: 1, ..Event::default() }
}

fn micros(ms: f64) -> u64 {
    (ms * 1000.0).round() as u64
}

/// The start and end of each step. Microtasks take no virtual time, but a viewer needs a microsecond to draw one.
fn slices(steps: &[Step]) -> Vec<(u64, u64)> {
    let mut ends = HashMap::new();
    let slices = steps.iter().map(|step| {
        let end = ends.entry(&step.agent).or_default();
        let start = micros(step.time_ms).max(*end);
        *end = micros(step.end_ms).max(start + 1);
        (start, *end)
    });
    slices.collect()
}

pub(crate) fn write(run: &Run, mut out: impl Write) -> io::Result<()> {
    let trace = run.trace;
    let mut separator = r#"{"displayTimeUnit":"ms","traceEvents":["#;
    let mut emit = |event: Event| -> io::Result<()> {
        writeln!(out, "{}", std::mem::replace(&mut separator, ","))?;
        Ok(serde_json::to_writer(&mut out, &event)?)
    };
    let program = trace.files.first().map_or("program", |file| &file.name);
    for (what, name) in [("process_name", program), ("thread_name", "event loop")] {
        emit(Event { args: json!({ "name": name }), ..event("M", "__metadata", what, 0) })?;
    }

    // Each worker is a thread, since its steps overlap with others'.
    let mut threads = HashMap::from([(None, 1)]);
    for agent in trace.steps.iter().filter_map(|step| step.agent.as_deref()) {
        let tid = threads.len() as u32 + 1;
        if *threads.entry(Some(agent)).or_insert(tid) == tid {
            emit(Event {
                tid,
                args: json!({ "name": agent }),
                ..event("M", "__metadata", "thread_name", 0)
            })?;
        }
    }

    let slices = slices(&trace.steps);
    let within = |step: usize, ms: f64| micros(ms).clamp(slices[step].0, slices[step].1 - 1);
    for (step, &(start, end)) in trace.steps.iter().zip(&slices) {
        let tid = threads[&step.agent.as_deref()];
        let args = json!({
            "step": step.id,
            "time_ms": step.time_ms,
            "site": step.nearest_site().map(Site::to_string),
            "detail": step.remark.map(Remark::english),
            "phase": step.phase,
            "agent": step.agent,
        });
        emit(Event {
            tid,
            dur: Some(end - start),
            args,
            ..event("X", step.queue().name(), &step.label, start)
        })?;

        let (id, job) = (Some(step.id), run.entry_of(step));
        if let Some(cause) = run.causes(step).nth(1) {
            let queued = within(cause.id, job.map_or(cause.end_ms, |job| job.queued_ms()));
            emit(Event {
                id,
                tid: threads[&cause.agent.as_deref()],
                ..event("s", "cause", "queued", queued)
            })?;
            emit(Event { id, tid, bp: Some("e"), ..event("f", "cause", "queued", start) })?;
        }
        if let Some(job) = job.filter(|_| !step.in_checkpoint()) {
            emit(Event {
                id,
                ..event("b", job.queue.name(), job.label, within(job.queued.step.id, job.queued_ms()))
            })?;
            emit(Event { id, ..event("e", job.queue.name(), job.label, start) })?;
        }
        for action in &step.actions {
            if let Effect::Print { text, .. } = &action.effect {
                emit(Event { tid, ..event("i", "console", text, within(step.id, action.time_ms)) })?;
            }
        }
    }
    for finding in &trace.findings {
        let ts = finding.step.map_or(0, |step| slices[step].0);
        let args = json!({ "message": finding.message, "site": finding.site.to_string() });
        emit(Event { args, ..event("i", "finding", &finding.rule.to_string(), ts) })?;
    }
    writeln!(out, "\n]}}")
}
