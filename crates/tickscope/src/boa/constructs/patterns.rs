//! Object patterns that Boa gets wrong.
//!
//! In `{ a: { b }, ...rest }`, it leaves `a` in `rest`: it excludes only the keys that go straight to a variable. And in
//! an assignment or an arrow function's parameters, it refuses `{ [key]: { b } }` and `{ [key]: b = 1 }`.
//!
//! So the value goes to a variable, and the rest takes it from there, as the default for a key that no object has.

use oxc::ast::AstKind;
use oxc::ast::ast::{AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern};
use oxc::span::{GetSpan, Span};

use crate::boa::hooks::{HOOKS, SCRATCH, UNUSED_KEY};
use crate::boa::{Edits, Pass};

pub(super) struct Patterns;

/// What follows a property's colon.
pub(super) struct Element {
    span: Span,
    is_variable: bool,
    is_pattern: bool,
    has_default: bool,
}

impl Pass for Patterns {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            _ if !edits.can_use_hooks() => {}
            AstKind::ObjectPattern(it) => {
                for property in &it.properties {
                    let element = Element::of_binding(&property.value);
                    let is_refused =
                        property.computed && edits.in_arrow_parameters(it.span) && element.needs_plain_key();
                    if is_refused || (it.rest.is_some() && element.is_pattern) {
                        element.take_through(&format!("{HOOKS}{}", element.span.start), edits);
                    }
                }
            }
            AstKind::ObjectAssignmentTarget(it) => {
                for property in &it.properties {
                    let AssignmentTargetProperty::AssignmentTargetPropertyProperty(property) = property
                    else {
                        continue;
                    };
                    let element = Element::of_target(&property.binding);
                    if (property.computed && element.needs_plain_key())
                        || (it.rest.is_some() && element.is_pattern)
                    {
                        element.take_through(SCRATCH, edits);
                    }
                }
            }
            _ => {}
        }
    }
}

impl Element {
    pub(super) fn of_binding(value: &BindingPattern<'_>) -> Self {
        let (target, has_default) = match value {
            BindingPattern::AssignmentPattern(it) => (&it.left, true),
            other => (other, false),
        };
        let is_variable = target.is_binding_identifier();
        Self { span: value.span(), is_variable, is_pattern: !is_variable, has_default }
    }

    pub(super) fn of_target(value: &AssignmentTargetMaybeDefault<'_>) -> Self {
        let (target, has_default) = match value {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => (&it.binding, true),
            other => (other.to_assignment_target(), false),
        };
        let is_pattern = target.is_assignment_target_pattern();
        Self {
            span: value.span(),
            is_variable: !is_pattern && !target.is_member_expression(),
            is_pattern,
            has_default,
        }
    }

    /// Whether Boa refuses it after a computed key, in a pattern that it first reads as an object literal.
    pub(super) fn needs_plain_key(&self) -> bool {
        if self.has_default { self.is_variable } else { self.is_pattern }
    }

    fn take_through(&self, variable: &str, edits: &mut Edits<'_>) {
        let before = format!("{variable},[{HOOKS}.{UNUSED_KEY}]:{{it:");
        edits.wrap(self.span, &before, &format!("}}={{it:{variable}}}"), self.span.start);
    }
}
