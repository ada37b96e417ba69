//! When each reply and each gesture goes to the page.
//!
//! A real browser is slower than the virtual clock, and unevenly so. So besides taking its time, whatever is in
//! the script waits for all that came before it there.

use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use tickscope::scenario::{ExternalEvent, ExternalKind};
use tickscope_core::EventId;
use tickscope_process::interrupt;

use crate::monitor::Monitor;

/// How long something that is due waits for an earlier request that the page hasn't made.
const GRACE: Duration = Duration::from_secs(3);

/// How one attempt treats the script's times.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    /// Added to each delay, as far as its range allows, to get clear of a timer that is due just then.
    pub(crate) nudge_ms: i32,
    /// Left after a reply for the page to take it in, before anything else comes.
    pub(crate) gap: Duration,
}

pub(crate) struct Sequencer {
    /// What happened, in order.
    script: Vec<ExternalEvent>,
    /// Replies that were set on their way. The page may have given them up.
    planned: Vec<ExternalEvent>,
    timing: Timing,
    state: Monitor<State>,
}

struct State {
    progress: Vec<Progress>,
    /// Replies and gestures that are waiting or under way.
    busy: usize,
    is_over: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Absent,
    Waiting,
    Done(Instant),
    GivenUp,
}

/// Those that follow wait until it is dropped.
pub(crate) struct Turn<'a> {
    sequencer: &'a Sequencer,
    index: Option<usize>,
}

impl Sequencer {
    pub(crate) fn new(events: &[ExternalEvent], timing: Timing) -> Self {
        let (script, planned): (Vec<_>, _) = events.iter().cloned().partition(|it| it.at.is_some());
        // The player is there from the start, and always comes to its gestures.
        let at_first = |it: &ExternalEvent| if is_reply(it) { Progress::Absent } else { Progress::Waiting };
        let state = State { progress: script.iter().map(at_first).collect(), busy: 0, is_over: false };
        Self { script, planned, timing, state: Monitor::new(state) }
    }

    pub(crate) fn index_of(&self, id: EventId) -> Option<usize> {
        self.script.iter().position(|it| it.id == id)
    }

    /// How long the script has `id` wait, if it has it at all.
    pub(crate) fn delay_of(&self, id: EventId) -> Option<Duration> {
        self.script.iter().chain(&self.planned).find(|it| it.id == id).map(|it| self.nudged(it))
    }

