//! Gives a position to the waits that Boa has none for. Only a run that needs the places gets these edits.
//!
//! Boa does place an assignment, so `await x` becomes `({}.$ = await x)`, and `import(x)` likewise. Where there is
//! no expression to wrap (`for await`, an async function's `return` or `throw`), a call of [`MARK`] just before it
//! notes the place. Neither adds a tick.
//!
//! Boa can't be interrupted either, so under a timeout each loop's body begins with a call of [`ROUND`].

use oxc::allocator::Allocator;
use oxc::ast::ast::{
    ArrowFunctionExpression, AwaitExpression, ExpressionStatement, ForOfStatement, Function,
    ImportExpression, ReturnStatement, Statement, ThrowStatement, YieldExpression,
};
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, Span};

use super::rewrite::{Goal, Insertion, parse};

/// A global function that returns its argument.
pub(crate) const MARK: &str = "__tickscopeMark";
/// A global function that ends the run when its time is up.
pub(crate) const ROUND: &str = "__tickscopeRound";
const OPEN: &str = "/*⟦*/";
const CLOSE: &str = "/*⟧*/";

/// Which edits a run needs.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    /// So that each wait has a place.
    pub(crate) waits: bool,
    /// So that a timeout can interrupt a loop.
    pub(crate) loops: bool,
}

pub(crate) fn mark(text: &str, goal: Goal, marks: Marks) -> Vec<Insertion> {
    let waits = marks.waits && ["await", "async", "import"].iter().any(|word| text.contains(word));
    if !waits && !marks.loops {
        return Vec::new();
    }
    let allocator = Allocator::default();
    let Some(program) = parse(&allocator, text, goal) else { return Vec::new() };
    let (mut marker, mut loops) = (Marker::default(), LoopMarker::default());
    if waits {
        marker.visit_program(&program);
    }
    if marks.loops {
        loops.visit_program(&program);
    }
    // Where two meet, a loop's braces go outside a wait's marks.
    [loops.openings, marker.insertions, loops.closings].into_iter().flatten().collect()
}

/// A function's source as it was written.
pub(crate) fn strip(text: &str) -> String {
    let mut parts = text.split(OPEN);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + part.split_once(CLOSE).map_or(part, |(_, rest)| rest))
}

fn insertion(at: u32, text: &str, means: u32) -> Insertion {
    Insertion { at: at as usize, text: format!("{OPEN}{text}{CLOSE}"), means: means as usize }
}

#[derive(Default)]
struct LoopMarker {
    openings: Vec<Insertion>,
    closings: Vec<Insertion>,
}

impl<'a> Visit<'a> for LoopMarker {
    fn visit_statement(&mut self, it: &Statement<'a>) {
        let body = match it {
            Statement::WhileStatement(it) => Some(&it.body),
            Statement::DoWhileStatement(it) => Some(&it.body),
            Statement::ForStatement(it) => Some(&it.body),
            Statement::ForOfStatement(it) if !it.r#await => Some(&it.body),
            _ => None,
        };
        if let Some(Span { start, end, .. }) = body.map(GetSpan::span) {
            self.openings.push(insertion(start, &format!("{{{ROUND}();"), it.span().start));
            self.closings.push(insertion(end, "}", it.span().start));
        }
        walk::walk_statement(self, it);
    }
}

#[derive(Default)]
struct Marker {
    insertions: Vec<Insertion>,
    in_async_function: bool,
    statement_start: Option<u32>,
}

impl Marker {
    fn insert(&mut self, at: u32, text: &str, means: u32) {
        self.insertions.push(insertion(at, text, means));
    }

    fn wrap(
        &mut self,
        span: Span,
        (before, after): (&str, &str),
        means: u32,
        inside: impl FnOnce(&mut Self),
    ) {
        self.insert(span.start, before, means);
        inside(self);
        self.insert(span.end, after, means);
    }

    fn assign(&mut self, span: Span, inside: impl FnOnce(&mut Self)) {
        // After a line with no semicolon, a leading parenthesis would call that line.
        let before = if self.statement_start == Some(span.start) { "void 0,({}.$=" } else { "({}.$=" };
        self.wrap(span, (before, ")"), span.start, inside);
    }

    fn call_mark(&mut self, span: Span, means: u32, inside: impl FnOnce(&mut Self)) {
        self.wrap(span, (&format!("{MARK}(("), "))"), means, inside);
    }

    fn in_function(&mut self, is_async: bool, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.in_async_function, is_async);
        inside(self);
        self.in_async_function = outer;
    }
}

impl<'a> Visit<'a> for Marker {
    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        self.statement_start = Some(it.span.start);
        walk::walk_expression_statement(self, it);
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        self.assign(it.span, |marker| walk::walk_await_expression(marker, it));
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.assign(it.span, |marker| walk::walk_import_expression(marker, it));
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        match self.in_async_function {
            true => self.assign(it.span, |marker| walk::walk_yield_expression(marker, it)),
            false => walk::walk_yield_expression(self, it),
        }
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        match it.argument.as_ref().filter(|_| self.in_async_function) {
            Some(value) => {
                self.call_mark(value.span(), it.span.start, |marker| marker.visit_expression(value))
            }
            None => walk::walk_return_statement(self, it),
        }
    }

    fn visit_throw_statement(&mut self, it: &ThrowStatement<'a>) {
        if !self.in_async_function {
            return walk::walk_throw_statement(self, it);
        }
        self.call_mark(it.argument.span(), it.span.start, |marker| marker.visit_expression(&it.argument));
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        if !it.r#await {
            return walk::walk_for_of_statement(self, it);
        }
        self.visit_for_statement_left(&it.left);
        self.call_mark(it.right.span(), it.span.start, |marker| marker.visit_expression(&it.right));
        let after = format!("}}finally{{{MARK}()}}");
        self.wrap(it.body.span(), ("try{", &after), it.span.start, |marker| marker.visit_statement(&it.body));
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.in_function(it.r#async, |marker| walk::walk_function(marker, it, flags));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.in_function(it.r#async, |marker| walk::walk_arrow_function_expression(marker, it));
    }
}
