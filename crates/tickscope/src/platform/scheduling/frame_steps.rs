//! The platform's own steps in "update the rendering".
//!
//! <https://html.spec.whatwg.org/#update-the-rendering>

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::agent::Agent;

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

struct Waiting {
    phase: Phase,
    steps: JsObject,
    /// The trace's step that asked. Several can ask for one frame, so the frame's own cause won't do.
    cause: Option<usize>,
}

#[derive(Default)]
pub(super) struct FrameSteps {
    waiting: RefCell<Vec<Waiting>>,
    /// The latest phase that the running frame has begun.
    reached: Cell<Option<Phase>>,
}

impl FrameSteps {
    /// Returns whether the running frame will still get to the step.
    pub(super) fn add(&self, phase: Phase, steps: JsObject, cause: Option<usize>) -> bool {
        self.waiting.borrow_mut().push(Waiting { phase, steps, cause });
        self.reached.get().is_some_and(|reached| reached < phase)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.borrow().is_empty()
    }

    pub(super) fn are_seen(&self) -> bool {
        self.waiting.borrow().iter().any(|waiting| waiting.phase.is_seen())
    }

    /// Runs the phases from `first` to `last`.
    pub(super) fn run(&self, first: Phase, last: Phase, context: &mut Context) -> JsResult<()> {
        let agent = Agent::of(context);
        let owe_to = |cause| agent.run.tracer.iter().for_each(|tracer| tracer.go_on_because_of(cause));
        for (_, phase) in PHASES.into_iter().filter(|(_, phase)| (first..=last).contains(phase)) {
            self.reached.set(Some(phase));
            let due: Vec<_> = self.waiting.borrow_mut().extract_if(.., |it| it.phase == phase).collect();
            for Waiting { steps, cause, .. } in due {
                owe_to(cause);
                steps.call(&JsValue::undefined(), &[], context)?;
                owe_to(None);
            }
        }
        Ok(())
    }

    pub(super) fn end_frame(&self) {
        self.reached.take();
    }
}
