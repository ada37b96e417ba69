//! How a program begins.

use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsResult, JsString, JsValue};

use super::finish::Ending;
use crate::agent::{Agent, exceptions};
use crate::platform::bindings::{self, milliseconds};
use crate::platform::modules::entry;
use crate::platform::modules::scripts::Page;
use crate::platform::scheduling::loading;
use crate::platform::servers;
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind, Format, Program, Stop};

/// Nothing bounds Node's way from the main script to its loop. On a busy machine it has outlasted a timer of 6 ms.
const LONGEST_START_UP: Duration = Duration::from_millis(15);

fn begin_script(agent: &Agent, file: &File) {
    agent.begin_turn(|| {
        let origin = agent.run.stacks.origin_of_site(file.site(0));
        Opening::new(Note { label: file.name.clone(), origin, ..Note::default() })
    });
}

pub(super) fn start(agent: &Agent, program: &Program, context: &mut Context) -> Result<(), Error> {
    agent.run.sources.set_entry(program);
    let page =
        agent.run.settings.scenario.world.page_at_url(program).map(|path| agent.run.sources.read(&path));
    let file = agent.run.sources.add_file(page.transpose()?.as_ref().unwrap_or(program));
    let is_page =
        program.format.map_or(matches!(&*file.extension(), "html" | "htm"), |format| format == Format::Page);
    let compiled = (!is_page).then(|| entry::compile(agent, &file, program.format, context)).transpose()?;
    servers::start(agent, context)?;
    prepare_the_page(agent, context)?;
    begin_script(agent, &file);
    compiled.iter().try_for_each(|compiled| entry::link(agent, &file, compiled, context))?;
    set_the_scenario_going(agent, context)?;
    agent.realm.unit::<Ending>().is_running.set(true);
    let is_module = matches!(compiled, Some(Compiled::Module(_)));
    if !agent.profile().is_node() {
        loading::begin(agent, is_module);
    }
    let result = match compiled {
        None => load_page(agent, file, context)?,
        Some(compiled) => entry::run(agent, &file, &compiled, context)
            .map(|promise| _ = agent.realm.unit::<Ending>().entry_module.replace(promise)),
    };
    agent.end_turn(result, context);
    let profile = agent.profile();
    match profile.is_node() {
        true if is_module => agent.run.tasks.event_loop.borrow_mut().begin_in_poll_phase(),
        true => agent.run.tasks.event_loop.borrow_mut().start_up(profile.start_up, LONGEST_START_UP),
        false if is_page => {}
        false => loading::finish_parsing(agent, is_module && profile.content_loaded_goes_first, context),
    }
    Ok(())
}

fn load_page(agent: &Agent, file: Rc<File>, context: &mut Context) -> Result<JsResult<()>, Error> {
    if agent.profile().is_node() {
        let error =
            Error::new(ErrorKind::Settings, format!("{} is a page, and Node has no document", file.name));
        return Err(error.with_help("use --host chromium or --host firefox"));
    }
    if cfg!(not(feature = "dom")) {
        return Err(crate::source::missing_feature(&file.name, "dom"));
    }
    let mut html = file.text.to_string();
    if let Some(vite) = agent.run.sources.vite() {
        let used = vite.variables.iter().filter(|(name, _)| html.contains(&format!("%{name}%")));
        used.for_each(|(_, value)| agent.run.output.reporter.mark_private(value.as_bytes()));
        html = vite.fill_in(&html);
    }
    let html = JsString::from(html).into();
    agent.realm.unit::<Page>().file.replace(Some(file));
    Ok(bindings::call("dom/page.js", "load", &[html], context).map(drop))
}

/// The scenario's `storage_state` and `init`.
fn prepare_the_page(agent: &Agent, context: &mut Context) -> Result<(), Error> {
    let scenario = &agent.run.settings.scenario;
    if let Some(cue) = scenario.world.navigation() {
        let error = scenario
            .error(format!("the simulator has one page, so it can't {}", cue.gesture), cue.span.clone());
        return Err(error.with_help("this needs the real engine: `tickscope explore --engine real`"));
    }
    let state = &scenario.world.storage_state;
    if !state.cookies.is_empty() || !state.local_storage.is_empty() {
        if agent.profile().is_node() {
            let error = Error::new(ErrorKind::Scenario, "Node has no page to restore `storage_state` in");
            return Err(error.with_help("use --host chromium or --host firefox"));
        }
        let items = state.local_storage.iter().map(|(_, value)| value);
        for value in state.cookies.iter().map(|cookie| &cookie.value).chain(items) {
            agent.run.output.reporter.mark_private(value.as_bytes());
        }
        let json = JsString::from(serde_json::to_string(state).unwrap_or_default()).into();
        bindings::call("scenario/storage-state.js", "restore", &[json], context)
            .map_err(|exception| exceptions::describe_exception(agent, exception, context))?;
    }
    let Some(init) = &scenario.world.init else { return Ok(()) };
    let file = agent.run.sources.add_file(init);
    if let Compiled::Script(script) = agent.compiler.compile(file.clone(), None, false, context)? {
        begin_script(agent, &file);
        let result = agent.run_reporting(context, |context| script.evaluate(context));
        agent.end_turn(result.map(drop), context);
    }
    Ok(())
}

fn set_the_scenario_going(agent: &Agent, context: &mut Context) -> Result<(), Error> {
    let scenario = &agent.run.settings.scenario;
    for (call, cost, span) in &scenario.world.costs {
        let args = [JsString::from(call.as_str()).into(), milliseconds(*cost).into()];
        if !bindings::call("scenario/cost.js", "charge", &args, context).is_ok_and(|found| found.to_boolean())
        {
            let error =
                scenario.error(format!("`{call}` is not a function that the host supplies"), span.clone());
            return Err(error.with_help(
                "name one as a program would, such as \"localStorage.setItem\" or \"JSON.parse\"",
            ));
        }
    }
    match scenario.world.inputs.iter().flatten().chain(&scenario.world.steps).next() {
        None => Ok(()),
        Some(cue) if agent.profile().is_node() => {
            Err(scenario.error("Node has no document to send input to", cue.span.clone()))
        }
        #[cfg(feature = "dom")]
        Some(_) => {
            crate::platform::input::begin(agent);
            Ok(())
        }
        #[cfg(not(feature = "dom"))]
        Some(_) => Err(crate::source::missing_feature("input", "dom")),
    }
}

pub(super) fn eval(agent: &Agent, code: &str, context: &mut Context) -> Result<JsValue, Error> {
    let file = agent.run.sources.add_nameless_file("eval", code);
    let Compiled::Script(script) = agent.compiler.compile(file.clone(), None, false, context)? else {
        return Ok(JsValue::undefined());
    };
    begin_script(agent, &file);
    let value = agent.run_program(context, |context| script.evaluate(context));
    let value = value.map_err(|exception| exceptions::describe_exception(agent, exception, context));
    if let Err(error @ Error { kind: ErrorKind::Limit(_) | ErrorKind::Engine, .. }) = &value {
        agent.halt(Stop::Halted(error.clone()));
    }
    agent.end_turn(Ok(()), context);
    agent.check_halt().and(value)
}
