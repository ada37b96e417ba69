//! TypeScript and JSX to JavaScript. Types aren't checked.

use std::path::Path;
use std::rc::Rc;

use oxc::allocator::Allocator;
use oxc::codegen::{Codegen, CodegenOptions};
use oxc::diagnostics::OxcDiagnostic;
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;
use oxc::transformer::{TransformOptions, Transformer};

use super::pasted_help;
use super::text::Lines;
use super::unit::{Code, File};
use crate::{Error, ErrorKind, Label};

pub(super) fn transpile(language: &str, file: Rc<File>) -> Result<Code, Error> {
    let name = format!("file.{language}");
    let path = Path::new(&name);
    let allocator = Allocator::default();
    let mut parsed =
        Parser::new(&allocator, &file.text, SourceType::from_path(path).unwrap_or_default()).parse();
    first_error(&file, parsed.diagnostics.iter())?;
    let scoping = SemanticBuilder::new().with_enum_eval(true).build(&parsed.program).semantic.into_scoping();
    let transformed = Transformer::new(&allocator, path, &TransformOptions::default())
        .build_with_scoping(scoping, &mut parsed.program);
    first_error(&file, transformed.diagnostics.iter())?;

    let options = CodegenOptions { source_map_path: Some(path.to_owned()), ..CodegenOptions::default() };
    let generated = Codegen::new().with_options(options).build(&parsed.program);
    let (own_lines, file_lines) = (Lines::of_code(&generated.code), Lines::of_code(&file.text));
    let anchors = generated.map.iter().flat_map(|map| map.get_tokens()).map(|token| {
        let own = own_lines.offset(&generated.code, token.get_dst_line() + 1, token.get_dst_col() + 1);
        (own, file_lines.offset(&file.text, token.get_src_line() + 1, token.get_src_col() + 1))
    });
    Ok(Code { anchors: anchors.collect(), text: generated.code.as_str().into(), file: file.clone() })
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
