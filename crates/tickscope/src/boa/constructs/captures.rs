//! Boa works out what closures capture, and misses two things: a `this` that is more than one arrow function deep, and
//! the variables in a method's computed name. Each gets a mention that never runs, where Boa does look. A computed name that
//! has more than variables in it is moved to a field's name, which Boa analyses in full.

use oxc::ast::AstKind;
use oxc::ast::ast::{ArrowFunctionBody, MethodDefinition};
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::spelled;
use crate::boa::hooks::{HOOKS, SCRATCH, UNUSED_KEY};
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
            (AstKind::MethodDefinition(it), _) if it.computed => expose_key(it, edits),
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

#[derive(Default)]
struct KeyContents {
    names: Vec<String>,
    needs_scopes: bool,
}

impl<'a> Visit<'a> for KeyContents {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::IdentifierReference(it) if it.name != "arguments" => {
                self.names.push(it.name.to_string())
            }
            AstKind::IdentifierReference(_) | AstKind::ThisExpression(_) | AstKind::Class(_) => {
                self.needs_scopes = true
            }
            _ => self.needs_scopes |= node.is_function_like(),
        }
    }
}

fn expose_key(method: &MethodDefinition<'_>, edits: &mut Edits<'_>) {
    let mut key = KeyContents::default();
    key.visit_property_key(&method.key);
    let start = method.span.start;
    if key.needs_scopes && edits.can_use_hooks() {
        let (opening, unused) = (Span::new(start, method.key.span().start), format!("{HOOKS}.{UNUSED_KEY}"));
        let modifiers = opening.source_text(edits.text());
        let after = format!("),{unused})];static{{delete this[{unused}]}}{modifiers}{SCRATCH}");
        edits.replace(opening, format!(";static[({SCRATCH}=(0,"), start);
        edits.wrap(Span::new(start, method.key.span().end), "", &after, start);
    } else if !key.names.is_empty() {
        let names = Vec::from_iter(key.names.iter().map(|name| spelled(name, edits))).join(",");
        edits.insert(start, &format!(";static #{HOOKS}{start}=()=>[{names}];"));
    }
}
