//! A worker's first script, and `importScripts`.

use std::path::PathBuf;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_string};

use crate::agent::Agent;
use crate::boa::text_argument;
use crate::platform::bindings::done;
use crate::platform::modules::entry;
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind, Format};

/// The file for a `Code` of `js/worker/native.d.ts`.
fn file_of(agent: &Agent, code: &JsValue, context: &mut Context) -> Result<Rc<File>, Error> {
    let [file, path, text] = [js_string!("file"), js_string!("path"), js_string!("text")]
        .map(|key| Some(code.as_object()?.get(key, context).ok()?.as_string()?.to_std_string_lossy()));
    if let Some(text) = text {
        return Ok(agent.run.sources.add_nameless_file("worker", &text));
    }
    let found = file.map(PathBuf::from).or_else(|| agent.run.sources.file_at_url(path.as_ref()?));
    let missing =
        || Error::new(ErrorKind::Load, format!("there is no file for {}", path.unwrap_or_default()));
    Ok(agent.run.sources.add_file(&agent.run.sources.read(&found.ok_or_else(missing)?)?))
}

pub(super) fn run_main(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let format = match &*text_argument(args, 1, context)? {
        "classic" => Some(Format::Script),
        "module" => Some(Format::Module),
        _ => None,
    };
    let loaded = file_of(&agent, args.get_or_undefined(0), context).and_then(|file| {
        let compiled = entry::compile(&agent, &file, format, context)?;
        entry::link(&agent, &file, &compiled, context).map(|()| (file, compiled))
    });
    let (file, compiled) = match loaded {
        Ok(loaded) => loaded,
        Err(error) => return agent.compiler.throw(error).into_opaque(context),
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
    done(())
}

pub(super) fn import_script(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let file = match file_of(&agent, args.get_or_undefined(0), context) {
        Ok(file) => file,
        Err(error) => return Ok(js_string!(error.message).into()),
    };
    match agent.compiler.compile(file, None, false, context).map_err(|error| agent.compiler.throw(error))? {
        Compiled::Script(script) => done(script.evaluate(context)?),
        Compiled::Module(_) => done(()),
    }
}
