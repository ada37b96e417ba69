//! An agent's first script or module.

use std::rc::Rc;

use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsResult, JsValue, Script};

#[cfg(feature = "packages")]
use super::packages::{self, Packages};
use super::{imports, keep_entry};
use crate::agent::Agent;
use crate::source::{Compiled, File};
use crate::{Error, Format};

pub(crate) fn compile(
    agent: &Agent,
    file: &Rc<File>,
    format: Option<Format>,
    context: &mut Context,
) -> Result<Compiled, Error> {
    agent.compiler.compile_entry(file.clone(), format.or_else(|| format_by_package(agent, file)), context)
}

/// Loads what it imports.
pub(crate) fn link(
    agent: &Agent,
    file: &File,
    compiled: &Compiled,
    context: &mut Context,
) -> Result<(), Error> {
    let Compiled::Module(module) = compiled else { return Ok(()) };
    #[cfg(feature = "packages")]
    agent.realm.unit::<Packages>().entry.replace(file.path.clone());
    keep_entry(agent, file, module);
    Ok(imports::link(agent, module, context)?)
}

/// Runs it, reports what it throws, and gives a module's promise.
pub(crate) fn run(
    agent: &Agent,
    file: &File,
    compiled: &Compiled,
    context: &mut Context,
) -> JsResult<Option<JsPromise>> {
    match compiled {
        Compiled::Script(script) => {
            agent.run_reporting(context, |cx| run_script(agent, script, file, cx)).map(|_| None)
        }
        Compiled::Module(module) => {
            let promise = imports::evaluate(agent, module, context)?;
            // Node runs a module's body from a promise job.
            agent.checkpoint_after(agent.profile().is_node(), context);
            Ok(Some(promise))
        }
    }
}

/// Runs a file as the entry, for a caller that deals with what it throws. Gives a module's promise.
#[cfg(feature = "testing")]
pub(crate) fn call(agent: &Agent, path: &std::path::Path, context: &mut Context) -> JsResult<JsValue> {
    let mut load = || {
        let file = agent.run.sources.add_file(&agent.run.sources.read(path)?);
        let compiled = compile(agent, &file, None, context)?;
        link(agent, &file, &compiled, context).map(|()| (file, compiled))
    };
    match load().map_err(|error| agent.compiler.throw(error))? {
        (file, Compiled::Script(script)) => run_script(agent, &script, &file, context),
        (_, Compiled::Module(module)) => Ok(module.evaluate(context)?.into()),
    }
}

/// On Node, a package's `type` says what its `.js` files are. Code from `-e` or a Markdown fence has a place but no file.
fn format_by_package(agent: &Agent, file: &File) -> Option<Format> {
    let path = file
        .path
        .as_deref()
        .filter(|path| agent.compiler.loads_as_node() && file.extension() == "js" && path.is_file());
    #[cfg(feature = "packages")]
    return packages::is_in_module_package(path?).then_some(Format::Module);
    #[cfg(not(feature = "packages"))]
    path.and(None)
}

fn run_script(agent: &Agent, script: &Script, file: &File, context: &mut Context) -> JsResult<JsValue> {
    let value = script.evaluate(context)?;
    #[cfg(feature = "packages")]
    if agent.compiler.loads_as_node() {
        let path = file.path.clone().unwrap_or_else(|| std::path::Path::new("/").join(&*file.name));
        return packages::run_main(agent, &path, value.to_object(context)?, context);
    }
    let _used_only_by_node = (agent, file);
    Ok(value)
}
