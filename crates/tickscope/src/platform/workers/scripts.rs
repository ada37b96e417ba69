//! A worker's first script, and `importScripts`.

use std::path::PathBuf;
use std::rc::Rc;

use boa_engine::{Context, JsResult, JsValue};

use crate::agent::Agent;
use crate::platform::bindings::{Ops, dictionary, enumeration, ops};
use crate::platform::modules::entry;
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind, Format};

pub(super) const OPS: Ops = ops! {
    /// Runs a worker's first script, and reports what it throws. Gives the reason if it can't be loaded.
    runMain(code, type) -> "Error" = run_main;
    /// Runs a classic script, and throws what it throws. Gives the reason if it can't be found.
    importScript(code) = import_script;
};

dictionary! {
    /// One of a file's path on disk, its path in a URL, and its text.
    struct Code {
        file: Option<PathBuf>,
        path: Option<String>,
        text: Option<String>,
    }
}

enum ScriptType {
    Classic,
    Module,
    Node,
}

enumeration! {
    /// Node goes by the file's name and text.
    ScriptType {
        "classic" => Classic,
        "module" => Module,
        "node" => Node,
    }
}

fn file_of(agent: &Agent, Code { file, path, text }: Code) -> Result<Rc<File>, Error> {
    if let Some(text) = text {
        return Ok(agent.run.sources.add_nameless_file("worker", &text));
    }
    let found = file.or_else(|| agent.run.sources.file_at_url(path.as_ref()?));
    let missing =
        || Error::new(ErrorKind::Load, format!("there is no file for {}", path.unwrap_or_default()));
    Ok(agent.run.sources.add_file(&agent.run.sources.read(&found.ok_or_else(missing)?)?))
}

fn run_main(code: Code, script_type: ScriptType, context: &mut Context) -> JsResult<Option<JsValue>> {
    let agent = Agent::of(context);
    let format = match script_type {
        ScriptType::Classic => Some(Format::Script),
        ScriptType::Module => Some(Format::Module),
        ScriptType::Node => None,
    };
    let loaded = file_of(&agent, code).and_then(|file| {
        let compiled = entry::compile(&agent, &file, format, context)?;
        entry::link(&agent, &file, &compiled, context).map(|()| (file, compiled))
    });
    let (file, compiled) = match loaded {
        Ok(loaded) => loaded,
        Err(error) => return agent.compiler.throw(error).into_opaque(context).map(Some),
    };
    if let Some(tracer) = &agent.run.tracer {
        let origin = agent.run.stacks.origin_of_site(file.site(0));
        let queued_by = tracer.last_step();
        tracer.begin_part(Opening::new(Note {
            label: file.name.clone(),
            origin,
            queued_by,
            ..Note::default()
        }));
    }
    entry::run(&agent, &file, &compiled, context)?;
    agent.clean_up_after_running_script(context);
    Ok(None)
}

fn import_script(code: Code, context: &mut Context) -> JsResult<Option<String>> {
    let agent = Agent::of(context);
    let file = match file_of(&agent, code) {
        Ok(file) => file,
        Err(error) => return Ok(Some(error.message)),
    };
    let compiled = agent.compiler.compile(file, None, false, context);
    if let Compiled::Script(script) = compiled.map_err(|error| agent.compiler.throw(error))? {
        script.evaluate(context)?;
    }
    Ok(None)
}
