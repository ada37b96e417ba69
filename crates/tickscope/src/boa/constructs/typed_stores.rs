//! `bytes[i] = 2 ** 64` stores all ones. In code that names a typed array of 8 or 16 bits, a huge number first goes
//! through the hook in `built_ins/typed_arrays.rs`. In a package, that is only a product, a power or a literal.

use oxc::ast::AstKind;
use oxc::ast::ast::{AssignmentOperator, AssignmentTarget, BinaryOperator, Expression};
use oxc::span::GetSpan;

use super::spelled;
use crate::boa::hooks::{HOOKS, SCRATCH, STORING};
use crate::boa::{Edits, Pass, Spans};

pub(super) struct TypedStores<'s> {
    guarded: &'s Spans,
    names_one: bool,
}

impl<'s> TypedStores<'s> {
    pub(super) fn new(guarded: &'s Spans) -> Self {
        Self { guarded, names_one: false }
    }
}

fn may_be_huge(value: &Expression<'_>) -> bool {
    match value.without_parentheses() {
        Expression::NumericLiteral(it) => it.value > 9e18,
        Expression::BinaryExpression(it) => match it.operator {
            BinaryOperator::Multiplication | BinaryOperator::Exponential => true,
            BinaryOperator::Addition => may_be_huge(&it.left) || may_be_huge(&it.right),
            _ => false,
        },
        _ => false,
    }
}

impl Pass for TypedStores<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if let AstKind::Program(_) = node {
            self.names_one = ["nt8Array", "nt16Array"].iter().any(|name| edits.text().contains(name));
        }
        // Only as a statement, since the assignment's own value would change too.
        if let AstKind::ExpressionStatement(statement) = node
            && self.names_one
            && edits.can_use_hooks()
            && let Expression::AssignmentExpression(it) = &statement.expression
            && it.operator == AssignmentOperator::Assign
            && (self.guarded.contains(statement.span.start) || may_be_huge(&it.right))
            && let AssignmentTarget::ComputedMemberExpression(target) = &it.left
            && let Expression::Identifier(object) = &target.object
        {
            let object = spelled(&object.name, edits);
            let after =
                format!("))==\"number\"&&{SCRATCH}>9e18?{HOOKS}.{STORING}({object},{SCRATCH}):{SCRATCH})");
            edits.wrap(it.right.span(), &format!("(typeof({SCRATCH}=(0,"), &after, it.span.start);
        }
    }
}
