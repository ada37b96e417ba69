//! The one parse and the one rewrite that code goes through on its way to Boa.
//!
//! Each [`Pass`] sees every node once, and asks [`Edits`] for changes to the text. The result, a [`Rewritten`], knows
//! the way back from each place and each function's text to the code as written.

mod edits;
mod rewritten;
mod splice;
mod syntax;

use oxc::ast::AstKind;
use oxc::ast_visit::Visit;

pub(crate) use edits::{Edits, Refusal, Spans};
pub(crate) use rewritten::Rewritten;
pub(crate) use splice::{Spliced, Splicer};
pub(crate) use syntax::{Goal, Syntax, with_room_to_parse};

/// One reason to edit code.
pub(crate) trait Pass {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>);

    fn leave(&mut self, _node: AstKind<'_>, _edits: &mut Edits<'_>) {}
}

struct Walk<'a, 'p> {
    passes: Vec<Box<dyn Pass + 'p>>,
    edits: Edits<'a>,
}

impl<'n> Visit<'n> for Walk<'_, '_> {
    fn enter_node(&mut self, node: AstKind<'n>) {
        self.edits.enter(node);
        self.passes.iter_mut().for_each(|pass| pass.enter(node, &mut self.edits));
    }

    fn leave_node(&mut self, node: AstKind<'n>) {
        self.passes.iter_mut().for_each(|pass| pass.leave(node, &mut self.edits));
        self.edits.leave(node);
    }
}

impl Syntax<'_> {
    /// Code that oxc refuses stays as it is, so that Boa reports the error.
    pub(crate) fn rewrite(
        &self,
        passes: Vec<Box<dyn Pass + '_>>,
        guarded: &Spans,
    ) -> Result<Rewritten, Refusal> {
        let Some(program) = self.program else { return Ok(self.unedited()) };
        let mut walk = Walk { passes, edits: Edits::new(program, Rewritten::splicer(self.text, self.goal)) };
        walk.visit_program(program);
        Ok(Rewritten::new(self.text.clone(), self.goal, walk.edits.finish()?, guarded.clone()))
    }

    pub(crate) fn unedited(&self) -> Rewritten {
        Rewritten::new(self.text.clone(), self.goal, Rewritten::splicer(self.text, self.goal), Spans::None)
    }
}
