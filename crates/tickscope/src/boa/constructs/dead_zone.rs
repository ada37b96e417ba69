//! Boa checks a local variable's initialization at compile time. It misses a `case` that was jumped over and an
//! assignment to a parameter, and its error names no variable. A variable that a closure captures is checked as it is
//! used, so one is made to capture it.

use oxc::ast::AstKind;
use oxc::ast::ast::{Declaration, FormalParameters, Statement, VariableDeclarator};
use oxc::span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use super::spelled;
use crate::boa::{Edits, Pass, Spans};

pub(super) struct DeadZone<'s> {
    guarded: &'s Spans,
    /// Where each name is used, in order. Shadowing is ignored, since a needless capture does no harm.
    uses: FxHashMap<String, Vec<u32>>,
}

impl<'s> DeadZone<'s> {
    pub(super) fn new(guarded: &'s Spans) -> Self {
        Self { guarded, uses: FxHashMap::default() }
    }

    fn is_used_in(&self, name: &str, span: Span) -> bool {
        let first_from = |uses: &Vec<u32>| uses.get(uses.partition_point(|at| *at < span.start)).copied();
        self.uses.get(name).and_then(first_from).is_some_and(|at| at < span.end)
    }

    /// `statements` are in `scope`, and whatever follows `sure_until` may run without them.
    fn capture(&self, statements: &[Statement<'_>], scope: Span, sure_until: u32, edits: &mut Edits<'_>) {
        for declaration in statements.iter().filter_map(Statement::as_declaration) {
            let names = match declaration {
                Declaration::VariableDeclaration(it) if it.kind.is_lexical() => {
                    let ends =
                        it.declarations.iter().map(|it| (it.id.get_binding_identifiers(), it.span.end));
                    ends.flat_map(|(names, end)| names.into_iter().map(move |name| (name, end))).collect()
                }
                Declaration::ClassDeclaration(it) => {
                    Vec::from_iter(it.id.iter().map(|name| (name, it.span.start)))
                }
                _ => continue,
            };
            if let Declaration::VariableDeclaration(it) = declaration
                && it.kind.is_const()
                && sure_until < scope.end
                && self.guarded.contains(it.span.start)
            {
                it.declarations.iter().for_each(|it| declare_by_pattern(it, edits));
            }
            for (name, ready) in names {
                let unsure = [Span::new(scope.start, ready), Span::new(sure_until, scope.end)];
                if self.guarded.contains(ready)
                    && unsure.iter().any(|span| self.is_used_in(&name.name, *span))
                {
                    edits.insert(
                        declaration.span().start,
                        &format!(" void(()=>{});", spelled(&name.name, edits)),
                    );
                }
            }
        }
    }

    /// A default value runs before its own parameter and the later ones are ready.
    fn capture_parameters(&self, parameters: &FormalParameters<'_>, edits: &mut Edits<'_>) {
        for (place, parameter) in parameters.items.iter().enumerate() {
            let value = parameter.initializer.as_ref().filter(|it| !it.is_anonymous_function_definition());
            let Some(span) = value.map(|value| value.span()) else { continue };
            let unready =
                parameters.items[place..].iter().flat_map(|it| it.pattern.get_binding_identifiers());
            for name in unready.filter(|name| self.is_used_in(&name.name, span)) {
                edits.wrap(span, &format!("(()=>{},", spelled(&name.name, edits)), ")", span.start);
            }
        }
    }
}

/// Boa keeps a copy of a plain `const`, which it reads with no check even when the variable is captured.
fn declare_by_pattern(constant: &VariableDeclarator<'_>, edits: &mut Edits<'_>) {
    if let Some((name, value)) = constant.id.get_binding_identifier().zip(constant.init.as_ref()) {
        let key = spelled(&name.name, edits);
        edits.replace(
            Span::new(name.span.end, value.span().start),
            format!("}}={{[\"{key}\"]:"),
            name.span.start,
        );
        edits.wrap(constant.span, "{", "}", name.span.start);
    }
}

impl Pass for DeadZone<'_> {
    fn enter(&mut self, node: AstKind<'_>, _: &mut Edits<'_>) {
        if let AstKind::IdentifierReference(it) = node
            && self.guarded.contains(it.span.start)
        {
            self.uses.entry(it.name.to_string()).or_default().push(it.span.start);
        }
    }

    fn leave(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::Program(it) => self.capture(&it.body, it.span, it.span.end, edits),
            AstKind::FunctionBody(it) => self.capture(&it.statements, it.span, it.span.end, edits),
            AstKind::BlockStatement(it) => self.capture(&it.body, it.span, it.span.end, edits),
            AstKind::FormalParameters(it) => self.capture_parameters(it, edits),
            AstKind::SwitchStatement(it) => {
                it.cases
                    .iter()
                    .for_each(|case| self.capture(&case.consequent, it.span, case.span.end, edits));
            }
            _ => {}
        }
    }
}
