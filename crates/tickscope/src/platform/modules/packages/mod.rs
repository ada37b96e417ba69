//! Imports from `node_modules`, Node's built-in modules, and CommonJS.

mod commonjs;
mod resolve;
mod syntax;

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use boa_engine::module::SyntheticModuleInitializer;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, Module};
use rustc_hash::FxHashSet;

pub(crate) use commonjs::OPS;
pub(super) use resolve::{Target, resolve_import};
use resolve::{Verb, resolve};
pub(crate) use syntax::is_commonjs;
pub(crate) use syntax::is_in_module_package;

use crate::Error;
use crate::agent::{Agent, exceptions};
use crate::platform::bindings;

#[derive(Default)]
pub(crate) struct Packages {
    /// The file that the run began with.
    pub(crate) entry: RefCell<Option<PathBuf>>,
    /// A specifier that is the first, or a path under it, is looked for under the second before all else.
    pub(crate) aliases: RefCell<Vec<(String, String)>>,
    /// The specifiers of the modules that a test runner supplies.
    pub(crate) supplied: RefCell<Vec<String>>,
    resolver: OnceCell<oxc_resolver::Resolver>,
}

/// The names that a CommonJS file is seen to export, its own and those that it passes on.
fn collect_export_names(
    agent: &Agent,
    path: &Path,
    names: &mut FxHashSet<String>,
    seen: &mut FxHashSet<PathBuf>,
) {
    let Some(program) = seen.insert(path.to_owned()).then(|| agent.run.sources.read(path).ok()).flatten()
    else {
        return;
    };
    let exports = syntax::find_exports(path, program.text());
    names.extend(exports.names);
    for specifier in exports.passed_on {
        if let Ok(Target::File(next)) = resolve(agent, &specifier, path, Verb::Require) {
            collect_export_names(agent, &next, names, seen);
        }
    }
}

/// An ES module that runs `target` when its turn comes, and exports what that does.
pub(super) fn wrap(agent: &Agent, target: &Target, context: &mut Context) -> Result<Module, Error> {
    let mut names = FxHashSet::default();
    if let Target::File(path) = target {
        collect_export_names(agent, path, &mut names, &mut FxHashSet::default());
    }
    export(agent, target, names, context)
        .map_err(|error| exceptions::describe_exception(agent, error, context))
}

fn export(
    agent: &Agent,
    target: &Target,
    mut names: FxHashSet<String>,
    context: &mut Context,
) -> JsResult<Module> {
    // DEVIATION: bundlers let any name be imported. A package that hides its names runs early, to show them.
    let must_run_first = match target {
        Target::File(path) => names.is_empty() && !agent.compiler.loads_as_node() && is_in_package(path),
        Target::BuiltIn(_) | Target::Nothing => true,
    };
    if must_run_first {
        let exports = agent.run_program(context, |context| exports_of(&target.id(), context))?;
        names.extend(exports.own_property_keys(context)?.iter().map(ToString::to_string));
    }
    names.insert("default".to_owned());
    let names: Vec<JsString> = names.into_iter().map(JsString::from).collect();
    let initializer = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, (id, names): &(JsValue, Vec<JsString>), context| {
            let exports = exports_of(id, context)?;
            names.iter().try_for_each(|name| module.set_export(name, exports.get(name.clone(), context)?))
        },
        (target.id(), names.clone()),
    );
    Ok(Module::synthetic(&names, initializer, None, None, context))
}

fn exports_of(id: &JsValue, context: &mut Context) -> JsResult<JsObject> {
    bindings::call("packages/commonjs.js", "importable", std::slice::from_ref(id), context)?
        .to_object(context)
}

/// Runs the entry. `function` is its text inside the CommonJS wrapper.
pub(crate) fn run_main(
    agent: &Agent,
    path: &Path,
    function: JsObject,
    context: &mut Context,
) -> JsResult<JsValue> {
    agent.realm.unit::<Packages>().entry.replace(Some(path.to_owned()));
    bindings::call("packages/commonjs.js", "runMain", &[path_value(path), function.into()], context)
}

fn is_in_package(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == "node_modules")
}

pub(crate) fn path_value(path: &Path) -> JsValue {
    JsString::from(&*path.to_string_lossy()).into()
}
