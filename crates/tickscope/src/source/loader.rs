//! Which module a specifier names.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use boa_engine::module::{ModuleLoader, ModuleRequest, Referrer};
use boa_engine::{Context, JsObject, JsResult, JsString, Module, js_string};
use rustc_hash::FxHashMap;
use url::Url;

use super::Sources;
use super::imports::Arrival;
use super::unit::{Code, File};
use crate::engine::State;
use crate::{Error, ErrorKind, Host, Program};

#[derive(Default)]
pub(super) struct Modules {
    by_name: RefCell<FxHashMap<Arc<str>, (Module, Arrival)>>,
    import_map: RefCell<Vec<(String, String)>>,
}

impl Sources {
    /// The file behind the path that Boa has for a script or module.
    pub(super) fn file_of(&self, unit_path: Option<&Path>) -> Option<Rc<File>> {
        let index: usize = unit_path?.to_str()?.strip_prefix('#')?.parse().ok()?;
        Some(self.units.borrow().get(index)?.code.file.clone())
    }

    /// Makes an import of the file give this module, and not a second one.
    pub(crate) fn keep_module(&self, file: &File, module: &Module) {
        self.modules.by_name.borrow_mut().insert(file.name.clone(), (module.clone(), Arrival::default()));
    }

    pub(crate) fn kept_module(&self, name: &str) -> Option<Module> {
        let (module, arrival) = self.modules.by_name.borrow().get(name)?.clone();
        self.imports.wait_for(arrival);
        Some(module)
    }

    pub(crate) fn add_to_import_map(&self, imports: Vec<(String, String)>) {
        self.modules.import_map.borrow_mut().extend(imports);
    }

    /// <https://html.spec.whatwg.org/#resolving-an-imports-match>
    fn apply_import_map(&self, specifier: &str) -> Option<String> {
        let map = self.modules.import_map.borrow();
        let matches = |key: &str| key == specifier || (key.ends_with('/') && specifier.starts_with(key));
        let (key, address) =
            map.iter().rev().filter(|(key, _)| matches(key)).max_by_key(|(key, _)| key.len())?;
        Some(format!("{address}{}", &specifier[key.len()..]))
    }
}

impl ModuleLoader for State {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        context: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let context = &mut **context.borrow_mut();
        let specifier = request.specifier().to_std_string_lossy();
        let importer = self.sources.file_of(referrer.path());
        self.import(&specifier, importer.as_deref(), context).map_err(|error| {
            let quoted =
                |file: &File| ["'", "\""].iter().find_map(|q| file.text.find(&format!("{q}{specifier}{q}")));
            let site = importer.and_then(|file| Some(file.site(quoted(&file)?)));
            let error = error.with_label(site.map(|site| self.sources.label(site, "imported here")));
            self.sources.imports.note_error(&error);
            self.throw(error, context)
        })
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, context: &mut Context) {
        let path = self.sources.file_of(module.path()).and_then(|file| file.path.clone());
        let on_disk = path.as_deref().filter(|_| self.host() == Host::Node);
        let url = on_disk.and_then(|path| Url::from_file_path(path).ok());
        let url = url.unwrap_or_else(|| self.sources.url_of(path.as_deref()));
        let paths = [("filename", on_disk), ("dirname", on_disk.and_then(Path::parent))];
        let paths = paths.into_iter().filter_map(|(key, path)| Some((key, path?.display().to_string())));
        for (key, value) in paths.chain([("url", url.into())]) {
            let _a_fresh_object_accepts_it = meta.set(js_string!(key), JsString::from(value), false, context);
        }
    }
}

impl State {
    fn import(
        &self,
        specifier: &str,
        importer: Option<&File>,
        context: &mut Context,
    ) -> Result<Module, Error> {
        let supply = self.settings.module_source.as_ref();
        if let Some(program) =
            supply.and_then(|supply| supply(specifier, importer.map_or("", |file| &file.name)))
        {
            return self.module_of(&program, context);
        }
        let specifier = self.sources.apply_import_map(specifier).unwrap_or_else(|| specifier.to_owned());
        let from = importer.and_then(|file| file.path.clone()).or_else(|| self.sources.entry_path());
        let path = self.path_of_specifier(&specifier, from.as_deref())?;
        self.import_file(&specifier, path, from.as_deref().unwrap_or(Path::new("")), context)
    }

    #[cfg(feature = "packages")]
    fn import_file(
        &self,
        specifier: &str,
        path: Option<PathBuf>,
        from: &Path,
        context: &mut Context,
    ) -> Result<Module, Error> {
        use crate::packages::{self, Imported};

        // A package's `browser` field may put another file in the place of one of its own.
        let may_be_replaced = packages::is_in_package(from) && specifier.starts_with('.');
        let path = path.filter(|_| !may_be_replaced);
        if let Some(path) = path.as_ref().filter(|path| path.is_file())
            && let program = self.sources.read(path)?
            && !packages::is_commonjs(path, &program.text)
        {
            return self.module_of(&program, context);
        }
        let specifier = path.as_ref().map_or(specifier.into(), |path| path.to_string_lossy());
        match packages::import(self, &specifier, from, context)? {
            Imported::File(path) => self.module_of(&self.sources.read(&path)?, context),
            Imported::Module(module) => Ok(module),
        }
    }

    #[cfg(not(feature = "packages"))]
    fn import_file(
        &self,
        specifier: &str,
        path: Option<PathBuf>,
        _: &Path,
        context: &mut Context,
    ) -> Result<Module, Error> {
        let path =
            path.ok_or_else(|| super::missing_feature(&format!("importing `{specifier}`"), "packages"))?;
        self.module_of(&self.sources.read(&path)?, context)
    }

    /// The file that a path or URL names. A bare specifier names none.
    fn path_of_specifier(&self, specifier: &str, importer: Option<&Path>) -> Result<Option<PathBuf>, Error> {
        let refuse =
            |help| Error::new(ErrorKind::Load, format!("cannot import `{specifier}`")).with_help(help);
        let in_page = specifier.strip_prefix("http://localhost").unwrap_or(specifier);
        let path = match in_page.split_once('/').map_or(in_page, |(first, _)| first) {
            "" if self.host() == Host::Node && Path::new(in_page).exists() => Some(in_page.into()),
            "" => self.sources.path_of_url(in_page),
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

    pub(crate) fn module_of(&self, program: &Program, context: &mut Context) -> Result<Module, Error> {
        if let Some(module) = self.sources.kept_module(&program.name) {
            return Ok(module);
        }
        let module = match program.name.ends_with(".json") {
            true => Module::parse_json(program.text().into(), context).map_err(|error| {
                let problem = error.as_native().map(|native| native.message()).unwrap_or_default();
                Error::new(ErrorKind::Syntax, format!("SyntaxError: {} is not JSON: {problem}", program.name))
            })?,
            false => self.parse_module(&Code::of_file(self.add_file(program))?, context)?,
        };
        let arrival = self.sources.imports.arrival_of_new_file(self.clock.now());
        self.sources.imports.wait_for(arrival);
        self.sources.modules.by_name.borrow_mut().insert(program.name().into(), (module.clone(), arrival));
        Ok(module)
    }
}
