//! Boa ends a `let` or a `const` at a line's end, even if the next line begins with a comma. So the comma moves up.

use oxc::ast::AstKind;
use oxc::span::Span;

use crate::boa::{Edits, Pass};

pub(super) struct LeadingCommas;

impl Pass for LeadingCommas {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        let Some(list) = node.as_variable_declaration().filter(|it| !it.kind.is_var()) else { return };
        for pair in list.declarations.windows(2) {
            let gap = Span::new(pair[0].span.end, pair[1].span.start);
            if !gap.source_text(edits.text()).starts_with(',') {
                edits.replace(gap, ",".into(), gap.start);
            }
        }
    }
}
