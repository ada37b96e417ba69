//! Boa keeps a stack of the loops' iterators. When `return()` ends a generator inside a loop, it closes none of them,
//! or all at once out of a `yield*`. A `finally` that then carries on uses the wrong one.
//!
//! So such a loop keeps its iterator in a variable, and becomes a `for (;;)` that calls the hooks of `iteration.rs`.
//! Its head stays in the order written. The item is bound before the end can be tested, so the end is thrown.

use oxc::ast::AstKind;
use oxc::ast::ast::{ForStatementLeft, Function, Statement, TryStatement, YieldExpression};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};

use crate::boa::Edits;
use crate::boa::hooks::{CLOSE, CLOSED, HOOKS, ITEM, ITERATE, NEXT, SCRATCH};

/// A `for…of` or `for…in` that `return()` may leave.
pub(super) struct GeneratorLoop<'a> {
    start: u32,
    left: &'a ForStatementLeft<'a>,
    right: Span,
    body: Span,
    awaits: bool,
    lists_keys: bool,
}

/// The clauses of two `try` statements around the loop, the inner first.
pub(super) struct Closing {
    pub(super) handler: String,
    pub(super) finalizer: String,
}

impl<'a> GeneratorLoop<'a> {
    /// A `for…in` has nothing to close, so it matters only if a `finally` inside it may carry on.
    pub(super) fn of(node: AstKind<'a>) -> Option<Self> {
        let (left, right, body, awaits) = match node {
            AstKind::ForOfStatement(it) => (&it.left, &it.right, &it.body, it.r#await),
            AstKind::ForInStatement(it) => (&it.left, &it.right, &it.body, false),
            _ => return None,
        };
        let lists_keys = matches!(node, AstKind::ForInStatement(_));
        let contents = Contents::of(body);
        let (start, right, body) = (node.span().start, right.span(), body.span());
        (contents.yields && (contents.has_finally || !lists_keys)).then_some(Self {
            start,
            left,
            right,
            body,
            awaits,
            lists_keys,
        })
    }

    /// Edits the loop to keep its record in `variable`.
    pub(super) fn edit(&self, variable: &str, edits: &mut Edits<'_>) -> Closing {
        let (start, left) = (self.start, self.left.span());
        let (bind, equals, end) = match self.left {
            ForStatementLeft::VariableDeclaration(_) => ("", "=", ""),
            // The item comes first, and then the target's own parts.
            _ => ("({it:", "}={it:", "})"),
        };
        let (keys, keys_end) = match self.lists_keys {
            true => ("(function*(it){for(const key in it)yield key})(", ")"),
            false => ("", ""),
        };
        let next = format!("{HOOKS}.{NEXT}({variable})");
        let next = if self.awaits { format!("({SCRATCH}=await {next})") } else { next };
        let open = format!("{equals}{HOOKS}.{ITEM}({variable}||({variable}={HOOKS}.{ITERATE}({keys}(0,");
        let close = format!("){keys_end},{})),{next}){end};", self.awaits);
        edits.replace(Span::new(start, left.start), format!("for(;;){{{bind}"), start);
        edits.replace(Span::new(left.end, self.right.start), open, start);
        edits.replace(Span::new(self.right.end, self.body.start), close, start);
        edits.wrap(Span::new(left.start, self.body.end), "", "}", start);

        let closing = self.closing(variable);
        Closing {
            handler: format!(
                "catch(e){{if(!{variable}||e!=={variable}){{try{{{closing}}}catch{{}}throw e}}}}"
            ),
            finalizer: format!("finally{{{closing}}}"),
        }
    }

    /// <https://tc39.es/ecma262/#sec-iteratorclose>, and its async twin, which takes no tick if there is no `return`.
    fn closing(&self, variable: &str) -> String {
        let result = if self.awaits { format!("({SCRATCH}=await it)") } else { "it".into() };
        let close = format!("const it={HOOKS}.{CLOSE}({variable})");
        format!("if({variable}?.open){{{close};if(it!=={variable}){HOOKS}.{CLOSED}({result})}}")
    }
}

/// What a statement has, outside its own functions.
#[derive(Default)]
struct Contents {
    yields: bool,
    has_finally: bool,
}

impl Contents {
    fn of(statement: &Statement<'_>) -> Self {
        let mut contents = Self::default();
        contents.visit_statement(statement);
        contents
    }
}

impl<'a> Visit<'a> for Contents {
    fn visit_yield_expression(&mut self, _: &YieldExpression<'a>) {
        self.yields = true;
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        self.has_finally |= it.finalizer.is_some();
        walk::walk_try_statement(self, it);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}
}
