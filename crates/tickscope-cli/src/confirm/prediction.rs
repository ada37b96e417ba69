//! What tickscope says that the order does.

use std::time::Duration;

use anyhow::{Context, Result};
use tickscope::scenario::{ExternalEvent, Occurrence};
use tickscope::trace::{Action, Effect, Step};
use tickscope::{Builder, Error, ErrorKind, Event, Limit, Runtime, Stop, Stream, TaskSource, Trace};
use tickscope_process::{Job, Worker};
use tickscope_real::Failure;

use super::comparison::{Outcome, Print};
use crate::diagnostics;

/// After this many, the browser's own `Math.random` takes over.
const RANDOM_NUMBERS: usize = 2000;
/// The browser is watched for this long at most after the last thing that tickscope saw.
const LONGEST_SILENT_END: Duration = Duration::from_secs(1);

pub(super) struct Prediction {
    pub(super) outcome: Outcome,
    pub(super) happenings: Vec<ExternalEvent>,
    /// From the last happening until there is no more to see.
    pub(super) aftermath: Duration,
    /// The schedule sets nothing but the times of replies and gestures.
    pub(super) can_be_forced: bool,
    pub(super) has_costs: bool,
}

impl Prediction {
    pub(super) fn of(job: &Job) -> Result<Self> {
        let (mut trace, mut happenings) = (Trace::new(job.settings.host), Vec::new());
        let (mut prints, mut failures) = (Vec::new(), Vec::new());
        let (stop, ending) = Worker::start(job)?.run_and_ask(tickscope_real::ending_script(), |event| {
            match event {
                Event::Trace(event) => trace.apply(event),
                Event::Outside(happening) => happenings.push(happening),
                Event::Print(Stream::Stdout, text) => prints.push(Print::Text(text)),
                Event::Failure(Error { kind, message, .. }) => {
                    failures.push(Failure { message, is_assertion: kind == ErrorKind::Assertion });
                }
                Event::Notice(text) => diagnostics::note(&text),
                _ => {}
            }
            Ok(())
        })?;
        if let Stop::Halted(error) = stop {
            return Err(error.into());
        }
        let ending = serde_json::from_str(&ending.context("cannot read how the page ends in tickscope")?)?;

        let end = job.settings.until.unwrap_or_else(|| end_of_interest(&trace));
        if end > job.settings.timeout() {
            let [needed, limit] = [end, job.settings.timeout()].map(|time| time.as_secs());
            let message = format!("a browser would need {needed} s for this run, and the limit is {limit} s");
            let error = Error::new(ErrorKind::Limit(Limit::Timeout), message);
            return Err(error.with_help("stop sooner with --until, or raise --timeout").into());
        }
        if let Some(url) = happenings.iter().find_map(secure_socket) {
            let message = format!("`confirm` has no certificate with which to serve {url}");
            return Err(Error::new(ErrorKind::Settings, message)
                .with_help("build the app with a ws: URL")
                .into());
        }
        let departures = happenings.iter().filter(|it| it.at.is_none() && it.waited.departs).count();
        let schedule = job.settings.schedule.clone().unwrap_or_default();
        Ok(Self {
            outcome: Outcome { prints, failures, ending, is_recased: false },
            aftermath: end.saturating_sub(happenings.iter().filter_map(|it| it.at).max().unwrap_or_default()),
            can_be_forced: schedule.departures() <= departures + usize::from(schedule.is_reseeded()),
            has_costs: !job.scenario.world().costs.is_empty(),
            happenings,
        })
    }
}

fn secure_socket(happening: &ExternalEvent) -> Option<&str> {
    match &happening.what {
        Occurrence::Reply { url, .. } if url.starts_with("wss:") => Some(url),
        _ => None,
    }
}

/// Real time is too dear for timers that change nothing, such as one that empties a cache after five minutes.
fn end_of_interest(trace: &Trace) -> Duration {
    let can_be_seen = |action: &&Action| {
        matches!(action.effect, Effect::Print { .. } | Effect::Change { .. } | Effect::Unhandled { .. })
    };
    // What a gesture does at once is covered by its happening. A step that gives up has none, and takes no waiting.
    let is_gesture = |step: &&Step| step.source.as_deref() == Some(TaskSource::UserInteraction.name());
    let seen =
        trace.steps.iter().filter(|step| !is_gesture(step)).flat_map(|step| &step.actions).rfind(can_be_seen);
    let time = |ms: f64| Duration::from_secs_f64(ms / 1000.0);
    let last_seen = time(seen.map_or(0.0, |action| action.time_ms));
    time(trace.steps.last().map_or(0.0, |step| step.end_ms)).min(last_seen + LONGEST_SILENT_END)
}

/// What `Math.random` gives in tickscope.
pub(super) fn chance(job: &Job) -> Result<Vec<f64>> {
    let builder = Runtime::builder().seed(job.settings.seed);
    // A schedule may bring a seed of its own.
    let mut runtime = job.settings.schedule.clone().into_iter().fold(builder, Builder::schedule).build()?;
    let numbers =
        runtime.eval(&format!("JSON.stringify(Array.from({{ length: {RANDOM_NUMBERS} }}, Math.random))"))?;
    Ok(serde_json::from_str(&numbers.as_string().unwrap_or_default().to_std_string_lossy())?)
}
