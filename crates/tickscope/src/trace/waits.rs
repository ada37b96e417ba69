//! Placing an `await` or a rejection, for which Boa has no position.

use std::cell::{Cell, RefCell};

use boa_engine::{Context, JsValue};
use rustc_hash::FxHashMap;

use super::{Captured, Origin, Site, Stacks};

#[derive(Default)]
pub(super) struct Waits {
    moved: RefCell<FxHashMap<(usize, Site), usize>>,
    callers: RefCell<FxHashMap<usize, Option<usize>>>,
    keywords: RefCell<FxHashMap<usize, Option<&'static str>>>,
    /// The stack at the last call of the mark function: see `boa/markers.rs`.
    mark: Cell<Option<usize>>,
    /// The value of the last `throw`, its stack, and the step that it was in.
    thrown: RefCell<Option<(JsValue, usize, u32)>>,
}

impl Stacks {
    pub(crate) fn mark(&self, value: &JsValue, context: &mut Context) {
        let stack = self.capture(context).stack;
        self.waits.mark.set(stack);
        if let Some(stack) = stack.filter(|stack| self.keyword_at(*stack) == Some("throw")) {
            self.waits.thrown.replace(Some((value.clone(), stack, self.step.get())));
        }
    }

    /// Where `value` was thrown, for a callback that it has just ended. The engine makes its errors where it throws them.
    pub(super) fn origin_of_throw(&self, value: &JsValue, context: &mut Context) -> Option<Origin> {
        match self.waits.thrown.take() {
            Some((thrown, stack, step)) if step == self.step.get() && JsValue::same_value(&thrown, value) => {
                self.origin_at(Some(stack))
            }
            _ => {
                let mut frames = self.frames_of_error(value, context).into_iter();
                self.origin_of_site(frames.find(|frame| !frame.site.in_package())?.site)
            }
        }
    }

    /// The stack at the last mark, if that was in the call that `captured` has on top.
    pub(crate) fn mark_for(&self, captured: &Captured) -> Option<usize> {
        let (marked, present) = (self.frames(self.waits.mark.get()?), self.frames(captured.stack?));
        let (marked_top, present_top) = (marked.first()?, present.first()?);
        // With no position of its own, a wait is placed at its function's brace, which comes before any mark.
        let same_call = marked_top.function == present_top.function && marked[1..] == present[1..];
        self.waits.mark.get().filter(|_| same_call && present_top.site <= marked_top.site)
    }

    /// As `origin_at`, for an `await` or the like, to which Boa gives the position of something around it.
    pub(crate) fn origin_of_wait(&self, captured: &Captured) -> Option<Origin> {
        let called_then = captured.natives.first().is_some_and(|name| &**name == "then");
        let Some(stack) = captured.stack.filter(|_| !captured.in_platform && !called_then) else {
            return self.origin_at(captured.stack);
        };
        let site = self.frames(stack).first()?.site.clone();
        if self.reporter.is_some() && !site.in_package() {
            let is_exact = matches!(self.keyword_at(stack), Some("await" | "yield"));
            return self.origin_at(self.mark_for(captured).filter(|_| !is_exact).or(Some(stack)));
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
        let thrown = self.mark_for(&captured).filter(|mark| self.keyword_at(*mark) == Some("throw"));
        self.waits.mark.take();
        self.origin_at(thrown.or_else(|| self.callers(stack)))
    }

    /// `captured`, with an async function that is ending placed where it ends: at its mark, or where `thrown` came
    /// through it. If neither tells, it counts as having ended.
    pub(super) fn place_ending(
        &self,
        captured: &Captured,
        thrown: Option<&JsValue>,
        context: &mut Context,
    ) -> Option<usize> {
        let Some(stack) = captured.stack.filter(|_| captured.unplaced) else { return captured.stack };
        let ends_here = |mark: &usize| match self.keyword_at(*mark) {
            Some("throw") => true,
            Some("return") | None => thrown.is_none(),
            Some(_) => false,
        };
        let came_through = || {
            let (present, made) = (self.frames(stack), self.frames_of_error(thrown?, context));
            let (frame, callers) = made.get(made.len().checked_sub(present.len())?..)?.split_first()?;
            let is_this_call = frame.function == present[0].function && *callers == present[1..];
            is_this_call.then(|| self.move_top_frame(stack, frame.site.clone()))
        };
        self.mark_for(captured).filter(ends_here).or_else(came_through).or_else(|| self.callers(stack))
    }

    /// A call has ended at `stack`, and the next call of the same function may end elsewhere.
    pub(super) fn clear_mark_at(&self, stack: Option<usize>) {
        self.waits.mark.update(|mark| mark.filter(|_| mark != stack));
    }

    /// `stack` without its innermost frame.
    pub(super) fn callers(&self, stack: usize) -> Option<usize> {
        *self.waits.callers.borrow_mut().entry(stack).or_insert_with(|| {
            let callers = self.frames(stack).get(1..)?.to_vec();
            (!callers.is_empty()).then(|| self.keep_stack(callers))
        })
    }

    /// The keyword that the innermost frame of `stack` stands at, if it is one that can wait or reject.
    pub(crate) fn keyword_at(&self, stack: usize) -> Option<&'static str> {
        *self.waits.keywords.borrow_mut().entry(stack).or_insert_with(|| {
            let site = self.frames(stack).first()?.site.clone();
            ["await", "yield", "for", "return", "throw"]
                .into_iter()
                .find(|word| self.sources.has_word_at(&site, word))
        })
    }

    /// `stack` with its innermost frame moved to `site`.
    pub(crate) fn move_top_frame(&self, stack: usize, site: Site) -> usize {
        let key = (stack, site);
        if let Some(known) = self.waits.moved.borrow().get(&key) {
            return *known;
        }
        let mut frames = self.frames(stack).to_vec();
        frames.iter_mut().take(1).for_each(|top| top.site = key.1.clone());
        let moved = self.keep_stack(frames);
        self.waits.moved.borrow_mut().insert(key, moved);
        moved
    }
}
