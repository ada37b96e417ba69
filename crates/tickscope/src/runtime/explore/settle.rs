//! Ends the run of a page that polls for ever, once its steps are done and it has stopped changing.
//!
//! That nothing would change later is an assumption, so a search with such a run says so, and is never complete.

use std::collections::BTreeSet;
use std::time::Duration;

use super::Ending;
use crate::runtime::finish::scenario_site;
use crate::{Runtime, TaskSource};

/// Reading the page is slow, so the first look comes this long after the last step. Most runs have ended by then.
const FIRST_LOOK: Duration = Duration::from_secs(5);
/// For how long the page must stay the same. A timer that was set before, and is due this soon after, still runs.
pub(super) const QUIET: Duration = Duration::from_secs(20);
/// The same for a page in which only numbers change, as in a clock.
pub(super) const QUIET_BUT_FOR_NUMBERS: Duration = Duration::from_secs(120);
/// So many tasks must have run between two looks. Fewer are a few long timers, and no poll.
const ROUNDS: u32 = 3;

/// What a user could tell of the run.
#[derive(PartialEq)]
struct View {
    ending: Option<Ending>,
    lines: BTreeSet<String>,
}

impl View {
    /// A new line counts even if only its numbers are new: a program that counts its retries may be about to end.
    fn without_numbers(&self) -> (String, usize) {
        let ending = serde_json::to_string(&self.ending).unwrap_or_default();
        (ending.replace(|it: char| it.is_ascii_digit(), ""), self.lines.len())
    }
}

#[derive(Default)]
pub(super) struct Watch {
    /// When the scenario was last seen to be under way, or the page was last looked at; and after how many turns.
    last: (Duration, u32),
    view: Option<View>,
    /// The time between the last two looks.
    last_span: Duration,
    /// Since when only numbers have changed.
    steady_since: Duration,
    /// When the run was ended, rounded up to a millisecond.
    pub(super) ended_at: Option<Duration>,
}

impl Watch {
    /// To be asked after each task. `printed` gives the distinct lines so far.
    pub(super) fn has_settled(
        &mut self,
        runtime: &mut Runtime,
        printed: impl Fn() -> BTreeSet<String>,
    ) -> bool {
        let now = runtime.now();
        let turns = runtime.agent.run.tasks.event_loop.borrow().turns();
        let (last_look, last_turns) = self.last;
        let pause = if self.view.is_some() { QUIET } else { FIRST_LOOK };
        if now < last_look + pause || turns < last_turns + ROUNDS || !runtime.is_a_page() {
            return false;
        }
        let end = Duration::from_millis(now.as_millis() as u64 + 1);
        if runtime.next_deadline().is_none_or(|next| next <= end) {
            return false;
        }
        let mut awaits_a_timer = false;
        for task in runtime.agent.run.tasks.event_loop.borrow().pending().filter(|task| !task.spec.silent) {
            if scenario_site(&runtime.agent, task).is_some() {
                *self = Self { last: (now, turns), ..Self::default() };
                return false;
            }
            // In the middle of a round, the page may say that it is loading.
            if !matches!(task.spec.source, TaskSource::Timer | TaskSource::Rendering | TaskSource::Idle) {
                return false;
            }
            awaits_a_timer |= task.queued_at <= last_look && task.due.at <= now + QUIET;
        }

        let view = View { ending: runtime.ending().1, lines: printed() };
        let last_view = self.view.take();
        if last_view.as_ref().is_none_or(|last| last.without_numbers() != view.without_numbers()) {
            self.steady_since = now;
        }
        let is_quiet = last_view.as_ref() == Some(&view) || now >= self.steady_since + QUIET_BUT_FOR_NUMBERS;
        // Rounds that get further apart are retries with a back-off, and no poll.
        let span = now - last_look;
        let slows_down = span > std::mem::replace(&mut self.last_span, span).max(QUIET) * 3 / 2;
        self.last = (now, turns);
        self.view = Some(view);
        self.ended_at = (is_quiet && !awaits_a_timer && !slows_down).then_some(end);
        self.ended_at.is_some()
    }
}
