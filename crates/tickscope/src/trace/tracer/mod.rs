//! Cuts a run into steps.
//!
//! A step is announced before it is known to matter. It joins the trace once the program runs in it or it acts, so
//! the page's load events and the like appear only where the program takes part.

mod actions;

use std::cell::RefCell;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use boa_engine::{Finalize, Trace};
use rustc_hash::FxHashMap;
use tickscope_core::Clock;

use super::promises::Promises;
use super::reactions::Reactions;
use super::stream::Piece;
use super::{Opening, Origin, Overtaken, Remark, Reporter, Role, Stacks, Step, StepKind, StepLabel};

pub(crate) struct Tracer {
    itself: Weak<Self>,
    reporter: Rc<Reporter>,
    clock: Rc<Clock>,
    pub(super) stacks: Rc<Stacks>,
    progress: RefCell<Progress>,
    /// The worker whose turn it is.
    agent: RefCell<Option<Arc<str>>>,
    names: RefCell<FxHashMap<&'static str, Arc<str>>>,
    pub(super) reactions: Reactions,
    pub(super) promises: Promises,
}

/// For what is on Boa's heap, which may outlive the runtime.
#[derive(Trace, Finalize)]
pub(super) struct WeakTracer(#[unsafe_ignore_trace] Weak<Tracer>);

impl WeakTracer {
    pub(super) fn upgrade(&self) -> Option<Rc<Tracer>> {
        self.0.upgrade()
    }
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
    last_stack: Option<usize>,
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

impl Last {
    /// Whether the task's next callback can take this step for its own.
    fn is_unused(&self) -> bool {
        !self.program_ran && !self.sent && !self.ended
    }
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
    pub(crate) fn new(reporter: Rc<Reporter>, clock: Rc<Clock>, stacks: Rc<Stacks>) -> Rc<Self> {
        let (progress, agent, names, reactions, promises) = Default::default();
        Rc::new_cyclic(|itself| Self {
            itself: itself.clone(),
            reporter,
            clock,
            stacks,
            progress,
            agent,
            names,
            reactions,
            promises,
        })
    }

    pub(super) fn weak(&self) -> WeakTracer {
        WeakTracer(self.itself.clone())
    }

    pub(super) fn name(&self, name: &'static str) -> Arc<str> {
        self.names.borrow_mut().entry(name).or_insert_with(|| name.into()).clone()
    }

    pub(crate) fn last_step(&self) -> Option<usize> {
        self.progress.borrow().steps.checked_sub(1)
    }

    /// As `last_step`, but a task that has shown nothing yet becomes a step.
    pub(crate) fn running_step(&self) -> Option<usize> {
        self.show_if_new(&mut self.progress.borrow_mut());
        self.last_step()
    }

    fn show_if_new(&self, progress: &mut Progress) {
        if progress.announced.as_ref().is_some_and(|announced| !announced.resumes) {
            self.show(progress);
        }
    }

    /// The callbacks that the task calls from here on were asked for by that step.
    pub(crate) fn go_on_because_of(&self, cause: Option<usize>) {
        let progress = &mut *self.progress.borrow_mut();
        progress.task.0.queued_by = cause;
        match (&mut progress.announced, &mut progress.last) {
            (Some(announced), _) => announced.step.queued_by = cause,
            (None, Some(last)) if last.is_unused() => last.step.queued_by = cause,
            _ => {}
        }
    }

    pub(crate) fn begin_turn(&self, opening: Opening, agent: Option<Arc<str>>) {
        self.end_step();
        self.agent.replace(agent);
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
            (announced.step.overtook, announced.step.races) = (unused.step.overtook, unused.step.races);
        }
    }

    fn announce_task(&self, progress: &mut Progress, opening: Opening) {
        let step = self.step_of(opening);
        progress.task = (
            Step { job: None, overtook: Vec::new(), races: Vec::new(), ..step.clone() },
            self.stacks.running(),
        );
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
        let Opening { kind, source, phase, overtook, races, note } = opening;
        let mut step = Step {
            kind,
            source: source.filter(|_| kind == StepKind::Task).map(|source| self.name(source)),
            phase: phase.map(|phase| self.name(phase)),
            overtook: overtook.into_iter().map(|(job, rule)| Overtaken { job, rule }).collect(),
            races,
            agent: self.agent.borrow().clone(),
            label: note.role.map_or(StepLabel::Text(note.label), StepLabel::Role),
            queued_by: note.queued_by,
            job: note.job,
            ..Step::default()
        };
        place(&mut step, note.origin, &self.stacks);
        self.stacks.running.set(note.origin);
        step
    }

    /// A promise job turns out to be this reaction.
    pub(super) fn run_reaction(
        &self,
        number: Option<usize>,
        role: Role,
        remark: Option<Remark>,
        origin: Option<Origin>,
    ) {
        self.stacks.running.set(origin);
        if let Some(Announced { step, .. }) = &mut self.progress.borrow_mut().announced {
            (step.label, step.remark, step.reaction) = (StepLabel::Role(role), remark, number);
            place(step, origin, &self.stacks);
        }
        self.show_step();
    }

    /// The task is about to call the program. Each callback after its first is a further step.
    pub(crate) fn name_callback(&self, label: Option<Arc<str>>, origin: Option<Origin>) {
        let progress = &mut *self.progress.borrow_mut();
        let origin = origin.map(|origin| self.stacks.led_by(origin, || progress.task.1));
        if progress.announced.is_none() && !progress.last.as_ref().is_some_and(Last::is_unused) {
            self.resume_task(progress);
        }
        let step = progress
            .announced
            .as_mut()
            .map(|it| &mut it.step)
            .or(progress.last.as_mut().map(|it| &mut it.step));
        let Some(step) = step else { return };
        if let Some(label) = label {
            step.label = StepLabel::Text(label);
        }
        if origin.is_some() {
            step.added_by = origin.map(Origin::step);
            place(step, origin, &self.stacks);
            self.stacks.running.set(origin);
        }
    }

    /// The program's code is about to run. It may never return, so from here on the step is sent as it goes.
    pub(crate) fn show_step(&self) {
        let progress = &mut *self.progress.borrow_mut();
        self.show(progress);
        progress.last.iter_mut().for_each(|last| last.program_ran = true);
        self.send_last(progress);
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
        self.stacks.step.set(progress.steps as u32);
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
}
