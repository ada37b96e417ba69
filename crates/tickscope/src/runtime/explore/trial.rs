//! One run of a search.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tickscope_core::{EventId, Plan, RunLog, Scheduler};

use super::inputs::Inputs;
use super::settle::Watch;
use super::{Ending, Racer};
use crate::boa::leave_room_for;
use crate::platform::bindings::Library;
use crate::runtime::digest::digest;
use crate::trace::PrivateWords;
use crate::{Builder, Error, ErrorKind, Event, Program, Runtime, Schedule, Stop, Stream};

/// A collection writes to every page of the heap, which a forked process must then copy. Below this size there is none.
const HEAP_OF_AN_APP: usize = 24 << 20;

/// An order to try. Its serialised form is for a process of the same version, not for storing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    pub(super) plan: Box<Plan>,
    /// How many of its first decisions are those of the default order.
    pub(super) shared: usize,
    /// The observation is to say what each task is, and where it was queued.
    pub(super) describes: bool,
    /// It is to say what the run was given.
    pub(super) wants_inputs: bool,
    /// The platform's modules that the default order loaded.
    pub(super) modules: Vec<Box<str>>,
}

/// What became of a [`Trial`]. Its serialised form is for a process of the same version, not for storing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Observation {
    /// What the run printed on stdout.
    pub output: String,
    /// What it printed on stderr.
    pub error_output: String,
    /// Why it failed.
    pub failure: Option<Error>,
    /// The body's text at the end, if there is a document.
    pub page: Option<String>,
    /// How the page ends.
    pub ending: Option<Ending>,
    /// What each task is, in the order they were queued. Wanted only if the trial [describes](Trial::describes).
    pub tasks: Vec<(EventId, Racer)>,
    pub(super) private: PrivateWords,
    pub(super) inputs: Inputs,
    pub(super) schedule: Schedule,
    /// A run that was killed has none.
    pub(super) log: Option<RunLog>,
    /// The platform's modules that it loaded.
    pub(super) modules: Vec<Box<str>>,
}

impl Trial {
    /// Runs `program` in this order. The builder's [`on_event`](Builder::on_event) still hears of the run.
    pub fn run(&self, builder: Builder, program: &Program) -> Observation {
        self.observe(builder, program, Scheduler::probe(*self.plan.clone()), false)
    }

    /// For an engine that keeps its events in a `World` of its own: the scheduler that follows this order, and logs
    /// the run for [`Observation::from_log`]. The run's token will carry `digest`.
    #[doc(hidden)]
    pub fn scheduler(&self, digest: u32) -> Scheduler {
        let mut scheduler = Scheduler::probe(*self.plan.clone());
        let _a_probe_fits_any_program = scheduler.identify(digest);
        scheduler
    }

    /// The order that is wanted, as a token for the program with this `digest`. The run may depart from it.
    pub fn schedule(&self, digest: u32) -> Schedule {
        self.plan.schedule(digest)
    }

    /// Whether the observation is to list its [`tasks`](Observation::tasks).
    pub fn describes(&self) -> bool {
        self.describes
    }

    /// As [`run`](Self::run), in a process that forks. `replan` is called before each decision, with the number of
    /// those before it. It may give another trial, which [shares](Self::shared_decisions) that many, to take over.
    /// With `forks`, the platform is compiled ahead, and the runtime is never freed.
    #[doc(hidden)]
    pub fn run_replanning(
        &self,
        builder: Builder,
        program: &Program,
        forks: bool,
        mut replan: impl FnMut(usize) -> Option<Trial> + 'static,
    ) -> Observation {
        let scheduler =
            Scheduler::probe(*self.plan.clone()).replanning(move |decision| Some(*replan(decision)?.plan));
        self.observe(builder, program, scheduler, forks)
    }

    /// How many of its first decisions are those of the default order. `None` if it must run from the start.
    #[doc(hidden)]
    pub fn shared_decisions(&self) -> Option<usize> {
        (!self.describes).then_some(self.shared)
    }

    /// Stands in for [`run`](Self::run) when its process printed `output` and was then stopped by `error`.
    pub fn killed(&self, builder: &Builder, program: &Program, output: String, error: Error) -> Observation {
        Observation {
            output,
            ..Observation::stopped(self.schedule(digest(&builder.settings, program)), error)
        }
    }

