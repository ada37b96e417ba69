//! Places where Boa loses track of what an expression refers to.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    Expression, ForStatementLeft, MethodDefinition, MethodDefinitionKind, Statement, UnaryOperator,
};
use oxc::span::{GetSpan, Span};

use super::spelled;
use super::targets::for_each_target;
use crate::boa::hooks::{HOOKS, SCRATCH};
use crate::boa::{Edits, Pass};

pub(super) struct References;

impl Pass for References {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::ArrayAssignmentTarget(_)
            | AstKind::AssignmentTargetPropertyProperty(_)
            | AstKind::AssignmentTargetRest(_) => {
                for_each_target(node, |target| unwrap_target(target.span(), node.span(), edits));
            }
            AstKind::TaggedTemplateExpression(it) => {
                match it.tag.without_parentheses().as_member_expression() {
                    Some(tag) if tag.object().is_super() => {
                        edits.wrap(it.tag.span(), "", ".bind(this)", it.span.start)
                    }
                    Some(_) => unwrap(&it.tag, edits),
                    None => {}
                }
            }
            AstKind::UnaryExpression(it)
                if it.operator == UnaryOperator::Delete
                    && matches!(it.argument.without_parentheses(), Expression::ChainExpression(_)) =>
            {
                unwrap(&it.argument, edits);
            }
            AstKind::MethodDefinition(it) if it.key.is_private_identifier() => give_home(it, edits),
            AstKind::ForInStatement(it) => assign_in_body(&it.left, &it.body, edits),
            AstKind::ForOfStatement(it) => assign_in_body(&it.left, &it.body, edits),
            _ => {}
        }
    }
}

/// Boa refuses `[(a)] = b`. The tree has no node for those parentheses.
fn unwrap_target(target: Span, within: Span, edits: &mut Edits<'_>) {
    let (mut start, mut end) = (target.start, target.end);
    loop {
        let before = Span::new(within.start, start).source_text(edits.text()).trim_end();
        let after = Span::new(end, within.end).source_text(edits.text()).trim_start();
        if !(before.ends_with('(') && after.starts_with(')')) {
            return;
        }
        (start, end) = (within.start + before.len() as u32 - 1, within.end - after.len() as u32 + 1);
        edits.replace(Span::sized(start, 1), " ".into(), start);
        edits.replace(Span::sized(end - 1, 1), " ".into(), start);
    }
}

/// In parentheses, a template's tag loses its `this`, and `delete a?.b` deletes nothing.
fn unwrap(expression: &Expression<'_>, edits: &mut Edits<'_>) {
    let (outer, inner) = (expression.span(), expression.without_parentheses());
    let is_safe =
        |text: &str| !text.starts_with(['{']) && !text.starts_with("function") && !text.starts_with("class");
    if outer != inner.span() && is_safe(inner.span().source_text(edits.text())) {
        edits.replace(Span::new(outer.start, inner.span().start), " ".into(), outer.start);
        edits.replace(Span::new(inner.span().end, outer.end), " ".into(), outer.start);
    }
}

/// In a private accessor, `super` means the receiver's own class. So the body moves to a private method.
fn give_home(accessor: &MethodDefinition<'_>, edits: &mut Edits<'_>) {
    let argument = match accessor.kind {
        _ if !accessor.value.span.source_text(edits.text()).contains("super") => return,
        MethodDefinitionKind::Get => "",
        MethodDefinitionKind::Set => "it",
        _ => return,
    };
    let (method, place) = (format!("#{HOOKS}{}", accessor.span.start), accessor.value.span.start);
    let modifier = if accessor.r#static { "static " } else { "" };
    edits.insert(place, &format!("({argument}){{return this.{method}({argument})}}{modifier}{method}"));
}

/// `for (a of list)` writes to `a` without asking whether it is declared, or initialized yet.
fn assign_in_body(target: &ForStatementLeft<'_>, body: &Statement<'_>, edits: &mut Edits<'_>) {
    if let ForStatementLeft::AssignmentTargetIdentifier(name) = target
        && edits.can_use_hooks()
    {
        // A declaration leaves the loop's completion value alone.
        let before = format!("{{let {HOOKS}item={}={SCRATCH};", spelled(&name.name, edits));
        edits.replace(name.span, SCRATCH.into(), name.span.start);
        edits.wrap(body.span(), &before, "}", name.span.start);
    }
}
