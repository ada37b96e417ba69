//! TypeScript and JSX to JavaScript. Types aren't checked.

use std::path::Path;
use std::rc::Rc;

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc_transformer::{HelperLoaderMode, JsxRuntime, TransformOptions, Transformer};

use super::code::Code;
use super::{File, Sources, pasted_help};
use crate::boa::with_room_to_parse;
use crate::{Error, ErrorKind, Label};

/// What the code for `experimentalDecorators` calls.
const DECORATOR_HELPERS: &str = "var babelHelpers = {
  decorate(decorators, target, key, descriptor) {
    const isClass = arguments.length < 3;
    let result = isClass ? target : descriptor === null ? Object.getOwnPropertyDescriptor(target, key) : descriptor;
    for (const decorator of decorators.toReversed()) {
      result = (isClass ? decorator?.(result) : decorator?.(target, key, result)) || result;
    }
    if (!isClass && result) Object.defineProperty(target, key, result);
    return result;
  },
  decorateParam: (index, decorator) => (target, key) => void decorator(target, key, index),
  decorateMetadata: (key, value) => Reflect.metadata?.(key, value),
  defineProperty: (target, key, value) =>
    Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true }),
};
";

pub(super) fn transpile(extension: &str, file: Rc<File>, sources: &Sources) -> Result<Code, Error> {
    with_room_to_parse(|| transpile_with(extension, &options_for(&file, sources), file))
}

fn transpile_with(extension: &str, options: &TransformOptions, file: Rc<File>) -> Result<Code, Error> {
    let name = format!("file.{extension}");
    let path = Path::new(&name);
    let allocator = Allocator::default();
    let mut parsed =
        Parser::new(&allocator, &file.text, SourceType::from_path(path).unwrap_or_default()).parse();
    first_error(&file, parsed.diagnostics.iter())?;
    let semantic =
        SemanticBuilder::new().with_enum_eval(true).with_build_nodes(true).build(&parsed.program).semantic;
    let has_decorators = semantic.nodes().iter().any(|node| matches!(node.kind(), AstKind::Decorator(_)));
    let transformed = Transformer::new(&allocator, path, options)
        .build_with_scoping(semantic.into_scoping(), &mut parsed.program);
    first_error(&file, transformed.diagnostics.iter())?;

    let helpers = if has_decorators && options.decorator.legacy { DECORATOR_HELPERS } else { "" };
    let options = CodegenOptions { source_map_path: Some(path.to_owned()), ..CodegenOptions::default() };
    let generated = Codegen::new().with_options(options).build(&parsed.program);
    let tokens = generated.map.iter().flat_map(|map| map.get_tokens());
    Ok(Code::of_compiled(file.clone(), &generated.code, tokens).between(helpers, ""))
}

fn options_for(file: &File, sources: &Sources) -> TransformOptions {
    let mut options = TransformOptions::default();
    options.helper_loader.mode = HelperLoaderMode::External;
    #[cfg(feature = "packages")]
    if let Some(tsconfig) = file.path.as_deref().and_then(|path| sources.tsconfig_for(path)) {
        follow(&tsconfig.compiler_options, &mut options);
    }
    let _read_only_with_packages = (file, sources);
    options
}

#[cfg(feature = "packages")]
fn follow(config: &oxc_resolver::CompilerOptions, options: &mut TransformOptions) {
    options.decorator.legacy = config.experimental_decorators == Some(true);
    options.decorator.emit_decorator_metadata = config.emit_decorator_metadata == Some(true);
    options.typescript.only_remove_type_imports = config.verbatim_module_syntax == Some(true);
    // A field with no initializer would hide the accessor that a decorator put on the prototype.
    if !defines_class_fields(config) {
        options.typescript.remove_class_fields_without_initializer = true;
        options.assumptions.set_public_class_fields = true;
    }
    if config.jsx.as_deref() == Some("react") {
        options.jsx.runtime = JsxRuntime::Classic;
        options.jsx.pragma.clone_from(&config.jsx_factory);
        options.jsx.pragma_frag.clone_from(&config.jsx_fragment_factory);
    } else {
        options.jsx.import_source.clone_from(&config.jsx_import_source);
    }
}

/// <https://www.typescriptlang.org/tsconfig/#useDefineForClassFields>
#[cfg(feature = "packages")]
fn defines_class_fields(config: &oxc_resolver::CompilerOptions) -> bool {
    let has_fields = |target: &String| {
        let target = target.to_lowercase();
        target == "esnext" || (target.starts_with("es20") && *target >= *"es2022")
    };
    config.use_define_for_class_fields.or(config.target.as_ref().map(has_fields)).unwrap_or(true)
}

fn first_error<'a>(
    file: &File,
    mut diagnostics: impl Iterator<Item = &'a OxcDiagnostic>,
) -> Result<(), Error> {
    let Some(diagnostic) = diagnostics.find(|it| it.severity == oxc::diagnostics::Severity::Error) else {
        return Ok(());
    };
    let offset = diagnostic.labels.first().map_or(0, |label| label.offset() as usize);
    let mut error = Error::new(ErrorKind::Syntax, format!("SyntaxError: {}", diagnostic.message))
        .with_label(Label::new(file.site(offset), "", &file.text));
    error.help = pasted_help(&error).or(diagnostic.help.as_deref().map(str::to_owned));
    Err(error)
}
