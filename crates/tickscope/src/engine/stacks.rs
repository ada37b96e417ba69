//! Finding out where the program is.
//!
//! Boa's `CallFrame::position` is wrong for a call in return or argument position. The text of an error's
//! stack is right, so a capture makes an error and reads that. Equal texts are parsed once.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use boa_engine::{Context, JsObject, JsString, JsValue, js_string};
use rustc_hash::FxHashMap;

use super::State;
use crate::source::{Backtrace, Sources};
use crate::trace::{Frame, Site};

/// The stack on which something was queued or registered, and the nearest stack that has the user's own code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    stack: u32,
    users_stack: u32,
}

impl Origin {
    /// Room for both indexes in a JavaScript number.
    const SHIFT: u32 = 26;

    pub(crate) fn stack(self) -> usize {
        self.stack as usize
    }

    pub(crate) fn to_value(self) -> JsValue {
        JsValue::new((u64::from(self.stack) << Self::SHIFT | u64::from(self.users_stack)) as f64)
    }

    pub(crate) fn from_value(value: &JsValue) -> Option<Self> {
        let packed = value.as_number()? as u64;
        Some(Self {
            stack: (packed >> Self::SHIFT) as u32,
            users_stack: (packed % (1 << Self::SHIFT)) as u32,
        })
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
    unplaced: bool,
}

#[derive(Default)]
pub(crate) struct Stacks {
    /// Boa's own getter of `Error.prototype.stack`.
    read_backtrace: RefCell<Option<JsObject>>,
    by_text: RefCell<FxHashMap<JsString, Captured>>,
    moved: RefCell<FxHashMap<(usize, Site), usize>>,
    keywords: RefCell<FxHashMap<usize, Option<&'static str>>>,
    frames: RefCell<Vec<Rc<[Frame]>>>,
    /// The stack at the last call of the mark function: see `source/markers.rs`.
    mark: Cell<Option<usize>>,
}

impl Stacks {
    /// Takes Boa's getter, before the platform replaces it.
    pub(crate) fn install(&self, context: &mut Context) {
        let prototype = context.intrinsics().constructors().error().prototype();
        let descriptor = prototype.borrow().properties().get(&js_string!("stack").into());
        self.read_backtrace.replace(descriptor.and_then(|stack| stack.get()?.as_object()));
    }

    fn backtrace(&self, error: &JsValue, context: &mut Context) -> Option<JsString> {
        let getter = self.read_backtrace.borrow().clone()?;
        getter.call(error, &[], context).ok()?.as_string()
    }

    /// Where an `Error` object was made.
    pub(crate) fn frames_of_error(
        &self,
        error: &JsValue,
        sources: &Sources,
        context: &mut Context,
    ) -> Vec<Frame> {
        let text = self.backtrace(error, context).unwrap_or_default();
        sources.parse_backtrace(&text.to_std_string_lossy()).frames
    }

    pub(crate) fn frames(&self, stack: usize) -> Rc<[Frame]> {
        self.frames.borrow().get(stack).cloned().unwrap_or_default()
    }

    pub(crate) fn site(&self, origin: Origin) -> Option<Site> {
        Some(self.frames.borrow().get(origin.stack())?.first()?.site.clone())
    }

