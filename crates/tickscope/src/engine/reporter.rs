//! Where a run's output, failures and trace go: to the host's sinks, or into memory.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::State;
use crate::builder::{ConsoleSink, Observer, Settings};
use crate::trace::Trace;
use crate::{Error, Event, Stream};

const MOST_FAILURES_KEPT: usize = 1000;

pub(crate) struct Reporter {
    console: Option<RefCell<ConsoleSink>>,
    observer: Option<RefCell<Observer>>,
    kept: RefCell<Kept>,
    notices: RefCell<BTreeSet<String>>,
}

#[derive(Default)]
pub(crate) struct Kept {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) failures: Vec<Error>,
    pub(crate) trace: Option<Trace>,
}

impl Reporter {
    pub(super) fn new(settings: &Settings, console: Option<ConsoleSink>, observer: Option<Observer>) -> Self {
        let trace = (settings.traced && observer.is_none()).then(|| Trace::new(settings.host));
        Self {
            console: console.map(RefCell::new),
            observer: observer.map(RefCell::new),
            kept: Kept { trace, ..Kept::default() }.into(),
            notices: RefCell::default(),
        }
    }

    pub(crate) fn kept<T>(&self, read: impl FnOnce(&Kept) -> T) -> T {
        read(&self.kept.borrow())
    }

    pub(crate) fn emit(&self, event: Event) {
        match (event, &self.console, &self.observer) {
            (Event::Print(stream, text), Some(console), _) => console.borrow_mut()(stream, &text),
            (event, _, Some(observer)) => observer.borrow_mut()(event),
            (Event::Notice(text), ..) => self.emit(Event::Print(Stream::Stderr, format!("{text}\n"))),
            (Event::Print(Stream::Stdout, text), ..) => self.kept.borrow_mut().stdout += &text,
            (Event::Print(Stream::Stderr, text), ..) => self.kept.borrow_mut().stderr += &text,
            (Event::Trace(event), ..) => {
                if let Some(trace) = &mut self.kept.borrow_mut().trace {
                    trace.apply(event);
                }
            }
            (Event::Failure(error), ..) => {
                let failures = &mut self.kept.borrow_mut().failures;
                failures.extend((failures.len() < MOST_FAILURES_KEPT).then_some(error));
            }
        }
    }
}

impl State {
    /// Writes the program's text as it is.
    pub(crate) fn write(&self, stream: Stream, text: String, context: &mut boa_engine::Context) {
        if self.is_halted() {
            return;
        }
        if let Some(tracer) = &self.tracer {
            tracer.print(stream, &text, self.capture(context).stack);
        }
        self.reporter.emit(Event::Print(stream, text));
    }

    /// Tells the user something, once.
    pub(crate) fn notice(&self, text: String) {
        if self.reporter.notices.borrow_mut().insert(text.clone()) {
            self.reporter.emit(Event::Notice(text));
        }
    }

    pub(crate) fn fail(&self, error: Error) {
        if let Some(tracer) = &self.tracer {
            tracer.print(
                Stream::Stderr,
                &error.message,
                self.origin_of_error(&error).map(super::Origin::stack),
            );
        }
        self.reporter.emit(Event::Failure(error));
    }
}
