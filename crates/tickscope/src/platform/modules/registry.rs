//! <https://html.spec.whatwg.org/#module-map>

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use boa_engine::{Context, Module};
use data_url::DataUrl;
use rustc_hash::FxHashMap;
use url::Url;

use super::address::{Address, Importer, Place, url_of_file, url_of_name};
use super::assets;
use super::failure::Failure;
use super::graph::Delay;
use crate::agent::Agent;
use crate::platform::bindings::page_url;
use crate::platform::web::routes;
use crate::scenario::{Asked, Router};
use crate::source::File;
use crate::{Error, ErrorKind, Program};

#[derive(Default)]
pub(crate) struct Registry {
    modules: RefCell<FxHashMap<Url, Result<Module, Failure>>>,
    /// By the path that Boa has for a module.
    urls: RefCell<FxHashMap<PathBuf, Url>>,
}

/// Makes an import of the entry's file give this module, and not a second one.
pub(crate) fn keep_entry(agent: &Agent, file: &File, module: &Module) {
    let url = file.path.as_deref().map_or_else(|| url_of_name(&file.name), |path| url_of_file(agent, path));
    agent.realm.unit::<Registry>().keep(url, Ok(module.clone()));
}

/// The modules that have `part` in their URL.
#[cfg(feature = "testing")]
pub(crate) fn modules_under(agent: &Agent, part: &str) -> Vec<Module> {
    let registry = agent.realm.unit::<Registry>();
    let modules = registry.modules.borrow();
    let found = modules.iter().filter(|(url, _)| url.path().contains(part));
    found.filter_map(|(_, module)| module.clone().ok()).collect()
}

impl Registry {
    fn keep(&self, url: Url, module: Result<Module, Failure>) {
        let path = module.as_ref().ok().and_then(Module::path);
        self.urls.borrow_mut().extend(path.map(|path| (path.to_owned(), url.clone())));
        self.modules.borrow_mut().insert(url, module);
    }
}

impl Importer {
    /// The script or module that Boa knows by `unit_path`.
    pub(super) fn of(agent: &Agent, unit_path: Option<&Path>) -> Self {
        let file = agent.run.sources.file_of(unit_path);
        let path = file.as_ref().and_then(|file| file.path.clone());
        let is_in_page = !agent.compiler.loads_as_node() && path == agent.run.sources.entry_path();
        let known =
            unit_path.and_then(|path| agent.realm.unit::<Registry>().urls.borrow().get(path).cloned());
        match (known, path.clone().or_else(|| agent.run.sources.entry_path())) {
            (Some(url), _) => Self { url, file, path },
            (None, Some(path)) if !is_in_page => {
                Self { url: url_of_file(agent, &path), file, path: Some(path) }
            }
            (None, _) => Self { url: page_url(agent), file, path: None },
        }
    }
}

/// The module at `address`, and how long it takes to come, unless it has been asked for before.
pub(super) fn fetch(
    agent: &Agent,
    address: Address,
    kind: Option<&str>,
    context: &mut Context,
) -> (Result<Module, Failure>, Option<Delay>) {
    let (registry, Address { url, place }) = (agent.realm.unit::<Registry>(), address);
    if let Some(known) = registry.modules.borrow().get(&url) {
        return (known.clone(), None);
    }
    let mut of_text = |program: Result<Program, Failure>| of_program(agent, &program?, kind, context);
    let (module, delay) = match place {
        Place::Given(program) => (of_text(Ok(program)), Delay::TRIP),
        Place::Data => (of_text(decode(&url)), Delay::NONE),
        Place::Remote(failure) => {
            let (program, delay) = ask_the_routes(agent, &url).unwrap_or((None, Delay::TRIP));
            (of_text(program.ok_or(failure)), delay)
        }
        Place::File(path) => (of_file(agent, &path, &url, kind, context), Delay::TRIP),
        #[cfg(feature = "packages")]
        Place::BuiltIn(target) => {
            (super::packages::wrap(agent, &target, context).map_err(Failure::from), Delay::NONE)
        }
    };
    registry.keep(url, module.clone());
    (module, Some(delay))
}

/// For `require`.
#[cfg(feature = "packages")]
pub(super) fn module_of_file(agent: &Agent, path: &Path, context: &mut Context) -> Result<Module, Failure> {
    fetch(agent, Address::of_file(agent, path.to_owned()), None, context).0
}

fn of_file(
    agent: &Agent,
    path: &Path,
    url: &Url,
    kind: Option<&str>,
    context: &mut Context,
) -> Result<Module, Failure> {
    if kind.is_none()
        && let Some(asset) = assets::by_address(agent, path, url, context)?
    {
        return Ok(asset);
    }
    let program = agent.run.sources.read(path)?;
    #[cfg(feature = "packages")]
    if kind.is_none() && super::packages::is_commonjs(path, program.text()) {
        return Ok(super::packages::wrap(agent, &super::packages::Target::File(path.to_owned()), context)?);
    }
    of_program(agent, &program, kind, context)
}

fn of_program(
    agent: &Agent,
    program: &Program,
    kind: Option<&str>,
    context: &mut Context,
) -> Result<Module, Failure> {
    match assets::by_text(agent, program, kind, context)? {
        Some(asset) => Ok(asset),
        None => Ok(agent.compiler.compile_module(agent.run.sources.add_file(program), context)?),
    }
}

pub(super) fn decode(url: &Url) -> Result<Program, Failure> {
    const LONGEST_NAME: usize = 120;
    let malformed =
        || Failure { is_fetch: true, ..Error::new(ErrorKind::Load, "a data: URL is malformed").into() };
    let data = DataUrl::process(url.as_str()).map_err(|_| malformed())?;
    let (bytes, _) = data.decode_to_vec().map_err(|_| malformed())?;
    let name: String = url.as_str().chars().take(LONGEST_NAME).collect();
    Ok(Program::new(name, String::from_utf8_lossy(&bytes)))
}

fn asking<'u>(agent: &Agent, url: &'u Url) -> Asked<'u> {
    let is_same_origin = url.origin() == page_url(agent).origin();
    Asked { method: "GET", url, written: url.as_str(), is_same_origin, body: &[] }
}

/// A router of its own leaves the routes' turns as they are.
pub(super) fn is_answered(agent: &Agent, url: String) -> bool {
    let has_route =
        |url: Url| Router::new(&agent.run.settings.scenario).answer(asking(agent, &url)).is_some();
    agent.run.settings.network.is_some() || Url::parse(&url).is_ok_and(has_route)
}

/// What a route has for `url`, which is nothing if it fails.
fn ask_the_routes(agent: &Agent, url: &Url) -> Option<(Option<Program>, Delay)> {
    let asked = asking(agent, url);
    let reply = routes::answer(agent, asked)?;
    let (range, usual) = reply.latency.range_and_usual(agent.run.settings.latency);
    let body = reply.body.whole().filter(|_| reply.status < 300);
    let program = body.map(|body| Program::new(asked.shown(), String::from_utf8_lossy(&body)));
    Some((program, Delay { least: range.low(), usual, most: range.high() }))
}
