//! What the user does, one gesture at a time.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickscope_core::{DelayRange, Wait, WaitKind};

use super::Span;

/// How long a step waits for its element.
pub const PATIENCE: Duration = Duration::from_secs(30);
/// A user holds a button down for up to this long.
const LONGEST_CLICK: Duration = Duration::from_millis(200);
const USUAL_KEY_HOLD: Duration = Duration::from_millis(30);

/// One thing that a user does or looks for. `target` is CSS, or a locator such as `text=Save`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Gesture {
    /// `count` is 2 for the second half of a double click.
    Click {
        target: String,
        count: u8,
    },
    Hover {
        target: String,
    },
    Type {
        target: String,
        character: char,
    },
    /// Replaces a field's text in one edit, with no keys.
    Fill {
        target: String,
        text: String,
    },
    /// In the focused element, unless there is a target.
    Press {
        target: Option<String>,
        key: String,
    },
    Select {
        target: String,
        option: String,
    },
    ScrollTo {
        target: String,
    },
    Resize {
        target: String,
        width: u32,
        height: u32,
    },
    Back,
    /// Loads another page of the site. `url` is a path.
    Goto {
        url: String,
    },
    Reload,
    /// The tab goes behind another, or comes back.
    Hide {
        hidden: bool,
    },
    Expect {
        target: String,
        text: Option<String>,
        exact: bool,
    },
}

/// A gesture and its timing.
#[derive(Clone, Debug)]
pub struct Cue {
    pub gesture: Gesture,
    /// From the cue before it; for an input's first, from the start.
    pub pause: DelayRange,
    /// Between press and release, if the scenario says.
    pub(crate) hold: Option<DelayRange>,
    pub span: Span,
}

impl Gesture {
    pub fn target(&self) -> Option<&str> {
        match self {
            Self::Click { target, .. }
            | Self::Hover { target }
            | Self::Type { target, .. }
            | Self::Fill { target, .. }
            | Self::Select { target, .. }
            | Self::ScrollTo { target }
            | Self::Resize { target, .. }
            | Self::Expect { target, .. } => Some(target),
            Self::Press { target, .. } => target.as_deref(),
            Self::Back | Self::Goto { .. } | Self::Reload | Self::Hide { .. } => None,
        }
    }
}

impl Cue {
    /// An embedder's, which no scenario has.
    #[cfg(feature = "dom")]
    pub(crate) fn at_once(gesture: Gesture) -> Self {
        Self { gesture, pause: DelayRange::default(), hold: None, span: Span::default() }
    }

    /// How long its button or key may stay down, and how long it does in a plain run.
    pub fn hold_time(&self) -> Wait {
        let (usual, longest) = match self.gesture {
            Gesture::Click { .. } => (Duration::ZERO, LONGEST_CLICK),
            Gesture::Type { .. } | Gesture::Press { .. } => (USUAL_KEY_HOLD, USUAL_KEY_HOLD),
            _ => Default::default(),
        };
        self.hold.map_or(Wait::new(WaitKind::Press, usual, DelayRange::new(usual, longest)), Wait::stated)
    }

    /// Whether the next step's pause counts from the release. A typist doesn't wait for a key to come up.
    pub fn ends_on_release(&self) -> bool {
        self.hold.is_some() || matches!(self.gesture, Gesture::Click { .. })
    }
}

impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Click { target, count: 1 } => write!(f, "click on {target}"),
            Self::Click { target, .. } => write!(f, "click again on {target}"),
            Self::Hover { target } => write!(f, "hover over {target}"),
            Self::Type { target, character } => write!(f, "type {character:?} into {target}"),
            Self::Fill { target, text } => write!(f, "fill {target} with {text:?}"),
            Self::Press { key, .. } => write!(f, "press {key}"),
            Self::Select { target, option } => write!(f, "select {option:?} in {target}"),
            Self::ScrollTo { target } => write!(f, "scroll to {target}"),
            Self::Resize { target, width, height } => write!(f, "resize {target} to {width}×{height}"),
            Self::Back => f.write_str("go back"),
            Self::Goto { url } => write!(f, "go to {url}"),
            Self::Reload => f.write_str("reload the page"),
            Self::Hide { hidden: true } => f.write_str("hide the tab"),
            Self::Hide { hidden: false } => f.write_str("show the tab"),
            Self::Expect { target, text: Some(text), .. } => write!(f, "expect {text:?} in {target}"),
            Self::Expect { target, .. } => write!(f, "expect {target}"),
        }
    }
}
