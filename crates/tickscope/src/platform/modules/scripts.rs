//! The scripts that come after the entry: a page's, and a timer's string.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsObject, JsResult, JsValue, NativeFunction};
use url::Url;

use super::address::{Address, Place};
use super::failure::Failure;
use super::graph::{Delay, Graphs};
use super::imports::{evaluate, link};
use super::registry;
use crate::agent::{Agent, Work, exceptions};
use crate::boa::function;
use crate::platform::bindings::dictionary;
use crate::report::Site;
use crate::source::{Compiled, File};
use crate::trace::{Note, Opening};
use crate::{Error, ErrorKind, Program};

/// The page that the run began with.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) file: RefCell<Option<Rc<File>>>,
    /// Where its inline scripts that have been compiled begin.
    scripts_seen: RefCell<BTreeSet<usize>>,
    /// The module scripts that have been fetched, until they run.
    waiting: RefCell<Vec<Option<Script>>>,
}

struct Script {
    compiled: Result<Compiled, Failure>,
    label: String,
    site: Option<Site>,
}

dictionary! {
    pub(super) struct ScriptSource {
        /// Absent for a script inside the page.
        url: Option<String>,
        /// Absent for a file under the root, and for a `data:` URL.
        text: Option<String>,
        /// The program may expect its fetch to fail, so that is mentioned and doesn't fail the run.
        optional: Option<bool>,
    }
}

impl ScriptSource {
    fn url(&self) -> Option<Url> {
        self.url.as_ref()?.parse().ok()
    }

    fn address(&self, agent: &Agent) -> Option<Address> {
        let url = self.url()?;
        Some(match &self.text {
            Some(text) if url.scheme() != "data" => {
                Address { place: Place::Given(Program::new(url.as_str(), text)), url }
            }
            _ => Address::of_url(agent, url),
        })
    }

    fn complain(&self, agent: &Agent, failure: &Failure) {
        if self.optional.unwrap_or_default() {
            failure.mention(agent)
        } else {
            agent.run.output.fail((*failure.error).clone())
        }
    }
}

pub(crate) fn run_text(agent: &Agent, what: &str, text: &str, context: &mut Context) -> JsResult<()> {
    let compiled =
        agent.compiler.compile(agent.run.sources.add_nameless_file(what, text), None, false, context);
    run(agent, compiled.map_err(Failure::from), context)
}

pub(super) fn run_script(source: ScriptSource, context: &mut Context) -> JsResult<bool> {
    let agent = Agent::of(context);
    let program = match source.address(&agent).map(|address| address.place) {
        None => None,
        Some(Place::File(path)) => Some(agent.run.sources.read(&path).map_err(Failure::from)),
        Some(Place::Given(program)) => Some(Ok(program)),
        Some(Place::Remote(failure)) => Some(Err(failure)),
        Some(_) => source.url().as_ref().map(registry::decode),
    };
    let (file, range) = match program {
        None => find_in_page(&agent, source.text.as_deref().unwrap_or_default()),
        Some(Ok(program)) => (agent.run.sources.add_file(&program), None),
        Some(Err(failure)) => {
            source.complain(&agent, &failure);
            return Ok(false);
        }
    };
    Script::compile(&agent, file, range, false, context).run(&agent, context).map(|()| true)
}

/// <https://html.spec.whatwg.org/#fetch-a-module-script-tree>
pub(super) fn fetch_module(source: ScriptSource, arrived: JsFunction, context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    let (script, graph) = agent.realm.unit::<Graphs>().load(false, context, |context| {
        let script = match source.address(&agent) {
            Some(address) => fetch_root(&agent, address, source.text.is_some(), context),
            None => {
                let (file, range) = find_in_page(&agent, source.text.as_deref().unwrap_or_default());
                Script::compile(&agent, file, range, true, context)
            }
        };
        if let Ok(Compiled::Module(module)) = &script.compiled {
            module.load(context);
        }
        script
    });
    if let (Ok(Compiled::Module(module)), None) = (&script.compiled, &graph.failure) {
        // Linking compiles. Done before the wait, it is shared by the orders that vary the wait.
        let _fails_again_when_it_is_run = link(&agent, module, context);
    }
    let (arrival, label) = (graph.plan(&agent), format!("script {} arrives", script.label));
    let deliver = move |agent: &Agent, context: &mut Context| {
        let run = match graph.failure.filter(|failure| failure.is_fetch) {
            None => script.into_function(agent, context).into(),
            Some(failure) => {
                source.complain(agent, &failure);
                JsValue::null()
            }
        };
        arrived.call(&JsValue::undefined(), &[run], context).map(drop)
    };
    match arrival {
        Some(arrival) => arrival.queue(&agent, label, Work::native(deliver), context),
        None => deliver(&agent, context)?,
    }
    Ok(())
}

