//! Boa loses its way when control leaves a `finally`'s `try`, or a loop that has an iterator.
//!
//! | Code | Boa | Becomes |
//! |---|---|---|
//! | A `catch` that throws, then `finally` | Loses the error if the `finally` catches another | Two `try` statements |
//! | `return`, then a `finally` that has a `try` | Returns what that left on its stack | A hop |
//! | `break` or `continue` through two `finally` blocks | Takes another jump's target | A hop |
//! | `break label` out of `for…of` or `for…in` | Leaves its iterator to the loop around it | A hop |
//! | `throw` out of `for…in` | Likewise | A hop |
//! | A generator's `return()` at a `yield` in a loop | Leaves the iterator open | See `generator_loops.rs` |
//! | A generator's `return(value)` that a `finally` discards | Gives that value at the end | A last `return` |
//! | `continue a` in `a: b: for` | Starts the loop again | `continue b` |
//!
//! A hop notes the jump in a variable and leaves just that one statement, after which the jump is made again.

use oxc::ast::AstKind;
use oxc::ast::ast::{LabelIdentifier, Statement};
use oxc::span::{GetSpan, Span};

use super::generator_loops::{Closing, GeneratorLoop};
use super::spelled;
use crate::boa::hooks::HOOKS;
use crate::boa::{Edits, Pass};

/// One for each function around the place, innermost last.
#[derive(Default)]
pub(super) struct Jumps(Vec<Body>);

#[derive(Default)]
struct Body {
    is_generator: bool,
    is_async_generator: bool,
    statements: Vec<Enclosing>,
    /// The `statements` around the place, outermost first.
    open: Vec<usize>,
    jumps: Vec<Jump>,
}

/// A statement that a jump may leave or aim at.
struct Enclosing {
    /// With its labels, if it is a loop.
    span: Span,
    kind: Kind,
    /// Innermost last.
    labels: Vec<String>,
    /// Whether it is a label directly on a loop, or on another label.
    passes_label_on: bool,
    /// Whether it is a `for await`, whose body gets a `finally` in a traced run: see `marks.rs`.
    awaits: bool,
    /// Its `catch` and `finally`, if it is a `try` that is added around a loop.
    closing: Option<Closing>,
    /// For each jump that hops out of it, the statement that goes on.
    continuations: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Loop,
    ForIn,
    ForOf,
    Switch,
    Labelled,
    TryCatch,
    TryFinally { protected: Span, has_catch: bool, is_unsafe: Unsafe },
}

/// The jumps that Boa can't be left to take through a `finally`.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Unsafe {
    None,
    Returns,
    All,
}

struct Jump {
    span: Span,
    action: Action,
    /// The statements that it leaves, outermost first.
    leaves: Vec<usize>,
}

enum Action {
    Return(Option<Span>),
    /// The statement to make it with, and whether that differs from the one written.
    Break(String, bool),
    Continue(String, bool),
}

impl Pass for Jumps {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if has_own_jumps(node) {
            let is_async_generator = node.as_function().is_some_and(|it| it.r#async && it.generator);
            let is_generator = node.as_function().is_some_and(|it| it.generator);
            self.0.push(Body { is_generator, is_async_generator, ..Body::default() });
        } else if let Some(body) = self.0.last_mut() {
            body.enter(node, edits);
        }
    }

    fn leave(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if has_own_jumps(node) {
            let Some(body) = self.0.pop() else { return };
            if body.is_generator
                && body.statements.iter().any(|it| matches!(it.kind, Kind::TryFinally { .. }))
            {
                let end = node.span().end - 1;
                edits.replace(Span::new(end, end + 1), ";return}".into(), end);
            }
            body.finish(edits);
        } else if let Some(body) = self.0.last_mut()
            && kind_of(node).is_some()
        {
            body.open.pop();
            body.open.pop_if(|outer| body.statements[*outer].closing.is_some());
        }
    }
}

fn has_own_jumps(node: AstKind<'_>) -> bool {
    use AstKind as K;
    matches!(node, K::Program(_) | K::Function(_) | K::ArrowFunctionExpression(_) | K::StaticBlock(_))
}

fn kind_of(node: AstKind<'_>) -> Option<Kind> {
    Some(match node {
        AstKind::WhileStatement(_) | AstKind::DoWhileStatement(_) | AstKind::ForStatement(_) => Kind::Loop,
        AstKind::ForInStatement(_) => Kind::ForIn,
        AstKind::ForOfStatement(_) => Kind::ForOf,
        AstKind::SwitchStatement(_) => Kind::Switch,
        AstKind::LabeledStatement(_) => Kind::Labelled,
        AstKind::TryStatement(it) if it.finalizer.is_none() => Kind::TryCatch,
        AstKind::TryStatement(it) => Kind::TryFinally {
            protected: it.handler.as_ref().map_or(it.block.span, |handler| it.block.span.merge(handler.span)),
            has_catch: it.handler.is_some(),
            is_unsafe: Unsafe::None,
        },
        _ => return None,
    })
}

