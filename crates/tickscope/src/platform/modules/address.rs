//! Which module a specifier names.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use url::Url;

use super::failure::Failure;
use super::import_map::{ImportMap, as_url};
use crate::Program;
use crate::agent::Agent;
use crate::platform::bindings::page_url;
use crate::source::File;
#[cfg(target_os = "unknown")]
use crate::source::file_urls::FileUrls;

/// A module is known by its URL, query and fragment included.
pub(super) struct Address {
    pub(super) url: Url,
    pub(super) place: Place,
}

pub(super) enum Place {
    File(PathBuf),
    /// From the embedder, or fetched already.
    Given(Program),
    /// In the URL itself.
    Data,
    /// Only a route can have it. This is what to say if none does.
    Remote(Failure),
    /// One of Node's modules, or one that a package's `browser` field leaves out.
    #[cfg(feature = "packages")]
    BuiltIn(super::packages::Target),
}

/// The script or module that holds an import.
pub(super) struct Importer {
    pub(super) url: Url,
    pub(super) file: Option<Rc<File>>,
    /// Where its relative imports start from on disk, if its URL stands for that file.
    pub(super) path: Option<PathBuf>,
}

/// The URL that the host has a file under.
pub(super) fn url_of_file(agent: &Agent, path: &Path) -> Url {
    let on_disk = Url::from_file_path(path).ok().filter(|_| agent.compiler.loads_as_node());
    on_disk.unwrap_or_else(|| agent.run.sources.url_of(Some(path)))
}

/// For a module that has no file.
pub(super) fn url_of_name(name: &str) -> Url {
    let mut url = Url::parse("http://localhost/").expect("a constant");
    url.set_path(name);
    url
}

impl Address {
    pub(super) fn of_file(agent: &Agent, path: PathBuf) -> Self {
        Self { url: url_of_file(agent, &path), place: Place::File(path) }
    }

    /// As the page would fetch it.
    pub(super) fn of_url(agent: &Agent, url: Url) -> Self {
        let file = local_path(agent, &url).and_then(|path| agent.run.sources.confine(&path).ok());
        match file.filter(|file| file.is_file()) {
            Some(file) => Self::of_file(agent, file).ending_as(&url),
            None if url.scheme() == "data" => Self { url, place: Place::Data },
            None => Self { place: Place::Remote(Failure::not_served(agent, &url)), url },
        }
    }

    fn ending_as(mut self, other: &Url) -> Self {
        self.url.set_query(other.query());
        self.url.set_fragment(other.fragment());
        self
    }
}

pub(super) fn resolve(agent: &Agent, specifier: &str, importer: &Importer) -> Result<Address, Failure> {
    let importers_name = importer.file.as_ref().map_or("", |file| &file.name);
    if let Some(program) =
        agent.run.settings.module_source.as_ref().and_then(|supply| supply(specifier, importers_name))
    {
        return Ok(Address { url: url_of_name(program.name()), place: Place::Given(program) });
    }
    if let Some(mapped) = agent.realm.unit::<ImportMap>().apply(specifier, &importer.url) {
        return mapped.map(|url| Address::of_url(agent, url)).ok_or_else(|| Failure::blocked(specifier));
    }
    let from = importer.path.clone().or_else(|| agent.run.sources.entry_path()).unwrap_or_default();
    let Some(url) = as_url(specifier, &importer.url).filter(|url| url.scheme() != "node") else {
        let (name, ending) = specifier.split_at(specifier.find('?').unwrap_or(specifier.len()));
        let mut address = search(agent, name, &from)?;
        address.url.set_query(ending.strip_prefix('?'));
        return Ok(address);
    };
    // On disk, `..` can lead above the folder that is served, as it does for a bundler.
    let beside = importer.path.as_ref().filter(|_| specifier.starts_with('.'));
    let beside =
        beside.and_then(|path| Url::from_file_path(path).ok()?.join(specifier).ok()?.to_file_path().ok());
    let Some(path) = beside.or_else(|| local_path(agent, &url)) else {
        return Ok(Address::of_url(agent, url));
    };
    Ok(match find_file(agent, specifier, &path, &from) {
        Ok(address) => address.ending_as(&url),
        Err(failure) => Address { url, place: Place::Remote(failure) },
    })
}

fn local_path(agent: &Agent, url: &Url) -> Option<PathBuf> {
    match url.scheme() {
        "file" => url.to_file_path().ok(),
        _ => agent.run.sources.path_of_url(url.path()).filter(|_| url.origin() == page_url(agent).origin()),
    }
}

/// A bundler, and a runner of TypeScript, also try extensions and a folder's index.
fn find_file(agent: &Agent, specifier: &str, path: &Path, importer: &Path) -> Result<Address, Failure> {
    let is_compiled = importer
        .extension()
        .is_some_and(|it| ["ts", "mts", "cts", "tsx", "jsx"].iter().any(|own| it == *own));
    let is_exact = agent.compiler.loads_as_node() && !is_compiled;
    // A package's `browser` field may put another file in the place of one of its own.
    let may_be_replaced =
        !is_exact && importer.iter().any(|part| part == "node_modules") && specifier.starts_with('.');
    match agent.run.sources.confine(path) {
        _ if may_be_replaced => {
            search(agent, specifier.split(['?', '#']).next().unwrap_or_default(), importer)
        }
        Ok(file) if file.is_file() => Ok(Address::of_file(agent, file)),
        _ if is_exact => Err(Failure::no_file(agent, specifier, path)),
        _ => search(agent, &path.to_string_lossy(), importer)
            .map_err(|_| Failure::no_file(agent, specifier, path)),
    }
}

#[cfg(feature = "packages")]
fn search(agent: &Agent, specifier: &str, importer: &Path) -> Result<Address, Failure> {
    use super::packages::{Target, resolve_import};

    Ok(match resolve_import(agent, specifier, importer)? {
        Target::File(path) => Address::of_file(agent, path),
        Target::BuiltIn(name) => Address {
            url: Url::parse(&name).unwrap_or_else(|_| url_of_name(&name)),
            place: Place::BuiltIn(Target::BuiltIn(name)),
        },
        Target::Nothing => Address { url: url_of_name("/@nothing"), place: Place::BuiltIn(Target::Nothing) },
    })
}

#[cfg(not(feature = "packages"))]
fn search(_: &Agent, specifier: &str, _: &Path) -> Result<Address, Failure> {
    Err(crate::source::missing_feature(&format!("importing `{specifier}`"), "packages").into())
}
