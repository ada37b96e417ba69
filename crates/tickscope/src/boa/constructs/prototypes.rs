//! Tells `built_ins/tombstones.rs` which objects are prototypes, and when one gets a property back.

use oxc::ast::AstKind;
use oxc::ast::ast::{AssignmentExpression, AssignmentOperator, Expression};
use oxc::span::GetSpan;

use crate::boa::hooks::{ASSIGNED, HOOKS, INHERITED};
use crate::boa::{Edits, Pass, Spans};

pub(super) struct Prototypes<'s>(pub(super) &'s Spans);

impl Pass for Prototypes<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            _ if !edits.can_use_hooks() => {}
            AstKind::ObjectProperty(it)
                if it.key.is_specific_id("__proto__")
                    && !it.shorthand
                    && !it.method
                    && !it.kind.is_accessor() =>
            {
                announce(&it.value, edits);
            }
            AstKind::AssignmentExpression(it) if it.operator == AssignmentOperator::Assign => {
                let Some(target) = it.left.as_member_expression() else { return };
                if matches!(target.static_property_name(), Some("prototype" | "__proto__")) {
                    announce(&it.right, edits);
                } else if self.0.contains(it.span.start) {
                    announce_assignment(it, target.object(), edits);
                }
            }
            _ => {}
        }
    }
}

fn announce(prototype: &Expression<'_>, edits: &mut Edits<'_>) {
    if !prototype.is_null() {
        edits.wrap(prototype.span(), &format!(" {HOOKS}.{INHERITED}("), ")", prototype.span().start);
    }
}

/// Only for `A.prototype` and `window.A.prototype`, where naming `A` again runs none of the program's code.
fn announce_assignment(it: &AssignmentExpression<'_>, object: &Expression<'_>, edits: &mut Edits<'_>) {
    let Expression::StaticMemberExpression(prototype) = object else { return };
    let class = match &prototype.object {
        _ if prototype.property.name != "prototype" => return,
        Expression::Identifier(class) => super::spelled(&class.name, edits).to_string(),
        Expression::StaticMemberExpression(class)
            if ["window", "global", "globalThis"].iter().any(|name| class.object.is_specific_id(name)) =>
        {
            format!("globalThis[\"{}\"]", class.property.name)
        }
        _ => return,
    };
    edits.wrap(it.span, &format!(" {HOOKS}.{ASSIGNED}("), &format!(",{class})"), it.span.start);
}
