//! One test file's run, from pause to pause.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsError, JsValue};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::verdict::Problem;
use super::{Discovery, Pause, Project, Stage, Step, Verdict};
use crate::agent::{Agent, exceptions};
use crate::platform::bindings;
use crate::trace::{Note, Opening};
use crate::{Builder, Error, ErrorKind, Limit, Program, Runtime, Stop};

/// A runtime with the test runner in it.
#[derive(Debug)]
pub struct Session {
    pub(super) runtime: Runtime,
    /// The test file, once it is known.
    pub(super) file: Option<Program>,
}

#[derive(Deserialize)]
struct Paused {
    /// None if the run got no further in ten virtual minutes.
    stage: Option<Stage>,
    verdicts: Vec<Verdict<Problem>>,
}

impl Session {
    /// `project` is an empty program in the project's folder. It gives the root, and the style of files' names.
    pub fn new(builder: Builder, project: &Program) -> Result<Self, Error> {
        let runtime = builder.build()?;
        runtime.agent.run.sources.set_entry(project);
        Ok(Self { runtime, file: None })
    }

    /// Reads the project's configuration. The session is of no use afterwards.
    pub fn discover(&mut self, project: &Project) -> Result<Discovery, Error> {
        self.call("discover", &json!(project))
    }

    /// Runs up to the next pause.
    pub fn step(&mut self, step: &Step) -> Result<Pause, Error> {
        match step {
            Step::Prepare(setup) => self.go_on("prepare", &json!(setup)),
            Step::Collect(path) => {
                self.file = Some(self.runtime.agent.run.sources.read(path)?);
                self.go_on("resume", &json!(path))
            }
            Step::Select(selection) => self.go_on("resume", &json!(selection)),
            Step::Follow(schedule) => self.follow(schedule),
            Step::Resume => self.go_on("resume", &json!(null)),
        }
    }

    pub(super) fn go_on(&mut self, function: &str, argument: &serde_json::Value) -> Result<Pause, Error> {
        let Paused { stage, verdicts } = self.call(function, argument)?;
        let (sources, file) = (&self.runtime.agent.run.sources, self.file.as_ref().map(Program::name));
        let stage = stage.ok_or_else(|| {
            Error::new(ErrorKind::Limit(Limit::Endless), "it was still waiting after 10 virtual minutes")
                .with_help("look for a promise that never settles, or a callback that is never called")
        })?;
        Ok(Pause {
            stage,
            verdicts: verdicts.into_iter().map(|verdict| verdict.placed(sources, file)).collect(),
        })
    }

    /// Calls a function of `js/test/main.js`, and drives the loop until its promise settles.
    fn call<T: DeserializeOwned>(
        &mut self,
        function: &str,
        argument: &serde_json::Value,
    ) -> Result<T, Error> {
        let promise = self.runtime.enter(|agent, context| {
            agent.begin_turn(|| Opening::new(Note { label: "the test runner".into(), ..Note::default() }));
            let promise = JsValue::from_json(argument, context).and_then(|argument| {
                agent.run_program(context, |context| {
                    bindings::call("test/main.js", function, &[argument], context)
                })
            });
            let promise = promise.map_err(|error| exceptions::describe_exception(agent, error, context))?;
            let promise = promise.as_promise().ok_or_else(|| misunderstood("no promise"))?;
            agent.realm.rejections.leave_to_host(&promise);
            agent.end_turn(Ok(()), context);
            Ok(promise)
        })?;
        loop {
            self.runtime.agent.check_halt()?;
            let settled = match promise.state() {
                PromiseState::Fulfilled(value) => Ok(value),
                PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
                PromiseState::Pending => match self.runtime.step() {
                    Stop::Stepped | Stop::Halted(_) => continue,
                    stop => {
                        return Err(Error::new(
                            ErrorKind::Uncaught,
                            format!("the tests did not end: {stop}"),
                        ));
                    }
                },
            };
            return self.runtime.enter(|agent, context| read(settled, agent, context));
        }
    }
}

fn read<T: DeserializeOwned>(
    value: Result<JsValue, JsError>,
    agent: &Agent,
    context: &mut Context,
) -> Result<T, Error> {
    let text = value.and_then(|value| value.to_string(context));
    let text = text.map_err(|error| exceptions::describe_exception(agent, error, context))?;
    serde_json::from_str(&text.to_std_string_lossy()).map_err(misunderstood)
}

fn misunderstood(why: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorKind::Settings,
        format!("the configuration or the test runner gave an unusable answer: {why}"),
    )
}
