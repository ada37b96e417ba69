//! Edits a platform module as it loads, so that what the program does to the built-ins can't reach it.
//! Node calls the originals "primordials", and its authors use them by hand.
//!
//! | Written | Runs as | So that |
//! |---|---|---|
//! | `Map` | A variable of the module's wrapper | The program may have its own |
//! | `a.map(f)` | `$map(a).map(f)` | A patched method is passed over |
//! | `...a`, `of a`, `[x] = a` | `$$iterable(a)` | Likewise |
//! | `Array.isArray`, not called | `$$unpatched(Array).isArray` | Likewise |
//! | A descriptor, a proxy's handler | It has no prototype | `Object.prototype` adds no field |
//! | `/a/` | `($$0 ?? ($$0 = /a/))` | Boa compiles it once, and not each time it is reached |
//!
//! UNSUPPORTED: what a built-in looks up by itself, as `Promise.all` does `then`, and `new Set(a)` does `add`.

use std::collections::BTreeSet;

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    Argument, BindingPattern, CallExpression, Expression, ForOfStatement, IdentifierReference, NewExpression,
    ObjectExpression, ObjectPropertyKind, RegExpFlags, SpreadElement, VariableDeclarator,
};
use oxc::ast_visit::{Visit, walk};
use oxc::parser::Parser;
use oxc::span::{GetSpan, SourceType, Span};

use super::originals::Originals;
use crate::boa::Splicer;

/// A variable that the edited module uses.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Global(String),
    /// For the methods of this name.
    Guard(String),
    IterationGuard,
    Unpatched,
    /// For the regular expression at this offset.
    Cache(u32),
}

impl Need {
    pub(super) fn variable(&self) -> String {
        match self {
            Self::Global(name) => name.clone(),
            Self::Guard(name) => format!("${name}"),
            Self::IterationGuard => "$$iterable".into(),
            Self::Unpatched => "$$unpatched".into(),
            Self::Cache(offset) => format!("$${offset}"),
        }
    }
}

/// The edited text, with its lines where they were, and what it needs.
pub(super) fn bind_to_primordials(text: &str, originals: &Originals) -> (String, BTreeSet<Need>) {
    let allocator = Allocator::default();
    let program = Parser::new(&allocator, text, SourceType::cjs()).parse().program;
    let mut binder = Binder { originals, splicer: Splicer::default(), needs: BTreeSet::new() };
    binder.visit_program(&program);
    (binder.splicer.apply(text).text, binder.needs)
}

struct Binder<'o> {
    originals: &'o Originals,
    splicer: Splicer,
    needs: BTreeSet<Need>,
}

impl Binder<'_> {
    /// `inside` visits what `span` holds, whose wrappers then lie within this one.
    fn wrap(&mut self, span: Span, need: Need, inside: impl FnOnce(&mut Self)) {
        let name = need.variable();
        let (opening, closing) = match need {
            // Boa gets `??=` wrong for a parameter.
            Need::Cache(_) => (format!("({name} ?? ({name} = "), "))"),
            _ => (format!("{name}("), ")"),
        };
        self.needs.insert(need);
        self.splicer.wrap(span, &opening, closing, span.start);
        inside(self);
    }

    fn drop_prototype(&mut self, object: &ObjectExpression) {
        if !has_key(object, &["__proto__"]) {
            self.splicer.insert(object.span.start + 1, "__proto__: null,");
        }
    }

    fn drop_prototype_of(&mut self, argument: Option<&Argument>) {
        if let Some(Argument::ObjectExpression(object)) = argument
            && !is_descriptor(object)
        {
            self.drop_prototype(object);
        }
    }

    /// `Array`, or `Array.prototype`.
    fn is_built_in(&self, expression: &Expression) -> bool {
        match expression {
            Expression::Identifier(it) => {
                it.name.starts_with(char::is_uppercase) && self.originals.global(&it.name).is_some()
            }
            Expression::StaticMemberExpression(it) => {
                it.property.name == "prototype" && self.is_built_in(&it.object)
            }
            _ => false,
        }
    }
}

