//! When `a ??= b` or its kin assigns nothing, Boa leaves a note of `a` behind, and an assignment around it then
//! writes to `a`. It becomes `a ?? (a = b)`.

use oxc::ast::AstKind;
use oxc::ast::ast::AssignmentTarget;
use oxc::span::{GetSpan, Span};

use super::spelled;
use crate::boa::{Edits, Pass};

pub(super) struct LogicalAssignment;

impl Pass for LogicalAssignment {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if let AstKind::AssignmentExpression(it) = node
            && let Some(operator) = it.operator.to_logical_operator()
            && let AssignmentTarget::AssignmentTargetIdentifier(name) = &it.left
            && name.span.start == it.span.start
        {
            let text = format!("{}({}=", operator.as_str(), spelled(&name.name, edits));
            edits.replace(Span::new(name.span.end, it.right.span().start), text, it.span.start);
            edits.wrap(it.span, "", ")", it.span.start);
        }
    }
}
