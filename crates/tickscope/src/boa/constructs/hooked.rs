//! Places where the code must call back: see `hooks.rs`.

use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, TryStatement, UnaryOperator};
use oxc::span::GetSpan;

use super::spelled;
use crate::boa::hooks::{CAUGHT, DELEGATE, DELETING, EVALUATED, HOOKS};
use crate::boa::{Edits, Pass};

pub(super) struct Hooked;

impl Pass for Hooked {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            _ if !edits.can_use_hooks() => {}
            AstKind::TryStatement(it) => reword_what_is_caught(it, edits),
            AstKind::CallExpression(it) if it.callee.is_specific_id("eval") => {
                if let Some(code) = it.arguments.first().and_then(Argument::as_expression) {
                    edits.wrap(code.span(), &format!("{HOOKS}.{EVALUATED}(eval,"), ")", it.span.start);
                }
            }
            AstKind::UnaryExpression(it) if it.operator == UnaryOperator::Delete => {
                if let Some(member) = it.argument.get_member_expr().filter(|member| !member.optional())
                    && let Some(name) = member.static_property_name()
                    && member
                        .object()
                        .as_member_expression()
                        .is_some_and(|it| it.static_property_name() == Some("prototype"))
                {
                    let after = format!(",{})", serde_json::Value::from(name));
                    edits.wrap(
                        member.object().span(),
                        &format!(" {HOOKS}.{DELETING}("),
                        &after,
                        it.span.start,
                    );
                }
            }
            AstKind::YieldExpression(it) if it.delegate && edits.in_async_function() => {
                if let Some(inner) = &it.argument {
                    edits.wrap(inner.span(), &format!(" {HOOKS}.{DELEGATE}("), ")", it.span.start);
                }
            }
            _ => {}
        }
    }
}

fn reword_what_is_caught(it: &TryStatement<'_>, edits: &mut Edits<'_>) {
    let Some((clause, parameter)) = it.handler.as_ref().and_then(|it| Some((it, it.param.as_ref()?))) else {
        return;
    };
    if let Some(name) = parameter.pattern.get_binding_identifier() {
        let name = spelled(&name.name, edits);
        edits.insert(clause.body.span.start + 1, &format!("{HOOKS}.{CAUGHT}({name});"));
    } else {
        // A pattern reads the error before the block begins.
        let after = format!("catch(e){{{HOOKS}.{CAUGHT}(e);throw e}}}}");
        edits.wrap(it.block.span, "{try", &after, it.span.start);
    }
}
