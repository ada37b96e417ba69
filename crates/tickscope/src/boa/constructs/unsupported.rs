//! Syntax that Boa lacks.

use oxc::ast::AstKind;
use oxc::ast::ast::{ImportDeclaration, ImportExpression, ImportPhase, Statement};

use crate::boa::{Edits, Pass};

pub(super) struct Unsupported;

impl Pass for Unsupported {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            // Boa takes it for `const`, and never disposes of anything.
            AstKind::VariableDeclaration(it) if it.kind.is_using() => edits.refuse(
                it.span.start,
                "`using` declarations",
                "declare it with `const`, and dispose of it in a `finally` block",
            ),
            // Boa evaluates the module at once.
            AstKind::ImportDeclaration(ImportDeclaration {
                phase: Some(ImportPhase::Defer), span, ..
            })
            | AstKind::ImportExpression(ImportExpression { phase: Some(ImportPhase::Defer), span, .. }) => {
                edits.refuse(span.start, "`import defer`", "use `import()` where the module is first needed");
            }
            AstKind::Decorator(it) => edits.refuse(it.span.start, "standard decorators", DECORATORS),
            AstKind::AccessorProperty(it) => edits.refuse(it.span.start, "`accessor` fields", DECORATORS),
            // Boa refuses a module that ends with `export { x }` and no semicolon.
            AstKind::Program(it) if it.body.last().is_some_and(Statement::is_module_declaration) => {
                edits.insert(edits.text().len() as u32, "\n;");
            }
            _ => {}
        }
    }
}

const DECORATORS: &str = "browsers and Node don't either; build the code first, \
    or write TypeScript with \"experimentalDecorators\": true in tsconfig.json";
