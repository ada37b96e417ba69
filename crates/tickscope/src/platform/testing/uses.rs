//! The edits inside a module's statements: each use of an imported name, `import()` and `import.meta`.

use oxc::ast::ast::{
    ArrowFunctionExpression, AwaitExpression, CallExpression, Expression, ForOfStatement, Function,
    IdentifierReference, ImportExpression, ImportMeta, ObjectProperty, PropertyDefinition, Statement,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeFlags, Scoping, SymbolId};
use oxc::span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::hoisting;
use super::rewrite::LINKER;

/// What a class field with no initial value means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BareFields {
    /// It is set to `undefined`, as in JavaScript.
    Defined,
    /// It only declares a type, as in TypeScript before ES2022.
    TypesOnly,
}

pub(super) struct Uses<'s> {
    pub(super) edits: Vec<(Span, String)>,
    pub(super) awaits_at_top_level: bool,
    scoping: &'s Scoping,
    imported: &'s FxHashMap<SymbolId, String>,
    fields: BareFields,
    function_depth: usize,
    /// Where a parenthesis would continue the statement before.
    statement_starts: FxHashSet<u32>,
}

impl<'s> Uses<'s> {
    pub(super) fn new(
        scoping: &'s Scoping,
        imported: &'s FxHashMap<SymbolId, String>,
        fields: BareFields,
    ) -> Self {
        let (edits, statement_starts) = Default::default();
        Self {
            edits,
            awaits_at_top_level: false,
            scoping,
            imported,
            fields,
            function_depth: 0,
            statement_starts,
        }
    }

    fn replacement(&self, name: &IdentifierReference<'_>) -> Option<&'s String> {
        self.imported.get(&self.scoping.get_reference(name.reference_id.get()?).symbol_id()?)
    }

    fn imported_name(&self, expression: &Expression<'_>) -> Option<&'s String> {
        let Expression::Identifier(name) = expression else { return None };
        self.replacement(name)
    }
}

impl<'a> Visit<'a> for Uses<'_> {
    fn visit_statements(&mut self, it: &oxc::allocator::Vec<'a, Statement<'a>>) {
        self.statement_starts.extend(it.iter().map(|statement| statement.span().start));
        walk::walk_statements(self, it);
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.edits.extend(self.replacement(it).map(|value| (it.span, value.clone())));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        match self.imported_name(&it.value).filter(|_| it.shorthand) {
            Some(value) => self.edits.push((Span::empty(it.span.end), format!(": {value}"))),
            None => walk::walk_object_property(self, it),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        if let Some(import) = hoisting::import_as_path(it) {
            self.edits
                .push((Span::new(it.arguments[0].span().start, import.source.span().start), "(".to_owned()));
            self.visit_expression(&it.callee);
            return it.arguments[1..].iter().for_each(|argument| self.visit_argument(argument));
        }
        let Some(value) = self.imported_name(&it.callee) else { return walk::walk_call_expression(self, it) };
        // The function must not get its module for `this`.
        let separator = if self.statement_starts.contains(&it.span.start) { ";" } else { "" };
        self.edits.push((it.callee.span(), format!("{separator}(0, {value})")));
        self.visit_arguments(&it.arguments);
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.edits.push((Span::empty(it.span.start), format!("{LINKER}.")));
        walk::walk_import_expression(self, it);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        match self.fields == BareFields::TypesOnly && it.value.is_none() && !it.key.is_private_identifier() {
            true => self.edits.push((it.span, ";".to_owned())),
            false => walk::walk_property_definition(self, it),
        }
    }

    fn visit_import_meta(&mut self, it: &ImportMeta) {
        self.edits.push((it.span, format!("{LINKER}.meta")));
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.awaits_at_top_level |= self.function_depth == 0;
        walk::walk_await_expression(self, it);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.awaits_at_top_level |= it.r#await && self.function_depth == 0;
        walk::walk_for_of_statement(self, it);
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.function_depth += 1;
        walk::walk_function(self, it, flags);
        self.function_depth -= 1;
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.function_depth += 1;
        walk::walk_arrow_function_expression(self, it);
        self.function_depth -= 1;
    }
}
