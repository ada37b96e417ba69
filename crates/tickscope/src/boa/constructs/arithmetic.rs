//! Boa's shortcuts for two integers go wrong: `0 / -3` is `0`, `-(2 ** 31) % -1` panics, and `10 ** 308` is inexact.
//! Also, `1 ** NaN` is `1`.

use oxc::ast::AstKind;
use oxc::ast::ast::{BinaryOperator, Expression};
use oxc::span::{GetSpan, Span};

use super::spelled;
use crate::boa::hooks::{HOOKS, POWER, SCRATCH};
use crate::boa::{Edits, Pass};

pub(super) struct Arithmetic;

impl Pass for Arithmetic {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        let (operator, left, right) = match node {
            AstKind::BinaryExpression(it) => (Some(it.operator), Some(&it.left), &it.right),
            AstKind::AssignmentExpression(it) => (it.operator.to_binary_operator(), None, &it.right),
            _ => return,
        };
        // Negating a number twice makes a float of it.
        match (operator, left) {
            _ if !edits.can_use_hooks() => {}
            (Some(BinaryOperator::Division), _)
                if may_be_negative(right)
                    && left.and_then(literal).is_none_or(|dividend| dividend == 0.0) =>
            {
                adjust(right, "(typeof", "==\"number\"&&@<0?- -@:@)", edits);
            }
            (Some(BinaryOperator::Remainder), _) if may_be_negative(right) => {
                adjust(right, "(", "===-1?1:@)", edits)
            }
            (Some(BinaryOperator::Exponential), _) if is_exact_power(left, right) => {}
            (Some(BinaryOperator::Exponential), Some(left)) => {
                let operator = Span::new(left.span().end, right.span().start);
                edits.wrap(node.span(), &format!(" {HOOKS}.{POWER}("), ")", operator.start);
                edits.replace(operator, ",".into(), operator.start);
            }
            (Some(BinaryOperator::Exponential), None) => {
                adjust(right, "(typeof", "==\"number\"?- -@:@)", edits)
            }
            _ => {}
        }
    }
}

fn literal(expression: &Expression<'_>) -> Option<f64> {
    if let Expression::NumericLiteral(it) = expression { Some(it.value) } else { None }
}

fn is_exact_power(base: Option<&Expression<'_>>, exponent: &Expression<'_>) -> bool {
    match (base.and_then(literal), literal(exponent)) {
        (_, Some(2.0)) => true,
        (Some(base), Some(exponent)) => base.fract() == 0.0 && base.powf(exponent) <= 2_f64.powi(53),
        _ => false,
    }
}

fn may_be_negative(expression: &Expression<'_>) -> bool {
    let is_length =
        matches!(expression, Expression::StaticMemberExpression(it) if it.property.name == "length");
    !is_length && !expression.is_literal()
}

/// In `after`, `@` stands for the operand's value.
fn adjust(operand: &Expression<'_>, before: &str, after: &str, edits: &mut Edits<'_>) {
    let (before, value) = match operand {
        Expression::Identifier(it) => (format!("{before}("), spelled(&it.name, edits)),
        _ => (format!("{before}({SCRATCH}="), SCRATCH.to_owned()),
    };
    edits.wrap(operand.span(), &before, &format!("){}", after.replace('@', &value)), operand.span().start);
}
