//! Cuts a run into steps.
//!
//! A step is announced before it is known to matter. It joins the trace once the program runs in it or it acts, so
//! the page's load events and the like appear only where the program takes part.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tickscope_core::Clock;

use super::stream::Piece;
use super::{
    Action, Effect, Note, Opening, Origin, Overtaken, Reaction, Reactions, Reporter, Stacks, Step, StepKind,
};
use crate::{Stream, TaskSource};

pub(crate) struct Tracer {
    reporter: Rc<Reporter>,
    clock: Rc<Clock>,
    pub(super) stacks: Rc<Stacks>,
    progress: RefCell<Progress>,
    names: RefCell<FxHashMap<&'static str, Arc<str>>>,
    pub(super) reactions: Reactions,
}

#[derive(Default)]
struct Progress {
    steps: usize,
    jobs: usize,
    turn: usize,
    turn_has_step: bool,
    /// The pattern for further steps of this turn's task.
    task: (Step, Option<Origin>),
    announced: Option<Announced>,
    last: Option<Last>,
    /// Text on stdout that has no line ending yet.
    unfinished_line: String,
}

struct Announced {
    step: Step,
    /// The task is going on after microtasks. What the platform does in it goes to the last step.
    resumes: bool,
}

/// The newest step, less what has been sent of it.
struct Last {
    step: Step,
    sent: bool,
    ended: bool,
    program_ran: bool,
}

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn place(step: &mut Step, origin: Option<Origin>, stacks: &Stacks) {
    step.site = origin.and_then(|origin| stacks.site(origin));
    step.user_site = origin
        .filter(|_| step.site.as_ref().is_some_and(|site| site.in_package()))
        .and_then(|it| stacks.user_site(it));
}

impl Tracer {
    pub(crate) fn new(reporter: Rc<Reporter>, clock: Rc<Clock>, stacks: Rc<Stacks>) -> Self {
        Self {
            reporter,
            clock,
            stacks,
            progress: RefCell::default(),
            names: RefCell::default(),
            reactions: Reactions::default(),
        }
    }

    pub(super) fn name(&self, name: &'static str) -> Arc<str> {
        self.names.borrow_mut().entry(name).or_insert_with(|| name.into()).clone()
    }

    pub(crate) fn last_step(&self) -> Option<usize> {
        self.progress.borrow().steps.checked_sub(1)
    }

    pub(crate) fn begin_turn(&self, opening: Opening) {
        self.end_step();
        let progress = &mut *self.progress.borrow_mut();
        progress.turn += usize::from(std::mem::take(&mut progress.turn_has_step));
        self.announce_task(progress, opening);
    }

    /// Another part of the same turn, such as a frame's next callback.
    pub(crate) fn begin_part(&self, opening: Opening) {
        let progress = &mut *self.progress.borrow_mut();
        let unused = progress.announced.take_if(|announced| announced.step.job.is_none());
        self.close(progress);
        // After a script, the task that ran it goes on.
        let outer = (opening.kind == StepKind::Script).then(|| progress.task.clone());
        self.announce_task(progress, opening);
        if let Some(outer) = outer {
            progress.task = outer;
        }
        if let (Some(unused), Some(announced)) = (unused, &mut progress.announced) {
            announced.step.overtook = unused.step.overtook;
        }
    }

    fn announce_task(&self, progress: &mut Progress, opening: Opening) {
        let step = self.step_of(opening);
        progress.task = (Step { job: None, overtook: Vec::new(), ..step.clone() }, self.stacks.running());
        progress.announced = Some(Announced { step, resumes: false });
    }

    /// A microtask or a tick.
    pub(crate) fn begin_step(&self, opening: Opening) {
        self.reactions.begin_step();
        let progress = &mut *self.progress.borrow_mut();
        self.close(progress);
        progress.announced = Some(Announced { step: self.step_of(opening), resumes: false });
    }

    fn step_of(&self, opening: Opening) -> Step {
        let Opening { kind, source, phase, overtook, note } = opening;
        let mut step = Step {
            kind,
            source: source.filter(|_| kind == StepKind::Task).map(|source| self.name(source)),
            phase: phase.map(|phase| self.name(phase)),
            overtook: overtook.into_iter().map(|(job, rule)| Overtaken { job, rule }).collect(),
            label: note.label,
            queued_by: note.queued_by,
            job: note.job,
            ..Step::default()
        };
        place(&mut step, note.origin, &self.stacks);
        self.stacks.running.set(note.origin);
        step
    }

    /// A promise job turns out to be this reaction.
    pub(crate) fn run_reaction(&self, reaction: &Reaction) {
        self.reactions.run(reaction);
        let progress = &mut *self.progress.borrow_mut();
        self.stacks.running.set(reaction.origin);
        if let Some(Announced { step, .. }) = &mut progress.announced {
            (step.label, step.reaction) = (self.name(reaction.label), reaction.number);
            step.detail = reaction.detail().map(|detail| self.name(detail));
            place(step, reaction.origin, &self.stacks);
        }
        self.show(progress);
    }

