//! Turns a module into the generator function that `js/test/modules.js` runs, with its mocks ahead of its imports.

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    Declaration, ExportDefaultDeclarationKind, ImportDeclaration, ImportDeclarationSpecifier, Statement,
};
use oxc::ast_visit::Visit;
use oxc::parser::{ParseOptions, Parser};
use oxc::semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc::span::{GetSpan, SourceType, Span};
use rustc_hash::FxHashMap;

use super::hoisting::{self, FRAMEWORKS};
use super::splice::{Spliced, Splicer};
use super::uses::{BareFields, Uses};

/// The name under which rewritten code has its `Linker`.
pub(super) const LINKER: &str = "__linker__";
const DEFAULT: &str = "__default__";

/// How a file runs. `js/native/test.d.ts` has the same names.
pub(super) enum Rewritten {
    /// CommonJS that needs no change.
    Plain,
    /// CommonJS with mocks or `import()`.
    Script(Spliced),
    Module(Spliced),
    /// It doesn't parse as JavaScript.
    Unparsed,
}

pub(super) fn rewrite(text: &str, fields: BareFields) -> Rewritten {
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, text, SourceType::unambiguous()).with_options(options).parse();
    if !parsed.diagnostics.is_empty() {
        return Rewritten::Unparsed;
    }
    let is_module = parsed.module_record.has_module_syntax;
    if !is_module && !["import(", "jest.", "vi."].iter().any(|sign| text.contains(sign)) {
        return Rewritten::Plain;
    }
    let program = allocator.alloc(parsed.program);
    let scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
    let mut links = Links::default();
    program.body.iter().for_each(|statement| links.add_import(statement));
    program.body.iter().for_each(|statement| links.add_export(statement, &scoping));
    let mut uses = Uses::new(&scoping, &links.bindings, fields);
    uses.visit_program(program);
    let hoisted = hoisting::find(program);
    if !is_module && hoisted.is_empty() && uses.edits.is_empty() {
        return Rewritten::Plain;
    }

    let moved = hoisted.iter().map(|span| (*span, ";".to_owned()));
    let mut out = Splicer::new(text, links.edits.into_iter().chain(uses.edits).chain(moved).collect());
    let strict = if is_module || program.has_use_strict_directive() { "'use strict';" } else { "" };
    let kind = if uses.awaits_at_top_level { "async " } else { "" };
    out.write(&format!("return {kind}function* ({LINKER}) {{{strict}"), 0);
    out.write(&format!("{LINKER}.export([{}]);", links.exports.join(", ")), 0);
    links.imports.sort_by_key(|import| (!import.is_framework, import.at));
    let (early, late) = links.imports.split_at(links.imports.partition_point(|import| import.is_framework));
    early.iter().for_each(|import| out.write(&import.code, import.at));
    for span in hoisted {
        out.copy_moved(span);
        out.write(";", span.end);
    }
    late.iter().for_each(|import| out.write(&import.code, import.at));
    out.copy(Span::new(0, text.len() as u32));
    out.write("\n}", text.len() as u32);
    if is_module { Rewritten::Module(out.finish()) } else { Rewritten::Script(out.finish()) }
}

struct Import {
    code: String,
    at: u32,
    /// Hoisted mocks need it, so it comes before them.
    is_framework: bool,
}

/// What a module's `import` and `export` statements become.
#[derive(Default)]
struct Links {
    imports: Vec<Import>,
    /// The expression that stands for each imported name.
    bindings: FxHashMap<SymbolId, String>,
    exports: Vec<String>,
    edits: Vec<(Span, String)>,
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The expression for an export of the module that the statement at `at` loads.
fn member(at: u32, name: &str) -> String {
    let is_plain =
        name.starts_with(|c: char| !c.is_numeric()) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match name {
        "default" => format!("{}.default", namespace(at)),
        _ if is_plain => format!("__import{at}__.{name}"),
        _ => format!("__import{at}__[{}]", quoted(name)),
    }
}

fn namespace(at: u32) -> String {
    format!("__namespace{at}__")
}

impl Links {
    /// `then` follows the import, and may use its variables.
    fn load(&mut self, statement: Span, source: &str, then: &str) {
        let at = statement.start;
        let code = format!(
            "const __import{at}__ = yield {}, {} = {LINKER}.namespace(__import{at}__);{then}",
            quoted(source),
            namespace(at)
        );
        self.imports.push(Import { code, at, is_framework: FRAMEWORKS.contains(&source) });
        self.edits.push((statement, ";".to_owned()));
    }

    fn export(&mut self, name: &str, value: &str) {
        self.exports.push(format!("[{}, () => {value}]", quoted(name)));
    }

    fn add_import(&mut self, statement: &Statement<'_>) {
        let Statement::ImportDeclaration(import) = statement else { return };
        let ImportDeclaration { span, source, specifiers, .. } = &**import;
        self.load(*span, &source.value, "");
        for specifier in specifiers.iter().flatten() {
            let value = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(it) => member(span.start, &it.imported.name()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => member(span.start, "default"),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => namespace(span.start),
            };
            self.bindings.insert(specifier.local().symbol_id(), value);
        }
    }

    fn add_export(&mut self, statement: &Statement<'_>, scoping: &Scoping) {
        let whole = statement.span();
        match statement {
            Statement::ExportAllDeclaration(all) => match &all.exported {
                Some(name) => {
                    self.load(whole, &all.source.value, "");
                    self.export(&name.name(), &namespace(whole.start));
                }
                None => self.load(
                    whole,
                    &all.source.value,
                    &format!("{LINKER}.exportAll(__import{}__);", whole.start),
                ),
            },
            Statement::ExportFromDeclaration(from) => {
                self.load(whole, &from.source.value, "");
                for specifier in &from.specifiers {
                    self.export(&specifier.exported.name(), &member(whole.start, &specifier.local.name()));
                }
            }
            Statement::ExportNamedDeclaration(named) => {
                self.edits.push((whole, ";".to_owned()));
                for specifier in &named.specifiers {
                    let local = specifier.local.name();
                    let imported =
                        scoping.get_root_binding(local.into()).and_then(|it| self.bindings.get(&it));
                    self.export(
                        &specifier.exported.name(),
                        &imported.cloned().unwrap_or_else(|| local.to_string()),
                    );
                }
            }
            Statement::ExportDeclaration(export) => {
                self.edits.push((Span::new(whole.start, export.declaration.span().start), ";".to_owned()));
                let names = match &export.declaration {
                    Declaration::VariableDeclaration(it) => {
                        it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers()).collect()
                    }
                    other => Vec::from_iter(other.id()),
                };
                names.iter().for_each(|it| self.export(&it.name, &it.name));
            }
            Statement::ExportDefaultDeclaration(export) => {
                let name = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(it) => it.id.as_ref(),
                    ExportDefaultDeclarationKind::ClassDeclaration(it) => it.id.as_ref(),
                    _ => None,
                };
                let opening = if name.is_some() { ";".to_owned() } else { format!(";const {DEFAULT} = ") };
                self.edits.push((Span::new(whole.start, export.declaration.span().start), opening));
                self.edits.push((Span::empty(whole.end), ";".to_owned()));
                self.export("default", name.map_or(DEFAULT, |it| &it.name));
            }
            _ => {}
        }
    }
}
