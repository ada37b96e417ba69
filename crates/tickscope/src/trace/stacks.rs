//! Finding out where the program is.
//!
//! Boa's `CallFrame::position` is wrong for a call in return or argument position. The text of an error's
//! stack is right, so a capture makes an error and reads that. Equal texts are parsed once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use boa_engine::{Context, JsBigInt, JsString, JsValue};
use rustc_hash::FxHashMap;

use super::stream::Piece;
use super::waits::Waits;
use super::{Frame, Reporter, Site};
use crate::Label;
use crate::boa::{backtrace_of, unbound_name};
use crate::source::{Backtrace, Sources};

/// The stack on which something was queued or registered, the nearest stack that has the user's own code, and the
/// step that was running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    stack: u32,
    users_stack: u32,
    step: u32,
}

impl Origin {
    pub(crate) fn stack(self) -> usize {
        self.stack as usize
    }

    pub(super) fn step(self) -> usize {
        self.step as usize
    }

    pub(crate) fn to_value(self) -> JsValue {
        let parts = [self.stack, self.users_stack, self.step];
        JsBigInt::from(parts.into_iter().fold(0, |packed, part| packed << u32::BITS | i128::from(part)))
            .into()
    }

    pub(crate) fn from_value(value: &JsValue) -> Option<Self> {
        let packed = value.as_bigint()?.to_i128();
        let [stack, users_stack, step] = [2, 1, 0].map(|place| (packed >> (place * u32::BITS)) as u32);
        Some(Self { stack, users_stack, step })
    }
}

/// The call stack at one moment.
#[derive(Clone, Default)]
pub(crate) struct Captured {
    /// The program's frames, if it has any.
    pub(crate) stack: Option<usize>,
    /// The native functions above the topmost JavaScript frame, innermost first.
    pub(crate) natives: Rc<[Box<str>]>,
    /// The topmost JavaScript frame is the platform's.
    pub(crate) in_platform: bool,
    /// Boa has no position for the program's innermost call.
    pub(super) unplaced: bool,
}

#[derive(Default)]
pub(crate) struct Stacks {
    pub(super) sources: Rc<Sources>,
    /// Where the stacks of a traced run go.
    pub(super) reporter: Option<Rc<Reporter>>,
    by_text: RefCell<FxHashMap<JsString, Captured>>,
    frames: RefCell<Vec<Rc<[Frame]>>>,
    /// What led to the running step, in a traced run.
    pub(super) running: Cell<Option<Origin>>,
    /// The number of that step.
    pub(super) step: Cell<u32>,
    pub(super) waits: Waits,
}

impl Stacks {
    pub(crate) fn new(sources: Rc<Sources>, reporter: Option<Rc<Reporter>>) -> Self {
        Self { sources, reporter, ..Self::default() }
    }

    /// What led to the running step.
    pub(crate) fn running(&self) -> Option<Origin> {
        self.running.get()
    }

    /// Where an `Error` object was made.
    pub(crate) fn frames_of_error(&self, error: &JsValue, context: &mut Context) -> Vec<Frame> {
        let text = backtrace_of(error, context).unwrap_or_default().to_std_string_lossy();
        self.sources.parse_backtrace_of_name(&text, unbound_name(error).as_deref()).frames
    }

    pub(crate) fn frames(&self, stack: usize) -> Rc<[Frame]> {
        self.frames.borrow().get(stack).cloned().unwrap_or_default()
    }

    pub(crate) fn site(&self, origin: Origin) -> Option<Site> {
        Some(self.frames.borrow().get(origin.stack())?.first()?.site.clone())
    }

    fn is_all_packages(&self, stack: usize) -> bool {
        self.frames(stack).iter().all(|frame| frame.site.in_package())
    }

    /// What a package set up by itself, such as a scheduler's listener, is put down to the user's line behind `cause`.
    pub(crate) fn led_by(&self, origin: Origin, cause: impl FnOnce() -> Option<Origin>) -> Origin {
        let cause = self.is_all_packages(origin.stack()).then(cause).flatten();
        Origin { users_stack: cause.unwrap_or(origin).users_stack, ..origin }
    }

    /// The innermost place behind `origin` that is outside packages.
    pub(crate) fn user_site(&self, origin: Origin) -> Option<Site> {
        let frames = self.frames(origin.users_stack as usize);
        frames.iter().map(|frame| &frame.site).find(|site| !site.in_package()).cloned()
    }

    pub(crate) fn capture(&self, context: &mut Context) -> Captured {
        let error = context.intrinsics().constructors().error().constructor().construct(&[], None, context);
        let Some(text) = error.ok().and_then(|error| backtrace_of(&error.into(), context)) else {
            return Captured::default();
        };
        if let Some(known) = self.by_text.borrow().get(&text) {
            return known.clone();
        }
        let Backtrace { frames, natives, in_platform, unplaced } =
            self.sources.parse_backtrace(&text.to_std_string_lossy());
        let captured = Captured {
            stack: (!frames.is_empty()).then(|| self.keep_stack(frames)),
            natives: natives.into(),
            in_platform,
            unplaced,
        };
        self.by_text.borrow_mut().insert(text, captured.clone());
        captured
    }

    pub(super) fn keep_stack(&self, frames: Vec<Frame>) -> usize {
        if let Some(reporter) = &self.reporter {
            reporter.send(Piece::Stack(frames.clone()));
        }
        let mut all = self.frames.borrow_mut();
        all.push(frames.into());
        all.len() - 1
    }

    /// The present call, or else whatever led to the running step.
    pub(crate) fn origin(&self, context: &mut Context) -> Option<Origin> {
        self.origin_at(self.capture(context).stack)
    }

    pub(crate) fn origin_at(&self, stack: Option<usize>) -> Option<Origin> {
        let inherited = self.running();
        let Some(stack) = stack else { return inherited };
        let origin = Origin { stack: stack as u32, users_stack: stack as u32, step: self.step.get() };
        Some(self.led_by(origin, || inherited))
    }

    /// The origin of a place that no call stands at, such as a line of the scenario.
    pub(crate) fn origin_of_site(&self, site: Site) -> Option<Origin> {
        self.origin_at(Some(self.keep_stack(vec![Frame { function: Arc::default(), site }])))
    }

    pub(crate) fn origin_of_error(&self, error: &crate::Error) -> Option<Origin> {
        self.origin_of_site(error.site()?.clone())
    }

    pub(crate) fn label_at(&self, origin: Option<Origin>, text: impl Into<String>) -> Option<Label> {
        let origin = origin?;
        let site = self.user_site(origin).or_else(|| self.site(origin))?;
        Some(self.sources.label(site, text))
    }
}