    /// The stack at the last mark, if that was in the call that `captured` has on top.
    pub(crate) fn mark_for(&self, captured: &Captured) -> Option<usize> {
        let (marked, present) = (self.frames(self.mark.get()?), self.frames(captured.stack?));
        let (marked_top, present_top) = (marked.first()?, present.first()?);
        // With no position of its own, a wait is placed at its function's brace, which comes before any mark.
        let same_call = marked_top.function == present_top.function && marked[1..] == present[1..];
        self.mark.get().filter(|_| same_call && present_top.site <= marked_top.site)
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
}

impl State {
    pub(crate) fn capture(&self, context: &mut Context) -> Captured {
        let error = context.intrinsics().constructors().error().constructor().construct(&[], None, context);
        let Some(text) = error.ok().and_then(|error| self.stacks.backtrace(&error.into(), context)) else {
            return Captured::default();
        };
        if let Some(known) = self.stacks.by_text.borrow().get(&text) {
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
        self.stacks.by_text.borrow_mut().insert(text, captured.clone());
        captured
    }

    fn keep_stack(&self, frames: Vec<Frame>) -> usize {
        if let Some(tracer) = &self.tracer {
            tracer.stack(frames.clone());
        }
        let mut all = self.stacks.frames.borrow_mut();
        all.push(frames.into());
        all.len() - 1
    }

    /// The present call, or else whatever led to the running step.
    pub(crate) fn origin(&self, context: &mut Context) -> Option<Origin> {
        self.origin_at(self.capture(context).stack)
    }

    pub(crate) fn origin_at(&self, stack: Option<usize>) -> Option<Origin> {
        let inherited = self.tracer.as_ref().and_then(|tracer| tracer.origin());
        let Some(stack) = stack else { return inherited };
        Some(self.stacks.led_by(Origin { stack: stack as u32, users_stack: stack as u32 }, || inherited))
    }

    #[cfg(feature = "analysis")]
    pub(crate) fn mark(&self, context: &mut Context) {
        self.stacks.mark.set(self.capture(context).stack);
    }

    /// As `origin_at`, for an `await` or the like, to which Boa gives the position of something around it.
    pub(crate) fn origin_of_wait(&self, captured: &Captured) -> Option<Origin> {
        let called_then = captured.natives.first().is_some_and(|name| &**name == "then");
        let Some(stack) = captured.stack.filter(|_| !captured.in_platform && !called_then) else {
            return self.origin_at(captured.stack);
        };
        let site = self.stacks.frames(stack).first()?.site.clone();
        if self.settings.marks_waits() && !site.in_package() {
            let is_exact = matches!(self.keyword_at(stack), Some("await" | "yield"));
            return self.origin_at(self.stacks.mark_for(captured).filter(|_| !is_exact).or(Some(stack)));
        }
        let guess = self.sources.find_word(&site, "await").filter(|_| captured.natives.is_empty());
        self.origin_at(Some(guess.map_or(stack, |site| self.move_top_frame(stack, site))))
    }

    /// As `origin`, for a rejection. Boa has no position for an async function that is ending by an exception,
    /// so that takes its `throw`, or else its call, or else the `await` that it resumed from.
    pub(crate) fn origin_of_rejection(&self, context: &mut Context) -> Option<Origin> {
        let captured = self.capture(context);
        let Some(stack) = captured.stack.filter(|_| captured.unplaced) else {
            return self.origin_at(captured.stack);
        };
        let thrown = self.stacks.mark_for(&captured).filter(|mark| self.keyword_at(*mark) == Some("throw"));
        self.stacks.mark.take();
        let callers = self.stacks.frames(stack)[1..].to_vec();
        self.origin_at(thrown.or_else(|| (!callers.is_empty()).then(|| self.keep_stack(callers))))
    }

    /// The keyword that the innermost frame of `stack` stands at, if it is one that can wait or reject.
    pub(crate) fn keyword_at(&self, stack: usize) -> Option<&'static str> {
        *self.stacks.keywords.borrow_mut().entry(stack).or_insert_with(|| {
            let site = self.stacks.frames(stack).first()?.site.clone();
            ["await", "yield", "for", "return", "throw"]
                .into_iter()
                .find(|word| self.sources.has_word_at(&site, word))
        })
    }

    /// The origin of a place that no call stands at, such as a line of the scenario.
    pub(crate) fn origin_of_site(&self, site: Site) -> Option<Origin> {
        self.origin_at(Some(self.keep_stack(vec![Frame { function: Arc::default(), site }])))
    }

    pub(super) fn origin_of_error(&self, error: &crate::Error) -> Option<Origin> {
        self.origin_of_site(error.site()?.clone())
    }

    /// `stack` with its innermost frame moved to `site`.
    pub(crate) fn move_top_frame(&self, stack: usize, site: Site) -> usize {
        let key = (stack, site);
        if let Some(known) = self.stacks.moved.borrow().get(&key) {
            return *known;
        }
        let mut frames = self.stacks.frames(stack).to_vec();
        frames.iter_mut().take(1).for_each(|top| top.site = key.1.clone());
        let moved = self.keep_stack(frames);
        self.stacks.moved.borrow_mut().insert(key, moved);
        moved
    }
}
