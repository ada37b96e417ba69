//! From a specifier to a file: as Node does it, or on a browser environment as a bundler does.
//!
//! <https://nodejs.org/docs/latest-v20.x/api/modules.html#all-together>

use std::path::{Path, PathBuf};

use boa_engine::{JsString, JsValue};
use oxc_resolver::{ResolveError, ResolveOptions, Resolver};

use super::{Packages, is_in_package, path_value};
use crate::agent::Agent;
use crate::platform::modules::failure::Failure;
use crate::source::vite::MODE;

const NOT_FOUND: &str = "MODULE_NOT_FOUND";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Import,
    Require,
}

/// Whose way of finding a module applies.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    Node,
    Bundler,
    Vite,
}

impl Rules {
    fn of(agent: &Agent) -> Self {
        if agent.compiler.loads_as_node() {
            Self::Node
        } else if agent.run.sources.vite().is_some() {
            Self::Vite
        } else {
            Self::Bundler
        }
    }
}

pub(in super::super) enum Target {
    File(PathBuf),
    /// With its prefix, `node:` or `supplied:`.
    BuiltIn(String),
    /// A package's `browser` field maps the module to `false`.
    Nothing,
}

impl Target {
    /// How `js/packages` names it.
    pub(super) fn id(&self) -> JsValue {
        match self {
            Self::File(path) => path_value(path),
            Self::BuiltIn(name) => JsString::from(&**name).into(),
            Self::Nothing => JsString::default().into(),
        }
    }
}

pub(super) struct Missing {
    /// Node's `error.code`.
    pub(super) code: &'static str,
    pub(super) message: String,
    help: String,
}

pub(in super::super) fn resolve_import(
    agent: &Agent,
    specifier: &str,
    importer: &Path,
) -> Result<Target, Failure> {
    resolve(agent, specifier, importer, Verb::Import).map_err(|missing| {
        let code = if missing.code == NOT_FOUND { "ERR_MODULE_NOT_FOUND" } else { missing.code };
        let importer = importer.file_name().unwrap_or_default().display();
        Failure::new(format!("{}, imported by {importer}", missing.message), missing.help, code)
    })
}

pub(super) fn resolve(
    agent: &Agent,
    specifier: &str,
    importer: &Path,
    verb: Verb,
) -> Result<Target, Missing> {
    let packages = agent.realm.unit::<Packages>();
    if packages.supplied.borrow().iter().any(|name| name == specifier) {
        return Ok(Target::BuiltIn(format!("supplied:{specifier}")));
    }
    let mut candidates = Vec::from_iter(packages.aliases.borrow().iter().filter_map(|(name, target)| {
        let rest = specifier.strip_prefix(name.trim_end_matches('/'))?;
        (rest.is_empty() || rest.starts_with('/')).then(|| format!("{target}{rest}"))
    }));
    // Only a bundler, or a runner of TypeScript, reads `paths`.
    if !is_in_package(importer)
        && let Some(tsconfig) = agent.run.sources.tsconfig_for(importer)
    {
        let paths = tsconfig.resolve_path_alias_or_base_url(specifier);
        candidates.extend(paths.iter().map(|path| path.to_string_lossy().into_owned()));
    }
    let aliased = candidates.iter().find_map(|candidate| find(agent, candidate, importer, verb).ok());
    aliased.map_or_else(|| find(agent, specifier, importer, verb), Ok)
}

