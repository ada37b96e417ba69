//! One run of a search.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tickscope_core::{Plan, RunLog};

use crate::runtime::builder::Order;
use crate::runtime::digest::digest;
use crate::{Builder, Error, ErrorKind, Event, Program, Schedule, Stop, Stream};

/// An order to try. Its serialised form is for a process of the same version, not for storing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial(pub(super) Plan);

/// What became of a [`Trial`]. Its serialised form is for a process of the same version, not for storing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Observation {
    pub(super) output: String,
    pub(super) failure: Option<Error>,
    pub(super) schedule: Schedule,
    /// A run that was killed has none.
    pub(super) log: Option<RunLog>,
}

impl Trial {
    /// Runs `program` in this order. The builder's [`on_event`](Builder::on_event) still hears of the run.
    pub fn run(&self, mut builder: Builder, program: &Program) -> Observation {
        let seen = Rc::new(RefCell::new(self.planned(&builder, program)));
        let (sink, mut onward) = (seen.clone(), builder.observer.take());
        builder.order = Order::Probe(self.0.clone());
        builder.console = None;
        let builder = builder.on_event(move |event| {
            sink.borrow_mut().note(&event);
            if let Some(onward) = &mut onward {
                onward(event);
            }
        });
        let (stop, log) =
            run_to_the_end(builder, program).unwrap_or_else(|error| (Stop::Halted(error), None));
        let mut seen = seen.take();
        seen.failure = match stop {
            Stop::Halted(error) => Some(error),
            Stop::Exited(code) if code != 0 => seen
                .failure
                .or(Some(Error::new(ErrorKind::Uncaught, format!("the program exited with code {code}")))),
            _ => seen.failure,
        };
        let schedule = log.as_ref().map_or(seen.schedule, |log| log.schedule().clone());
        Observation { schedule, log, ..seen }
    }

    /// Stands in for [`run`](Self::run) when its process printed `output` and was then stopped by `error`.
    pub fn killed(&self, builder: &Builder, program: &Program, output: String, error: Error) -> Observation {
        Observation { output, failure: Some(error), ..self.planned(builder, program) }
    }

    fn planned(&self, builder: &Builder, program: &Program) -> Observation {
        Observation {
            schedule: self.0.schedule(digest(&builder.settings, program)),
            ..Observation::default()
        }
    }
}

fn run_to_the_end(builder: Builder, program: &Program) -> Result<(Stop, Option<RunLog>), Error> {
    if builder.settings.real_clock {
        return Err(Error::new(
            ErrorKind::Settings,
            "a search needs the virtual clock, so that its runs repeat",
        ));
    }
    let mut runtime = builder.build()?;
    let stop = runtime.start(program).map_or_else(Stop::Halted, |()| runtime.run());
    Ok((stop, runtime.take_log()))
}

impl Observation {
    fn note(&mut self, event: &Event) {
        match event {
            Event::Print(Stream::Stdout, text) => self.output.push_str(text),
            Event::Failure(error) if self.failure.is_none() => self.failure = Some(error.clone()),
            _ => {}
        }
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.output.split_terminator('\n')
    }

    pub(super) fn check_that_it_started(&self) -> Result<(), Error> {
        use ErrorKind::{Load, Scenario, Settings, Syntax};
        let fault =
            self.failure.as_ref().filter(|error| matches!(error.kind, Load | Syntax | Scenario | Settings));
        fault.cloned().map_or(Ok(()), Err)
    }
}
