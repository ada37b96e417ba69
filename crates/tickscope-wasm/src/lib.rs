//! The playground's engine. `playground/wasm-worker.js`, in `tickscope-explain`, is its other half.

#![cfg(target_family = "wasm")]

use std::cell::RefCell;
use std::time::Duration;

use tickscope::explore::{Explorer, Report};
use tickscope::{Builder, Error, ErrorKind, Host, Language, Program, Runtime, Scenario, Schedule, Trace};
use tickscope_explain::playground::{Engine, Question, SCENARIO_NAME};

/// The page ends the worker some seconds later, for a runaway that this can't stop.
const TIME_LIMIT: Duration = Duration::from_secs(3);
/// As in the command.
const MAX_CALL_DEPTH: usize = 10_000;

#[link(wasm_import_module = "tickscope")]
unsafe extern "C" {
    /// Reads `length` bytes of JSON at `start`.
    safe fn reply(start: *const u8, length: usize);
}

thread_local! {
    static QUESTION: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for the next question's JSON.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    QUESTION.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Answers it, by calling `reply`.
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    let answer = match serde_json::from_slice::<Question>(&QUESTION.take()) {
        Ok(question) => question.answer(InProcess::new(&question)),
        Err(error) => serde_json::json!({ "refusal": error.to_string() }).to_string(),
    };
    reply(answer.as_ptr(), answer.len());
}

struct InProcess {
    program: Program,
    scenario: Scenario,
    host: Host,
    language: Language,
}

impl InProcess {
    fn new(question: &Question) -> Result<Self, Error> {
        let scenario = Scenario::parse(SCENARIO_NAME, &question.scenario)?;
        Ok(Self {
            program: Program::new(&question.name, &question.text),
            scenario,
            host: question.host,
            language: question.language,
        })
    }

    fn builder(&self) -> Builder {
        let builder = Runtime::builder().supervised().max_call_depth(MAX_CALL_DEPTH).timeout(TIME_LIMIT);
        builder.host(self.host).scenario(self.scenario.clone())
    }
}

impl Engine for InProcess {
    fn trace(&self, schedule: Option<&Schedule>) -> Result<Trace, Error> {
        let mut runtime =
            schedule.cloned().into_iter().fold(self.builder(), Builder::schedule).traced().build()?;
        runtime.start(&self.program)?;
        runtime.run();
        let mut trace =
            runtime.trace().ok_or_else(|| Error::new(ErrorKind::Engine, "the run left no trace"))?;
        trace.findings = trace.find_problems_in(self.language);
        Ok(trace)
    }

    fn search(&self, explorer: &Explorer) -> Result<Report, Error> {
        explorer.explore(&self.program, || self.builder())
    }
}