impl Kind {
    fn is_loop(self) -> bool {
        matches!(self, Self::Loop | Self::ForIn | Self::ForOf)
    }

    fn has_iterator(self) -> bool {
        matches!(self, Self::ForIn | Self::ForOf)
    }

    /// Whether a jump from there has yet to run this statement's `finally`.
    fn protects(self, jump: Span) -> bool {
        matches!(self, Self::TryFinally { protected, .. } if protected.contains_inclusive(jump))
    }

    fn distrust(&mut self, jumps: Unsafe) {
        if let Self::TryFinally { is_unsafe, .. } = self
            && *is_unsafe < jumps
        {
            *is_unsafe = jumps;
        }
    }
}

impl Body {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        match node {
            AstKind::ReturnStatement(it) if !self.is_async_generator => {
                let action = Action::Return(it.argument.as_ref().map(GetSpan::span));
                self.jumps.push(Jump { span: it.span, action, leaves: self.open.clone() });
            }
            // It hides a `return`, which can't hop. So no other jump may go through those `finally` blocks.
            AstKind::YieldExpression(it) if it.delegate => {
                self.open.iter().for_each(|outer| self.statements[*outer].kind.distrust(Unsafe::All));
            }
            AstKind::BreakStatement(it) => self.add_jump(it.span, it.label.as_ref(), true, edits),
            AstKind::ContinueStatement(it) => self.add_jump(it.span, it.label.as_ref(), false, edits),
            _ => kind_of(node).into_iter().for_each(|kind| self.open(node, kind, edits)),
        }
    }

    fn open(&mut self, node: AstKind<'_>, kind: Kind, edits: &mut Edits<'_>) {
        let mut new = Enclosing::new(node.span(), kind);
        match node {
            AstKind::LabeledStatement(it) => {
                new.labels.push(spelled(&it.label.name, edits));
                new.passes_label_on =
                    it.body.is_iteration_statement() || matches!(it.body, Statement::LabeledStatement(_));
            }
            AstKind::TryStatement(it) => {
                for outer in &self.open {
                    let outer = &mut self.statements[*outer].kind;
                    if !outer.protects(it.span) {
                        outer.distrust(Unsafe::Returns);
                    }
                }
            }
            _ if kind.is_loop() => {
                let outer = self.open.iter().rev().map(|outer| &self.statements[*outer]);
                for label in outer.take_while(|it| it.passes_label_on) {
                    new.span.start = label.span.start;
                    new.labels.splice(..0, label.labels.clone());
                }
            }
            _ => {}
        }
        new.awaits = matches!(node, AstKind::ForOfStatement(it) if it.r#await);
        if self.is_generator
            && edits.can_use_hooks()
            && let Some(generator_loop) = GeneratorLoop::of(node)
        {
            new.kind = Kind::Loop;
            self.push(Enclosing::closing(&generator_loop, new.span, edits));
        } else if let AstKind::ForInStatement(it) = node
            && self.would_reuse_an_iterator()
        {
            let hop = new.hop(format!("throw {}", new.variable("value")));
            let after = format!("}}catch(e){{{}=e;{hop}}}", new.variable("value"));
            edits.wrap(it.body.span(), " try{", &after, it.span.start);
        }
        self.push(new);
    }

    fn push(&mut self, statement: Enclosing) {
        self.open.push(self.statements.len());
        self.statements.push(statement);
    }

    /// Whether a loop around the place goes on to use its iterator after an exception here.
    fn would_reuse_an_iterator(&self) -> bool {
        let kinds = self.open.iter().map(|outer| self.statements[*outer].kind);
        kinds
            .skip_while(|kind| !kind.has_iterator())
            .any(|kind| matches!(kind, Kind::ForOf | Kind::TryCatch | Kind::TryFinally { .. }))
    }

    fn add_jump(&mut self, span: Span, label: Option<&LabelIdentifier<'_>>, breaks: bool, edits: &Edits<'_>) {
        let label = label.map(|label| spelled(&label.name, edits));
        let is_target = |it: &Enclosing| match &label {
            Some(label) => it.labels.contains(label),
            None => it.kind.is_loop() || (breaks && it.kind == Kind::Switch),
        };
        let Some(depth) = self.open.iter().rposition(|it| is_target(&self.statements[*it])) else { return };
        let own_label = label.as_ref().and(self.statements[self.open[depth]].labels.last());
        let differs = own_label != label.as_ref();
        let own_label = own_label.map_or("", String::as_str);
        let action = if breaks {
            Action::Break(format!("break {own_label}"), differs)
        } else {
            Action::Continue(format!("continue {own_label}"), differs)
        };
        let leaves = self.open[depth + 1..].to_vec();
        let passed = &self.open[depth..];
        let has_finally = |it: &Enclosing| it.awaits || it.kind.protects(span);
        if let Some(outermost) = passed.iter().position(|it| has_finally(&self.statements[*it])) {
            passed[outermost + 1..].iter().for_each(|it| self.statements[*it].kind.distrust(Unsafe::All));
        }
        self.jumps.push(Jump { span, action, leaves });
    }

    fn finish(mut self, edits: &mut Edits<'_>) {
        for jump in std::mem::take(&mut self.jumps) {
            self.route(&jump, edits);
        }
        self.statements.iter().for_each(|statement| statement.edit(edits));
    }

    /// Works inwards from the target. Once there is one hop, all that lies inside it is left by hops too.
    fn route(&mut self, jump: &Jump, edits: &mut Edits<'_>) {
        let (mut text, mut is_edited, least_unsafe) = match &jump.action {
            Action::Return(_) => ("return".to_owned(), false, Unsafe::Returns),
            Action::Break(text, differs) | Action::Continue(text, differs) => {
                (text.clone(), *differs, Unsafe::All)
            }
        };
        let value = if let Action::Return(value) = jump.action { value } else { None };
        let mut holder: Option<String> = None;
        for statement in &jump.leaves {
            let statement = &mut self.statements[*statement];
            let needs_hop = match statement.kind {
                Kind::TryFinally { is_unsafe, .. } if statement.kind.protects(jump.span) => {
                    holder.is_some() || is_unsafe >= least_unsafe
                }
                kind => kind.has_iterator() && (holder.is_some() || matches!(jump.action, Action::Break(..))),
            };
            if needs_hop {
                let own = statement.variable("value");
                let continuation = match (value, &holder) {
                    (Some(_), Some(outer)) => format!("{outer}={own};{text}"),
                    (Some(_), None) => format!("return {own}"),
                    (None, _) => text,
                };
                (text, is_edited, holder) = (statement.hop(continuation), true, Some(own));
            }
        }
        let Span { start, end, .. } = jump.span;
        match (value, holder) {
            (Some(value), Some(holder)) => {
                edits.replace(Span::sized(start, "return".len() as u32), format!("{{{holder}=(0,"), start);
                edits.wrap(Span::new(start, value.end), "", &format!(");{text}}}"), start);
                edits.replace(Span::new(value.end, end), String::new(), start);
            }
            _ if is_edited => edits.replace(jump.span, format!("{{{text}}}"), start),
            _ => {}
        }
    }
}