pub(super) fn miss_script(agent: &Agent, source: ScriptSource) {
    if let Some(url) = source.url() {
        source.complain(agent, &Failure::not_served(agent, &url));
    }
}

fn fetch_root(agent: &Agent, address: Address, has_arrived: bool, context: &mut Context) -> Script {
    let (graphs, url) = (agent.realm.unit::<Graphs>(), address.url.clone());
    let is_asset = [".css", ".json"].iter().any(|ending| url.path().ends_with(ending));
    let (module, trip) = registry::fetch(agent, address, None, context);
    let trip = trip.map(|_| if has_arrived { Delay::NONE } else { Delay::ELEMENTS_TRIP });
    graphs.reach(None, &url, trip, agent.run.clock.now());
    // What a bundler makes of an import, it doesn't make of an element.
    let not_a_script = || Failure {
        is_fetch: true,
        ..Error::new(ErrorKind::Load, format!("{} is not a script", url.path())).into()
    };
    let module = module.and_then(|module| if is_asset { Err(not_a_script()) } else { Ok(module) });
    let file = module.as_ref().ok().and_then(|module| agent.run.sources.file_of(module.path()));
    Script {
        compiled: module.map(Compiled::Module).inspect_err(|failure| graphs.fail(failure)),
        label: file.as_ref().map_or(url.path(), |file| &file.name).to_owned(),
        site: file.map(|file| file.site(0)),
    }
}

impl Script {
    fn compile(
        agent: &Agent,
        file: Rc<File>,
        range: Option<Range<usize>>,
        is_module: bool,
        context: &mut Context,
    ) -> Self {
        Self {
            label: if range.is_some() { "<script>" } else { &file.name }.to_owned(),
            site: Some(file.site(range.as_ref().map_or(0, |range| range.start))),
            compiled: agent.compiler.compile(file, range, is_module, context).map_err(Failure::from),
        }
    }

    fn into_function(self, agent: &Agent, context: &Context) -> JsObject {
        let page = agent.realm.unit::<Page>();
        let index = page.waiting.borrow().len();
        page.waiting.borrow_mut().push(Some(self));
        let run = NativeFunction::from_copy_closure(move |_, _, context| {
            let agent = Agent::of(context);
            let script = agent.realm.unit::<Page>().waiting.borrow_mut()[index].take();
            script.map_or(Ok(()), |script| script.run(&agent, context)).map(|()| true.into())
        });
        function("run", run, context)
    }

    fn run(self, agent: &Agent, context: &mut Context) -> JsResult<()> {
        if let Some(tracer) = agent.run.tracer.as_ref().filter(|_| agent.stack_is_empty()) {
            let origin = self.site.and_then(|site| agent.run.stacks.origin_of_site(site));
            tracer.begin_part(Opening::new(Note { label: self.label.into(), origin, ..Note::default() }));
        }
        run(agent, self.compiled, context)?;
        agent.clean_up_after_running_script(context);
        Ok(())
    }
}

/// An inline script's place in the page. One that the program made has a file of its own.
fn find_in_page(agent: &Agent, text: &str) -> (Rc<File>, Option<Range<usize>>) {
    let entry = agent.realm.unit::<Page>();
    let found = entry.file.borrow().clone().and_then(|page| {
        let mut starts = page.text.match_indices(text).map(|(start, _)| start);
        let is_element = |start: &usize| {
            page.text[..*start].ends_with('>') && page.text[start + text.len()..].starts_with("</")
        };
        let start =
            starts.find(|start| is_element(start) && entry.scripts_seen.borrow_mut().insert(*start))?;
        Some((page.clone(), Some(start..start + text.len())))
    });
    found.unwrap_or_else(|| (agent.run.sources.add_nameless_file("script", text), None))
}

/// <https://html.spec.whatwg.org/#run-a-classic-script>, and its twin for modules.
fn run(agent: &Agent, compiled: Result<Compiled, Failure>, context: &mut Context) -> JsResult<()> {
    let linked = compiled.and_then(|compiled| match &compiled {
        Compiled::Module(module) => link(agent, module, context).map(|()| compiled.clone()),
        Compiled::Script(_) => Ok(compiled),
    });
    match linked {
        Ok(Compiled::Script(script)) => {
            agent.run_reporting(context, |context| script.evaluate(context)).map(drop)
        }
        Ok(Compiled::Module(module)) => evaluate(agent, &module, context).map(drop),
        Err(failure) => {
            let (value, error) = (failure.value(agent, context)?, Error::from(failure));
            let kind = if error.kind == ErrorKind::Syntax { error.kind } else { ErrorKind::Load };
            exceptions::report_error(agent, Error { kind, ..error }, value, context);
            Ok(())
        }
    }
}
