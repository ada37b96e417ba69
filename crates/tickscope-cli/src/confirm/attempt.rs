//! One run in the browser.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use tickscope::scenario::Occurrence;
use tickscope::{Error, ErrorKind};
use tickscope_process::Job;
use tickscope_real::{Performance, Play, Sighting, Stage};

use super::comparison::{Difference, Outcome, differences};
use super::prediction::Prediction;
use super::printed::prints_of;

/// A page has ended once it has stood still for this long.
const STILLNESS: Duration = Duration::from_millis(300);
/// A page that differs from the prediction may only be slow, so it gets this much longer.
const SECOND_CHANCE: Duration = Duration::from_millis(1200);
const TIME_TO_SETTLE: Duration = Duration::from_secs(10);

pub(super) struct Attempt {
    pub(super) outcome: Outcome,
    pub(super) differences: Vec<Difference>,
    /// What may explain them.
    pub(super) remarks: Vec<String>,
}

pub(super) fn run(stage: &Stage, play: &Play<'_>, job: &Job, prediction: &Prediction) -> Result<Attempt> {
    let performance = stage.perform(play)?;
    performance.conductor().await_the_end();
    let outcome_of = |Sighting { calls, mut failures, ending, is_recased }| {
        check_that_it_ran(&performance, &failures)?;
        failures.extend(performance.false_assertions()?);
        anyhow::Ok(Outcome { prints: prints_of(&calls, job)?, failures, ending, is_recased })
    };
    let outcome = if let Some(until) = play.until {
        thread::sleep(until.saturating_sub(performance.start.elapsed()));
        outcome_of(performance.sighting()?)?
    } else {
        thread::sleep(prediction.aftermath);
        let first = outcome_of(settle(&performance, STILLNESS)?)?;
        let agrees = differences(&prediction.outcome, &first).is_empty();
        if agrees { first } else { outcome_of(settle(&performance, SECOND_CHANCE)?)? }
    };
    let missed = performance.conductor().missed().into_iter().filter_map(|what| match what {
        Occurrence::Reply { method, url, part: 0, .. } => {
            Some(format!("the page did not ask for {method} {url} when it did in tickscope"))
        }
        _ => None,
    });
    let remarks = performance.remarks().iter().cloned().chain(missed.take(3)).collect();
    Ok(Attempt { differences: differences(&prediction.outcome, &outcome), outcome, remarks })
}

fn settle(performance: &Performance<'_>, stillness: Duration) -> Result<Sighting> {
    let deadline = Instant::now() + TIME_TO_SETTLE;
    let mut last = performance.sighting()?;
    loop {
        let was_busy = performance.conductor().is_busy();
        thread::sleep(stillness);
        let next = performance.sighting()?;
        if (next == last && !was_busy && !performance.conductor().is_busy()) || Instant::now() > deadline {
            return Ok(next);
        }
        last = next;
    }
}

/// tickscope runs source that a browser can't. That is no disagreement about order.
fn check_that_it_ran(
    performance: &Performance<'_>,
    failures: &[tickscope_real::Failure],
) -> Result<(), Error> {
    let bare_import = failures.iter().find(|it| it.message.contains("Failed to resolve module specifier"));
    let message = match (performance.unbuilt(), bare_import) {
        (Some(file), _) => format!("a browser can't run {file} as it is"),
        (_, Some(failure)) => format!("a browser can't import packages by name: {}", failure.message),
        _ => return Ok(()),
    };
    let help = "build the app, then explore and confirm the folder that the build writes, such as dist/";
    Err(Error::new(ErrorKind::Load, message).with_help(help))
}
