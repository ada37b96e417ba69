//! One test file's run, from pause to pause.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::{Context, JsError, JsValue};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::verdict::Problem;
use super::{Mocking, Pause, Stage, Step, Verdict};
use crate::agent::{Agent, exceptions};
use crate::platform::bindings;
use crate::platform::testing::Connection;
use crate::trace::{Note, Opening};
use crate::{Builder, Error, ErrorKind, Limit, Program, Runtime, Stop};

/// A runtime with the test runner in it.
#[derive(Debug)]
pub struct Session {
    pub(super) runtime: Runtime,
    /// The test file, once it is known.
    pub(super) file: Option<Program>,
    /// The test that is about to begin, or began last.
    pub(super) next_test: String,
    pub(super) mocking: Mocking,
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
        runtime.agent.run.sources.is_under_test.set(true);
        Ok(Self { runtime, file: None, next_test: String::new(), mocking: Mocking::default() })
    }

    /// Runs up to the next pause.
    pub fn step(&mut self, step: &Step) -> Result<Pause, Error> {
        match step {
            Step::Prepare(setup) => {
                self.runtime.agent.realm.unit::<Connection>().0.replace(setup.tools.clone());
                self.go_on("prepare", &json!(setup))
            }
            Step::Collect(path) => {
                self.file = Some(self.runtime.agent.run.sources.read(path)?);
                self.go_on("resume", &json!(path))
            }
            Step::Select(selection) => {
                // So that work which a test leaves behind has a source location.
                self.runtime.agent.run.tasks.begin_describing();
                self.go_on("resume", &json!(selection))
            }
            Step::WatchMocks => self.watch_mocks(),
            Step::Mock(mocking) => {
                self.mocking = *mocking;
                Ok(Pause { stage: Stage::BeforeTest(self.next_test.clone()), verdicts: Vec::new() })
            }
            Step::Follow(schedule) => self.follow(schedule),
            Step::Resume => self.go_on("resume", &json!(null)),
        }
    }

    pub(super) fn go_on(&mut self, function: &str, argument: &serde_json::Value) -> Result<Pause, Error> {
        let Paused { stage, verdicts } = self.call(function, argument)?;
        let (agent, file) = (&self.runtime.agent, self.file.as_ref().map(Program::name));
        let stage = stage.ok_or_else(|| {
            Error::new(ErrorKind::Limit(Limit::Endless), "it was still waiting after 10 virtual minutes")
                .with_help("look for a promise that never settles, or a callback that is never called")
        })?;
        let verdicts = verdicts.into_iter().map(|verdict| verdict.placed(agent, file)).collect();
        if let Stage::BeforeTest(name) = &stage {
            self.next_test.clone_from(name);
        }
        Ok(Pause { stage, verdicts })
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
    Error::new(ErrorKind::Settings, format!("the test runner gave an unusable answer: {why}"))
}