fn find(agent: &Agent, specifier: &str, importer: &Path, verb: Verb) -> Result<Target, Missing> {
    let packages = agent.realm.unit::<Packages>();
    let shared = packages.resolver.get_or_init(Resolver::default);
    let folder = importer.parent().unwrap_or(importer);
    let attempt = |rules| shared.clone_with_options(options(rules, verb)).resolve(folder, specifier);
    let not_found = |help: String| Missing {
        code: NOT_FOUND,
        message: format!("Cannot find module '{specifier}'"),
        help,
    };
    let is_path = specifier.starts_with(['.', '/']);
    match attempt(Rules::of(agent)) {
        Ok(found) => agent.run.sources.confine(found.path()).map(Target::File).map_err(|_| {
            not_found(
                "a program can read only the files under its root; choose a higher one with --root".into(),
            )
        }),
        Err(ResolveError::Builtin { resolved, .. }) => Ok(Target::BuiltIn(resolved)),
        Err(ResolveError::Ignored(_)) => Ok(Target::Nothing),
        Err(ResolveError::PackagePathNotExported { subpath, .. }) => Err(Missing {
            code: "ERR_PACKAGE_PATH_NOT_EXPORTED",
            message: format!("Package subpath '{subpath}' is not defined by \"exports\", for '{specifier}'"),
            help: "see what the package's package.json exports".into(),
        }),
        Err(ResolveError::Json(error)) if agent.run.sources.confine(&error.path).is_ok() => {
            Err(not_found(format!("{} is not valid JSON: {}", error.path.display(), error.message)))
        }
        Err(_) if is_path => Err(not_found("check the path, which starts from the importing file".into())),
        Err(_) if matches!(attempt(Rules::Node), Err(ResolveError::Builtin { .. })) => {
            Err(not_found("it is built into Node, and browsers lack it; try --host node".into()))
        }
        Err(_) if specifier.starts_with(['~', '$']) || specifier.starts_with("@/") => Err(not_found(
            "that looks like an alias; tickscope runs no bundler's configuration, so give it under `paths` in \
             tsconfig.json or jsconfig.json, or build first"
                .into(),
        )),
        Err(_) if specifier.starts_with("virtual:") => {
            Err(not_found("a bundler's plugin makes that module, so build first".into()))
        }
        Err(_) if specifier.contains(':') => Err(not_found(
            "modules come from files, never from the network; install it and import it by name".into(),
        )),
        Err(_) => {
            Err(not_found(format!("install it under the root: npm install {}", package_name(specifier))))
        }
    }
}

fn options(rules: Rules, verb: Verb) -> ResolveOptions {
    let strings = |list: &[&str]| list.iter().map(ToString::to_string).collect::<Vec<_>>();
    let (conditions, main_fields): (&[_], &[_]) = match (rules, verb) {
        (Rules::Node, Verb::Import) => (&["node", "module-sync", "import"], &["main"]),
        (Rules::Node, Verb::Require) => (&["node", "module-sync", "require"], &["main"]),
        (_, Verb::Import) => (&["browser", "module", "import"], &["browser", "module", "main"]),
        (_, Verb::Require) => (&["browser", "require"], &["browser", "main"]),
    };
    // <https://vite.dev/config/shared-options#resolve-conditions>
    let (mode, extensions): (&[_], &[_]) = match rules {
        Rules::Vite => (&[MODE], &[".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json"]),
        _ => (&[], &[".js", ".json", ".ts", ".tsx", ".jsx", ".mjs", ".mts", ".cjs", ".cts"]),
    };
    // TypeScript names a file by what it would compile to.
    let compiled_from =
        [&[".js", ".ts", ".tsx"][..], &[".jsx", ".tsx"], &[".mjs", ".mts"], &[".cjs", ".cts"]];
    ResolveOptions {
        condition_names: strings(&[conditions, mode].concat()),
        main_fields: strings(main_fields),
        alias_fields: if rules == Rules::Node { Vec::new() } else { vec![strings(&["browser"])] },
        builtin_modules: rules == Rules::Node,
        extensions: strings(extensions),
        extension_alias: compiled_from.iter().map(|list| (list[0].to_owned(), strings(list))).collect(),
        node_path: false,
        ..ResolveOptions::default()
    }
}

fn package_name(specifier: &str) -> &str {
    let slashes_inside = usize::from(specifier.starts_with('@'));
    specifier.match_indices('/').nth(slashes_inside).map_or(specifier, |(end, _)| &specifier[..end])
}
