//! What a file's text tells without running it: whether it is CommonJS, and what it exports.

use std::path::Path;

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    Argument, ArrowFunctionExpression, AssignmentExpression, AwaitExpression, CallExpression, Expression,
    Function, MemberExpression, ObjectPropertyKind,
};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::{ParseOptions, Parser, ParserReturn};
use oxc::semantic::{ScopeFlags, SemanticBuilder};
use oxc::span::SourceType;

use super::is_in_package;

/// Whether an imported file needs the CommonJS wrapper.
pub(crate) fn is_commonjs(path: &Path, text: &str) -> bool {
    const WRAPPER_NAMES: [&str; 3] = ["require", "module", "exports"];
    let uses_the_wrapper = || {
        let allocator = Allocator::default();
        let program = allocator.alloc(parse(&allocator, path, text).program);
        let semantic = SemanticBuilder::new().build(program).semantic;
        semantic
            .scoping()
            .root_unresolved_references()
            .keys()
            .any(|name| WRAPPER_NAMES.contains(&name.as_str()))
    };
    match extension(path) {
        "cjs" | "cts" => true,
        "json" => false,
        _ if is_in_package(path) => !is_module(path, text),
        _ => !is_module(path, text) && uses_the_wrapper(),
    }
}

/// <https://nodejs.org/docs/latest-v20.x/api/packages.html#determining-module-system>
pub(super) fn is_module(path: &Path, text: &str) -> bool {
    match extension(path) {
        "mjs" | "mts" => true,
        "cjs" | "cts" => false,
        _ => {
            is_in_module_package(path)
                || parse(&Allocator::default(), path, text).module_record.has_module_syntax
        }
    }
}

pub(crate) fn is_in_module_package(path: &Path) -> bool {
    #[derive(serde::Deserialize)]
    struct Manifest {
        r#type: String,
    }
    let nearest = path.ancestors().skip(1).find_map(|folder| std::fs::read(folder.join("package.json")).ok());
    nearest
        .and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok())
        .is_some_and(|it| it.r#type == "module")
}

pub(super) fn awaits_at_top_level(path: &Path, text: &str) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn visit_await_expression(&mut self, _: &AwaitExpression<'a>) {
            self.0 = true;
        }
        fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
        fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
    }
    let mut finder = Finder(false);
    finder.visit_program(&parse(&Allocator::default(), path, text).program);
    finder.0
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

fn parse<'a>(allocator: &'a Allocator, path: &Path, text: &'a str) -> ParserReturn<'a> {
    let language = SourceType::from_path(path).unwrap_or_default().with_unambiguous(true);
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    Parser::new(allocator, text, language).with_options(options).parse()
}

/// The exports of a CommonJS file, in the shapes that Node looks for.
///
/// <https://nodejs.org/docs/latest-v20.x/api/esm.html#commonjs-namespaces>
#[derive(Default)]
pub(super) struct Exports {
    pub(super) names: Vec<String>,
    /// The specifiers of the modules whose exports it takes over.
    pub(super) passed_on: Vec<String>,
    required: Vec<String>,
    /// It assigns to `exports[key]` or defines that, which is how Babel and Rollup write `export *`.
    copies_in_a_loop: bool,
}

pub(super) fn find_exports(path: &Path, text: &str) -> Exports {
    let mut exports = Exports::default();
    exports.visit_program(&parse(&Allocator::default(), path, text).program);
    if exports.copies_in_a_loop {
        exports.passed_on.append(&mut exports.required);
    }
    exports
}

impl Exports {
    /// `value` becomes `module.exports`, or is spread into it.
    fn take_over(&mut self, value: &Expression<'_>) {
        match value.get_inner_expression() {
            Expression::CallExpression(call) => self.passed_on.extend(required_by(call)),
            Expression::ObjectExpression(object) => {
                object.properties.iter().for_each(|property| match property {
                    ObjectPropertyKind::ObjectProperty(it) => {
                        self.names.extend(it.key.static_name().map(String::from))
                    }
                    ObjectPropertyKind::SpreadProperty(spread) => self.take_over(&spread.argument),
                })
            }
            _ => {}
        }
    }
}

impl<'a> Visit<'a> for Exports {
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        match it.left.as_member_expression() {
            Some(member) if is_module_exports(member) => self.take_over(&it.right),
            Some(member) if is_exports(member.object()) => match member.static_property_name() {
                Some(name) => self.names.push(name.into()),
                None => self.copies_in_a_loop = true,
            },
            _ => {}
        }
        walk::walk_assignment_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.required.extend(required_by(it));
        let argument = |index: usize| it.arguments.get(index).and_then(Argument::as_expression);
        match (it.callee_name(), argument(0), argument(1)) {
            (Some("defineProperty"), Some(object), Some(key)) if is_exports(object) => match key {
                Expression::StringLiteral(name) => self.names.push(name.value.to_string()),
                _ => self.copies_in_a_loop = true,
            },
            // TypeScript's helpers for `export *`.
            (Some("__exportStar" | "__export"), Some(source), _) => self.take_over(source),
            _ => {}
        }
        walk::walk_call_expression(self, it);
    }
}

fn required_by(call: &CallExpression<'_>) -> Option<String> {
    call.common_js_require().map(|specifier| specifier.value.to_string())
}

fn is_exports(expression: &Expression<'_>) -> bool {
    expression.is_specific_id("exports") || expression.as_member_expression().is_some_and(is_module_exports)
}

fn is_module_exports(member: &MemberExpression<'_>) -> bool {
    member.is_specific_member_access("module", "exports")
}
