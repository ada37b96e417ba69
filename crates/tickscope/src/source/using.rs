//! Boa takes `using x = …` for `const x = …` and never disposes of `x`, so such a program would run in a wrong order.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast_visit::Visit;

use super::compile::{Goal, with_room_to_parse};
use super::markers::parse;
use super::unit::Code;
use crate::engine::State;
use crate::{Error, ErrorKind};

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

fn first_using(text: &str, goal: Goal) -> Option<u32> {
    if !text.contains("using ") {
        return None;
    }
    with_room_to_parse(|| {
        let mut first = FirstUsing(None);
        first.visit_program(&parse(&Allocator::default(), text, goal)?);
        first.0
    })
}

impl State {
    pub(super) fn refuse_using(&self, code: &Code, goal: Goal) -> Result<(), Error> {
        let Some(offset) = first_using(&code.text, goal) else { return Ok(()) };
        Err(Error::new(ErrorKind::Syntax, "SyntaxError: tickscope doesn't supply `using` declarations")
            .with_label(Some(self.sources.label(code.site(offset as usize), "")))
            .with_help("declare it with `const`, and dispose of it in a `finally` block"))
    }
}