    /// Waits for `id`, whose delay began at `since`, and is `usual` unless the script has another.
    /// None once the run is over.
    pub(crate) fn turn_of(&self, id: EventId, since: Instant, usual: Duration) -> Option<Turn<'_>> {
        let index = self.index_of(id);
        let mut due = since + self.delay_of(id).unwrap_or(usual);
        let mut turn = self.keep_busy();
        turn.index = index;
        if let Some(index) = index {
            self.update(|state| state.progress[index] = Progress::Waiting);
            self.await_those_before(index, due);
            due = due.max(self.earliest_after_the_last(index).unwrap_or(due));
        }
        self.sleep_until(due).then_some(turn)
    }

    /// More is to come for as long as the result lives.
    pub(crate) fn keep_busy(&self) -> Turn<'_> {
        self.update(|state| state.busy += 1);
        Turn { sequencer: self, index: None }
    }

    /// Returns once all of the script is done or given up.
    pub(crate) fn await_the_end(&self) {
        self.await_those_before(self.script.len(), Instant::now());
    }

    /// False if the run is over.
    pub(crate) fn sleep_until(&self, time: Instant) -> bool {
        !self.wait(time, |_| false).is_over
    }

    /// The player won't come to this gesture.
    pub(crate) fn give_up(&self, id: EventId) {
        self.update(|state| {
            for (event, progress) in self.script.iter().zip(&mut state.progress) {
                if *progress == Progress::Waiting && event.id == id {
                    *progress = Progress::GivenUp;
                }
            }
        });
    }

    /// The replies that the page didn't ask for in time to keep their place.
    pub(crate) fn missed(&self) -> Vec<ExternalKind> {
        let progress = self.update(|state| state.progress.clone());
        let is_missed = |(it, progress): &(&ExternalEvent, _)| is_reply(it) && *progress == Progress::GivenUp;
        self.script.iter().zip(progress).filter(is_missed).map(|(it, _)| it.kind.clone()).collect()
    }

    /// Whether a reply is waiting for a gesture.
    pub(crate) fn needs_the_player(&self) -> bool {
        let progress = self.update(|state| state.progress.clone());
        let mut open = self.script.iter().zip(progress).filter(|(_, it)| *it == Progress::Waiting);
        open.any(|(it, _)| !is_reply(it)) && open.any(|(it, _)| is_reply(it))
    }

    /// Whether nothing in the script is waiting any more.
    pub(crate) fn is_finished(&self) -> bool {
        self.update(|state| !state.progress.contains(&Progress::Waiting))
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.update(|state| state.busy > 0)
    }

    pub(crate) fn end(&self) {
        self.update(|state| state.is_over = true);
    }

    fn nudged(&self, ExternalEvent { waited, .. }: &ExternalEvent) -> Duration {
        let nudge = Duration::from_millis(self.timing.nudge_ms.unsigned_abs().into());
        match self.timing.nudge_ms {
            ..0 => waited.taken.saturating_sub(nudge).max(waited.range.low().min(waited.taken)),
            _ => (waited.taken + nudge).min(waited.range.high().max(waited.taken)),
        }
    }

    /// It keeps its distance from the one before, and so from the timers which that one set.
    fn earliest_after_the_last(&self, index: usize) -> Option<Instant> {
        let (last, own) = (&self.script[index.checked_sub(1)?], &self.script[index]);
        let Progress::Done(then) = self.update(|state| state.progress[index - 1]) else { return None };
        let distance = (own.at? + self.nudged(own)).saturating_sub(last.at? + own.waited.taken);
        let goes_on = own.kind == ExternalKind::ReplyPart;
        Some(then + if is_reply(last) && !goes_on { distance.max(self.timing.gap) } else { distance })
    }

    fn await_those_before(&self, index: usize, due: Instant) {
        let is_open = |progress: &Progress| matches!(progress, Progress::Absent | Progress::Waiting);
        let first_open = |state: &State| state.progress[..index].iter().position(is_open);
        while let Some(awaited) = self.update(|state| if state.is_over { None } else { first_open(state) }) {
            let lead = self.lead_of(awaited);
            let deadline = due.max(Instant::now() + lead) + GRACE;
            drop(self.wait(deadline, |state| first_open(state) != Some(awaited)));
            self.update(|state| {
                if state.progress[awaited] == Progress::Absent {
                    // The page has gone another way, so there is no point in waiting for the rest of what it lacks.
                    let absent = state.progress[..index].iter_mut().filter(|it| **it == Progress::Absent);
                    absent.for_each(|it| *it = Progress::GivenUp);
                }
            });
        }
    }

    /// How long after the one before it the page made this request, on the virtual clock.
    fn lead_of(&self, index: usize) -> Duration {
        let time_of = |index: usize| self.script[index].at.unwrap_or_default();
        time_of(index).saturating_sub(
            self.script[index].waited.taken + index.checked_sub(1).map_or(Duration::ZERO, time_of),
        )
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        self.state.update(change)
    }

    fn wait(&self, deadline: Instant, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = self.state.wait(deadline, |state| state.is_over || is_ready(state));
        state.is_over |= interrupt::happened();
        state
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.sequencer.update(|state| {
            state.busy -= 1;
            self.index.into_iter().for_each(|index| state.progress[index] = Progress::Done(Instant::now()));
        });
    }
}

fn is_reply(event: &ExternalEvent) -> bool {
    event.kind != ExternalKind::Input
}
