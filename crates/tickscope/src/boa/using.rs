//! Boa takes `using x = …` for `const x = …` and never disposes of `x`, so such a program would run in a wrong order.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast_visit::Visit;

use super::rewrite::{Goal, parse, with_room_to_parse};

struct FirstUsing(Option<u32>);

impl<'a> Visit<'a> for FirstUsing {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        if let AstKind::VariableDeclaration(declaration) = kind
            && declaration.kind.is_using()
        {
            self.0.get_or_insert(declaration.span.start);
        }
    }
}

pub(crate) fn first_using(text: &str, goal: Goal) -> Option<u32> {
    if !text.contains("using ") {
        return None;
    }
    with_room_to_parse(|| {
        let mut first = FirstUsing(None);
        first.visit_program(&parse(&Allocator::default(), text, goal)?);
        first.0
    })
}
