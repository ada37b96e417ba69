//! Boa keeps a local variable in a register, and uses that register as an operand without copying it.
//!
//! So `i + i++` reads its left side late, and `s++` gives the old value without making a number of it. Likewise, a
//! template converts its values only at its end, so that `${list} ${list.pop()}` shows the shorter list.

use oxc::ast::AstKind;
use oxc::ast::ast::{ArrowFunctionExpression, Expression, Function, SimpleAssignmentTarget};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use super::spelled;
use crate::boa::{Edits, Pass};

#[derive(Default)]
pub(super) struct Operands {
    /// Where the updates begin whose values nothing uses.
    discarded: FxHashSet<u32>,
    /// Where the templates begin that have a tag.
    tagged: FxHashSet<u32>,
}

impl Operands {
    fn discard(&mut self, expression: &Expression<'_>) {
        match expression {
            Expression::UpdateExpression(it) => _ = self.discarded.insert(it.span.start),
            Expression::SequenceExpression(it) => {
                it.expressions.last().into_iter().for_each(|it| self.discard(it))
            }
            _ => {}
        }
    }
}

impl Pass for Operands {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::BinaryExpression(it) => {
                if let Expression::Identifier(left) = &it.left
                    && writes(&it.right, &left.name)
                {
                    edits.wrap(left.span, "(", ")", left.span.start);
                }
            }
            AstKind::TaggedTemplateExpression(it) => _ = self.tagged.insert(it.quasi.span.start),
            AstKind::TemplateLiteral(it) if !self.tagged.remove(&it.span.start) => {
                let last_effect =
                    it.expressions.iter().skip(1).rposition(has_effects).map_or(0, |index| index + 1);
                for value in it.expressions[..last_effect].iter().filter(|it| !it.is_literal()) {
                    edits.wrap(value.span(), "`${", "}`", value.span().start);
                }
            }
            AstKind::ExpressionStatement(it) => self.discard(&it.expression),
            AstKind::ForStatement(it) => it.update.iter().for_each(|it| self.discard(it)),
            AstKind::SequenceExpression(it) => {
                it.expressions.iter().rev().skip(1).for_each(|it| self.discard(it))
            }
            // A variable inside `with` is never in a register.
            AstKind::UpdateExpression(it) if !it.prefix && edits.can_use_hooks() => {
                if let SimpleAssignmentTarget::AssignmentTargetIdentifier(target) = &it.argument
                    && !self.discarded.remove(&it.span.start)
                {
                    let name = spelled(&target.name, edits);
                    edits.wrap(it.span, &format!("({name}=- -{name},"), ")", it.span.start);
                }
            }
            _ => {}
        }
    }
}

/// A variable that a nested function writes is in no register.
fn writes(expression: &Expression<'_>, name: &str) -> bool {
    struct Finder<'n>(&'n str, bool);
    impl<'a> Visit<'a> for Finder<'_> {
        fn enter_node(&mut self, node: AstKind<'a>) {
            self.1 |=
                matches!(node, AstKind::AssignmentTargetPropertyIdentifier(it) if it.binding.name == self.0);
        }
        fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
            self.1 |=
                matches!(it, SimpleAssignmentTarget::AssignmentTargetIdentifier(it) if it.name == self.0);
            walk::walk_simple_assignment_target(self, it);
        }
        fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
        fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
    }
    let mut finder = Finder(name, false);
    finder.visit_expression(expression);
    finder.1
}

fn has_effects(expression: &Expression<'_>) -> bool {
    struct Finder(bool);
    impl<'a> Visit<'a> for Finder {
        fn enter_node(&mut self, node: AstKind<'a>) {
            use AstKind as K;
            self.0 |=
                matches!(node, K::CallExpression(_) | K::NewExpression(_) | K::TaggedTemplateExpression(_))
                    || matches!(node, K::AwaitExpression(_) | K::YieldExpression(_))
                    || super::targets::changed_object(node).is_some();
        }
        fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
        fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
    }
    let mut finder = Finder(false);
    finder.visit_expression(expression);
    finder.0
}
