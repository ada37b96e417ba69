//! The limit on real time, and what to blame when it runs out.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::{Origin, State};
use crate::{Error, ErrorKind, Limit, Stop};

pub(super) struct Deadline {
    at: Option<Instant>,
    #[cfg(feature = "analysis")]
    rounds: Cell<u32>,
    /// The outermost loop that has gone round since time ran out, and how many rounds were watched.
    overtime: Cell<Option<(Option<Origin>, u32)>>,
}

impl Deadline {
    pub(super) fn new(timeout: Option<Duration>) -> Self {
        Self {
            at: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
            #[cfg(feature = "analysis")]
            rounds: Cell::new(0),
            overtime: Cell::new(None),
        }
    }
}

impl State {
    pub(crate) fn real_time_left(&self) -> Option<Duration> {
        self.budget.deadline.at.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(super) fn check_real_time(&self) {
        let (Some(Duration::ZERO), Some(timeout)) = (self.real_time_left(), self.settings.timeout) else {
            return;
        };
        let in_a_loop = self.budget.deadline.overtime.get().and_then(|(origin, _)| origin);
        let last_step = || self.label_at(self.tracer.as_ref()?.origin(), "this was still queueing more work");
        let error =
            Error::new(ErrorKind::Limit(Limit::Timeout), format!("the run took more than {timeout:?}"))
                .with_label(self.label_at(in_a_loop, "this loop was still going round").or_else(last_step))
                .with_help("raise --timeout, or stop at a virtual time with --until");
        self.halt(Stop::Halted(error));
    }

    /// Marked code calls this at the start of each round of a loop.
    #[cfg(feature = "analysis")]
    pub(crate) fn go_round(&self, context: &mut boa_engine::Context) -> boa_engine::JsResult<()> {
        const ROUNDS_BETWEEN_CHECKS: u32 = 64;
        /// The innermost loop is seldom the endless one, so the outer ones get time to show.
        const ROUNDS_WATCHED: u32 = 1000;
        const LONGEST_WATCH: Duration = Duration::from_millis(100);

        let deadline = &self.budget.deadline;
        let is_check = deadline
            .rounds
            .replace(deadline.rounds.get().wrapping_add(1))
            .is_multiple_of(ROUNDS_BETWEEN_CHECKS);
        let has_just_run_out =
            || (is_check && self.real_time_left() == Some(Duration::ZERO)).then_some((None, 0));
        let Some((known, watched)) = deadline.overtime.get().or_else(has_just_run_out) else { return Ok(()) };
        let nesting = |origin: &Origin| (self.stacks.frames(origin.stack()).len(), self.stacks.site(*origin));
        let outermost = known.into_iter().chain(self.origin(context)).min_by_key(nesting);
        deadline.overtime.set(Some((outermost, watched + 1)));
        if watched >= ROUNDS_WATCHED || deadline.at.is_some_and(|at| at.elapsed() > LONGEST_WATCH) {
            self.check_real_time();
        }
        if self.is_halted() { Err(Self::unwind()) } else { Ok(()) }
    }
}
