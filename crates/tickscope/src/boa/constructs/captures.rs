//! Boa works out what closures capture, and misses two things: a `this` that is more than one arrow function deep, and
//! the variables in a method's computed name. Each gets a mention that never runs, where Boa does look.

use oxc::ast::AstKind;
use oxc::ast::ast::{ArrowFunctionBody, IdentifierReference, MethodDefinition};
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::spelled;
use crate::boa::hooks::HOOKS;
use crate::boa::{Edits, Pass};

#[derive(Default)]
pub(super) struct Captures {
    /// For each thing around the place that has a `this`: the arrow functions inside it, around the place.
    arrows: Vec<Vec<Arrow>>,
}

struct Arrow {
    body: Span,
    has_braces: bool,
    mentions_this: bool,
}

fn has_own_this(node: AstKind<'_>) -> bool {
    matches!(
        node,
        AstKind::Program(_) | AstKind::Function(_) | AstKind::PropertyDefinition(_) | AstKind::StaticBlock(_)
    )
}

impl Pass for Captures {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match (node, self.arrows.last_mut()) {
            _ if has_own_this(node) => self.arrows.push(Vec::new()),
            (AstKind::ArrowFunctionExpression(it), Some(arrows)) => {
                let has_braces = matches!(it.body, ArrowFunctionBody::FunctionBody(_));
                arrows.push(Arrow { body: it.body.span(), has_braces, mentions_this: false });
            }
            (AstKind::ThisExpression(_), Some(arrows)) => match &mut arrows[..] {
                [only] => only.mentions_this = true,
                [outermost, ..] if !outermost.mentions_this => outermost.mention_this(edits),
                _ => {}
            },
            (AstKind::MethodDefinition(it), _) if it.computed => mention_names_of_key(it, edits),
            _ => {}
        }
    }

    fn leave(&mut self, node: AstKind<'_>, _: &mut Edits<'_>) {
        if has_own_this(node) {
            self.arrows.pop();
        } else if let (AstKind::ArrowFunctionExpression(_), Some(arrows)) = (node, self.arrows.last_mut()) {
            arrows.pop();
        }
    }
}

impl Arrow {
    fn mention_this(&mut self, edits: &mut Edits<'_>) {
        self.mentions_this = true;
        match self.has_braces {
            true => edits.insert(self.body.end - 1, ";0&&this;"),
            false => edits.wrap(self.body, "(0&&this,", ")", self.body.start),
        }
    }
}

fn mention_names_of_key(method: &MethodDefinition<'_>, edits: &mut Edits<'_>) {
    struct Names(Vec<String>);
    impl<'a> Visit<'a> for Names {
        fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
            self.0.extend((it.name != "arguments").then(|| it.name.to_string()));
        }
    }
    let mut names = Names(Vec::new());
    names.visit_property_key(&method.key);
    if !names.0.is_empty() {
        let names = Vec::from_iter(names.0.iter().map(|name| spelled(name, edits))).join(",");
        edits.insert(method.span.start, &format!(";static #{HOOKS}{}=()=>[{names}];", method.span.start));
    }
}