    /// The task is about to call the program. Each callback after its first is a further step.
    pub(crate) fn name_callback(&self, label: Option<Arc<str>>, origin: Option<Origin>) {
        let progress = &mut *self.progress.borrow_mut();
        let origin = origin.map(|origin| self.stacks.led_by(origin, || progress.task.1));
        let unused = |last: &Last| !last.program_ran && !last.sent && !last.ended;
        if progress.announced.is_none() && !progress.last.as_ref().is_some_and(unused) {
            self.resume_task(progress);
        }
        let step = progress
            .announced
            .as_mut()
            .map(|it| &mut it.step)
            .or(progress.last.as_mut().map(|it| &mut it.step));
        let Some(step) = step else { return };
        step.label = label.unwrap_or_else(|| step.label.clone());
        if origin.is_some() {
            place(step, origin, &self.stacks);
            self.stacks.running.set(origin);
        }
    }

    /// The program's code is about to run.
    pub(crate) fn show_step(&self) {
        let progress = &mut *self.progress.borrow_mut();
        self.show(progress);
        progress.last.iter_mut().for_each(|last| last.program_ran = true);
    }

    /// A checkpoint has ended.
    pub(crate) fn return_to_task(&self) {
        self.reactions.begin_step();
        let progress = &mut *self.progress.borrow_mut();
        let step =
            progress.announced.as_ref().map(|it| &it.step).or(progress.last.as_ref().map(|it| &it.step));
        if step.is_some_and(|step| matches!(step.kind, StepKind::Microtask | StepKind::NextTick)) {
            self.resume_task(progress);
        }
    }

    fn resume_task(&self, progress: &mut Progress) {
        self.close(progress);
        self.stacks.running.set(progress.task.1);
        progress.announced = Some(Announced { step: progress.task.0.clone(), resumes: true });
    }

    pub(crate) fn end_step(&self) {
        let progress = &mut *self.progress.borrow_mut();
        self.close(progress);
        self.send_last(progress);
    }

    /// Ends the running step. One that came from a queue is shown even if it did nothing.
    fn close(&self, progress: &mut Progress) {
        progress.announced.take_if(|announced| announced.step.job.is_none());
        self.show(progress);
        if let Some(last) = progress.last.as_mut().filter(|last| !last.ended) {
            (last.step.end_ms, last.ended) = (ms(self.clock.now()), true);
        }
    }

    fn show(&self, progress: &mut Progress) {
        let Some(Announced { step, .. }) = progress.announced.take() else { return };
        self.send_last(progress);
        let now = ms(self.clock.now());
        let step = Step { id: progress.steps, turn: progress.turn, time_ms: now, end_ms: now, ..step };
        progress.last = Some(Last { step, sent: false, ended: false, program_ran: false });
        progress.steps += 1;
        progress.turn_has_step = true;
    }

    fn send_last(&self, progress: &mut Progress) {
        let Some(last) = &mut progress.last else { return };
        let Step { kind, time_ms, end_ms, .. } = last.step;
        if !std::mem::replace(&mut last.sent, true) {
            let rest = Step { kind, time_ms: end_ms, end_ms, ..Step::default() };
            self.reporter.send(Piece::Step(std::mem::replace(&mut last.step, rest)));
        } else if !last.step.actions.is_empty() || end_ms > time_ms {
            last.step.time_ms = end_ms;
            self.reporter.send(Piece::More(std::mem::take(&mut last.step.actions), end_ms));
        }
    }

    /// Sends everything so far, as the run may end here.
    pub(crate) fn flush(&self) {
        let line = std::mem::take(&mut self.progress.borrow_mut().unfinished_line);
        if !line.is_empty() {
            self.act(Effect::Print { stream: Stream::Stdout, text: line }, None);
        }
        self.end_step();
    }

    pub(crate) fn act(&self, effect: Effect, stack: Option<usize>) {
        let progress = &mut *self.progress.borrow_mut();
        if progress.announced.as_ref().is_some_and(|announced| !announced.resumes) {
            self.show(progress);
        }
        if let Some(last) = &mut progress.last {
            last.step.actions.push(Action { effect, time_ms: ms(self.clock.now()), stack });
        }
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

    /// Numbers the work that `note` is about, and records that it joins `queue` after `wait`.
    pub(crate) fn queue(&self, note: &mut Note, queue: &'static str, wait: Duration) {
        let job = {
            let jobs = &mut self.progress.borrow_mut().jobs;
            std::mem::replace(jobs, *jobs + 1)
        };
        let label = Some(note.label.clone()).filter(|_| !note.is_promise_job);
        let due_ms = (!wait.is_zero()).then(|| ms(self.clock.now() + wait));
        self.act(
            Effect::Queue { job, queue: self.name(queue), label, due_ms },
            note.origin.map(Origin::stack),
        );
        note.job = Some(job);
        // No step causes what the user does.
        note.queued_by = self.last_step().filter(|_| queue != TaskSource::UserInteraction.name());
    }

    pub(crate) fn cancel(&self, job: usize, stack: Option<usize>) {
        self.act(Effect::Cancel { job }, stack);
    }
}
