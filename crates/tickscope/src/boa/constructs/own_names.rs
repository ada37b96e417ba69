//! In strict code, assigning to a function expression's own name must throw. Boa does nothing.
//!
//! So the target becomes a property whose setter assigns to a constant.

use oxc::ast::AstKind;
use oxc::ast::ast::{IdentifierReference, SimpleAssignmentTarget};

use super::spelled;
use super::targets::for_each_target;
use crate::boa::hooks::{HOOKS, SAME};
use crate::boa::{Edits, Pass};

/// The names of the function expressions around the place.
#[derive(Default)]
pub(super) struct OwnNames(Vec<String>);

fn own_name(node: AstKind<'_>) -> Option<&str> {
    node.as_function().filter(|it| it.is_expression())?.id.as_ref().map(|it| it.name.as_str())
}

impl Pass for OwnNames {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        self.0.extend(own_name(node).map(String::from));
        // `references.rs` moves a loop's target into its body.
        if !self.0.is_empty() && !matches!(node, AstKind::ForInStatement(_) | AstKind::ForOfStatement(_)) {
            for_each_target(node, |target| {
                if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
                    self.guard(name, edits);
                }
            });
        }
    }

    fn leave(&mut self, node: AstKind<'_>, _: &mut Edits<'_>) {
        if own_name(node).is_some() {
            self.0.pop();
        }
    }
}

impl OwnNames {
    fn guard(&self, name: &IdentifierReference<'_>, edits: &mut Edits<'_>) {
        if self.0.iter().any(|own| *own == *name.name)
            && edits.can_use_hooks()
            && edits.is_own_name_in_strict_code(name)
        {
            let variable = spelled(&name.name, edits);
            let accessors = format!("{{get it(){{return {variable}}},set it(it){{const c=0;c=it}}}}");
            edits.replace(name.span, format!(" {HOOKS}.{SAME}({accessors}).it"), name.span.start);
        }
    }
}
