//! `import()`, and linking and running a module.

use boa_engine::builtins::promise::PromiseState;
use boa_engine::job::NativeAsyncJob;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsResult, Module};
use tickscope_core::TaskSpec;

use super::failure::Failure;
use super::graph::Graphs;
use crate::agent::{Agent, Due, Work};
use crate::{Error, ErrorKind, TaskSource};

pub(crate) fn queue_import(agent: &Agent, job: NativeAsyncJob, context: &mut Context) {
    let graphs = agent.realm.unit::<Graphs>();
    let Some(job) = graphs.join(job) else { return };
    let (_, mut graph) = graphs.load(true, context, |_| graphs.join(job));
    let (arrival, held) = (graph.plan(agent), std::mem::take(&mut graph.held));
    let is_built_in = graph.root.is_some_and(|url| url.scheme() == "node");
    let release = move |agent: &Agent, context: &mut Context| {
        graph
            .failure
            .iter()
            .filter(|it| it.is_fetch && !agent.compiler.loads_as_node())
            .for_each(|it| it.mention(agent));
        held.into_iter().for_each(|job| context.enqueue_job(job.into()));
    };
    if is_built_in {
        return release(agent, context);
    }
    let work = Work::native(|agent, context| {
        match arrival {
            None => release(agent, context),
            Some(arrival) => {
                let work = Work::native(|agent, context| {
                    release(agent, context);
                    Ok(())
                });
                arrival.queue(agent, "the imported module arrives".into(), work, context);
            }
        }
        Ok(())
    });
    let spec = TaskSpec { lane: Some(0), ..TaskSpec::new(TaskSource::Network) };
    agent.run.tasks.queue(spec, Due::NOW, "import()", work, context);
}

/// Loads what a module that is about to run imports, in no time, and links it.
pub(crate) fn link(agent: &Agent, module: &Module, context: &mut Context) -> Result<(), Failure> {
    let (loaded, graph) = agent.realm.unit::<Graphs>().load(false, context, |context| module.load(context));
    graph.failure.map_or(Ok(()), Err)?;
    let linked = match loaded.state() {
        PromiseState::Rejected(reason) => Err(JsError::from_opaque(reason)),
        _ => module.link(context),
    };
    linked.map_err(|error| {
        let message =
            error.as_native().map_or_else(|| error.to_string(), |native| native.message().to_owned());
        let file = agent.run.sources.file_of(module.path());
        let name = message.split('`').nth(1).zip(file);
        let site = name.and_then(|(name, file)| agent.run.sources.find_word(&file.site(0), name));
        Error::new(ErrorKind::Syntax, format!("SyntaxError: {message}"))
            .with_label(site.map(|site| agent.run.sources.label(site, "")))
            .into()
    })
}

/// What `specifier` means in the file `importer`, loaded in no time and linked.
#[cfg(feature = "testing")]
pub(crate) fn import_now(
    agent: &Agent,
    specifier: &str,
    importer: std::path::PathBuf,
    context: &mut Context,
) -> JsResult<Module> {
    use super::address::{Importer, resolve, url_of_file};

    let importer = Importer { url: url_of_file(agent, &importer), file: None, path: Some(importer) };
    let module = resolve(agent, specifier, &importer)
        .and_then(|address| super::registry::fetch(agent, address, None, context).0)
        .and_then(|module| link(agent, &module, context).map(|()| module));
    module.or_else(|failure| Err(failure.thrown(agent, &importer.url, context)?))
}

/// Runs a linked module. What it throws, now or after an `await`, is an uncaught error.
pub(crate) fn evaluate(agent: &Agent, module: &Module, context: &mut Context) -> JsResult<JsPromise> {
    let promise = agent.run_program(context, |context| module.evaluate(context))?;
    agent.realm.rejections.watch_module(&promise);
    Ok(promise)
}
