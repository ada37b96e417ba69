//! The platform's own steps in "update the rendering".
//!
//! <https://html.spec.whatwg.org/#update-the-rendering>

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsObject, JsResult, JsValue};

use crate::agent::Agent;
use crate::platform::bindings::enumeration;

/// In the standard's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FramePhase {
    Autofocus,
    Resize,
    Scroll,
    Media,
    Events,
    ResizeObservers,
    Style,
    Intersections,
}

enumeration! {
    /// The steps of a frame, in order. Animation frame callbacks follow 'events'. Only 'style' can't be seen by the program.
    FramePhase {
        "autofocus" => Autofocus,
        "resize" => Resize,
        "scroll" => Scroll,
        "media" => Media,
        "events" => Events,
        "resize-observers" => ResizeObservers,
        "style" => Style,
        "intersections" => Intersections,
    }
}

impl FramePhase {
    const ALL: [Self; 8] = [
        Self::Autofocus,
        Self::Resize,
        Self::Scroll,
        Self::Media,
        Self::Events,
        Self::ResizeObservers,
        Self::Style,
        Self::Intersections,
    ];

    /// Whether the program can tell when a frame with such a step comes.
    pub(super) fn is_seen(self) -> bool {
        self != Self::Style
    }
}

struct Waiting {
    phase: FramePhase,
    steps: JsObject,
    /// The trace's step that asked. Several can ask for one frame, so the frame's own cause won't do.
    cause: Option<usize>,
}

#[derive(Default)]
pub(super) struct FrameSteps {
    waiting: RefCell<Vec<Waiting>>,
    /// The latest phase that the running frame has begun.
    reached: Cell<Option<FramePhase>>,
}

impl FrameSteps {
    /// Returns whether the running frame will still get to the step.
    pub(super) fn add(&self, phase: FramePhase, steps: JsObject, cause: Option<usize>) -> bool {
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
    pub(super) fn run(&self, first: FramePhase, last: FramePhase, context: &mut Context) -> JsResult<()> {
        let agent = Agent::of(context);
        let owe_to = |cause| agent.run.tracer.iter().for_each(|tracer| tracer.go_on_because_of(cause));
        for phase in FramePhase::ALL.into_iter().filter(|phase| (first..=last).contains(phase)) {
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
