//! Places where the code must call back: see `hooks.rs`.

use oxc::ast::AstKind;
use oxc::ast::ast::{Argument, MemberExpression, TryStatement, UnaryOperator};
use oxc::span::{GetSpan, Span};

use super::spelled;
use crate::boa::built_ins::literal_stand_in;
use crate::boa::hooks::{CAUGHT, DELEGATE, DELETING, EVALUATED, HOOKS, SCRATCH};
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
                if let Some(member) = it.argument.without_parentheses().as_member_expression() {
                    announce_deletion(member, edits);
                }
            }
            AstKind::RegExpLiteral(it) => {
                let pattern = Span::sized(it.span.start + 1, it.regex.pattern.text.len() as u32);
                let flags = Span::new(pattern.end + 1, it.span.end).source_text(edits.text());
                if let Some(stand_in) = literal_stand_in(pattern.source_text(edits.text()), flags) {
                    edits.replace(pattern, stand_in, it.span.start);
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

/// The hook gets the object and the key.
fn announce_deletion(member: &MemberExpression<'_>, edits: &mut Edits<'_>) {
    let (object, start) = (member.object(), member.span().start);
    let before = format!(" {HOOKS}.{DELETING}(");
    match member {
        _ if object.is_super() => {}
        MemberExpression::StaticMemberExpression(it) => {
            edits.wrap(object.span(), &before, &format!(",\"{}\")", it.property.name), start);
        }
        MemberExpression::ComputedMemberExpression(it) => {
            let key = it.expression.span();
            edits.wrap(Span::new(start, key.end), &before, &format!("))[{SCRATCH}"), start);
            edits.replace(Span::new(object.span().end, key.start), format!(",{SCRATCH}=(0,"), start);
        }
        MemberExpression::PrivateFieldExpression(_) => {}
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
