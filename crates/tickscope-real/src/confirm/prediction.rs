//! What the simulator says that an order does.

use std::time::Duration;

use anyhow::{Context, Result};
use tickscope::explore::Ending;
use tickscope::scenario::{ExternalEvent, ExternalKind};
use tickscope::trace::{Action, Effect, Step};
use tickscope::{Error, ErrorKind, Event, Limit, Stop, Stream, TaskSource, Trace};
use tickscope_process::{Job, Worker};

use crate::{App, probe, random};

/// The browser is watched for this long at most after the last thing that the simulator showed. Then its remaining
/// timers are fired without waiting.
const LONGEST_SILENT_END: Duration = Duration::from_secs(1);

/// A simulated run, as far as a browser's can be compared with it.
pub struct Prediction {
    pub(super) app: App,
    pub(super) prints: Vec<(Stream, String)>,
    pub(super) failures: Vec<Error>,
    pub(super) ending: Ending,
    pub(super) events: Vec<ExternalEvent>,
    pub(super) random: Vec<f64>,
    /// From the last external event until there is no more to see.
    pub(super) aftermath: Duration,
    /// The schedule sets nothing but the times of replies and gestures.
    pub(super) can_be_forced: bool,
}

impl Prediction {
    /// Runs `job` in the simulator, which gives its notices to `note`. It fails if no browser can be put through that.
    pub fn of(job: &Job, app: App, mut note: impl FnMut(&str)) -> Result<Self> {
        let (mut trace, mut events) = (Trace::new(job.settings.host), Vec::new());
        let (mut prints, mut failures) = (Vec::new(), Vec::new());
        let ignore = &job.scenario.world().ignore;
        let (stop, ending) = Worker::start(job)?.run_and_ask(probe::ending_script(ignore), |event| {
            match event {
                Event::Trace(event) => trace.apply(event),
                Event::Outside(event) => events.push(event),
                // The probe leaves `console.trace` alone.
                Event::Print(Stream::Stderr, text)
                    if text.starts_with("Trace") && text.contains("\n    at ") => {}
                Event::Print(stream, text) => prints.push((stream, text)),
                Event::Failure(error) => failures.push(error),
                Event::Notice(text) => note(&text),
                _ => {}
            }
            Ok(())
        })?;
        if let Stop::Halted(error) = stop {
            return Err(error.into());
        }
        let schedule = job.settings.schedule.clone().unwrap_or_default();
        let end = app.settings.until.unwrap_or_else(|| end_of_interest(&trace));
        if end > app.settings.timeout {
            let [needed, limit] = [end, app.settings.timeout].map(|time| time.as_secs());
            let message = format!("a browser would need {needed} s for this run, and the limit is {limit} s");
            let error = Error::new(ErrorKind::Limit(Limit::Timeout), message);
            return Err(error.with_help("stop sooner with --until, or raise --timeout").into());
        }
        if let Some(url) = events.iter().find_map(secure_socket) {
            let message = format!("`confirm` has no certificate with which to serve {url}");
            return Err(Error::new(ErrorKind::Settings, message)
                .with_help("build the app with a ws: URL")
                .into());
        }
        let departures = events.iter().filter(|it| it.at.is_none() && it.waited.departs).count();
        let ending: Ending =
            serde_json::from_str(&ending.context("cannot read how the page ends in tickscope")?)?;
        Ok(Self {
            prints,
            failures,
            ending: ending.without(ignore),
            random: random::numbers(app.settings.seed, &schedule)?,
            aftermath: end.saturating_sub(events.iter().filter_map(|it| it.at).max().unwrap_or_default()),
            can_be_forced: schedule.departures() <= departures + usize::from(schedule.is_reseeded()),
            events,
            app,
        })
    }
}

fn secure_socket(event: &ExternalEvent) -> Option<&str> {
    match &event.kind {
        ExternalKind::Reply { url, .. } if url.starts_with("wss:") => Some(url),
        _ => None,
    }
}

/// Real time is too dear for timers that change nothing, such as one that empties a cache after five minutes.
fn end_of_interest(trace: &Trace) -> Duration {
    let can_be_seen = |action: &&Action| {
        matches!(action.effect, Effect::Print { .. } | Effect::Change { .. } | Effect::Unhandled { .. })
    };
    // What a gesture does at once is covered by its event. A step that gives up has none, and takes no waiting.
    let is_gesture = |step: &&Step| step.source.as_deref() == Some(TaskSource::UserInteraction.name());
    let seen =
        trace.steps.iter().filter(|step| !is_gesture(step)).flat_map(|step| &step.actions).rfind(can_be_seen);
    // A worker's timers can't be fired from the page.
    let in_worker = trace.steps.iter().rfind(|step| step.agent.is_some()).map_or(0.0, |step| step.end_ms);
    let time = |ms: f64| Duration::from_secs_f64(ms / 1000.0);
    let last_seen = time(seen.map_or(0.0, |action| action.time_ms).max(in_worker));
    time(trace.steps.last().map_or(0.0, |step| step.end_ms)).min(last_seen + LONGEST_SILENT_END)
}
