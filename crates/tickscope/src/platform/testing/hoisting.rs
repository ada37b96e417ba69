//! The statements that Vitest and Jest move above a file's imports, so that mocks are in place for them.
//!
//! <https://vitest.dev/api/vi#vi-mock>, <https://jestjs.io/docs/manual-mocks#using-with-es-module-imports>

use oxc::ast::ast::{
    CallExpression, Expression, ExpressionStatement, ImportExpression, Program, Statement,
    VariableDeclaration,
};
use oxc::ast_visit::{Visit, walk};
use oxc::span::{GetSpan, Span};

pub(super) const FRAMEWORKS: [&str; 2] = ["vitest", "@jest/globals"];

/// In the order in which they are to run.
pub(super) fn find(program: &Program<'_>) -> Vec<Span> {
    let mut vitest = VitestMocks::default();
    vitest.visit_program(program);
    let mut spans = vitest.0;
    let is_jest_mock = |statement: &Statement<'_>| matches!(statement, Statement::ExpressionStatement(it) if is_jest_mock(&it.expression));
    if program.body.iter().any(is_jest_mock) {
        let is_needed = |statement: &&Statement<'_>| match statement {
            Statement::VariableDeclaration(it) => {
                it.declarations.iter().all(|it| it.init.as_ref().is_some_and(is_for_factories))
                    && it.kind.is_const()
            }
            _ => false,
        };
        spans.extend(program.body.iter().filter(is_needed).map(GetSpan::span));
        spans.extend(program.body.iter().filter(|it| is_jest_mock(it)).map(GetSpan::span));
    }
    spans
}

/// The `import('./a')` of `vi.mock(import('./a'))`, which only names a module.
pub(super) fn import_as_path<'c, 'a>(call: &'c CallExpression<'a>) -> Option<&'c ImportExpression<'a>> {
    vi_method(call).filter(|name| matches!(*name, "mock" | "unmock" | "doMock" | "doUnmock"))?;
    match awaited(call.arguments.first()?.as_expression()?) {
        Expression::ImportExpression(import) => Some(import),
        _ => None,
    }
}

fn awaited<'e, 'a>(expression: &'e Expression<'a>) -> &'e Expression<'a> {
    if let Expression::AwaitExpression(it) = expression { &it.argument } else { expression }
}

fn vi_method<'a>(call: &CallExpression<'a>) -> Option<&'a str> {
    let method = call.callee.as_member_expression()?;
    ["vi", "vitest"]
        .iter()
        .any(|name| method.object().is_specific_id(name))
        .then(|| method.static_property_name())?
}

fn calls_vi(expression: &Expression<'_>, methods: &[&str]) -> bool {
    matches!(awaited(expression), Expression::CallExpression(call) if vi_method(call).is_some_and(|name| methods.contains(&name)))
}

/// Calls may be chained, as in `jest.mock('a').mock('b')`.
fn is_jest_mock(expression: &Expression<'_>) -> bool {
    let Expression::CallExpression(call) = expression else { return false };
    call.callee.as_member_expression().is_some_and(|method| {
        matches!(method.static_property_name(), Some("mock" | "unmock" | "deepUnmock" | "enableAutomock"))
            && (method.object().is_specific_id("jest") || is_jest_mock(method.object()))
    })
}

/// A constant that moves with Jest's mocks, so that they can read it.
fn is_for_factories(value: &Expression<'_>) -> bool {
    match value {
        Expression::CallExpression(call) => {
            call.common_js_require().is_some_and(|it| FRAMEWORKS.contains(&&*it.value))
        }
        _ => value.is_literal(),
    }
}

/// Vitest moves its calls from any depth.
#[derive(Default)]
struct VitestMocks(Vec<Span>);

impl<'a> Visit<'a> for VitestMocks {
    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        match calls_vi(&it.expression, &["mock", "unmock", "hoisted"]) {
            true => self.0.push(it.span),
            false => walk::walk_expression_statement(self, it),
        }
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        match it
            .declarations
            .iter()
            .filter_map(|it| it.init.as_ref())
            .any(|value| calls_vi(value, &["hoisted"]))
        {
            true => self.0.push(it.span),
            false => walk::walk_variable_declaration(self, it),
        }
    }
}
