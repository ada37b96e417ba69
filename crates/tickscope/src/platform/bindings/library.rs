//! Loads the platform's own modules from `js/`, each the first time that something needs it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use boa_engine::{
    Context, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, Script, js_string,
};
use include_dir::{Dir, File, include_dir};
use rustc_hash::FxHashMap;

use super::Api;
use super::originals::Originals;
use super::primordials::{Need, bind_to_primordials};
use crate::agent::Agent;
use crate::boa::{compile_own, define, define_value, function, text_argument};
use crate::source::PLATFORM_PATH;

static FOLDERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/js");
/// A `Dir` finds a file by comparing every path.
static FILES: LazyLock<FxHashMap<&str, &File<'_>>> = LazyLock::new(|| {
    FOLDERS.dirs().flat_map(Dir::files).filter_map(|file| Some((file.path().to_str()?, file))).collect()
});

#[derive(Default)]
pub(crate) struct Library {
    pub(crate) apis: Cell<&'static [Api]>,
    /// Each module's `module` object, by its path under `js/`.
    modules: RefCell<FxHashMap<Box<str>, JsObject>>,
    /// The modules that were compiled ahead of their use.
    prepared: RefCell<FxHashMap<Box<str>, Prepared>>,
}

struct Prepared {
    script: Script,
    needs: BTreeSet<Need>,
}

/// A module's exports.
pub(crate) fn require(path: &str, context: &mut Context) -> JsResult<JsObject> {
    let library = Agent::of(context).realm.unit::<Library>();
    if library.known(path).is_none() {
        library.set_up_folder_of(path, context)?;
    }
    let module = library.known(path).map_or_else(|| library.load(path, context), Ok)?;
    module.get(js_string!("exports"), context)?.to_object(context)
}

/// Calls a function that a module exports.
pub(crate) fn call(path: &str, name: &str, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let export = require(path, context)?.get(JsString::from(name), context)?;
    export.to_object(context)?.call(&JsValue::undefined(), args, context)
}

impl Library {
    pub(crate) fn has_loaded(&self, path: &str) -> bool {
        self.known(path).is_some()
    }

    /// The files that have run.
    pub(crate) fn loaded(&self) -> Vec<Box<str>> {
        self.modules.borrow().keys().filter(|path| FILES.contains_key(&***path)).cloned().collect()
    }

    /// Compiles modules and runs none, so that the copies of a process needn't each compile them.
    pub(crate) fn prepare(&self, paths: &[Box<str>], context: &mut Context) {
        for path in paths.iter().filter(|path| !self.has_loaded(path)) {
            let prepared = compile(path, context).ok().filter(|it| it.script.codeblock(context).is_ok());
            self.prepared.borrow_mut().extend(prepared.map(|prepared| (path.clone(), prepared)));
        }
    }

    fn known(&self, path: &str) -> Option<JsObject> {
        self.modules.borrow().get(path).cloned()
    }

    /// A folder's `setup.js` joins its parts from above, so it runs before any of them.
    fn set_up_folder_of(&self, path: &str, context: &mut Context) -> JsResult<()> {
        let setup = path.split_once('/').map(|(folder, _)| format!("{folder}/setup.js"));
        let setup = setup.filter(|setup| self.known(setup).is_none() && FILES.contains_key(setup.as_str()));
        setup.map_or(Ok(()), |setup| self.load(&setup, context).map(drop))
    }

    fn load(&self, path: &str, context: &mut Context) -> JsResult<JsObject> {
        let (module, exports) =
            (JsObject::with_null_proto(), JsObject::with_object_proto(context.intrinsics()));
        module.create_data_property(js_string!("exports"), exports.clone(), context)?;
        self.modules.borrow_mut().insert(path.into(), module.clone());
        let Some(name) = path.strip_prefix("native:") else {
            let prepared = self.prepared.borrow_mut().remove(path);
            prepared
                .map_or_else(|| compile(path, context), Ok)
                .and_then(|prepared| evaluate(path, &prepared, &module, context))
                .inspect_err(|_| _ = self.modules.borrow_mut().remove(path))?;
            return Ok(module);
        };
        let natives = self.apis.get().iter().flat_map(|api| api.natives);
        for export in natives.filter(|(own, _)| *own == name).flat_map(|(_, ops)| *ops) {
            if export.is_constant {
                define_value(&exports, export.name, (export.call)(&JsValue::undefined(), &[], context)?);
            } else {
                define(&exports, export.name, 0, NativeFunction::from_fn_ptr(export.call), context);
            }
        }
        Ok(module)
    }
}

/// A debug build reads `TICKSCOPE_PLATFORM_DIR` in place of its own copy, so that an edit needs no build.
fn text_of(path: &str) -> Option<Cow<'static, str>> {
    match std::env::var_os("TICKSCOPE_PLATFORM_DIR").filter(|_| cfg!(debug_assertions)) {
        Some(folder) => std::fs::read_to_string(Path::new(&folder).join(path)).ok().map(Cow::Owned),
        None => FILES.get(path)?.contents_utf8().map(Cow::Borrowed),
    }
}

fn compile(path: &str, context: &mut Context) -> JsResult<Prepared> {
    let missing = || JsNativeError::error().with_message(format!("tickscope has no module {path}"));
    let (body, needs) = bind_to_primordials(&text_of(path).ok_or_else(missing)?, &Originals::of(context));
    let variables = needs.iter().map(Need::variable).collect::<Vec<_>>().join(",");
    // Two functions, so that a module may declare a name that is also a global's.
    let head = format!("(function ({variables}) {{ return function (require, module) {{");
    let text = format!("{head}'use strict'; {body}\n}} }})");
    let name = format!("{PLATFORM_PATH}{path}");
    Ok(Prepared { script: compile_own(text, &name, context)?, needs })
}

fn evaluate(path: &str, prepared: &Prepared, module: &JsObject, context: &mut Context) -> JsResult<()> {
    let (Prepared { script, needs }, originals) = (prepared, Originals::of(context));
    let require = NativeFunction::from_copy_closure_with_captures(
        |_, args, importer: &String, context| {
            let path = resolve(importer, &text_argument(args, 0, context)?);
            Ok(require(&path, context)?.into())
        },
        path.to_owned(),
    );
    let args = [function("require", require, context).into(), module.clone().into()];
    let values: Vec<_> = needs.iter().map(|need| originals.supply(need, context)).collect();
    let body = script.evaluate(context)?.to_object(context)?.call(&JsValue::undefined(), &values, context)?;
    body.to_object(context)?.call(&JsValue::undefined(), &args, context).map(drop)
}

/// Modules lie one folder deep.
fn resolve(importer: &str, specifier: &str) -> String {
    match (specifier.strip_prefix("./"), importer.split_once('/')) {
        (Some(sibling), Some((folder, _))) => format!("{folder}/{sibling}"),
        _ => specifier.trim_start_matches("../").to_owned(),
    }
}
