//! Boa keeps no text for a class. It is found again by its name and its methods.

use boa_engine::{Context, JsObject, js_string};
use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{Class, ClassElement};
use oxc::ast_visit::Visit;
use oxc::span::Span;

use super::own_value;
use crate::boa::{Rewritten, Syntax, with_room_to_parse};

struct Search<'n> {
    name: &'n str,
    methods: Vec<String>,
    /// The likeliest class so far, and how it differs: in its name, and in how many methods.
    best: Option<((bool, usize), Span)>,
}

impl<'a> Visit<'a> for Search<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let AstKind::Class(Class { id, body, span, .. }) = node else { return };
        if id.as_ref().is_some_and(|id| id.name != self.name) {
            return;
        }
        let methods =
            body.body.iter().filter(|it| matches!(it, ClassElement::MethodDefinition(it) if !it.r#static));
        let names = Vec::from_iter(
            methods.filter_map(ClassElement::static_name).filter(|name| name != "constructor"),
        );
        let missing = names.iter().filter(|name| !self.methods.iter().any(|own| own == *name)).count();
        let extra = self.methods.iter().filter(|own| !names.iter().any(|name| name == *own)).count();
        let difference = (id.is_none(), missing + extra);
        if self.best.is_none_or(|(least, _)| difference < least) {
            self.best = Some((difference, *span));
        }
    }
}

pub(super) fn find<'c>(
    class: &JsObject,
    name: &str,
    code: &'c Rewritten,
    context: &mut Context,
) -> Option<&'c str> {
    let keys = own_value(class, js_string!("prototype"))?.as_object()?.own_property_keys(context).ok()?;
    let methods = keys.iter().map(ToString::to_string).filter(|key| key != "constructor").collect();
    let mut search = Search { name, methods, best: None };
    with_room_to_parse(|| {
        let arena = Allocator::default();
        Syntax::parse(&arena, &code.original, code.goal)
            .program
            .into_iter()
            .for_each(|it| search.visit_program(it));
    });
    Some(search.best?.1.source_text(&code.original))
}
