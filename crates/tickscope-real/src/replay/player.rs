//! Makes a scenario's gestures in real time, each in its turn.

use std::time::{Duration, Instant};

use anyhow::Result;
use tickscope::Error;
use tickscope::scenario::{Cue, ExternalEvent, Gesture, PATIENCE, World};

use crate::input::{Aim, step_failure};
use crate::page::Page;
use crate::site::Sequencer;

const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(10);
/// A browser is slower than the virtual clock, so what could be done there may take a moment here.
const LAG: Duration = Duration::from_secs(2);

/// What went wrong for the user of a page.
#[derive(Default)]
pub(crate) struct Problems {
    /// The step that never became possible.
    pub(crate) failure: Option<Error>,
    pub(crate) remarks: Vec<String>,
}

pub(super) struct Player<'a> {
    pub(super) page: &'a Page<'a>,
    pub(super) sequencer: &'a Sequencer,
    /// It follows a simulated run, and so knows which steps can be made.
    pub(super) is_scripted: bool,
    pub(super) start: Instant,
}

impl Player<'_> {
    fn world(&self) -> &World {
        self.page.app().scenario.world()
    }

    pub(super) fn play_inputs(&self) -> Result<Problems> {
        let mut timed = Vec::new();
        for cues in &self.world().inputs {
            let mut time = Duration::ZERO;
            for cue in cues {
                time +=
                    self.sequencer.delay_of(ExternalEvent::cue_id(timed.len())).unwrap_or(cue.pause.middle());
                timed.push((timed.len(), cue, time));
            }
        }
        timed.sort_by_key(|(index, _, time)| {
            (self.sequencer.index_of(ExternalEvent::cue_id(*index)).unwrap_or(usize::MAX), *time)
        });
        let mut problems = Problems::default();
        for (place, &(index, cue, time)) in timed.iter().enumerate() {
            let pause = self.sequencer.delay_of(ExternalEvent::cue_id(index)).unwrap_or(cue.pause.middle());
            let next = timed.get(place + 1).map(|(.., next)| next.saturating_sub(time));
            if let Err(why) =
                self.play(index, cue, self.start + (time - pause), false, next, &mut problems)?
            {
                problems.remarks.push(format!("the input `{}` was dropped: {why}", cue.gesture));
            }
        }
        Ok(problems)
    }

    pub(super) fn play_steps(&self) -> Result<Problems> {
        let first = self.world().index_of_step(0);
        let mut problems = Problems::default();
        let mut since = self.start;
        for (place, cue) in self.world().steps.iter().enumerate() {
            let next = self.world().steps.get(place + 1).map(|next| next.pause.low());
            match self.play(first + place, cue, since, true, next, &mut problems)? {
                Ok(made) => since = made,
                Err(why) => {
                    problems.failure = Some(step_failure(&cue.gesture, &why));
                    break;
                }
            }
        }
        for index in first..first + self.world().steps.len() {
            self.sequencer.give_up(ExternalEvent::cue_id(index));
            self.sequencer.give_up(ExternalEvent::release_id(index));
        }
        Ok(problems)
    }

    /// Gives the time that the next step counts from, or why the gesture couldn't be made.
    fn play(
        &self,
        index: usize,
        cue: &Cue,
        since: Instant,
        is_step: bool,
        next: Option<Duration>,
        problems: &mut Problems,
    ) -> Result<Result<Instant, String>> {
        let is_expected = self.sequencer.index_of(ExternalEvent::cue_id(index)).is_some();
        let Some(turn) = self.sequencer.turn_of(ExternalEvent::cue_id(index), since, cue.pause.middle())
        else {
            return Ok(Ok(since));
        };
        let aim = self.aim(&cue.gesture, is_step, is_expected)?;
        let pressed = Instant::now();
        if let Aim::Point { covered_by: Some(cover), .. } = &aim {
            let gesture = &cue.gesture;
            problems
                .remarks
                .push(format!("`{gesture}` hit a <{cover}> that lies on top, and tickscope has no layout"));
        }
        let held = match aim {
            Aim::Blocked { why, .. } => {
                self.sequencer.give_up(ExternalEvent::release_id(index));
                return Ok(Err(why));
            }
            aim => self.page.press(&cue.gesture, aim)?,
        };
        drop(turn);
        let longest = if cue.ends_on_release() { None } else { next };
        let usual = cue.hold_time().usual.min(longest.unwrap_or(Duration::MAX));
        if let Some(_turn) = self.sequencer.turn_of(ExternalEvent::release_id(index), pressed, usual) {
            self.page.release(held)?;
        }
        Ok(Ok(if cue.ends_on_release() { Instant::now() } else { pressed }))
    }

    /// A step waits until it can be made.
    fn aim(&self, gesture: &Gesture, is_step: bool, is_expected: bool) -> Result<Aim> {
        let mut deadline = Instant::now() + if self.is_scripted { LAG } else { PATIENCE };
        loop {
            let aim = self.page.aim(gesture, is_step)?;
            // A step that tickscope never made has its chance for as long as anything else goes on.
            if self.is_scripted && !is_expected && !self.sequencer.is_finished() {
                deadline = Instant::now() + LAG;
            }
            let goes_on = is_step && matches!(aim, Aim::Blocked { .. }) && Instant::now() < deadline;
            if !goes_on || !self.sequencer.sleep_until(Instant::now() + LOOK_AGAIN_AFTER) {
                return Ok(aim);
            }
        }
    }
}
