//! The platform's own steps in "update the rendering".
//!
//! <https://html.spec.whatwg.org/#update-the-rendering>

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsValue};

/// `FramePhase` of `js/loop.d.ts`, in the standard's order. Animation frame callbacks follow `Events`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    Autofocus,
    Resize,
    Scroll,
    Media,
    Events,
    ResizeObservers,
    Style,
    Intersections,
}

const PHASES: [(&str, Phase); 8] = [
    ("autofocus", Phase::Autofocus),
    ("resize", Phase::Resize),
    ("scroll", Phase::Scroll),
    ("media", Phase::Media),
    ("events", Phase::Events),
    ("resize-observers", Phase::ResizeObservers),
    ("style", Phase::Style),
    ("intersections", Phase::Intersections),
];

impl Phase {
    pub(super) fn named(name: &str) -> Option<Self> {
        PHASES.iter().find(|(own, _)| *own == name).map(|(_, phase)| *phase)
    }

    /// Whether the program can tell when a frame with such a step comes.
    pub(super) fn is_seen(self) -> bool {
        self != Self::Style
    }
}

#[derive(Default)]
pub(super) struct FrameSteps {
    waiting: RefCell<Vec<(Phase, JsObject)>>,
    /// The latest phase that the running frame has begun.
    reached: Cell<Option<Phase>>,
}

impl FrameSteps {
    /// Returns whether the running frame will still get to the step.
    pub(super) fn add(&self, phase: Phase, step: JsObject) -> bool {
        self.waiting.borrow_mut().push((phase, step));
        self.reached.get().is_some_and(|reached| reached < phase)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    pub(super) fn are_seen(&self) -> bool {
        self.waiting.borrow().iter().any(|(phase, _)| phase.is_seen())
    }

    /// Runs the phases from `first` to `last`.
    pub(super) fn run(&self, first: Phase, last: Phase, context: &mut Context) -> JsResult<()> {
        for (_, phase) in PHASES.into_iter().filter(|(_, phase)| (first..=last).contains(phase)) {
            self.reached.set(Some(phase));
            let due: Vec<_> = self.waiting.borrow_mut().extract_if(.., |(own, _)| *own == phase).collect();
            for (_, step) in due {
                step.call(&JsValue::undefined(), &[], context)?;
            }
        }
        Ok(())
    }

    pub(super) fn end_frame(&self) {
        self.reached.take();
    }
}
