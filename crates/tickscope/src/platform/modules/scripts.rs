//! Running the scripts that come after the entry: a page's, and a timer's string.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_string};

use super::imports::{evaluate, link};
use super::registry::{Registry, kept_module};
use crate::agent::{Agent, exceptions};
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind};

/// The page that the run began with.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) file: RefCell<Option<Rc<File>>>,
    /// Where its inline scripts that have run begin.
    scripts_run: RefCell<BTreeSet<usize>>,
}

pub(crate) fn run_text(agent: &Agent, what: &str, text: &str, context: &mut Context) -> JsResult<()> {
    let compiled = agent.compiler.compile(agent.sources.add_nameless_file(what, text), None, false, context);
    run(agent, compiled, context)
}

/// `runScript` of `js/loop.d.ts`.
pub(super) fn run_script(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (agent, source) = (Agent::of(context), args.get_or_undefined(0).to_object(context)?);
    let is_module = source.get(js_string!("module"), context)?.to_boolean();
    let [path, text] =
        [js_string!("path"), js_string!("text")].map(|key| source.get(key, context).ok()?.as_string());
    let (file, range) = match path.and_then(|path| agent.sources.path_of_url(&path.to_std_string_lossy())) {
        Some(path) => match agent.sources.read(&path) {
            Ok(program) => (agent.sources.add_file(&program), None),
            Err(error) => {
                agent.output.fail(error);
                return Ok(false.into());
            }
        },
        None => find_in_page(&agent, &text.unwrap_or_default().to_std_string_lossy()),
    };
    if let Some(tracer) = agent.tracer.as_ref().filter(|_| agent.stack_is_empty()) {
        let origin = agent.stacks.origin_of_site(file.site(range.as_ref().map_or(0, |range| range.start)));
        let label = if range.is_some() { "<script>".into() } else { file.name.clone() };
        tracer.begin_part(Opening::new(Note { label, origin, ..Note::default() }));
    }
    let whole_module = is_module && range.is_none();
    let kept = whole_module.then(|| kept_module(&agent, &file.name)).flatten();
    let compiled = kept.map_or_else(
        || agent.compiler.compile(file.clone(), range, is_module, context),
        |it| Ok(Compiled::Module(it)),
    );
    if let (true, Ok(Compiled::Module(module))) = (whole_module, &compiled) {
        agent.unit::<Registry>().keep(&file, module);
    }
    run(&agent, compiled, context)?;
    agent.clean_up_after_running_script(context);
    Ok(true.into())
}

/// An inline script's place in the page. One that the program made has a file of its own.
fn find_in_page(agent: &Agent, text: &str) -> (Rc<File>, Option<Range<usize>>) {
    let entry = agent.unit::<Page>();
    let found = entry.file.borrow().clone().and_then(|page| {
        let mut starts = page.text.match_indices(text).map(|(start, _)| start);
        let is_element = |start: &usize| {
            page.text[..*start].ends_with('>') && page.text[start + text.len()..].starts_with("</")
        };
        let start =
            starts.find(|start| is_element(start) && entry.scripts_run.borrow_mut().insert(*start))?;
        Some((page.clone(), Some(start..start + text.len())))
    });
    found.unwrap_or_else(|| (agent.sources.add_nameless_file("script", text), None))
}

/// <https://html.spec.whatwg.org/#run-a-classic-script>, and its twin for modules.
fn run(agent: &Agent, compiled: Result<Compiled, Error>, context: &mut Context) -> JsResult<()> {
    let linked = compiled.and_then(|compiled| match &compiled {
        Compiled::Module(module) => link(agent, module, context).map(|()| compiled.clone()),
        Compiled::Script(_) => Ok(compiled),
    });
    match linked {
        Ok(Compiled::Script(script)) => {
            agent.run_reporting(context, |context| script.evaluate(context)).map(drop)
        }
        Ok(Compiled::Module(module)) => evaluate(agent, &module, context).map(drop),
        Err(error) => {
            let value = agent.compiler.throw(error.clone()).into_opaque(context)?;
            let kind = if error.kind == ErrorKind::Syntax { error.kind } else { ErrorKind::Load };
            exceptions::report_error(agent, Error { kind, ..error }, value, context);
            Ok(())
        }
    }
}
