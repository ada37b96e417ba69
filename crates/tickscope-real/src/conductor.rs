//! When each reply and each gesture goes to the page.
//!
//! A real browser is slower than the virtual clock, and unevenly so. So besides taking its time, whatever is in
//! the script waits for all that came before it there.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tickscope::scenario::{ExternalEvent, Occurrence};

/// How long something that is due waits for an earlier request that the page hasn't made.
const GRACE: Duration = Duration::from_secs(3);

/// One attempt's way with the script's times.
#[derive(Clone, Copy, Default)]
pub struct Tempo {
    /// Added to each delay, as far as its range allows, to get clear of a timer that is due just then.
    pub nudge_ms: i32,
    /// Left after a reply for the page to take it in, before anything else comes.
    pub gap: Duration,
}

pub struct Conductor {
    /// What happened, in order.
    script: Vec<ExternalEvent>,
    /// Replies that were set on their way. The page may have given them up.
    planned: Vec<ExternalEvent>,
    tempo: Tempo,
    state: Mutex<State>,
    changed: Condvar,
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
pub struct Turn<'a> {
    conductor: &'a Conductor,
    place: Option<usize>,
}

impl Conductor {
    pub fn new(happenings: &[ExternalEvent], tempo: Tempo) -> Self {
        let (script, planned): (Vec<_>, _) = happenings.iter().cloned().partition(|it| it.at.is_some());
        // The player is there from the start, and always comes to its gestures.
        let at_first = |it: &ExternalEvent| if is_reply(it) { Progress::Absent } else { Progress::Waiting };
        let state = State { progress: script.iter().map(at_first).collect(), busy: 0, is_over: false };
        Self { script, planned, tempo, state: state.into(), changed: Condvar::new() }
    }

    pub fn place_of(&self, what: &Occurrence) -> Option<usize> {
        self.script.iter().position(|it| it.what == *what)
    }

    /// How long the script has `what` wait, if it has it at all.
    pub fn delay_of(&self, what: &Occurrence) -> Option<Duration> {
        self.script.iter().chain(&self.planned).find(|it| it.what == *what).map(|it| self.nudged(it))
    }

    /// Waits for `what`, whose delay began at `since`, and is `usual` unless the script has another.
    /// None once the run is over.
    pub fn turn_of(&self, what: &Occurrence, since: Instant, usual: Duration) -> Option<Turn<'_>> {
        let place = self.place_of(what);
        let mut due = since + self.delay_of(what).unwrap_or(usual);
        self.update(|state| state.busy += 1);
        let turn = Turn { conductor: self, place };
        if let Some(place) = place {
            self.update(|state| state.progress[place] = Progress::Waiting);
            self.await_those_before(place, due);
            due = due.max(self.earliest_after_the_last(place).unwrap_or(due));
        }
        self.sleep_until(due).then_some(turn)
    }

    /// Returns once all of the script is done or given up.
    pub fn await_the_end(&self) {
        self.await_those_before(self.script.len(), Instant::now());
    }

    /// False if the run is over.
    pub fn sleep_until(&self, time: Instant) -> bool {
        !self.wait(time, |_| false).is_over
    }

    /// The player won't come to these gestures.
    pub fn give_up(&self, is_dropped: impl Fn(&Occurrence) -> bool) {
        self.update(|state| {
            for (happening, progress) in self.script.iter().zip(&mut state.progress) {
                if *progress == Progress::Waiting && is_dropped(&happening.what) {
                    *progress = Progress::GivenUp;
                }
            }
        });
    }

    /// The replies that the page didn't ask for in time to keep their place.
    pub fn missed(&self) -> Vec<Occurrence> {
        let progress = self.update(|state| state.progress.clone());
        let is_missed = |(it, progress): &(&ExternalEvent, _)| is_reply(it) && *progress == Progress::GivenUp;
        self.script.iter().zip(progress).filter(is_missed).map(|(it, _)| it.what.clone()).collect()
    }

    /// Whether a reply is waiting for a gesture.
    pub fn needs_the_player(&self) -> bool {
        let progress = self.update(|state| state.progress.clone());
        let mut open = self.script.iter().zip(progress).filter(|(_, it)| *it == Progress::Waiting);
        open.any(|(it, _)| !is_reply(it)) && open.any(|(it, _)| is_reply(it))
    }

    /// Whether nothing in the script is waiting any more.
    pub fn is_through(&self) -> bool {
        self.update(|state| !state.progress.contains(&Progress::Waiting))
    }

    pub fn is_busy(&self) -> bool {
        self.update(|state| state.busy > 0)
    }

    pub fn end(&self) {
        self.update(|state| state.is_over = true);
    }

    fn nudged(&self, ExternalEvent { waited, .. }: &ExternalEvent) -> Duration {
        let nudge = Duration::from_millis(self.tempo.nudge_ms.unsigned_abs().into());
        match self.tempo.nudge_ms {
            ..0 => waited.taken.saturating_sub(nudge).max(waited.range.low().min(waited.taken)),
            _ => (waited.taken + nudge).min(waited.range.high().max(waited.taken)),
        }
    }

    /// It keeps its distance from the one before, and so from the timers which that one set.
    fn earliest_after_the_last(&self, place: usize) -> Option<Instant> {
        let (last, own) = (&self.script[place.checked_sub(1)?], &self.script[place]);
        let Progress::Done(then) = self.update(|state| state.progress[place - 1]) else { return None };
        let distance = (own.at? + self.nudged(own)).saturating_sub(last.at? + own.waited.taken);
        let goes_on = matches!(own.what, Occurrence::Reply { part: 1.., .. });
        Some(then + if is_reply(last) && !goes_on { distance.max(self.tempo.gap) } else { distance })
    }

    fn await_those_before(&self, place: usize, due: Instant) {
        let is_open = |progress: &Progress| matches!(progress, Progress::Absent | Progress::Waiting);
        let first_open = |state: &State| state.progress[..place].iter().position(is_open);
        while let Some(awaited) = self.update(|state| first_open(state).filter(|_| !state.is_over)) {
            let lead = self.lead_of(awaited);
            let mut state =
                self.wait(due.max(Instant::now() + lead) + GRACE, |state| first_open(state) != Some(awaited));
            if state.progress[awaited] == Progress::Absent {
                // The page has gone another way, so there is no point in waiting for the rest of what it lacks.
                let absent = state.progress[..place].iter_mut().filter(|it| **it == Progress::Absent);
                absent.for_each(|it| *it = Progress::GivenUp);
                self.changed.notify_all();
            }
        }
    }

    /// How long after the one before it the page made this request, on the virtual clock.
    fn lead_of(&self, place: usize) -> Duration {
        let time_of = |place: usize| self.script[place].at.unwrap_or_default();
        time_of(place).saturating_sub(
            self.script[place].waited.taken + place.checked_sub(1).map_or(Duration::ZERO, time_of),
        )
    }

    fn update<T>(&self, change: impl FnOnce(&mut State) -> T) -> T {
        let result = change(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner));
        self.changed.notify_all();
        result
    }

    fn wait(&self, deadline: Instant, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let time = deadline.saturating_duration_since(Instant::now());
        let waited = self.changed.wait_timeout_while(state, time, |state| !state.is_over && !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.conductor.update(|state| {
            state.busy -= 1;
            self.place.into_iter().for_each(|place| state.progress[place] = Progress::Done(Instant::now()));
        });
    }
}

fn is_reply(happening: &ExternalEvent) -> bool {
    matches!(happening.what, Occurrence::Reply { .. })
}
