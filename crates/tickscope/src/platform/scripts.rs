//! Running the scripts that come after the entry: a page's, and a timer's string.

use std::ops::Range;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsResult, JsValue, js_string};

use crate::engine::{Note, State};
use crate::source::{Compiled, File};
use crate::trace::Opening;
use crate::{Error, ErrorKind};

pub(super) fn run_text(state: &State, what: &str, text: &str, context: &mut Context) -> JsResult<()> {
    let compiled = state.compile(state.add_nameless_file(what, text), None, false, context);
    run(state, compiled, context)
}

/// `runScript` of `js/loop.d.ts`.
pub(super) fn run_script(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let (state, source) = (State::of(context), args.get_or_undefined(0).to_object(context)?);
    let is_module = source.get(js_string!("module"), context)?.to_boolean();
    let [path, text] =
        [js_string!("path"), js_string!("text")].map(|key| source.get(key, context).ok()?.as_string());
    let (file, range) = match path.and_then(|path| state.sources.path_of_url(&path.to_std_string_lossy())) {
        Some(path) => match state.sources.read(&path) {
            Ok(program) => (state.add_file(&program), None),
            Err(error) => {
                state.fail(error);
                return Ok(false.into());
            }
        },
        None => find_in_page(&state, &text.unwrap_or_default().to_std_string_lossy()),
    };
    if let Some(tracer) = state.tracer.as_ref().filter(|_| state.stack_is_empty()) {
        let origin = state.origin_of_site(file.site(range.as_ref().map_or(0, |range| range.start)));
        let label = if range.is_some() { "<script>".into() } else { file.name.clone() };
        tracer.begin_part(Opening::new(Note { label, origin, ..Note::default() }), &state.stacks);
    }
    let whole_module = is_module && range.is_none();
    let kept = whole_module.then(|| state.sources.kept_module(&file.name)).flatten();
    let compiled = kept.map_or_else(
        || state.compile(file.clone(), range, is_module, context),
        |it| Ok(Compiled::Module(it)),
    );
    if let (true, Ok(Compiled::Module(module))) = (whole_module, &compiled) {
        state.sources.keep_module(&file, module);
    }
    run(&state, compiled, context)?;
    state.clean_up_after_running_script(context);
    Ok(true.into())
}

/// An inline script's place in the page. One that the program made has a file of its own.
fn find_in_page(state: &State, text: &str) -> (Rc<File>, Option<Range<usize>>) {
    let lifetime = &state.platform.lifetime;
    let found = lifetime.page.borrow().clone().and_then(|page| {
        let mut starts = page.text.match_indices(text).map(|(start, _)| start);
        let is_element = |start: &usize| {
            page.text[..*start].ends_with('>') && page.text[start + text.len()..].starts_with("</")
        };
        let start =
            starts.find(|start| is_element(start) && lifetime.scripts_run.borrow_mut().insert(*start))?;
        Some((page.clone(), Some(start..start + text.len())))
    });
    found.unwrap_or_else(|| (state.add_nameless_file("script", text), None))
}

/// <https://html.spec.whatwg.org/#run-a-classic-script>, and its twin for modules.
fn run(state: &State, compiled: Result<Compiled, Error>, context: &mut Context) -> JsResult<()> {
    let linked = compiled.and_then(|compiled| match &compiled {
        Compiled::Module(module) => state.link(module, context).map(|()| compiled.clone()),
        Compiled::Script(_) => Ok(compiled),
    });
    match linked {
        Ok(Compiled::Script(script)) => {
            state.run_reporting(context, |context| script.evaluate(context)).map(drop)
        }
        Ok(Compiled::Module(module)) => state.evaluate(&module, context).map(drop),
        Err(error) => {
            let value = state.throw(error.clone(), context).into_opaque(context)?;
            let kind = if error.kind == ErrorKind::Syntax { error.kind } else { ErrorKind::Load };
            state.report_error(Error { kind, ..error }, value, context);
            Ok(())
        }
    }
}
