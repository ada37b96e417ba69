//! `then` handlers nest where a flat chain would do.

use oxc::ast::AstKind;

use super::forgotten_return::{first_run, forgotten_in};
use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::Index;
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let mut reported = Vec::new();
    let mut findings = Vec::new();
    for outer in code.nodes().filter(|node| is_plain_then(*node)) {
        let levels: Vec<_> = std::iter::successors(nested_in(outer), |inner| nested_in(*inner)).collect();
        let Some(&inner) = levels.first().filter(|_| !reported.contains(&outer)) else { continue };
        // There the missing `return` is the fault.
        let is_chained = outer.later_links().any(|later| later.called_name() == Some("then"));
        if is_chained && forgotten_in(index, outer) == Some(inner) {
            continue;
        }
        let ran = first_run(index, inner);
        let happened = match ran {
            Some(step) if inner.is_discarded() => {
                say!(code, "nested-then-cut-off", time = ms(step.time_ms))
            }
            Some(step) => {
                say!(code, "nested-then-independent", time = ms(step.time_ms))
            }
            None => say!(code, "nested-then-uncalled"),
        };
        let message = say!(code, "nested-then", depth = levels.len() + 1, happened);
        let help = say!(code, "nested-then-help");
        let finding = Finding::new(inner.method().site(), message, help);
        findings
            .push(finding.with_related([outer.method().label(say!(code, "nested-then-label"))]).in_step(ran));
        reported.extend(levels);
    }
    findings
}

fn is_plain_then(node: Node<'_>) -> bool {
    node.is_link() && node.called_name() == Some("then") && node.arguments().count() == 1
}

/// The chain that `outer`'s handler ends with, if its links could as well follow `outer`.
fn nested_in(outer: Node<'_>) -> Option<Node<'_>> {
    let handler = outer.arguments().next().filter(|it| it.is_function())?;
    let inner = handler.concise_body().or_else(|| match handler.statements().last()?.kind() {
        AstKind::ExpressionStatement(statement) => Some(handler.child(&statement.expression)),
        AstKind::ReturnStatement(statement) => Some(handler.child(statement.argument.as_ref()?)),
        _ => None,
    })?;
    // After an early return, the links of a flat chain would run and the nested ones don't.
    let is_return = |node: &Node<'_>| matches!(node.kind(), AstKind::ReturnStatement(_));
    let returns_early = handler.own_nodes().filter(is_return).any(|it| it != inner.parent());
    let callbacks = || inner.links().flat_map(Node::arguments);
    let only_reads_body = callbacks().all(|it| it.results().next().is_some_and(Node::reads_body));
    let can_move = inner.links().all(is_plain_then) && !callbacks().any(|it| it.uses_variable_of(handler));
    (inner.is_link() && can_move && !returns_early && !only_reads_body && !inner.only_defers())
        .then_some(inner)
}
