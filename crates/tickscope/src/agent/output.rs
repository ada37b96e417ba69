//! What the program prints, and how it fails.

use std::rc::Rc;

use boa_engine::Context;

use crate::trace::{Effect, Reporter, Stacks, Tracer};
use crate::{Error, Event, Stream};

pub(crate) struct Output {
    pub(crate) reporter: Rc<Reporter>,
    pub(super) stacks: Rc<Stacks>,
    pub(super) tracer: Option<Rc<Tracer>>,
}

impl Output {
    /// Writes the program's text as it is.
    pub(crate) fn write(&self, stream: Stream, text: String, context: &mut Context) {
        if let Some(tracer) = &self.tracer {
            tracer.print(stream, &text, self.stacks.capture(context).stack);
        }
        self.reporter.emit(Event::Print(stream, text));
    }

    /// Tells the user something, once.
    pub(crate) fn notice(&self, text: String) {
        if self.reporter.notice(&text)
            && let Some(tracer) = &self.tracer
        {
            tracer.act(Effect::Notice { text }, None);
        }
    }

    pub(crate) fn fail(&self, error: Error) {
        if let Some(tracer) = &self.tracer {
            tracer.fail(&error);
        }
        self.reporter.emit(Event::Failure(error));
    }
}
