//! The limit on real time, and what to blame when it runs out.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::Context;
use tickscope_core::Instant;

use crate::trace::{Origin, Stacks};
use crate::{Error, ErrorKind, Limit};

const STEPS_BETWEEN_CHECKS: u32 = 64;
/// The innermost loop is seldom the endless one, so the outer ones get time to show.
const ROUNDS_WATCHED: u32 = 1000;
const LONGEST_WATCH: Duration = Duration::from_millis(100);

pub(crate) struct Deadline {
    /// The time allowed, and when it is up.
    limit: Option<(Duration, Instant)>,
    stacks: Rc<Stacks>,
    steps: Cell<u32>,
    /// The outermost loop that has gone round since time ran out, and how many rounds were watched.
    overtime: Cell<Option<(Option<Origin>, u32)>>,
}

impl Deadline {
    pub(super) fn new(timeout: Option<Duration>, stacks: Rc<Stacks>) -> Self {
        let limit = timeout.and_then(|timeout| Some((timeout, Instant::now().checked_add(timeout)?)));
        Self { limit, stacks, steps: Cell::new(0), overtime: Cell::new(None) }
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.limit.map(|(_, end)| end.saturating_duration_since(Instant::now()))
    }

    /// Reading the machine's clock is too slow for every microtask, or every round of a loop.
    fn is_seen_to_have_passed(&self) -> bool {
        self.steps.replace(self.steps.get().wrapping_add(1)).is_multiple_of(STEPS_BETWEEN_CHECKS)
            && self.time_left() == Some(Duration::ZERO)
    }

    pub(super) fn check_now_and_then(&self) -> Result<(), Error> {
        if self.is_seen_to_have_passed() { self.check() } else { Ok(()) }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let (Some(Duration::ZERO), Some((timeout, _))) = (self.time_left(), self.limit) else {
            return Ok(());
        };
        let in_a_loop = self.overtime.get().and_then(|(origin, _)| origin);
        let last_step = || self.stacks.label_at(self.stacks.running(), "this was still queueing more work");
        Err(Error::new(ErrorKind::Limit(Limit::Timeout), format!("the run took more than {timeout:?}"))
            .with_label(self.stacks.label_at(in_a_loop, "this loop was still going round").or_else(last_step))
            .with_help("raise --timeout, or stop at a virtual time with --until"))
    }

    /// Marked code calls this at the start of each round of a loop.
    pub(crate) fn go_round(&self, context: &mut Context) -> Result<(), Error> {
        let has_just_run_out = || self.is_seen_to_have_passed().then_some((None, 0));
        let Some((known, watched)) = self.overtime.get().or_else(has_just_run_out) else { return Ok(()) };
        let nesting = |origin: &Origin| (self.stacks.frames(origin.stack()).len(), self.stacks.site(*origin));
        let outermost = known.into_iter().chain(self.stacks.origin(context)).min_by_key(nesting);
        self.overtime.set(Some((outermost, watched + 1)));
        let has_watched_enough =
            watched >= ROUNDS_WATCHED || self.limit.is_some_and(|(_, end)| end.elapsed() > LONGEST_WATCH);
        if has_watched_enough { self.check() } else { Ok(()) }
    }
}
