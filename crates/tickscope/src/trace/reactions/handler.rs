//! Which wait a promise job belongs to, as it is queued.
//!
//! Boa doesn't say. But a promise that settles first drops the handlers for the other outcome, and then queues a job
//! for each that is left, in the same order.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use crate::trace::{Origin, Remark, Role};

/// A wait for a promise, or the job that begins to adopt one.
pub(super) struct Reaction {
    pub(super) number: Option<usize>,
    pub(super) origin: Option<Origin>,
    /// For fulfilment, and for rejection.
    pub(super) roles: [Role; 2],
    pub(super) remarks: Cell<[Option<Remark>; 2]>,
    /// The promise that an adoption will settle.
    pub(super) adopter: Option<usize>,
    state: Cell<State>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Waiting,
    /// Its job is about to be queued, for this outcome.
    Due(Outcome),
    /// It has been queued, or its promise was garbage.
    Over,
}

/// An index into a reaction's pairs.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Fulfilment,
    Rejection,
}

impl Reaction {
    pub(super) fn new(number: Option<usize>, origin: Option<Origin>, roles: [Role; 2]) -> Self {
        Self { number, origin, roles, remarks: Cell::default(), adopter: None, state: State::Waiting.into() }
    }

    pub(super) fn adopting(self, adopter: Option<usize>) -> Self {
        Self { adopter, ..self }
    }

    pub(super) fn finish(&self) {
        self.state.set(State::Over);
    }
}

/// The reactions whose jobs come next, oldest first.
#[derive(Clone, Default)]
pub(super) struct Due(Rc<RefCell<VecDeque<Rc<Reaction>>>>);

impl Due {
    pub(super) fn add(&self, reaction: &Rc<Reaction>, outcome: Outcome) {
        reaction.state.set(State::Due(outcome));
        self.0.borrow_mut().push_back(reaction.clone());
    }

    pub(super) fn take(&self) -> Option<(Rc<Reaction>, Outcome)> {
        let mut due = self.0.borrow_mut();
        std::iter::from_fn(|| due.pop_front()).find_map(|reaction| {
            match reaction.state.replace(State::Over) {
                State::Due(outcome) => Some((reaction, outcome)),
                _ => None,
            }
        })
    }

    pub(super) fn handler(&self, reaction: &Rc<Reaction>, outcome: Outcome) -> Handler {
        Handler { reaction: reaction.clone(), outcome, due: self.clone() }
    }
}

/// One of a reaction's two handlers, for as long as Boa keeps it.
pub(crate) struct Handler {
    pub(super) reaction: Rc<Reaction>,
    pub(super) outcome: Outcome,
    due: Due,
}

impl Drop for Handler {
    fn drop(&mut self) {
        match (self.reaction.state.get(), self.outcome) {
            (State::Waiting, Outcome::Fulfilment) => self.due.add(&self.reaction, Outcome::Rejection),
            (State::Waiting, Outcome::Rejection) => self.due.add(&self.reaction, Outcome::Fulfilment),
            _ => self.reaction.finish(),
        }
    }
}
