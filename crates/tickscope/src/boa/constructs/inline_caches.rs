//! Boa remembers where `a.b` found its property, and doesn't notice when a prototype loses one or a getter
//! redefines its own. It then gives another property's value, or panics. `a["b"]` has no such cache.

use oxc::ast::AstKind;
use oxc::ast::ast::{Expression, MethodDefinitionKind, PropertyKind, StaticMemberExpression, UnaryOperator};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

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

impl<'s> InlineCaches<'s> {
    pub(super) fn new(guarded: &'s Spans) -> Self {
        Self { guarded, others: Vec::new(), unstable_names: FxHashSet::default(), accessors: Vec::new() }
    }

    fn is_in_accessor(&mut self, span: Span) -> bool {
        while self.accessors.pop_if(|accessor| accessor.end <= span.start).is_some() {}
        !self.accessors.is_empty()
    }
}

impl Pass for InlineCaches<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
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
