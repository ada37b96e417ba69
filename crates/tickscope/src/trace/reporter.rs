//! Where a run's output, failures and trace go: to the host's sinks, or into memory.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::stream::Piece;
use super::{PrivateText, Redactor, SourceFile, Trace, TraceEvent};
use crate::source::File;
use crate::{Error, Event, Stream};

pub(crate) type Observer = Box<dyn FnMut(Event)>;
pub(crate) type ConsoleSink = Box<dyn FnMut(Stream, &str)>;

const MOST_FAILURES_KEPT: usize = 1000;

pub(crate) struct Reporter {
    console: Option<RefCell<ConsoleSink>>,
    observer: Option<RefCell<Observer>>,
    kept: RefCell<Kept>,
    notices: RefCell<BTreeSet<String>>,
    private: RefCell<PrivateText>,
    is_traced: bool,
}

#[derive(Default)]
pub(crate) struct Kept {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    pub(crate) failures: Vec<Error>,
    pub(crate) trace: Option<Trace>,
}

impl Reporter {
    /// `trace` is filled in as the run goes, unless an observer takes the pieces.
    pub(crate) fn new(
        trace: Option<Trace>,
        console: Option<ConsoleSink>,
        observer: Option<Observer>,
    ) -> Self {
        let is_traced = trace.is_some();
        let trace = if observer.is_none() { trace } else { None };
        Self {
            console: console.map(RefCell::new),
            observer: observer.map(RefCell::new),
            kept: Kept { trace, ..Kept::default() }.into(),
            notices: RefCell::default(),
            private: RefCell::default(),
            is_traced,
        }
    }

    pub(crate) fn kept<T>(&self, read: impl FnOnce(&Kept) -> T) -> T {
        read(&self.kept.borrow())
    }

    /// Tells the user something, once. Says whether this was the time.
    pub(crate) fn notice(&self, text: &str) -> bool {
        let is_new = self.notices.borrow_mut().insert(text.to_owned());
        if is_new {
            self.emit(Event::Notice(text.to_owned()));
        }
        is_new
    }

    /// The program is being given `text` from a HAR file, a real server or the environment.
    pub(crate) fn mark_private(&self, text: &[u8]) {
        let mut added = PrivateText::default();
        added.add(text);
        self.add_private(added);
    }

    /// The page shows `text`, so there is no keeping it private.
    pub(crate) fn mark_shown(&self, text: &str) {
        self.add_private(PrivateText::shown(text));
    }

    pub(crate) fn has_private_text(&self) -> bool {
        !self.private.borrow().is_empty()
    }

    pub(crate) fn is_foreign(&self, name: &str, text: &str) -> bool {
        self.private.borrow().is_foreign(name, text)
    }

    fn add_private(&self, mut added: PrivateText) {
        added.remove_known(&self.private.borrow());
        if self.is_traced {
            self.send(Piece::Private(added.clone()));
        }
        self.private.borrow_mut().merge(added);
    }

    /// As [`Redactor::new`], for this run.
    pub(crate) fn redactor<'a>(&self, public: impl IntoIterator<Item = &'a str>) -> Option<Redactor> {
        Redactor::new(&self.private.borrow(), public)
    }

    pub(crate) fn trace_file(&self, file: &File) {
        self.send(Piece::File(SourceFile { name: file.name.clone(), text: file.text.clone() }));
    }

    pub(super) fn send(&self, piece: Piece) {
        self.emit(Event::Trace(TraceEvent(Box::new(piece))));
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
            (Event::Outside(_), ..) => {}
            (Event::Failure(error), ..) => {
                let failures = &mut self.kept.borrow_mut().failures;
                failures.extend((failures.len() < MOST_FAILURES_KEPT).then_some(error));
            }
        }
    }
}
