//! Puts a browser through one simulated order, and compares the two runs.

mod comparison;
mod prediction;

use std::time::Duration;

use anyhow::Result;
use tickscope::scenario::ExternalKind;

use crate::page::Mode;
use crate::replay::{Replay, Script};
use crate::site::Timing;
use crate::{BrowserSession, Output, monitor};
pub use comparison::{Aspect, Difference};
use comparison::{differences, is_same_failure};
pub use prediction::Prediction;

/// An event that falls near a timer may need a push either way, and a slow page more room between replies.
const TIMINGS: [Timing; 5] = [timing(0, 30), timing(20, 30), timing(-20, 30), timing(0, 1), timing(0, 150)];
/// A page has ended once it has stood still for this long.
const STILLNESS: Duration = Duration::from_millis(300);
/// A page that differs from the prediction may only be slow, so it gets this much longer.
const SECOND_CHANCE: Duration = Duration::from_millis(1200);

const fn timing(nudge_ms: i32, gap_ms: u64) -> Timing {
    Timing { nudge_ms, gap: Duration::from_millis(gap_ms) }
}

/// What the browser did with an order.
#[derive(Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// How often the browser ran.
    pub tries: usize,
    /// The browser's run that came closest.
    pub output: Output,
    /// Of that run. With none, the order is confirmed.
    pub differences: Vec<Difference>,
    /// What may explain them.
    pub remarks: Vec<String>,
    /// Whether the browser's runs also differ from each other.
    pub varies: bool,
    /// If the order fails in the simulator: whether its first failure happened in any of the browser's runs.
    pub is_failure_reproduced: Option<bool>,
    /// How many console calls showed something, such as a promise or a time, of which part can't be compared.
    pub partly_compared: usize,
    /// Whether the times of replies and gestures are all that this order needs.
    pub can_be_forced: bool,
}

struct Attempt {
    output: Output,
    differences: Vec<Difference>,
    remarks: Vec<String>,
}

impl BrowserSession {
    /// Runs the browser until a run agrees with the prediction, at most `tries` times and at least once.
    pub fn confirm(&self, prediction: &Prediction, tries: usize) -> Result<Verdict> {
        let reproduces = |attempt: &Attempt| {
            let failure = prediction.failures.first()?;
            Some(attempt.output.failures.iter().any(|real| is_same_failure(failure, real)))
        };
        let mut closest = self.attempt(prediction, TIMINGS[0])?;
        let (mut count, mut varies, mut is_failure_reproduced) = (1, false, reproduces(&closest));
        while count < tries && !closest.differences.is_empty() {
            let attempt = self.attempt(prediction, TIMINGS[count % TIMINGS.len()])?;
            count += 1;
            varies |= attempt.differences != closest.differences;
            is_failure_reproduced = is_failure_reproduced.max(reproduces(&attempt));
            if attempt.differences.len() < closest.differences.len() {
                closest = attempt;
            }
        }
        let Attempt { output, differences, remarks } = closest;
        let partly_compared = output.prints.iter().filter(|print| print.is_partial()).count();
        let can_be_forced = prediction.can_be_forced;
        Ok(Verdict {
            tries: count,
            output,
            differences,
            remarks,
            varies,
            is_failure_reproduced,
            partly_compared,
            can_be_forced,
        })
    }

    fn attempt(&self, prediction: &Prediction, timing: Timing) -> Result<Attempt> {
        let app = &prediction.app;
        let script = Script { events: Some(&prediction.events), timing };
        let replay = Replay::start(self, app, Mode::Replay { random: &prediction.random }, script)?;
        replay.sequencer().await_the_end();
        if let Some(until) = app.settings.until {
            monitor::sleep(until.saturating_sub(replay.loaded_at.elapsed()));
        } else {
            monitor::sleep(prediction.aftermath);
            replay.await_stillness(STILLNESS)?;
            if !differences(prediction, &replay.output()?).is_empty() {
                replay.await_stillness(SECOND_CHANCE)?;
            }
            // The simulator ran every timer, and one that did nothing there may do something here.
            replay.run_remaining_timers()?;
        }
        let output = replay.output()?;
        let missed = replay.sequencer().missed().into_iter().filter_map(|kind| match kind {
            ExternalKind::Reply { method, url } => {
                Some(format!("the page did not ask for {method} {url} when it did in tickscope"))
            }
            _ => None,
        });
        let remarks = replay.remarks().iter().cloned().chain(missed.take(3)).collect();
        Ok(Attempt { differences: differences(prediction, &output), output, remarks })
    }
}
