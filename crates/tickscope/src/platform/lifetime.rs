//! How a program begins and ends.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsResult, JsString, JsValue, Script};

use super::{Hook, loading, milliseconds};
use crate::builder::Settings;
use crate::engine::{Note, Progress, State};
use crate::scenario::Assertions;
use crate::source::{Compiled, File};
use crate::trace::{Opening, StepKind};
use crate::{Error, ErrorKind, Format, Host, Program, Stop};

/// Node takes longer than its shortest timeout to get from the main script to the loop.
const NODE_START_UP: Duration = Duration::from_millis(1);
/// Node's exit code when a top-level `await` never resumes.
const UNSETTLED_MODULE: i32 = 13;

#[derive(Default)]
pub(super) struct Lifetime {
    pub(super) page: RefCell<Option<Rc<File>>>,
    /// Where the page's inline scripts that have run begin.
    pub(super) scripts_run: RefCell<BTreeSet<usize>>,
    entry_module: RefCell<Option<JsPromise>>,
    /// A program was started, and its end hasn't been dealt with.
    is_running: Cell<bool>,
    /// How many turns had run when Node last emitted `beforeExit`.
    drained_at: Cell<Option<u32>>,
}

fn begin_script(state: &State, file: &File) {
    state.begin_turn(|| {
        let origin = state.origin_of_site(file.site(0));
        Opening::new(Note { label: file.name.clone(), origin, ..Note::default() })
    });
}

pub(crate) fn start(state: &State, program: &Program, context: &mut Context) -> Result<(), Error> {
    if state.is_scheduled {
        state.tasks.borrow_mut().scheduler().identify(digest(&state.settings, program))?;
    }
    state.sources.set_entry(program);
    let file = state.add_file(program);
    let is_page =
        program.format.map_or(matches!(&*file.extension(), "html" | "htm"), |format| format == Format::Page);
    let compiled =
        if is_page { None } else { Some(state.compile_entry(file.clone(), program.format, context)?) };
    begin_script(state, &file);
    if let Some(Compiled::Module(module)) = &compiled {
        #[cfg(feature = "packages")]
        state.sources.packages.entry.replace(program.path.clone());
        state.sources.keep_module(&file, module);
        state.link(module, context)?;
    }
    set_the_scenario_going(state, context)?;
    state.platform.lifetime.is_running.set(true);
    let is_module = matches!(compiled, Some(Compiled::Module(_)));
    if state.host() != Host::Node {
        loading::begin(state, is_module);
    }
    let result = match compiled {
        None => load_page(state, file, context)?,
        Some(Compiled::Script(script)) => {
            state.run_reporting(context, |cx| run_script(state, &script, &file, cx)).map(drop)
        }
        Some(Compiled::Module(module)) => state.evaluate(&module, context).map(|promise| {
            state.platform.lifetime.entry_module.replace(Some(promise));
            // Node runs a module's body from a promise job.
            state.checkpoint_after(state.host() == Host::Node, context);
        }),
    };
    state.end_turn(result, context);
    match state.host() {
        Host::Node if is_module => state.tasks.borrow_mut().begin_in_poll_phase(),
        Host::Node => state.clock.spend(NODE_START_UP),
        _ if is_page => {}
        host => loading::finish_parsing(state, is_module && host == Host::Chromium, context),
    }
    Ok(())
}

fn run_script(state: &State, script: &Script, file: &File, context: &mut Context) -> JsResult<JsValue> {
    let value = script.evaluate(context)?;
    #[cfg(feature = "node")]
    if state.host() == Host::Node {
        let path = file.path.clone().unwrap_or_else(|| std::path::Path::new("/").join(&*file.name));
        return crate::packages::run_main(state, &path, value.to_object(context)?, context);
    }
    let _used_only_by_node = (state, file);
    Ok(value)
}

fn load_page(state: &State, file: Rc<File>, context: &mut Context) -> Result<JsResult<()>, Error> {
    if state.host() == Host::Node {
        let error =
            Error::new(ErrorKind::Settings, format!("{} is a page, and Node has no document", file.name));
        return Err(error.with_help("use --host chromium or --host firefox"));
    }
    if cfg!(not(feature = "dom")) {
        return Err(crate::source::missing_feature(&file.name, "dom"));
    }
    let html = JsString::from(&*file.text).into();
    state.platform.lifetime.page.replace(Some(file));
    Ok(state.platform.call("dom/page.js", "load", &[html], context).map(drop))
}

