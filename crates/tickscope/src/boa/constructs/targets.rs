//! What a node assigns to.

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, ForStatementLeft, SimpleAssignmentTarget, UnaryOperator};

/// Calls `found` with each variable or property that the node itself assigns to.
pub(super) fn for_each_target<'a>(node: AstKind<'a>, found: impl FnMut(&'a SimpleAssignmentTarget<'a>)) {
    let target = match node {
        AstKind::AssignmentExpression(it) => it.left.as_simple_assignment_target(),
        AstKind::UpdateExpression(it) => Some(&it.argument),
        AstKind::AssignmentTargetWithDefault(it) => it.binding.as_simple_assignment_target(),
        AstKind::AssignmentTargetPropertyProperty(it) => it.binding.as_simple_assignment_target(),
        AstKind::AssignmentTargetRest(it) => it.target.as_simple_assignment_target(),
        AstKind::ArrayAssignmentTarget(it) => {
            return it
                .elements
                .iter()
                .flatten()
                .filter_map(|it| it.as_simple_assignment_target())
                .for_each(found);
        }
        _ => loop_target(node).and_then(ForStatementLeft::as_simple_assignment_target),
    };
    target.into_iter().for_each(found);
}

fn loop_target<'a>(node: AstKind<'a>) -> Option<&'a ForStatementLeft<'a>> {
    match node {
        AstKind::ForInStatement(it) => Some(&it.left),
        AstKind::ForOfStatement(it) => Some(&it.left),
        _ => None,
    }
}

/// The `a` of `a.b = c`, `a.b++` or `delete a.b`.
pub(super) fn changed_object<'a>(node: AstKind<'a>) -> Option<&'a Expression<'a>> {
    let mut member = match node {
        AstKind::UnaryExpression(it) if it.operator == UnaryOperator::Delete => {
            it.argument.as_member_expression()
        }
        _ => None,
    };
    for_each_target(node, |target| member = member.or(target.as_member_expression()));
    member.map(|member| member.object().without_parentheses())
}