impl Enclosing {
    fn new(span: Span, kind: Kind) -> Self {
        let (labels, continuations) = Default::default();
        Self { span, kind, labels, passes_label_on: false, awaits: false, closing: None, continuations }
    }

    /// The `try` that closes a loop's iterator. `span` has the loop's labels too.
    fn closing(it: &GeneratorLoop<'_>, span: Span, edits: &mut Edits<'_>) -> Self {
        let mut new =
            Self::new(span, Kind::TryFinally { protected: span, has_catch: false, is_unsafe: Unsafe::None });
        new.closing = Some(it.edit(&new.variable("iterator"), edits));
        new
    }

    fn variable(&self, purpose: &str) -> String {
        // A loop and the `try` around it begin at the same place.
        let sort = if self.kind.is_loop() { "Loop" } else { "" };
        format!("{HOOKS}{purpose}{sort}{}", self.span.start)
    }

    /// The statements that leave this one, and go on with `continuation` after it.
    fn hop(&mut self, continuation: String) -> String {
        let number = self.continuations.iter().position(|it| *it == continuation).unwrap_or_else(|| {
            self.continuations.push(continuation);
            self.continuations.len() - 1
        });
        let label = self.labels.last().cloned().unwrap_or_else(|| self.variable("label"));
        format!("{}={number};break {label}", self.variable("jump"))
    }

    fn edit(&self, edits: &mut Edits<'_>) {
        let has_hops = !self.continuations.is_empty();
        let needs_label = has_hops && self.labels.is_empty();
        let label = if needs_label { self.variable("label") + ":" } else { String::new() };
        if has_hops {
            let jump = self.variable("jump");
            let cases = self.continuations.iter().enumerate();
            let cases = String::from_iter(cases.map(|(number, it)| format!("if({jump}==={number}){{{it}}}")));
            let own_label = if self.kind.is_loop() { &label } else { "" };
            let before = format!("{{let {jump},{};{own_label}", self.variable("value"));
            edits.wrap(self.span, &before, &format!(";{cases}}}"), self.span.start);
        }
        if let Some(Closing { handler, finalizer }) = &self.closing {
            let before = format!("{{let {};try{{{label}try{{", self.variable("iterator"));
            edits.wrap(self.span, &before, &format!("}}{handler}}}{finalizer}}}"), self.span.start);
        } else if let Kind::TryFinally { protected, has_catch, .. } = self.kind
            && (has_hops || has_catch)
        {
            edits.wrap(
                protected,
                &format!("{{{label}{}", if has_catch { "try" } else { "" }),
                "}",
                self.span.start,
            );
        }
    }
}
