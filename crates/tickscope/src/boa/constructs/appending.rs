//! `text += more` goes through the hook in `built_ins/strings.rs`, where the code shows that it is about strings.

use oxc::ast::AstKind;
use oxc::ast::ast::{AssignmentOperator, AssignmentTarget, BinaryOperator, Expression};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::spelled;
use crate::boa::hooks::{ABSENT, APPEND, HOOKS};
use crate::boa::{Edits, Pass};

#[derive(Default)]
pub(super) struct Appending {
    /// The variables and properties that are seen to start as a string. Scopes are ignored, since the hook adds anything.
    strings: FxHashSet<String>,
}

impl Pass for Appending {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::VariableDeclarator(it) if it.init.as_ref().is_some_and(is_string) => {
                self.strings.extend(it.id.get_identifier_name().map(|name| name.to_string()));
            }
            AstKind::PropertyDefinition(it) if it.value.as_ref().is_some_and(is_string) => {
                self.strings.extend(it.key.name().map(String::from));
            }
            AstKind::ObjectProperty(it) if it.value.is_specific_string_literal("") => {
                self.strings.extend(it.key.name().map(String::from));
            }
            AstKind::AssignmentExpression(it) if it.operator.is_assign() && is_string(&it.right) => {
                self.strings.extend(it.left.get_identifier_name().map(String::from));
            }
            AstKind::AssignmentExpression(it)
                if it.operator == AssignmentOperator::Addition
                    && it.left.span().start == it.span.start
                    && edits.can_use_hooks() =>
            {
                let starts_as_one =
                    it.left.get_identifier_name().is_some_and(|name| self.strings.contains(name));
                if (starts_as_one || is_string(&it.right))
                    && let Some(old) = read_again(&it.left, edits)
                {
                    let operator = Span::new(it.left.span().end, it.right.span().start);
                    edits.replace(operator, format!("={HOOKS}.{APPEND}({old},"), it.span.start);
                    edits.wrap(it.span, "", ")", it.span.start);
                }
            }
            _ => {}
        }
    }
}

fn is_string(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::BinaryExpression(it) if it.operator == BinaryOperator::Addition => {
            is_string(&it.right) || is_string(&it.left)
        }
        other => other.is_string_literal(),
    }
}

/// Code that reads the target, if naming it a second time does nothing more.
fn read_again(target: &AssignmentTarget<'_>, edits: &Edits<'_>) -> Option<String> {
    let object = |object: &Expression<'_>| match object {
        Expression::ThisExpression(_) => Some("this".to_owned()),
        Expression::Identifier(it) => Some(format!("({0}??{HOOKS}.{ABSENT}({0}))", spelled(&it.name, edits))),
        _ => None,
    };
    match target {
        AssignmentTarget::AssignmentTargetIdentifier(it) => Some(spelled(&it.name, edits)),
        AssignmentTarget::StaticMemberExpression(it) => {
            Some(format!("{}[\"{}\"]", object(&it.object)?, it.property.name))
        }
        AssignmentTarget::PrivateFieldExpression(it) => {
            Some(format!("{}.#{}", object(&it.object)?, it.field.name))
        }
        _ => None,
    }
}
