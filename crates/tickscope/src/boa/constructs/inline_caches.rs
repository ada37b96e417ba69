//! Boa remembers where `a.b` found its property, and doesn't notice when a prototype loses one or a getter
//! redefines its own. It then gives another property's value, or panics. `a["b"]` has no such cache.
//!
//! A cached write to an array's `length` also leaves the items where they are.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    Expression, MethodDefinitionKind, PropertyKey, PropertyKind, SimpleAssignmentTarget,
    StaticMemberExpression, UnaryOperator,
};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::patterns::Element;
use super::spelled;
use super::targets::for_each_target;
use crate::boa::{Edits, Pass, Spans};

/// Objects that are always there, and whose properties are their own.
const STANDARD_GLOBALS: [&str; 12] = [
    "console",
    "Math",
    "JSON",
    "Object",
    "Array",
    "Promise",
    "Number",
    "String",
    "Symbol",
    "Reflect",
    "Date",
    "globalThis",
];

pub(in crate::boa) fn is_standard_global(expression: &Expression<'_>) -> bool {
    matches!(expression, Expression::Identifier(it) if STANDARD_GLOBALS.contains(&it.name.as_str()))
}

/// In guarded code no access is cached. Elsewhere, those aren't whose name the same code is seen to remove or redefine.
pub(super) struct InlineCaches<'s> {
    guarded: &'s Spans,
    others: Vec<Access>,
    unstable_names: FxHashSet<String>,
    accessors: Vec<Span>,
    /// The target of the latest `++` or `--`.
    updated: Span,
}

struct Access {
    /// From the object's end to the name's.
    span: Span,
    name: Span,
    optional: bool,
}

impl Access {
    fn of(it: &StaticMemberExpression<'_>) -> Self {
        Self {
            span: Span::new(it.object.span().end, it.span.end),
            name: it.property.span,
            optional: it.optional,
        }
    }

    fn leave_uncached(&self, edits: &mut Edits<'_>) {
        let text =
            format!("{}[\"{}\"]", if self.optional { "?." } else { "" }, self.name.source_text(edits.text()));
        edits.replace(self.span, text, self.name.start);
    }
}

fn leave_key_uncached(key: &PropertyKey<'_>, is_shorthand: bool, edits: &mut Edits<'_>) {
    match key {
        PropertyKey::StaticIdentifier(it) if is_shorthand => spell_out_uncached(&it.name, it.span, edits),
        PropertyKey::StaticIdentifier(it) => edits.wrap(it.span, "[\"", "\"]", it.span.start),
        _ => {}
    }
}

fn spell_out_uncached(name: &str, span: Span, edits: &mut Edits<'_>) {
    // A renamed variable's shorthand is spelled out already.
    if spelled(name, edits) == name {
        edits.wrap(span, &format!("[\"{name}\"]:"), "", span.start);
    }
}

impl<'s> InlineCaches<'s> {
    pub(super) fn new(guarded: &'s Spans) -> Self {
        Self {
            guarded,
            others: Vec::new(),
            unstable_names: FxHashSet::default(),
            accessors: Vec::new(),
            updated: Span::default(),
        }
    }

    fn is_in_accessor(&mut self, span: Span) -> bool {
        while self.accessors.pop_if(|accessor| accessor.end <= span.start).is_some() {}
        !self.accessors.is_empty()
    }
}

impl Pass for InlineCaches<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        for_each_target(node, |target| match target {
            SimpleAssignmentTarget::StaticMemberExpression(it) if it.property.name == "length" => {
                Access::of(it).leave_uncached(edits);
            }
            _ => {}
        });
        match node {
            // Boa gives the new value for `super["a"]++`.
            AstKind::UpdateExpression(it) => self.updated = it.argument.span(),
            AstKind::StaticMemberExpression(it) if it.object.is_super() && it.span == self.updated => {}
            AstKind::BindingProperty(it)
                if self.guarded.contains(it.span.start)
                    && !(edits.in_arrow_parameters(it.span)
                        && Element::of_binding(&it.value).needs_plain_key()) =>
            {
                leave_key_uncached(&it.key, it.shorthand, edits);
            }
            AstKind::AssignmentTargetPropertyProperty(it)
                if self.guarded.contains(it.span.start)
                    && !Element::of_target(&it.binding).needs_plain_key() =>
            {
                leave_key_uncached(&it.name, false, edits);
            }
            AstKind::AssignmentTargetPropertyIdentifier(it)
                if it.init.is_none() && self.guarded.contains(it.span.start) =>
            {
                spell_out_uncached(&it.binding.name, it.binding.span, edits);
            }
            AstKind::StaticMemberExpression(it)
                if it.property.name == "length" || is_standard_global(&it.object) => {}
            AstKind::StaticMemberExpression(it) if self.guarded.contains(it.span.start) => {
                Access::of(it).leave_uncached(edits);
            }
            AstKind::StaticMemberExpression(it) => self.others.push(Access::of(it)),
            AstKind::MethodDefinition(it) if it.kind == MethodDefinitionKind::Get => {
                self.accessors.push(it.span)
            }
            AstKind::ObjectProperty(it) if it.kind == PropertyKind::Get || it.key.is_specific_id("get") => {
                self.accessors.push(it.span);
            }
            AstKind::UnaryExpression(it) if it.operator == UnaryOperator::Delete => {
                let name = it.argument.get_member_expr().and_then(|member| member.static_property_name());
                self.unstable_names.extend(name.map(String::from));
            }
            AstKind::CallExpression(it)
                if it.callee_name() == Some("defineProperty") && self.is_in_accessor(it.span) =>
            {
                if let Some(Expression::StringLiteral(name)) =
                    it.arguments.get(1).and_then(|it| it.as_expression())
                {
                    self.unstable_names.insert(name.value.to_string());
                }
            }
            _ => {}
        }
    }

    fn leave(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if matches!(node, AstKind::Program(_)) && !self.unstable_names.is_empty() {
            let text = edits.text();
            let unstable =
                self.others.iter().filter(|it| self.unstable_names.contains(it.name.source_text(text)));
            unstable.for_each(|access| access.leave_uncached(edits));
        }
    }
}
