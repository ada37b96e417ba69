//! Boa's parser takes `of`, `async` and `using` for keywords in many places where they are names, as in
//! `import { of } from 'rxjs'`. Code that it refuses is tried again with those variables renamed.

use oxc::allocator::Allocator;
use oxc::ast::AstKind;
use oxc::ast::ast::{Declaration, ModuleExportName};
use oxc::ast_visit::Visit;
use oxc::span::{GetSpan, Span};

use super::rewrite::{Goal, Insertion, parse};

const WORDS: [&str; 3] = ["of", "async", "using"];
/// May end a name, and doesn't show in a message.
const SUFFIX: char = '\u{200c}';

pub(crate) fn rename(text: &str, goal: Goal) -> Vec<Insertion> {
    let allocator = Allocator::default();
    let mut renamer = Renamer { text, insertions: Vec::new() };
    if let Some(program) = parse(&allocator, text, goal) {
        renamer.visit_program(&program);
    }
    renamer.insertions
}

struct Renamer<'t> {
    text: &'t str,
    insertions: Vec<Insertion>,
}

impl Renamer<'_> {
    /// Inserts what `text` makes of the word at `name`, if that is one of ours.
    fn insert(&mut self, name: Span, at: u32, text: impl FnOnce(&str) -> String) {
        let word = name.source_text(self.text);
        if WORDS.contains(&word) {
            self.insertions.push(Insertion { at: at as usize, text: text(word), means: name.start as usize });
        }
    }

    /// Spells out a shorthand such as `{ of }`, so that only the variable is renamed.
    fn spell_out(&mut self, name: Span, joint: &str) {
        self.insert(name, name.start, |word| format!("{word}{joint}"));
    }

    fn export_under_its_own_name(&mut self, name: Span) {
        self.insert(name, self.text.len() as u32, |word| {
            format!("\n;export {{ {word}{SUFFIX} as {word} }};")
        });
    }
}

impl<'a> Visit<'a> for Renamer<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::ObjectProperty(it) if it.shorthand => self.spell_out(it.key.span(), ":"),
            AstKind::BindingProperty(it) if it.shorthand => self.spell_out(it.key.span(), ":"),
            AstKind::AssignmentTargetPropertyIdentifier(it) => self.spell_out(it.binding.span, ":"),
            AstKind::ImportSpecifier(it) => self.spell_out(it.span, " as "),
            AstKind::ExportDeclaration(it) => {
                let names = match &it.declaration {
                    Declaration::VariableDeclaration(list) => list
                        .declarations
                        .iter()
                        .flat_map(|variable| variable.id.get_binding_identifiers())
                        .collect(),
                    other => Vec::from_iter(other.id()),
                };
                names.into_iter().for_each(|name| self.export_under_its_own_name(name.span));
            }
            AstKind::IdentifierReference(_) | AstKind::BindingIdentifier(_) | AstKind::LabelIdentifier(_) => {
                self.insert(kind.span(), kind.span().end, |_| SUFFIX.into());
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        if let AstKind::ExportSpecifier(it) = kind
            && let ModuleExportName::IdentifierReference(_) = it.local
        {
            self.insert(it.span, it.span.end, |word| format!(" as {word}"));
        }
    }
}
