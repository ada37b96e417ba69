//! What the program prints, and how it fails.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::Context;
use tickscope_core::{AgentId, TaskSpec};

use super::{Agent, Due, Work};
use crate::trace::{Effect, Reporter, Tracer};
use crate::{Error, Event, Stream, TaskSource};

pub(crate) struct Output {
    pub(crate) reporter: Rc<Reporter>,
    tracer: Option<Rc<Tracer>>,
    /// What a busy agent printed ahead of the others, by time.
    held: RefCell<VecDeque<(Duration, Event)>>,
}

impl Output {
    pub(super) fn new(reporter: Rc<Reporter>, tracer: Option<Rc<Tracer>>) -> Self {
        Self { reporter, tracer, held: RefCell::default() }
    }

    /// Writes the program's text as it is, once [`release`](Self::release) has reached `time`.
    pub(super) fn write(&self, stream: Stream, text: String, stack: Option<usize>, time: Duration) {
        if let Some(tracer) = &self.tracer {
            tracer.print(stream, &text, stack);
        }
        let mut held = self.held.borrow_mut();
        let place = held.partition_point(|(earlier, _)| *earlier <= time);
        held.insert(place, (time, Event::Print(stream, text)));
    }

    /// No agent can print before `time` any more.
    pub(super) fn release(&self, time: Duration) {
        let next = || self.held.borrow_mut().pop_front_if(|(printed, _)| *printed <= time);
        std::iter::from_fn(next).for_each(|(_, event)| self.reporter.emit(event));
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

impl Agent {
    /// Writes the program's text as it is. A Node worker's goes by way of the main thread.
    pub(crate) fn write(&self, stream: Stream, text: String, context: &mut Context) {
        let stack = self.run.tracer.as_ref().and_then(|_| self.run.stacks.capture(context).stack);
        let print = move |agent: &Self| {
            agent.run.output.write(stream, text, stack, agent.run.clock.now());
            agent.release_output();
        };
        if !self.is_worker() || !self.profile().is_node() {
            return print(self);
        }
        let work = Work::native(|main, _| {
            print(main);
            Ok(())
        });
        let note = self.run.tasks.note(context, None, || "the worker's output".into());
        self.run.tasks.queue_on(AgentId::MAIN, TaskSpec::new(TaskSource::Message), Due::NOW, note, work);
    }

    fn release_output(&self) {
        // This agent, too, may yet print before what another has printed ahead.
        let now = self.run.clock.now();
        let elsewhere = self.run.tasks.event_loop.borrow().next_start_elsewhere();
        self.run.output.release(elsewhere.map_or(now, |it| it.min(now)));
    }
}
