//! `new Promise` only forwards another promise.

use oxc::ast::AstKind;

use super::forgotten_return::first_run;
use crate::findings::calls::only;
use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::Index;
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    code.nodes().filter_map(|promise| find(code, index, promise)).collect()
}

fn find<'a>(code: &Code, index: &Index<'a>, promise: Node<'a>) -> Option<Finding> {
    let executor = promise.executor().filter(|executor| !executor.is_async())?;
    let (resolves, rejects) = (executor.uses_of_parameter(0), executor.uses_of_parameter(1));
    let work =
        top_expressions(executor).find(|it| resolves.first().is_some_and(|resolve| it.contains(*resolve)))?;
    // Any other callback, such as a timer's or a listener's, may be what the wrapper is for.
    let has_other_callback =
        executor.own_nodes().any(|it| it.is_function() && it != executor && !work.contains(it));
    let inner = if work.callee() == resolves.first().copied() {
        let is_alone = resolves.len() == 1 && rejects.is_empty();
        only(work.arguments()).filter(|it| is_alone && it.value().is_promise())?
    } else {
        let forwards = resolves.iter().chain(&rejects).all(|settle| is_forwarded(*settle, work));
        forwards.then(|| work.chain_start())?
    };
    if has_other_callback {
        return None;
    }
    let ran = work.links().filter_map(|link| first_run(index, link)).next();
    let mut message = say!(code, "promise-wrap");
    if let Some(step) = ran {
        message += &say!(code, "promise-wrap-ran", time = ms(step.time_ms));
    }
    if work.is_link() && rejects.is_empty() && !work.links().any(Node::catches) {
        message += &say!(code, "promise-wrap-pending");
    }
    let help = say!(code, "promise-wrap-help");
    Some(
        Finding::new(promise.site(), message, help)
            .with_related([inner.label(say!(code, "promise-wrap-label"))])
            .in_step(ran),
    )
}

/// The expressions that a function evaluates whatever happens.
fn top_expressions(function: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let expressions = function.statements().into_iter().filter_map(move |statement| match statement.kind() {
        AstKind::ExpressionStatement(it) => Some(function.child(&it.expression)),
        AstKind::ReturnStatement(it) => Some(function.child(it.argument.as_ref()?)),
        _ => None,
    });
    function.concise_body().into_iter().chain(expressions)
}

/// Whether `settle`, a mention of `resolve` or `reject`, only hands on the outcome of `chain`.
fn is_forwarded<'a>(settle: Node<'a>, chain: Node<'a>) -> bool {
    let is_handler = |node: Node<'a>| chain.links().flat_map(Node::arguments).any(|it| it == node);
    let handler = settle.owner();
    // A test of anything but the outcome, as in `if (!cancelled)`, is something that the wrapper adds.
    let adds_condition = || {
        let tests = handler.own_nodes().filter_map(|node| match node.kind() {
            AstKind::IfStatement(it) => Some(node.child(&it.test)),
            AstKind::ConditionalExpression(it) => Some(node.child(&it.test)),
            AstKind::LogicalExpression(it) if it.right.is_call_expression() => Some(node.child(&it.left)),
            _ => None,
        });
        tests.into_iter().any(|test| !test.uses_variable_of(handler))
    };
    is_handler(settle)
        || (settle.parent().callee() == Some(settle) && is_handler(handler) && !adds_condition())
}
