//! Records what the running step does.

use std::time::Duration;

use super::{Tracer, ms};
use crate::trace::{Action, Effect, Note, Origin, Queue};
use crate::{Error, Stream, TaskSource};

impl Tracer {
    /// `stack` is that of the program's calls that are running.
    pub(crate) fn act(&self, effect: Effect, stack: Option<usize>) {
        self.act_for(effect, stack, None);
    }

    /// As `act`, for something that is put down to `origin`.
    pub(crate) fn act_for(&self, effect: Effect, stack: Option<usize>, origin: Option<Origin>) {
        let progress = &mut *self.progress.borrow_mut();
        self.show_if_new(progress);
        progress.last_stack = stack;
        let Some(last) = &mut progress.last else { return };
        let origin = origin.map(Origin::stack).filter(|origin| Some(*origin) != stack);
        last.step.actions.push(Action { effect, time_ms: ms(self.clock.now()), stack, origin });
        if last.sent {
            self.send_last(progress);
        }
    }

    /// The stack of the latest action.
    pub(in crate::trace) fn last_stack(&self) -> Option<usize> {
        self.progress.borrow().last_stack
    }

    pub(crate) fn print(&self, stream: Stream, text: &str, stack: Option<usize>) {
        let text = match stream {
            Stream::Stderr => text.strip_suffix('\n').unwrap_or(text).to_owned(),
            Stream::Stdout => {
                let unfinished = &mut self.progress.borrow_mut().unfinished_line;
                let Some((lines, rest)) = text.rsplit_once('\n') else { return unfinished.push_str(text) };
                std::mem::replace(unfinished, rest.to_owned()) + lines
            }
        };
        self.act(Effect::Print { stream, text }, stack);
        self.send_last(&mut self.progress.borrow_mut());
    }

    pub(crate) fn fail(&self, error: &Error) {
        let origin = self.stacks.origin_of_error(error);
        self.act_for(Effect::Print { stream: Stream::Stderr, text: error.message.clone() }, None, origin);
        self.act_for(Effect::Fail { error: error.clone().into() }, None, origin);
        self.send_last(&mut self.progress.borrow_mut());
    }

    /// Numbers the work that `note` is about, and records that it joins `queue` after `wait`.
    pub(crate) fn queue(&self, note: &mut Note, queue: Queue<'static>, wait: Duration) {
        let job = {
            let jobs = &mut self.progress.borrow_mut().jobs;
            std::mem::replace(jobs, *jobs + 1)
        };
        let effect = Effect::Queue {
            job,
            queue: self.name(queue.name()),
            label: Some(note.label.clone()).filter(|_| !note.is_promise_job),
            due_ms: (!wait.is_zero()).then(|| ms(self.clock.now() + wait)),
            reaction: note.reaction,
            role: note.role,
            event: note.event,
        };
        // An interval is queued again with the same note, but with none of the same calls running.
        let has_begun = self.progress.borrow().announced.is_none();
        let stack = note.stack.filter(|(_, step)| has_begun && *step == self.stacks.step.get());
        self.act_for(effect, stack.map(|(stack, _)| stack), note.origin);
        note.job = Some(job);
        // No step causes what the user does.
        note.queued_by = self.last_step().filter(|_| !queue.is(TaskSource::UserInteraction));
    }

    pub(crate) fn cancel(&self, job: usize, stack: Option<usize>) {
        self.act(Effect::Cancel { job }, stack);
    }

    /// Sends everything so far, as the run may end here.
    pub(crate) fn flush(&self) {
        let line = std::mem::take(&mut self.progress.borrow_mut().unfinished_line);
        if !line.is_empty() {
            self.act(Effect::Print { stream: Stream::Stdout, text: line }, None);
        }
        self.end_step();
    }
}
