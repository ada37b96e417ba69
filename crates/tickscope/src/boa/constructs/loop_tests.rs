//! Boa reads a constant in a loop's test only once, and takes an import for a constant. So `while (count < 3)` misses
//! the changes that the other module makes. It does so only if the test has no parentheses.

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, Statement};
use rustc_hash::FxHashSet;

use crate::boa::{Edits, Pass};

#[derive(Default)]
pub(super) struct LoopTests {
    imported: FxHashSet<String>,
}

impl Pass for LoopTests {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        let test = match node {
            AstKind::Program(it) => {
                let imports = it.body.iter().filter_map(|it| match it {
                    Statement::ImportDeclaration(it) => it.specifiers.as_ref(),
                    _ => None,
                });
                return self.imported.extend(imports.flatten().map(|it| it.local().name.to_string()));
            }
            AstKind::WhileStatement(it) => Some(&it.test),
            AstKind::DoWhileStatement(it) => Some(&it.test),
            AstKind::ForStatement(it) => it.test.as_ref(),
            _ => None,
        };
        let is_import = |side: &Expression<'_>| matches!(side, Expression::Identifier(it) if self.imported.contains(&*it.name));
        if let Some(Expression::BinaryExpression(test)) = test
            && (is_import(&test.left) || is_import(&test.right))
        {
            edits.wrap(test.span, "(", ")", test.span.start);
        }
    }
}
