//! Boa takes `using x = …` for `const x = …` and never disposes of `x`, so such a program would run in a wrong order.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast_visit::Visit;

use super::compile::Goal;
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

impl State {
    pub(super) fn refuse_using(&self, code: &Code, goal: Goal) -> Result<(), Error> {
        let mut first = FirstUsing(None);
        if code.text.contains("using ")
            && let Some(program) = parse(&Allocator::default(), &code.text, goal)
        {
            first.visit_program(&program);
        }
        let Some(offset) = first.0 else { return Ok(()) };
        Err(Error::new(ErrorKind::Syntax, "SyntaxError: tickscope doesn't supply `using` declarations")
            .with_label(Some(self.sources.label(code.site(offset as usize), "")))
            .with_help("declare it with `const`, and dispose of it in a `finally` block"))
    }
}
