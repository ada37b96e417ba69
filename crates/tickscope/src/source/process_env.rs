//! A bundler writes `process.env` out, since a browser has no `process`.

use oxc::ast::AstKind;
use oxc::ast::ast::Expression;

use super::vite::MODE;
use crate::boa::{Edits, Pass};

pub(super) struct ProcessEnv;

impl Pass for ProcessEnv {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if let AstKind::StaticMemberExpression(it) = node
            && let Expression::Identifier(object) = &it.object
            && (object.name == "process" && it.property.name == "env" && edits.is_global(object))
        {
            edits.wrap(object.span, "(0&&", &format!("||{{env:{{NODE_ENV:'{MODE}'}}}})"), object.span.start);
        }
    }
}