impl<'a> Visit<'a> for Binder<'_> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let is_constant = matches!(it.name.as_str(), "undefined" | "NaN" | "Infinity");
        if !is_constant && self.originals.global(&it.name).is_some() {
            self.needs.insert(Need::Global(it.name.to_string()));
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let Expression::StaticMemberExpression(callee) = &it.callee else {
            return walk::walk_call_expression(self, it);
        };
        let name = callee.property.name.as_str();
        if self.originals.has_method(name) && !callee.object.is_super() {
            self.wrap(callee.object.span(), Need::Guard(name.into()), |it| {
                it.visit_expression(&callee.object)
            });
            // The guard's parentheses end an optional chain, so another must begin.
            if !callee.optional && is_optional(&callee.object) {
                self.splicer.insert(callee.property.span.start - 1, "?");
            }
        } else {
            self.visit_expression(&callee.object);
        }
        match (name, it.arguments.first()) {
            ("defineProperty", _) => self.drop_prototype_of(it.arguments.get(2)),
            // These start from the beginning, whatever an earlier use left in `lastIndex`.
            ("replace" | "replaceAll" | "match" | "split", Some(Argument::RegExpLiteral(pattern)))
                if pattern.regex.flags.contains(RegExpFlags::G) =>
            {
                self.wrap(pattern.span, Need::Cache(pattern.span.start), |_| {});
            }
            _ => {}
        }
        self.visit_arguments(&it.arguments);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        if it.callee.is_specific_id("Proxy") {
            self.drop_prototype_of(it.arguments.get(1));
        }
        walk::walk_new_expression(self, it);
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        if is_descriptor(it) {
            self.drop_prototype(it);
        }
        walk::walk_object_expression(self, it);
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::RegExpLiteral(it) if !it.regex.flags.intersects(RegExpFlags::G | RegExpFlags::Y) => {
                self.wrap(it.span, Need::Cache(it.span.start), |_| {});
            }
            Expression::StaticMemberExpression(it)
                if self.is_built_in(&it.object) && self.originals.has_method(&it.property.name) =>
            {
                self.wrap(it.object.span(), Need::Unpatched, |binder| binder.visit_expression(&it.object));
            }
            _ => walk::walk_expression(self, it),
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let (need, value) = match (&it.id, &it.init) {
            (BindingPattern::ArrayPattern(_), Some(value)) => (Need::IterationGuard, value),
            (BindingPattern::ObjectPattern(_), Some(value)) if self.is_built_in(value) => {
                (Need::Unpatched, value)
            }
            _ => return walk::walk_variable_declarator(self, it),
        };
        self.wrap(value.span(), need, |binder| walk::walk_variable_declarator(binder, it));
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.wrap(it.right.span(), Need::IterationGuard, |binder| walk::walk_for_of_statement(binder, it));
    }

    fn visit_spread_element(&mut self, it: &SpreadElement<'a>) {
        self.wrap(it.argument.span(), Need::IterationGuard, |binder| binder.visit_expression(&it.argument));
    }

    fn visit_object_property_kind(&mut self, it: &ObjectPropertyKind<'a>) {
        match it {
            // This spread copies properties, and iterates nothing.
            ObjectPropertyKind::SpreadProperty(it) => self.visit_expression(&it.argument),
            _ => walk::walk_object_property_kind(self, it),
        }
    }
}

fn has_key(object: &ObjectExpression, names: &[&str]) -> bool {
    let mut keys = object.properties.iter().filter_map(|property| property.as_property()?.key.static_name());
    keys.any(|key| names.contains(&&*key))
}

fn is_descriptor(object: &ObjectExpression) -> bool {
    let is_field = |property: &ObjectPropertyKind| {
        let key = property.as_property().and_then(|it| it.key.static_name());
        key.is_some_and(|key| matches!(&*key, "value" | "writable" | "get" | "set"))
    };
    has_key(object, &["configurable", "enumerable"])
        || (!object.properties.is_empty() && object.properties.iter().all(is_field))
}

/// Whether a link of the chain that ends in `expression` is `?.`.
fn is_optional(expression: &Expression) -> bool {
    match (expression, expression.as_member_expression()) {
        (Expression::CallExpression(call), _) => call.optional || is_optional(&call.callee),
        (_, member) => member.is_some_and(|member| member.optional() || is_optional(member.object())),
    }
}
