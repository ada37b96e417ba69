//! Edits that notice a wrong value just before Boa would. `checks.rs` has what they call.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    Argument, ArrayExpressionElement, AssignmentTarget, AssignmentTargetProperty, BindingPattern,
    ChainElement, Expression, ForOfStatement, ObjectPattern,
};
use oxc::span::{GetSpan, Span};

use super::checks::VALUE;
use super::printer::print;
use crate::boa::constructs::{is_standard_global, spelled};
use crate::boa::hooks::{ABSENT, ASYNC_ITERABLE, FAIL, HOOKS, ITERABLE, SCRATCH};
use crate::boa::{Edits, Pass, Spans};

pub(in crate::boa) struct Guards<'s>(&'s Spans);

impl<'s> Guards<'s> {
    pub(in crate::boa) fn new(guarded: &'s Spans) -> Self {
        Self(guarded)
    }
}

impl Pass for Guards<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            _ if !edits.can_use_hooks() || !self.0.contains(node.span().start) => {}
            AstKind::StaticMemberExpression(it) if !it.optional => {
                access(&it.object, it.property.span, edits)
            }
            AstKind::ComputedMemberExpression(it) if !it.optional => {
                access(&it.object, it.expression.span(), edits)
            }
            AstKind::ForOfStatement(it) => iteration(it, edits),
            AstKind::ArrayExpression(it) => it.elements.iter().for_each(|element| {
                if let ArrayExpressionElement::SpreadElement(spread) = element {
                    iterable(&spread.argument, &[named_not_iterable(&spread.argument)], edits);
                }
            }),
            AstKind::CallExpression(it) => spread_arguments(&it.arguments, edits),
            AstKind::NewExpression(it) => spread_arguments(&it.arguments, edits),
            AstKind::YieldExpression(it) if it.delegate && !edits.in_async_function() => {
                it.argument.iter().for_each(|inner| iterable(inner, &[], edits));
            }
            AstKind::VariableDeclarator(it) => {
                it.init.iter().for_each(|value| declaration(&it.id, value, edits))
            }
            AstKind::AssignmentExpression(it) => assignment(&it.left, &it.right, edits),
            // Neither of these calls has a position, by which to name what isn't a function.
            AstKind::ChainExpression(it) => {
                if let ChainElement::CallExpression(call) = &it.expression {
                    edits.wrap(it.span, &format!("({SCRATCH}="), ")", call.callee.span().end);
                }
            }
            AstKind::TaggedTemplateExpression(it) => {
                edits.wrap(it.span, &format!("({SCRATCH}="), ")", it.tag.span().end)
            }
            _ => {}
        }
    }
}

/// Whether what follows is skipped when a `?.` inside finds nothing.
pub(super) fn is_optional(expression: &Expression<'_>) -> bool {
    match expression {
        Expression::CallExpression(it) => it.optional || is_optional(&it.callee),
        other => other.as_member_expression().is_some_and(|it| it.optional() || is_optional(it.object())),
    }
}

fn may_be_nullish(expression: &Expression<'_>) -> bool {
    use Expression as E;
    match expression.without_parentheses() {
        E::NullLiteral(_) => true,
        E::ArrayExpression(_) | E::ObjectExpression(_) | E::NewExpression(_) | E::TemplateLiteral(_) => false,
        E::ClassExpression(_) | E::Super(_) | E::ImportMeta(_) | E::ImportExpression(_) => false,
        other => !(other.is_literal() || other.is_function() || is_standard_global(other)),
    }
}

/// Makes `value` give way to a call of `hook` if it is `null` or `undefined`.
fn if_nullish(value: &Expression<'_>, hook: &str, argument: &str, means: u32, edits: &mut Edits<'_>) {
    let (before, joint, again) = match value {
        _ if !may_be_nullish(value) => return,
        Expression::Identifier(it) => ("(".into(), "", spelled(&it.name, edits)),
        Expression::ThisExpression(_) => ("(".into(), "", "this".into()),
        _ => (format!("(({SCRATCH}="), ")", SCRATCH.into()),
    };
    edits.wrap(value.span(), "", &format!("{joint}??{HOOKS}.{hook}({again}{argument}))"), means);
    edits.wrap(value.span(), &before, "", value.span().start);
}

