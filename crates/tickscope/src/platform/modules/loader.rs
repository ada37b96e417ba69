//! Which module a specifier names.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::value::TryFromJs;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, Module, js_string};
use url::Url;

use super::imports::Imports;
use super::registry::module_of;
use crate::agent::Agent;
use crate::platform::bindings::done;
use crate::source::File;
use crate::{Error, ErrorKind};

pub(crate) struct Loader;

#[derive(Default)]
struct ImportMap(RefCell<Vec<(String, String)>>);

pub(super) fn add_import_map(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let imports = Vec::<(String, String)>::try_from_js(args.get_or_undefined(0), context)?;
    Agent::of(context).unit::<ImportMap>().0.borrow_mut().extend(imports);
    done(())
}

impl ImportMap {
    /// <https://html.spec.whatwg.org/#resolving-an-imports-match>
    fn apply(&self, specifier: &str) -> Option<String> {
        let map = self.0.borrow();
        let matches = |key: &str| key == specifier || (key.ends_with('/') && specifier.starts_with(key));
        let (key, address) =
            map.iter().rev().filter(|(key, _)| matches(key)).max_by_key(|(key, _)| key.len())?;
        Some(format!("{address}{}", &specifier[key.len()..]))
    }
}

impl ModuleLoader for Loader {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut **context.borrow_mut();
        let agent = Agent::of(context);
        let specifier = request.specifier().to_std_string_lossy();
        let importer = agent.sources.file_of(referrer.path());
        import(&agent, &specifier, importer.as_deref(), context).map_err(|error| {
            let quoted =
                |file: &File| ["'", "\""].iter().find_map(|q| file.text.find(&format!("{q}{specifier}{q}")));
            let site = importer.and_then(|file| Some(file.site(quoted(&file)?)));
            let error = error.with_label(site.map(|site| agent.sources.label(site, "imported here")));
            agent.unit::<Imports>().note_error(&error);
            agent.compiler.throw(error)
        })
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let agent = Agent::of(context);
        let path = agent.sources.file_of(module.path()).and_then(|file| file.path.clone());
        let on_disk = path.as_deref().filter(|_| agent.profile().is_node());
        let url = on_disk.and_then(|path| Url::from_file_path(path).ok());
        let url = url.unwrap_or_else(|| agent.sources.url_of(path.as_deref()));
        let paths = [("filename", on_disk), ("dirname", on_disk.and_then(Path::parent))];
        let paths = paths.into_iter().filter_map(|(key, path)| Some((key, path?.display().to_string())));
        for (key, value) in paths.chain([("url", url.into())]) {
            let _a_fresh_object_accepts_it = meta.set(js_string!(key), JsString::from(value), false, context);
        }
    }
}

fn import(
    agent: &Agent,
    specifier: &str,
    importer: Option<&File>,
    context: &mut Context,
) -> Result<Module, Error> {
    let supply = agent.settings.module_source.as_ref();
    if let Some(program) = supply.and_then(|supply| supply(specifier, importer.map_or("", |file| &file.name)))
    {
        return module_of(agent, &program, context);
    }
    let specifier = agent.unit::<ImportMap>().apply(specifier).unwrap_or_else(|| specifier.to_owned());
    let from = importer.and_then(|file| file.path.clone()).or_else(|| agent.sources.entry_path());
    let path = path_of_specifier(agent, &specifier, from.as_deref())?;
    import_file(agent, &specifier, path, from.as_deref().unwrap_or(Path::new("")), context)
}

#[cfg(feature = "packages")]
fn import_file(
    agent: &Agent,
    specifier: &str,
    path: Option<PathBuf>,
    from: &Path,
    context: &mut Context,
) -> Result<Module, Error> {
    use super::packages::{self, Imported};

    // A package's `browser` field may put another file in the place of one of its own.
    let may_be_replaced = packages::is_in_package(from) && specifier.starts_with('.');
    let path = path.filter(|_| !may_be_replaced);
    if let Some(path) = path.as_ref().filter(|path| path.is_file())
        && let program = agent.sources.read(path)?
        && !packages::is_commonjs(path, &program.text)
    {
        return module_of(agent, &program, context);
    }
    let specifier = path.as_ref().map_or(specifier.into(), |path| path.to_string_lossy());
    match packages::import(agent, &specifier, from, context)? {
        Imported::File(path) => module_of(agent, &agent.sources.read(&path)?, context),
        Imported::Module(module) => Ok(module),
    }
}

#[cfg(not(feature = "packages"))]
fn import_file(
    agent: &Agent,
    specifier: &str,
    path: Option<PathBuf>,
    _: &Path,
    context: &mut Context,
) -> Result<Module, Error> {
    let path =
        path.ok_or_else(|| crate::source::missing_feature(&format!("importing `{specifier}`"), "packages"))?;
    module_of(agent, &agent.sources.read(&path)?, context)
}

/// The file that a path or URL names. A bare specifier names none.
fn path_of_specifier(
    agent: &Agent,
    specifier: &str,
    importer: Option<&Path>,
) -> Result<Option<PathBuf>, Error> {
    let refuse = |help| Error::new(ErrorKind::Load, format!("cannot import `{specifier}`")).with_help(help);
    let in_page = specifier.strip_prefix("http://localhost").unwrap_or(specifier);
    let path = match in_page.split_once('/').map_or(in_page, |(first, _)| first) {
        "" if agent.profile().is_node() && Path::new(in_page).exists() => Some(in_page.into()),
        "" => agent.sources.path_of_url(in_page),
        "." | ".." | "file:" => {
            let base = importer.and_then(|importer| Url::from_file_path(importer).ok());
            base.and_then(|base| base.join(specifier).ok()?.to_file_path().ok())
        }
        "http:" | "https:" => {
            return Err(refuse(
                "modules aren't downloaded; install the package with npm and import it by name",
            ));
        }
        _ => return Ok(None),
    };
    path.map(Some).ok_or_else(|| refuse("a program can import files only if it has a root folder"))
}
