//! Boa's parser takes `of`, `async` and `using` for keywords in many places where they are names, as in
//! `import { of } from 'rxjs'`. Code that it refuses is tried again with those variables renamed.

use oxc::ast::AstKind;
use oxc::ast::ast::{Declaration, ModuleExportName};
use oxc::span::{GetSpan, Span};

use crate::boa::rewrite::Spelling;
use crate::boa::{Edits, Pass};

const WORDS: [&str; 3] = ["of", "async", "using"];
/// May end a name, and doesn't show in a message.
const SUFFIX: char = '\u{200c}';

/// A variable's name, for use in an edit.
pub(in crate::boa) fn spelled(name: &str, edits: &Edits<'_>) -> String {
    let is_renamed = edits.spelling == Spelling::Renamed && WORDS.contains(&name);
    if is_renamed { format!("{name}{SUFFIX}") } else { name.to_owned() }
}

pub(super) struct Keywords;

fn word_at<'a>(name: Span, edits: &Edits<'a>) -> Option<&'a str> {
    Some(name.source_text(edits.text())).filter(|word| WORDS.contains(word))
}

/// Spells out a shorthand such as `{ of }`, so that only the variable is renamed.
fn spell_out(name: Span, joint: &str, edits: &mut Edits<'_>) {
    if let Some(word) = word_at(name, edits) {
        edits.wrap(name, &format!("{word}{joint}"), "", name.start);
    }
}

fn export_under_their_own_names(declaration: &Declaration<'_>, edits: &mut Edits<'_>) {
    let names = match declaration {
        Declaration::VariableDeclaration(list) => {
            list.declarations.iter().flat_map(|variable| variable.id.get_binding_identifiers()).collect()
        }
        other => Vec::from_iter(other.id()),
    };
    for name in names {
        if let Some(word) = word_at(name.span, edits) {
            edits.insert(edits.text().len() as u32, &format!("\n;export {{ {word}{SUFFIX} as {word} }};"));
        }
    }
}

impl Pass for Keywords {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::ObjectProperty(it) if it.shorthand => spell_out(it.key.span(), ":", edits),
            AstKind::BindingProperty(it) if it.shorthand => spell_out(it.key.span(), ":", edits),
            AstKind::AssignmentTargetPropertyIdentifier(it) => spell_out(it.binding.span, ":", edits),
            AstKind::ImportSpecifier(it) => spell_out(it.span, " as ", edits),
            AstKind::ExportDeclaration(it) => export_under_their_own_names(&it.declaration, edits),
            AstKind::ExportSpecifier(it) if matches!(it.local, ModuleExportName::IdentifierReference(_)) => {
                if let Some(word) = word_at(it.span, edits) {
                    edits.wrap(it.span, "", &format!(" as {word}"), it.span.start);
                }
            }
            AstKind::IdentifierReference(_) | AstKind::BindingIdentifier(_) | AstKind::LabelIdentifier(_) => {
                if let Some(word) = word_at(node.span(), edits) {
                    edits.replace(node.span(), spelled(word, edits), node.span().start);
                }
            }
            _ => {}
        }
    }
}