fn access(object: &Expression<'_>, key: Span, edits: &mut Edits<'_>) {
    if !is_optional(object) {
        if_nullish(object, ABSENT, "", key.start, edits);
    }
}

fn arguments(messages: &[String]) -> String {
    messages.iter().map(|message| format!(",{}", serde_json::Value::from(&**message))).collect()
}

/// The first message is for any wrong value, unless a second is for `null` and `undefined`.
fn iterable(value: &Expression<'_>, messages: &[String], edits: &mut Edits<'_>) {
    if !matches!(value, Expression::ArrayExpression(_) | Expression::StringLiteral(_)) {
        let after = format!("{})", arguments(messages));
        edits.wrap(value.span(), &format!(" {HOOKS}.{ITERABLE}("), &after, value.span().start);
    }
}

fn named_not_iterable(value: &Expression<'_>) -> String {
    match value.without_parentheses() {
        Expression::CallExpression(it) => {
            format!("{} is not a function or its return value is not iterable", print(&it.callee))
        }
        other => format!("{} is not iterable", print(other)),
    }
}

fn iteration(it: &ForOfStatement<'_>, edits: &mut Edits<'_>) {
    if !it.r#await {
        return iterable(&it.right, &[named_not_iterable(&it.right)], edits);
    }
    let messages = [
        named_not_iterable(&it.right).replace("not iterable", "not async iterable"),
        format!("Cannot read properties of {VALUE} (reading 'Symbol(Symbol.asyncIterator)')"),
    ];
    let after = format!("{})", arguments(&messages));
    edits.wrap(it.right.span(), &format!(" {HOOKS}.{ASYNC_ITERABLE}("), &after, it.span.start);
}

fn spread_arguments(list: &[Argument<'_>], edits: &mut Edits<'_>) {
    let spreads = Vec::from_iter(list.iter().filter_map(|argument| match argument {
        Argument::SpreadElement(spread) => Some(&spread.argument),
        _ => None,
    }));
    match spreads[..] {
        [last] if list.last().is_some_and(Argument::is_spread) => {
            let any = "Spread syntax requires ...iterable[Symbol.iterator] to be a function".to_owned();
            iterable(
                last,
                &[any, format!("{} is not iterable (cannot read property {VALUE})", print(last))],
                edits,
            );
        }
        _ => spreads.iter().for_each(|spread| iterable(spread, &[], edits)),
    }
}

fn declaration(pattern: &BindingPattern<'_>, value: &Expression<'_>, edits: &mut Edits<'_>) {
    match pattern {
        BindingPattern::ObjectPattern(pattern) => destructuring(first_key(pattern), value, edits),
        BindingPattern::ArrayPattern(_) => {
            let callee = if let Expression::CallExpression(call) = value { &call.callee } else { value };
            let messages =
                Vec::from_iter((!callee.is_member_expression()).then(|| named_not_iterable(value)));
            iterable(value, &messages, edits);
        }
        _ => {}
    }
}

fn assignment(target: &AssignmentTarget<'_>, value: &Expression<'_>, edits: &mut Edits<'_>) {
    match target {
        AssignmentTarget::ObjectAssignmentTarget(pattern) => {
            let key = pattern.properties.first().and_then(|first| match first {
                AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                    Some((it.binding.name.to_string(), it.init.is_some()))
                }
                AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                    Some((it.name.static_name()?.into(), false))
                }
            });
            destructuring(key, value, edits);
        }
        AssignmentTarget::ArrayAssignmentTarget(_) => iterable(value, &[], edits),
        _ => {}
    }
}

/// Its name, and whether it has a default.
fn first_key(pattern: &ObjectPattern<'_>) -> Option<(String, bool)> {
    let first = pattern.properties.first()?;
    Some((first.key.static_name()?.into(), first.value.is_assignment_pattern()))
}

fn destructuring(first_key: Option<(String, bool)>, value: &Expression<'_>, edits: &mut Edits<'_>) {
    let message = match first_key {
        Some((key, true)) => format!("Cannot read properties of {VALUE} (reading '{key}')"),
        Some((key, false)) => {
            format!("Cannot destructure property '{key}' of '{}' as it is {VALUE}.", print(value))
        }
        None => format!("Cannot destructure '{}' as it is {VALUE}.", print(value)),
    };
    if_nullish(value, FAIL, &arguments(&[message]), value.span().start, edits);
}
