//! Makes a scenario's gestures in a tab.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde::Deserialize;
use tickscope::scenario::{Cue, Gesture, Occurrence, PATIENCE, World};

use super::browser::{Key, Mouse, Tab};
use super::conductor::Conductor;
use super::probe;

const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(10);
/// A browser is slower than the virtual clock, so what could be done there may take a moment here.
const LAG: Duration = Duration::from_secs(2);

/// What the probe makes of a gesture.
#[derive(Deserialize)]
#[serde(tag = "aim", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Aim {
    Point { x: f64, y: f64, covered_by: Option<String> },
    Keys { keys: Vec<Key> },
    Text { text: String },
    Window,
    Done,
    Blocked { why: String },
}

enum Held {
    Button([f64; 2], u8),
    Keys(Vec<Key>),
}

/// What went wrong for the user of a page.
#[derive(Default)]
pub(crate) struct Mishaps {
    /// The step that never became possible.
    pub failure: Option<String>,
    pub remarks: Vec<String>,
}

pub(super) struct Player<'a> {
    pub(super) tab: &'a dyn Tab,
    pub(super) conductor: &'a Conductor,
    pub(super) world: &'a World,
    /// It follows a run of tickscope's, and so knows which steps can be made.
    pub(super) is_scripted: bool,
    pub(super) start: Instant,
}

impl Player<'_> {
    pub(super) fn play_inputs(&self) -> Result<Mishaps> {
        let mut timed = Vec::new();
        for cues in &self.world.inputs {
            let mut time = Duration::ZERO;
            for cue in cues {
                time += self.conductor.delay_of(&Occurrence::Cue(timed.len())).unwrap_or(cue.pause.middle());
                timed.push((timed.len(), cue, time));
            }
        }
        timed.sort_by_key(|(index, _, time)| {
            (self.conductor.place_of(&Occurrence::Cue(*index)).unwrap_or(usize::MAX), *time)
        });
        let mut mishaps = Mishaps::default();
        for (place, &(index, cue, time)) in timed.iter().enumerate() {
            let pause = self.conductor.delay_of(&Occurrence::Cue(index)).unwrap_or(cue.pause.middle());
            let next = timed.get(place + 1).map(|(.., next)| next.saturating_sub(time));
            if let Err(why) = self.play(index, cue, self.start + (time - pause), false, next, &mut mishaps)? {
                mishaps.remarks.push(format!("the input `{}` was dropped: {why}", cue.gesture));
            }
        }
        Ok(mishaps)
    }

    pub(super) fn play_steps(&self) -> Result<Mishaps> {
        let first = self.world.index_of_step(0);
        let mut mishaps = Mishaps::default();
        let mut since = self.start;
        for (place, cue) in self.world.steps.iter().enumerate() {
            let next = self.world.steps.get(place + 1).map(|next| next.pause.low());
            match self.play(first + place, cue, since, true, next, &mut mishaps)? {
                Ok(made) => since = made,
                Err(why) => {
                    mishaps.failure =
                        Some(format!("the step `{}` never became possible: {why}", cue.gesture));
                    break;
                }
            }
        }
        self.conductor
            .give_up(|what| matches!(what, Occurrence::Cue(it) | Occurrence::Release(it) if *it >= first));
        Ok(mishaps)
    }

    /// Gives the time that the next step counts from, or why the gesture couldn't be made.
    fn play(
        &self,
        index: usize,
        cue: &Cue,
        since: Instant,
        is_step: bool,
        next: Option<Duration>,
        mishaps: &mut Mishaps,
    ) -> Result<Result<Instant, String>> {
        let is_expected = self.conductor.place_of(&Occurrence::Cue(index)).is_some();
        let Some(turn) = self.conductor.turn_of(&Occurrence::Cue(index), since, cue.pause.middle()) else {
            return Ok(Ok(since));
        };
        let aim = self.aim(&cue.gesture, is_step, is_expected)?;
        let pressed = Instant::now();
        let held = match aim {
            Aim::Blocked { why } => {
                self.conductor.give_up(|what| *what == Occurrence::Release(index));
                return Ok(Err(why));
            }
            aim => self.press(&cue.gesture, aim, mishaps)?,
        };
        drop(turn);
        let usual =
            cue.hold_time().usual.min(next.filter(|_| !cue.ends_on_release()).unwrap_or(Duration::MAX));
        if let Some(_turn) = self.conductor.turn_of(&Occurrence::Release(index), pressed, usual) {
            held.map_or(Ok(()), |held| self.release(held))?;
        }
        Ok(Ok(if cue.ends_on_release() { Instant::now() } else { pressed }))
    }

    /// A step waits until it can be made.
    fn aim(&self, gesture: &Gesture, is_step: bool, is_expected: bool) -> Result<Aim> {
        let mut deadline = Instant::now() + if self.is_scripted { LAG } else { PATIENCE };
        loop {
            let aim = probe::ask(self.tab, "aim", (gesture, is_step))?;
            // A step that tickscope never made has its chance for as long as anything else goes on.
            if self.is_scripted && !is_expected && !self.conductor.is_through() {
                deadline = Instant::now() + LAG;
            }
            let goes_on = is_step && matches!(aim, Aim::Blocked { .. }) && Instant::now() < deadline;
            if !goes_on || !self.conductor.sleep_until(Instant::now() + LOOK_AGAIN_AFTER) {
                return Ok(aim);
            }
        }
    }

    fn press(&self, gesture: &Gesture, aim: Aim, mishaps: &mut Mishaps) -> Result<Option<Held>> {
        match (aim, gesture) {
            (Aim::Point { x, y, covered_by }, _) => {
                let remark = |cover| {
                    format!("`{gesture}` hit a <{cover}> that lies on top, and tickscope has no layout")
                };
                mishaps.remarks.extend(covered_by.map(remark));
                if !matches!(gesture, Gesture::Click { count: 2, .. }) {
                    self.tab.mouse(Mouse::Move, [x, y])?;
                }
                let Gesture::Click { count, .. } = *gesture else { return Ok(None) };
                self.tab.mouse(Mouse::Down(count), [x, y]).map(|()| Some(Held::Button([x, y], count)))
            }
            (Aim::Keys { keys }, _) => {
                (0..keys.len()).try_for_each(|last| self.tab.key(&keys[last], true, &keys[..=last]))?;
                Ok(Some(Held::Keys(keys)))
            }
            (Aim::Text { text }, _) => self.tab.insert_text(&text).map(|()| None),
            (Aim::Window, Gesture::Resize { width, height, .. }) => {
                self.tab.resize([*width, *height]).map(|()| None)
            }
            (_, Gesture::Hide { hidden }) => self.tab.set_hidden(*hidden).map(|()| None),
            _ => Ok(None),
        }
    }

    fn release(&self, held: Held) -> Result<()> {
        match held {
            Held::Button(point, count) => self.tab.mouse(Mouse::Up(count), point),
            Held::Keys(keys) => {
                (0..keys.len()).rev().try_for_each(|last| self.tab.key(&keys[last], false, &keys[..last]))
            }
        }
    }
}
