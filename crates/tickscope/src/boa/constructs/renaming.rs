//! Variables that Boa can't cope with under their own names.
//!
//! Its parser takes `of`, `async` and `using` for keywords in many places where they are names, as in
//! `import { of } from 'rxjs'`. And it takes the parameters of a function in a `case`'s test for variables of the
//! function around the `switch`, where they hide outer ones. Beside a default value, it resets a parameter that a `var`
//! declares again.

use oxc::ast::AstKind;
use oxc::ast::ast::{
    BindingPattern, Class, Declaration, Expression, FormalParameters, Function, FunctionBody,
    ModuleExportName, Statement, VariableDeclaration,
};
use oxc::ast_visit::Visit;
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use crate::boa::{Edits, Pass};

const WORDS: [&str; 3] = ["of", "async", "using"];
/// May end a name, and doesn't show in a message.
const SUFFIX: char = '\u{200c}';

/// A variable's name, for use in an edit.
pub(in crate::boa) fn spelled(name: &str, edits: &Edits<'_>) -> String {
    let times = edits.renamed.iter().filter(|renamed| *renamed == name).count();
    name.chars().chain(std::iter::repeat_n(SUFFIX, times)).collect()
}

/// Whether the keywords are renamed. That is for code that Boa has refused, since a global must keep its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::boa) enum Spelling {
    AsWritten,
    Renamed,
}

pub(super) struct Renaming {
    spelling: Spelling,
    /// The tests of `case`s that the walk may still be in.
    tests: Vec<Span>,
    /// For each function around the place, how many names were renamed outside it.
    outer_counts: Vec<usize>,
    /// The parameters of the function just entered that a `var` declares again.
    redeclared: Vec<String>,
}

impl Renaming {
    pub(super) fn new(spelling: Spelling) -> Self {
        Self { spelling, tests: Vec::new(), outer_counts: Vec::new(), redeclared: Vec::new() }
    }

    fn enter_function(
        &mut self,
        parameters: &FormalParameters<'_>,
        body: Option<&FunctionBody<'_>>,
        edits: &mut Edits<'_>,
    ) {
        self.outer_counts.push(edits.renamed.len());
        self.tests.retain(|test| test.end > parameters.span.start);
        if !self.tests.is_empty() {
            let names = parameters.iter_bindings().flat_map(BindingPattern::get_binding_identifiers);
            edits.renamed.extend(names.map(|name| name.name.to_string()));
        }
        if let Some(body) = body {
            self.redeclared = redeclared(parameters, body);
            for name in self.redeclared.iter().map(|name| spelled(name, edits)).collect::<Vec<_>>() {
                edits.insert(body.span.start + 1, &format!("var {name}={name}{SUFFIX};"));
            }
        }
    }
}

fn redeclared(parameters: &FormalParameters<'_>, body: &FunctionBody<'_>) -> Vec<String> {
    struct Variables(FxHashSet<String>);
    impl<'a> Visit<'a> for Variables {
        fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
            if it.kind.is_var() {
                let names = it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
                self.0.extend(names.map(|name| name.name.to_string()));
            }
        }
        fn visit_expression(&mut self, _: &Expression<'a>) {}
        fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
        fn visit_class(&mut self, _: &Class<'a>) {}
    }
    if parameters.items.iter().all(|it| it.initializer.is_none() && it.pattern.is_binding_identifier())
        && parameters.rest.is_none()
    {
        return Vec::new();
    }
    let mut variables = Variables(FxHashSet::default());
    variables.visit_function_body(body);
    // A function of that name takes the parameter's place from the start.
    for statement in &body.statements {
        if let Statement::FunctionDeclaration(function) = statement {
            function.id.iter().for_each(|name| _ = variables.0.remove(&*name.name));
        }
    }
    let names = parameters.iter_bindings().flat_map(BindingPattern::get_binding_identifiers);
    names.filter_map(|name| variables.0.take(&*name.name)).collect()
}

fn word_at<'a>(name: Span, edits: &Edits<'a>) -> Option<&'a str> {
    Some(name.source_text(edits.text())).filter(|word| edits.renamed.iter().any(|renamed| renamed == word))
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

impl Pass for Renaming {
    fn leave(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if matches!(
            node,
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) | AstKind::FormalParameters(_)
        ) {
            edits.renamed.truncate(self.outer_counts.pop().unwrap_or_default());
        }
    }

    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::Program(_) if self.spelling == Spelling::Renamed => {
                edits.renamed.extend(WORDS.map(String::from))
            }
            AstKind::SwitchCase(it) => self.tests.extend(it.test.as_ref().map(GetSpan::span)),
            AstKind::Function(it) => self.enter_function(&it.params, it.body.as_deref(), edits),
            AstKind::ArrowFunctionExpression(it) => {
                self.enter_function(&it.params, it.body.as_function_body(), edits)
            }
            AstKind::FormalParameters(_) => {
                self.outer_counts.push(edits.renamed.len());
                edits.renamed.append(&mut self.redeclared);
            }
            _ if edits.renamed.is_empty() => {}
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
