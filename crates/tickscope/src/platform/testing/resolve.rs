//! From a specifier to a file, as a test framework does it: with Node's modules on any host, and `tsconfig.json`.

use std::path::Path;

use oxc_resolver::{ResolveError, ResolveOptions, Resolver, TsconfigDiscovery};

use super::uses::BareFields;
use crate::source::Sources;

const EXTENSIONS: [&str; 9] = [".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".tsx", ".jsx", ".json"];

/// A module's id: a real path with the specifier's query, or `node:name`. An error is a sentence for the user.
pub(super) fn resolve(
    shared: &Resolver,
    sources: &Sources,
    specifier: &str,
    importer: &Path,
    conditions: Vec<String>,
) -> Result<String, String> {
    let strings = |list: &[&str]| list.iter().map(ToString::to_string).collect::<Vec<_>>();
    // TypeScript names a file by what it would compile to.
    let compiled_from =
        [&[".js", ".ts", ".tsx"][..], &[".jsx", ".tsx"], &[".mjs", ".mts"], &[".cjs", ".cts"]];
    let options = ResolveOptions {
        condition_names: conditions,
        main_fields: strings(&["main", "module"]),
        builtin_modules: true,
        extensions: strings(&EXTENSIONS),
        extension_alias: compiled_from.iter().map(|list| (list[0].to_owned(), strings(list))).collect(),
        node_path: false,
        ..ResolveOptions::default()
    };
    let through_tsconfig = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..options.clone() };
    let found =
        shared.clone_with_options(options).resolve_file(importer, specifier).or_else(|error| match error {
            ResolveError::NotFound(_) => {
                shared.clone_with_options(through_tsconfig).resolve_file(importer, specifier).or(Err(error))
            }
            _ => Err(error),
        });
    let missing = |why: &str| {
        let importer = importer.file_name().unwrap_or_default().display();
        format!("Cannot find module '{specifier}' from {importer}: {why}")
    };
    match found {
        Ok(found) => match sources.confine(found.path()) {
            Ok(path) => Ok(format!("{}{}", path.display(), found.query().unwrap_or_default())),
            Err(_) => Err(missing("it is outside the root; choose a higher one with --root")),
        },
        Err(ResolveError::Builtin { resolved, .. }) => Ok(resolved),
        Err(ResolveError::NotFound(_)) if specifier.starts_with(['.', '/']) => Err(missing("check the path")),
        Err(ResolveError::NotFound(_)) => Err(missing("install it, or map it to a file with --alias")),
        Err(other) => Err(missing(&other.to_string())),
    }
}

/// <https://www.typescriptlang.org/tsconfig/#useDefineForClassFields>
pub(super) fn bare_fields(shared: &Resolver, file: &Path) -> BareFields {
    if !file.extension().is_some_and(|it| ["ts", "tsx", "mts", "cts"].iter().any(|typed| it == *typed)) {
        return BareFields::Defined;
    }
    let options = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Auto), ..ResolveOptions::default() };
    let tsconfig = shared.clone_with_options(options).find_tsconfig(file).ok().flatten();
    let defines = tsconfig.and_then(|tsconfig| {
        let options = &tsconfig.compiler_options;
        let target = options.target.as_ref().map(|target| target.to_lowercase());
        let has_fields =
            |target: String| target == "esnext" || (target.starts_with("es20") && *target >= *"es2022");
        options.use_define_for_class_fields.or(target.map(has_fields))
    });
    if defines == Some(true) { BareFields::Defined } else { BareFields::TypesOnly }
}