    fn observe(
        &self,
        mut builder: Builder,
        program: &Program,
        scheduler: Scheduler,
        forks: bool,
    ) -> Observation {
        let (seen, program_digest) =
            (Rc::new(RefCell::new(Observation::default())), digest(&builder.settings, program));
        let (sink, mut onward) = (seen.clone(), builder.observer.take());
        (builder.schedule, builder.console) = (None, None);
        // Only a traced run follows causes through promises, from a package back to the user's line.
        let wants_trace = builder.settings.traced;
        builder.settings.traced |= self.describes;
        let builder = builder.on_event(move |event| {
            sink.borrow_mut().note(&event);
            if let Some(onward) = &mut onward
                && (wants_trace || !matches!(event, Event::Trace(_) | Event::Outside(_)))
            {
                onward(event);
            }
        });
        let mut runtime = match build(builder) {
            Ok(runtime) => runtime,
            Err(error) => return Observation { failure: Some(error), ..Observation::default() },
        };
        let library = runtime.agent.realm.unit::<Library>();
        if forks && !self.modules.is_empty() {
            leave_room_for(HEAP_OF_AN_APP);
            library.prepare(&self.modules, &mut runtime.context);
        }
        runtime.begin_probe(scheduler, self.describes, program_digest);
        let mut watch = Watch::default();
        let printed = || seen.borrow().output.lines().map(String::from).collect();
        let stop = match runtime.start(program) {
            Err(error) => Stop::Halted(error),
            Ok(()) if runtime.agent.run.settings.until.is_some() => runtime.run(),
            Ok(()) => runtime.run_unless(&mut |runtime| watch.has_settled(runtime, printed)),
        };
        let Observation { output, error_output, failure, .. } = seen.take();
        let failure = match stop {
            Stop::Halted(error) => Some(error),
            Stop::Exited(code) if code != 0 => failure
                .or(Some(Error::new(ErrorKind::Uncaught, format!("the program exited with code {code}")))),
            _ => failure,
        };
        let mut observation = runtime.observe(self, failure);
        let (page, ending) = runtime.ending();
        observation.failure = observation.failure.take().or(seen.take().failure);
        let mut seen =
            Observation { output, error_output, page, ending, modules: library.loaded(), ..observation };
        seen.schedule = seen.schedule.with_until(watch.ended_at);
        runtime.find_private_words(&mut seen);
        if forks {
            _ = ManuallyDrop::new(runtime);
        }
        seen
    }
}

fn build(builder: Builder) -> Result<Runtime, Error> {
    match builder.settings.real_clock {
        true => {
            Err(Error::new(ErrorKind::Settings, "a search needs the virtual clock, so that its runs repeat"))
        }
        false => builder.build(),
    }
}

impl Runtime {
    /// Takes the order of `trial` from here on. Its schedule is for the program with this `digest`.
    #[cfg(feature = "testing")]
    pub(crate) fn begin_trial(&mut self, trial: &Trial, digest: u32) {
        self.begin_probe(Scheduler::probe(*trial.plan.clone()), trial.describes, digest);
    }

    fn begin_probe(&mut self, mut scheduler: Scheduler, describes: bool, digest: u32) {
        let _a_probe_fits_any_program = scheduler.identify(digest);
        self.agent.run.tasks.event_loop.borrow_mut().hand_over(scheduler);
        self.agent.run.tasks.relay.begin_watching(&mut self.context);
        if describes {
            self.agent.run.tasks.begin_describing();
        }
    }

    /// Ends a trial. What was printed and how the page stands are left out.
    pub(crate) fn observe(&mut self, trial: &Trial, failure: Option<Error>) -> Observation {
        let log = self.agent.run.tasks.event_loop.borrow_mut().scheduler().take_log();
        let mut schedule = log.as_ref().map(|log| log.schedule().clone()).unwrap_or_default();
        if let Some(date) = self.agent.run.settings.start_date
            && self.agent.run.date_was_read.get()
        {
            schedule = schedule.with_date(date.as_millis() as u64);
        }
        let inputs =
            log.as_ref().filter(|_| trial.wants_inputs).map(|log| self.inputs(log)).unwrap_or_default();
        Observation { failure, schedule, log, inputs, tasks: self.racers(), ..Observation::default() }
    }
}

impl Observation {
    /// A run that came to its end, with the log that its [scheduler](Trial::scheduler) wrote.
    #[doc(hidden)]
    pub fn from_log(log: RunLog) -> Self {
        Self { schedule: log.schedule().clone(), log: Some(log), ..Self::default() }
    }

    /// A run in the order of `schedule` that `error` stopped, and that left no log.
    pub fn stopped(schedule: Schedule, error: Error) -> Self {
        Self { failure: Some(error), schedule, ..Self::default() }
    }

    /// The order that the run took.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    fn note(&mut self, event: &Event) {
        match event {
            Event::Print(Stream::Stdout, text) => self.output.push_str(text),
            Event::Print(Stream::Stderr, text) => self.error_output.push_str(text),
            Event::Failure(error) if self.failure.is_none() => self.failure = Some(error.clone()),
            _ => {}
        }
    }

    /// Runs with equal keys have the same outcome.
    pub(super) fn key(&self) -> (&str, &str, bool, Option<&Ending>) {
        (&self.output, &self.error_output, self.failure.is_some(), self.ending.as_ref())
    }

    pub(super) fn check_that_it_started(&self) -> Result<(), Error> {
        use ErrorKind::{Load, Scenario, Settings, Syntax};
        let fault =
            self.failure.as_ref().filter(|error| matches!(error.kind, Load | Syntax | Scenario | Settings));
        fault.cloned().map_or(Ok(()), Err)
    }
}
