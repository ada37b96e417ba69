//! `[[step]]` and `[[input]]` as they are written, and the cues that they stand for.

use std::time::Duration;

use serde::Deserialize;
use tickscope_core::DelayRange;

use super::values::{Placed, Span, Wait};
use super::{Cue, Gesture, Scenario};
use crate::report::Error;

/// Before a step, between characters, and between the halves of a double click.
const USUAL_PAUSE: Duration = Duration::from_millis(100);
const ACTIONS: &str = "`click`, `dblclick`, `hover`, `type`, `fill`, `press`, `select`, `scroll_to`, `resize`, `back`, `goto`, `reload`, `hidden` and `expect`";

/// One thing that the user does. An element is named by a CSS selector, or by `text=`, `role=`,
/// `label=`, `placeholder=`, `alt=`, `title=` or `testid=`.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct InputTable {
    /// For an input: when, from the start of the run.
    at: Option<Placed<Wait>>,
    /// For a step: the pause before it, 100 ms by default.
    after: Option<Placed<Wait>>,
    /// The time between press and release.
    hold: Option<Placed<Wait>>,
    /// The element to click.
    click: Option<Placed<String>>,
    /// The element to click twice.
    dblclick: Option<Placed<String>>,
    /// The element to move the pointer over.
    hover: Option<Placed<String>>,
    /// Text to type, a character at a time.
    #[serde(rename = "type")]
    typing: Option<Typing>,
    /// Text to put in place of a field's, all at once.
    fill: Option<Filling>,
    /// A key such as "Enter" or "Control+s".
    press: Option<Placed<Press>>,
    /// An option to choose in a `select`.
    select: Option<Choice>,
    /// The element to bring into view.
    scroll_to: Option<Placed<String>>,
    /// An element's new size.
    resize: Option<Size>,
    /// The browser's back button.
    back: Option<Placed<bool>>,
    /// The path of another page to load. It needs the real engine.
    goto: Option<Placed<String>>,
    /// Loads the page again. It needs the real engine.
    reload: Option<Placed<bool>>,
    /// Hides the tab, or shows it again.
    hidden: Option<Placed<bool>>,
    /// For a step: what the page must come to show.
    expect: Option<Placed<Expectation>>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r##"{ into = "#box", text = "hello" }"##)]
