//! How a program begins.

use std::rc::Rc;
use std::time::Duration;

use boa_engine::{Context, JsResult, JsString, JsValue, Script};

use super::finish::Ending;
use crate::agent::{Agent, exceptions};
use crate::platform::bindings::{self, milliseconds};
use crate::platform::modules::Registry;
use crate::platform::modules::imports::{evaluate, link};
#[cfg(feature = "packages")]
use crate::platform::modules::packages::{self, Packages};
use crate::platform::modules::scripts::Page;
use crate::platform::scheduling::loading;
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind, Format, Program, Stop};

/// Nothing bounds Node's way from the main script to its loop. On a busy machine it has outlasted a timer of 6 ms.
const LONGEST_START_UP: Duration = Duration::from_millis(15);

fn begin_script(agent: &Agent, file: &File) {
    agent.begin_turn(|| {
        let origin = agent.stacks.origin_of_site(file.site(0));
        Opening::new(Note { label: file.name.clone(), origin, ..Note::default() })
    });
}

pub(super) fn start(agent: &Agent, program: &Program, context: &mut Context) -> Result<(), Error> {
    agent.sources.set_entry(program);
    let file = agent.sources.add_file(program);
    let is_page =
        program.format.map_or(matches!(&*file.extension(), "html" | "htm"), |format| format == Format::Page);
    let compiled = if is_page {
        None
    } else {
        Some(agent.compiler.compile_entry(
            file.clone(),
            program.format.or_else(|| format_by_package(agent, &file)),
            context,
        )?)
    };
    begin_script(agent, &file);
    if let Some(Compiled::Module(module)) = &compiled {
        #[cfg(feature = "packages")]
        agent.unit::<Packages>().entry.replace(program.path.clone());
        agent.unit::<Registry>().keep(&file, module);
        link(agent, module, context)?;
    }
    set_the_scenario_going(agent, context)?;
    agent.unit::<Ending>().is_running.set(true);
    let is_module = matches!(compiled, Some(Compiled::Module(_)));
    if !agent.profile().is_node() {
        loading::begin(agent, is_module);
    }
    let result = match compiled {
        None => load_page(agent, file, context)?,
        Some(Compiled::Script(script)) => {
            agent.run_reporting(context, |cx| run_script(agent, &script, &file, cx)).map(drop)
        }
        Some(Compiled::Module(module)) => evaluate(agent, &module, context).map(|promise| {
            agent.unit::<Ending>().entry_module.replace(Some(promise));
            // Node runs a module's body from a promise job.
            agent.checkpoint_after(agent.profile().is_node(), context);
        }),
    };
    agent.end_turn(result, context);
    let profile = agent.profile();
    match profile.is_node() {
        true if is_module => agent.tasks.event_loop.borrow_mut().begin_in_poll_phase(),
        true => agent.tasks.event_loop.borrow_mut().start_up(profile.start_up, LONGEST_START_UP),
        false if is_page => {}
        false => loading::finish_parsing(agent, is_module && profile.content_loaded_goes_first, context),
    }
    Ok(())
}

/// On Node, a package's `type` says what its `.js` files are. Code from `-e` or a Markdown fence has a place but no file.
fn format_by_package(agent: &Agent, file: &File) -> Option<Format> {
    let path = file
        .path
        .as_deref()
        .filter(|path| agent.profile().is_node() && file.extension() == "js" && path.is_file());
    #[cfg(feature = "packages")]
    return packages::is_in_module_package(path?).then_some(Format::Module);
    #[cfg(not(feature = "packages"))]
    path.and(None)
}

fn run_script(agent: &Agent, script: &Script, file: &File, context: &mut Context) -> JsResult<JsValue> {
    let value = script.evaluate(context)?;
    #[cfg(feature = "packages")]
    if agent.profile().is_node() {
        let path = file.path.clone().unwrap_or_else(|| std::path::Path::new("/").join(&*file.name));
        return packages::run_main(agent, &path, value.to_object(context)?, context);
    }
    let _used_only_by_node = (agent, file);
    Ok(value)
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
    let html = JsString::from(&*file.text).into();
    agent.unit::<Page>().file.replace(Some(file));
    Ok(bindings::call("dom/page.js", "load", &[html], context).map(drop))
}

fn set_the_scenario_going(agent: &Agent, context: &mut Context) -> Result<(), Error> {
    let scenario = &agent.settings.scenario;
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
    let file = agent.sources.add_nameless_file("eval", code);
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
