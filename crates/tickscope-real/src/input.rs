//! Makes one of a scenario's gestures in a page.

use anyhow::Result;
use serde::Deserialize;
use serde_json::json;
use tickscope::scenario::Gesture;
use tickscope::{Error, ErrorKind};

use crate::browser::{Key, Mouse};
use crate::page::Page;

/// What the probe makes of a gesture.
#[derive(Deserialize)]
#[serde(tag = "aim", rename_all = "lowercase", rename_all_fields = "camelCase")]
pub(crate) enum Aim {
    Point {
        x: f64,
        y: f64,
        /// The tag of another element that lies on top there.
        covered_by: Option<String>,
        #[serde(default)]
        is_moving: bool,
    },
    Keys {
        keys: Vec<Key>,
    },
    Text {
        text: String,
    },
    Window,
    Done,
    Blocked {
        problem: String,
        why: String,
    },
}

/// What is down until the gesture is released.
pub(crate) enum Pressed {
    Nothing,
    Button([f64; 2], u8),
    Keys(Vec<Key>),
}

pub(crate) fn step_failure(gesture: &Gesture, why: &str) -> Error {
    Error::new(ErrorKind::Assertion, format!("waited in vain to {gesture}, but {why}"))
}

/// The gesture in the message of a step that failed, in the browser or in the simulator.
pub(crate) fn failed_gesture(message: &str) -> Option<&str> {
    Some(message.strip_prefix("waited ")?.split_once(" to ")?.1.split_once(", but ")?.0)
}

impl Page<'_> {
    /// Whether a step can be made now.
    pub(crate) fn look(&self, gesture: &Gesture) -> Result<Aim> {
        self.ask("aim", (gesture, true, true))
    }

    /// Gets the gesture ready, or makes it if the browser's protocol has no command for it.
    pub(crate) fn aim(&self, gesture: &Gesture, is_step: bool) -> Result<Aim> {
        self.ask("aim", (gesture, is_step, false))
    }

    pub(crate) fn press(&self, gesture: &Gesture, aim: Aim) -> Result<Pressed> {
        let tab = &self.tab;
        match (aim, gesture) {
            (Aim::Point { x, y, .. }, _) => {
                if !matches!(gesture, Gesture::Click { count: 2, .. }) {
                    tab.mouse(Mouse::Move, [x, y])?;
                }
                if let Gesture::Click { count, .. } = *gesture {
                    tab.mouse(Mouse::Down(count), [x, y])?;
                    return Ok(Pressed::Button([x, y], count));
                }
            }
            (Aim::Keys { keys }, _) => {
                (0..keys.len()).try_for_each(|last| tab.key(&keys[last], true, &keys[..=last]))?;
                return Ok(Pressed::Keys(keys));
            }
            (Aim::Text { text }, _) => tab.insert_text(&text)?,
            (Aim::Window, Gesture::Resize { width, height, .. }) => tab.resize([*width, *height])?,
            (_, Gesture::Hide { hidden }) => tab.set_hidden(*hidden)?,
            (_, Gesture::Goto { url }) => tab.navigate(self.app().start.join(url)?.as_str())?,
            (_, Gesture::Reload) => _ = tab.devtools("Page.reload", json!({}))?,
            _ => {}
        }
        Ok(Pressed::Nothing)
    }

    pub(crate) fn release(&self, pressed: Pressed) -> Result<()> {
        match pressed {
            Pressed::Nothing => Ok(()),
            Pressed::Button(point, count) => self.tab.mouse(Mouse::Up(count), point),
            Pressed::Keys(keys) => {
                (0..keys.len()).rev().try_for_each(|last| self.tab.key(&keys[last], false, &keys[..last]))
            }
        }
    }
}