fn set_the_scenario_going(state: &State, context: &mut Context) -> Result<(), Error> {
    let scenario = &state.settings.scenario;
    for (call, cost) in &scenario.tables.cost {
        let args = [JsString::from(&**call.get_ref()).into(), milliseconds(cost.low()).into()];
        if !state
            .platform
            .call("scenario/cost.js", "charge", &args, context)
            .is_ok_and(|found| found.to_boolean())
        {
            let error = scenario
                .error(format!("`{}` is not a function that the host supplies", call.get_ref()), call.span());
            return Err(error.with_help(
                "name one as a program would, such as \"localStorage.setItem\" or \"JSON.parse\"",
            ));
        }
    }
    match scenario.tables.input.first() {
        None => Ok(()),
        Some(input) if state.host() == Host::Node => {
            Err(scenario.error("Node has no document to send input to", input.span()))
        }
        #[cfg(feature = "dom")]
        Some(_) => {
            super::input::queue_scenario(state);
            Ok(())
        }
        #[cfg(not(feature = "dom"))]
        Some(_) => Err(crate::source::missing_feature("input", "dom")),
    }
}

/// FNV-1a of what decides a run's choices. Stored schedules depend on it, so it must never change.
pub(crate) fn digest(settings: &Settings, program: &Program) -> u32 {
    let priority: Vec<_> = settings.priority.iter().map(|source| source.name()).collect();
    let (host, seed, scenario) = (settings.host, settings.seed, settings.scenario.content());
    let text = format!("{}\0{host}\0{seed}\0{}\0{scenario}", program.text.trim_end(), priority.join(","));
    let hash =
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ (hash >> 24)
}

pub(crate) fn eval(state: &State, code: &str, context: &mut Context) -> Result<JsValue, Error> {
    let file = state.add_nameless_file("eval", code);
    let Compiled::Script(script) = state.compile(file.clone(), None, false, context)? else {
        return Ok(JsValue::undefined());
    };
    begin_script(state, &file);
    let value = state.run_program(context, |context| script.evaluate(context));
    let value = value.map_err(|exception| state.describe_exception(exception, context));
    if let Err(error @ Error { kind: ErrorKind::Limit(_) | ErrorKind::Engine, .. }) = &value {
        state.halt(Stop::Halted(error.clone()));
    }
    state.end_turn(Ok(()), context);
    state.check_halt().and(value)
}

/// Nothing keeps the loop alive. On Node, a `beforeExit` listener may revive it.
pub(crate) fn drain(state: &State, context: &mut Context) -> Progress {
    let turns = Some(state.tasks.borrow().turns());
    if !state.has_hook(Hook::BeforeExit) || state.platform.lifetime.drained_at.replace(turns) == turns {
        return Progress::Done;
    }
    begin_event(state, "beforeExit event");
    let result = state.call_hook(Hook::BeforeExit, &[], context);
    state.end_turn(result.map(drop), context);
    Progress::Ran
}

fn begin_event(state: &State, label: &str) {
    let note = || Note { label: label.into(), ..Note::default() };
    state.begin_turn(|| Opening { kind: StepKind::Task, source: Some("process"), ..Opening::new(note()) });
}

/// Emits Node's `exit`, and gives the final exit code.
pub(crate) fn exit(state: &State, code: Option<i32>, context: &mut Context) -> i32 {
    match state.call_hook(Hook::Exit, &[code.map(JsValue::from).unwrap_or_default()], context) {
        Ok(answer) => answer.and_then(|answer| answer.as_i32()).or(code).unwrap_or(0),
        Err(_) if state.is_halted() => 1,
        Err(error) => {
            state.fail(state.describe_exception(error, context));
            1
        }
    }
}

/// What follows a whole run: the scenario's assertions, Node's exit, and the check that a schedule was used up.
pub(crate) fn finish(state: &State, stop: &Stop, context: &mut Context) -> Result<(), Error> {
    let lifetime = &state.platform.lifetime;
    if !lifetime.is_running.take() {
        return Ok(());
    }
    check_assertions(state, context);
    if state.host() == Host::Node && *stop == Stop::Finished {
        begin_event(state, "exit event");
        let unsettled =
            lifetime.entry_module.take().is_some_and(|module| module.state() == PromiseState::Pending);
        let code = exit(state, unsettled.then_some(UNSETTLED_MODULE), context);
        state.checkpoint(context);
        if code != 0 {
            state.halt(Stop::Exited(code));
        }
    }
    if let Some(tracer) = &state.tracer {
        tracer.flush();
    }
    let used_up = state.tasks.borrow_mut().scheduler().finish();
    used_up.inspect_err(|misfit| state.halt(Stop::Halted(misfit.clone().into()))).map_err(Error::from)
}

fn check_assertions(state: &State, context: &mut Context) {
    let scenario = &state.settings.scenario;
    let Some(assertions) = &scenario.tables.assert else { return };
    let expressions = match assertions.get_ref() {
        Assertions::One(expression) => std::slice::from_ref(expression),
        Assertions::Many(expressions) => expressions,
    };
    for expression in expressions {
        let value = context.eval(boa_engine::Source::from_bytes(expression));
        let verdict = match value {
            Ok(value) if value.to_boolean() => continue,
            Ok(_) => "is false".to_owned(),
            Err(exception) => format!("threw: {}", state.describe_exception(exception, context).message),
        };
        let error =
            Error::new(ErrorKind::Assertion, format!("at the end of the run, `{expression}` {verdict}"));
        state.fail(error.with_label(scenario.label(assertions.span())));
    }
}
