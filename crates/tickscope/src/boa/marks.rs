//! Edits for the host's sake. Only a run that needs them gets them, and none adds a tick.

use oxc::ast::AstKind;
use oxc::ast::ast::FunctionBody;
use oxc::span::{GetSpan, Span};

use super::hooks::{HOOKS, SCRATCH};
use super::{Edits, Pass, Spans};

/// A hook that notes its place, and returns its argument.
pub(crate) const MARK: &str = "mark";
/// A hook that ends the run when its time is up.
pub(crate) const ROUND: &str = "round";

/// Which edits a run needs.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    /// So that each wait has a place.
    pub(crate) waits: bool,
    /// So that a timeout can interrupt a loop, as nothing in Boa can.
    pub(crate) loops: bool,
}

impl Marks {
    pub(crate) fn pass(self, within: &Spans) -> Option<Box<dyn Pass + '_>> {
        let is_needed = (self.waits || self.loops) && !matches!(within, Spans::None);
        is_needed.then(|| Box::new(Marker { marks: self, within }) as _)
    }
}

struct Marker<'s> {
    marks: Marks,
    within: &'s Spans,
}

impl Pass for Marker<'_> {
    fn enter(&mut self, node: AstKind<'_>, edits: &mut Edits<'_>) {
        if !edits.can_use_hooks() || !self.within.contains(node.span().start) {
            return;
        }
        if self.marks.loops {
            mark_round(node, edits);
        }
        if self.marks.waits {
            mark_wait(node, edits);
        }
    }
}

fn mark_round(node: AstKind<'_>, edits: &mut Edits<'_>) {
    let body = match node {
        AstKind::WhileStatement(it) => &it.body,
        AstKind::DoWhileStatement(it) => &it.body,
        AstKind::ForStatement(it) => &it.body,
        AstKind::ForOfStatement(it) if !it.r#await => &it.body,
        _ => return,
    };
    edits.wrap(body.span(), &format!("{{{HOOKS}.{ROUND}();"), "}", node.span().start);
}

/// Boa has no position for a wait, but does place an assignment. Where there is no expression to assign, as in
/// `for await` and at an async function's end, a call of [`MARK`] just before notes the place.
fn mark_wait(node: AstKind<'_>, edits: &mut Edits<'_>) {
    let place = node.span().start;
    let assign = |edits: &mut Edits<'_>| edits.wrap(node.span(), &format!("({SCRATCH}="), ")", place);
    match node {
        AstKind::AwaitExpression(_) | AstKind::ImportExpression(_) => assign(edits),
        AstKind::ForOfStatement(it) if it.r#await => {
            mark_value(it.right.span(), place, edits);
            edits.wrap(it.body.span(), " try{", &format!("}}finally{{{HOOKS}.{MARK}()}}"), place);
        }
        AstKind::ThrowStatement(it) => mark_value(it.argument.span(), place, edits),
        _ if !edits.in_async_function() => {}
        AstKind::YieldExpression(_) => assign(edits),
        AstKind::ReturnStatement(it) => match &it.argument {
            Some(value) => mark_value(value.span(), place, edits),
            None => edits.wrap(it.span, &format!("{{{HOOKS}.{MARK}();"), "}", place),
        },
        AstKind::FunctionBody(FunctionBody { span, .. }) => {
            edits.insert(span.end - 1, &format!(";{HOOKS}.{MARK}()"))
        }
        AstKind::ArrowFunctionExpression(it) => {
            it.body
                .as_expression()
                .iter()
                .for_each(|value| mark_value(value.span(), value.span().start, edits));
        }
        _ => {}
    }
}

fn mark_value(value: Span, place: u32, edits: &mut Edits<'_>) {
    edits.wrap(value, &format!(" {HOOKS}.{MARK}(("), "))", place);
}