struct Typing {
    /// The field.
    into: Placed<String>,
    text: String,
    /// The gap between characters, 100 ms by default.
    every: Option<Wait>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r##"{ into = "label=Name", text = "hello" }"##)]
struct Filling {
    /// The field.
    into: Placed<String>,
    text: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = r##"`press` takes "Enter", or { key = "Enter", in = "#box" }"##
)]
enum Press {
    Focused(String),
    In { key: String, r#in: Option<String> },
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r##"{ in = "#size", option = "Large" }"##)]
struct Choice {
    /// The `select`.
    r#in: Placed<String>,
    /// The option's text or value.
    option: String,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r##"{ element = "#panel", width = 300, height = 200 }"##)]
struct Size {
    element: Placed<String>,
    width: u32,
    height: u32,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = r##"{ in = "#status", text = "Saved" }"##)]
struct Expectation {
    /// The element, `body` by default.
    r#in: Option<String>,
    /// Part of its text, or of a control's value. Without this, the element need only be shown.
    text: Option<String>,
    /// The text is all that it shows.
    #[serde(default)]
    exact: bool,
}

impl Scenario {
    pub(super) fn cues_of_input(&self, input: &Placed<InputTable>) -> Result<Vec<Cue>, Error> {
        if let Some(after) = &input.after {
            let error = self.error("an input has no `after`", after.span());
            return Err(error.with_help("give it a time with `at`, or make it a [[step]]"));
        }
        if let Some(expect) = &input.expect {
            return Err(self.error("`expect` waits, so it belongs in a [[step]]", expect.span()));
        }
        self.cues_of("an input", input, input.at.as_ref().map(|at| at.0).unwrap_or_default())
    }

    pub(super) fn cues_of_step(&self, step: &Placed<InputTable>) -> Result<Vec<Cue>, Error> {
        if let Some(at) = &step.at {
            let error = self.error("a step has no `at`", at.span());
            return Err(error.with_help("give it a pause with `after`, or make it an [[input]]"));
        }
        self.cues_of("a step", step, step.after.as_ref().map_or(usual_pause(), |after| after.0))
    }

    fn cues_of(&self, what: &str, table: &Placed<InputTable>, first: DelayRange) -> Result<Vec<Cue>, Error> {
        let Ok([(gestures, span)]) = <[_; 1]>::try_from(table.actions()) else {
            return Err(self.error(format!("{what} takes exactly one of {ACTIONS}"), table.span()));
        };
        for (key, flag) in [("back", &table.back), ("reload", &table.reload)] {
            if flag.as_deref() == Some(&false) {
                return Err(self.error(format!("`{key}` can only be true"), span));
            }
        }
        if let Some(url) = &table.goto {
            self.path_of("goto", url)?;
        }
        if table.expect.as_ref().is_some_and(|expect| expect.r#in.is_none() && expect.text.is_none()) {
            return Err(self.error("`expect` needs `in`, `text` or both", span));
        }
        let is_pressed =
            |it: &Gesture| matches!(it, Gesture::Click { .. } | Gesture::Type { .. } | Gesture::Press { .. });
        if let Some(hold) = table.hold.as_ref().filter(|_| !gestures.iter().all(is_pressed)) {
            return Err(self.error("`hold` goes with `click`, `dblclick`, `type` and `press`", hold.span()));
        }
        let every = table.typing.as_ref().and_then(|typing| typing.every);
        let pauses = [first].into_iter().chain(std::iter::repeat(every.map_or(usual_pause(), |it| it.0)));
        let hold = table.hold.as_ref().map(|hold| hold.0);
        let cue = |(gesture, pause)| Cue { gesture, pause, hold, span: span.clone() };
        Ok(gestures.into_iter().zip(pauses).map(cue).collect())
    }
}

fn usual_pause() -> DelayRange {
    DelayRange::new(USUAL_PAUSE, USUAL_PAUSE)
}

impl InputTable {
    /// The gestures of each action that is given, and the place to blame for them.
    fn actions(&self) -> Vec<(Vec<Gesture>, Span)> {
        let on = |target: &Placed<String>, gesture: &dyn Fn(String) -> Gesture| {
            (vec![gesture(target.to_string())], target.span())
        };
        let clicks = |target: &Placed<String>, times| {
            let click = |count| Gesture::Click { target: target.to_string(), count };
            ((1..=times).map(click).collect(), target.span())
        };
        let actions = [
            self.click.as_ref().map(|target| clicks(target, 1)),
            self.dblclick.as_ref().map(|target| clicks(target, 2)),
            self.hover.as_ref().map(|target| on(target, &|target| Gesture::Hover { target })),
            self.typing.as_ref().map(|Typing { into, text, .. }| {
                let typed = |character| Gesture::Type { target: into.to_string(), character };
                (text.chars().map(typed).collect(), into.span())
            }),
            self.fill.as_ref().map(|Filling { into, text }| {
                on(into, &|target| Gesture::Fill { target, text: text.clone() })
            }),
            self.press.as_ref().map(|press| (vec![press.gesture()], press.span())),
            self.select.as_ref().map(|Choice { r#in, option }| {
                on(r#in, &|target| Gesture::Select { target, option: option.clone() })
            }),
            self.scroll_to.as_ref().map(|target| on(target, &|target| Gesture::ScrollTo { target })),
            self.resize.as_ref().map(|&Size { ref element, width, height }| {
                on(element, &|target| Gesture::Resize { target, width, height })
            }),
            self.back.as_ref().map(|back| (vec![Gesture::Back], back.span())),
            self.goto.as_ref().map(|url| on(url, &|url| Gesture::Goto { url })),
            self.reload.as_ref().map(|reload| (vec![Gesture::Reload], reload.span())),
            self.hidden.as_ref().map(|hidden| (vec![Gesture::Hide { hidden: **hidden }], hidden.span())),
            self.expect.as_ref().map(|expect| (vec![expect.gesture()], expect.span())),
        ];
        actions.into_iter().flatten().collect()
    }
}

impl Press {
    fn gesture(&self) -> Gesture {
        match self {
            Self::Focused(key) => Gesture::Press { target: None, key: key.clone() },
            Self::In { key, r#in } => Gesture::Press { target: r#in.clone(), key: key.clone() },
        }
    }
}

impl Expectation {
    fn gesture(&self) -> Gesture {
        let target = self.r#in.clone().unwrap_or_else(|| "body".to_owned());
        // Every text has the empty one in it, which is not what anyone means.
        let exact = self.exact || self.text.as_deref() == Some("");
        Gesture::Expect { target, text: self.text.clone(), exact }
    }
}
