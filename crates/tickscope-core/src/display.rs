use std::time::Duration;

use crate::{DelayRange, Moment, Wait, WaitKind, World};

/// 60 Hz, rounded down so that a frame falls just before a round number of milliseconds and not just after.
pub const FRAME_PERIOD: Duration = Duration::from_micros(16_666);

/// After a 0 ms timer, before a 1 ms one: `scheduling/frame-and-idle-at-load.js`.
const PROMPTLY: Duration = Duration::from_micros(500);
/// `scheduling/idle-on-a-settled-page.js`
const IDLE_WAIT: Duration = Duration::from_millis(5);
/// No standard bounds it. Both browsers have let a timer of 22 ms go first on a busy machine.
const LONGEST_IDLE_WAIT: Duration = Duration::from_millis(50);

/// An idle page's first frame is out of phase, so the second may follow closely: `scheduling/second-frame.js`.
const SOONEST_SECOND_FRAME: Duration = Duration::from_millis(1);

/// When a browser renders, and when it turns idle.
///
/// <https://html.spec.whatwg.org/#rendering-opportunity>
#[derive(Debug, Default)]
pub struct Display {
    last_frame: Option<Moment>,
    /// How many frames in a row the program has seen. From the second on, it knows the display's phase.
    seen_in_a_row: u8,
}

impl Display {
    /// When a frame that is wanted now usually comes: a period after the last, or soon if that has passed.
    pub fn next_frame<T>(&self, world: &World<T>) -> Moment {
        let (now, profile) = (world.now(), world.host().profile());
        let wait = match self.last_frame {
            Some(last) if now.at < last.at + FRAME_PERIOD => last.at + FRAME_PERIOD - now.at,
            _ => profile.first_frame.saturating_sub(now.at).max(profile.frame_from_idle),
        };
        now + wait.min(FRAME_PERIOD)
    }

    /// When a frame that the program will see is due. `usual` is for a plain run, where the phase is free.
    pub fn request_frame<T>(&self, world: &mut World<T>, usual: Duration) -> Moment {
        let now = world.now();
        let (kind, usual, soonest) =
            match (self.last_frame.map(|last| last + FRAME_PERIOD), self.seen_in_a_row) {
                (Some(next), 2..) if next.at > now.at => return next,
                (Some(next), 1) if next.at > now.at => (WaitKind::SecondFrame, next.at, SOONEST_SECOND_FRAME),
                _ => (WaitKind::Frame, usual, Duration::ZERO),
            };
        let usual = usual.saturating_sub(now.at).min(FRAME_PERIOD);
        world.after(now, Wait::new(kind, usual, DelayRange::new(soonest, FRAME_PERIOD)))
    }

    /// Notes a frame that starts now, having been due at `due`, and gives its timestamp.
    pub fn render(&mut self, due: Moment, now: Moment, seen: bool) -> Duration {
        let follows = self.last_frame.is_some_and(|last| due.at <= last.at + FRAME_PERIOD);
        let before = if follows { self.seen_in_a_row } else { 0 };
        self.seen_in_a_row = if seen { before.saturating_add(1) } else { 0 };
        self.last_frame.insert(if now.at < due.at + FRAME_PERIOD { due } else { now }).at
    }

    /// When an idle period that is wanted now begins. One follows straight after a frame.
    pub fn request_idle_period<T>(&self, world: &mut World<T>, in_frame: bool) -> Moment {
        let (now, profile) = (world.now(), world.host().profile());
        let usual = match in_frame && profile.idle_follows_a_frame {
            true => PROMPTLY,
            false => profile.first_idle_period.saturating_sub(now.at).max(IDLE_WAIT),
        };
        world.after(now, Wait::new(WaitKind::Idle, usual, DelayRange::new(Duration::ZERO, LONGEST_IDLE_WAIT)))
    }
}
