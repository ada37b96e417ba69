//! `forEach` drops the promises of its callback.

use oxc::ast::AstKind;

use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::{Index, Via};
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let calls = code.nodes().filter_map(|call| Some((call, callback_of(call)?)));
    calls
        .filter(|(call, callback)| is_mistake(*call, *callback))
        .map(|it| describe(code, index, it.0, it.1))
        .collect()
}

/// The callback of a `forEach`, or of a `map` that is used as one.
fn callback_of(call: Node<'_>) -> Option<Node<'_>> {
    let is_borrowed = call.called_name() == Some("call");
    let method = if is_borrowed { call.receiver()? } else { call.callee()? };
    let drops_results = match method.name()? {
        "forEach" => !matches!(call.parent().kind(), AstKind::UnaryExpression(_)),
        "map" => call.is_discarded() || (call.parent().awaited().is_some() && call.parent().is_discarded()),
        _ => false,
    };
    // The program's own method of that name may well wait.
    let is_built_in = drops_results && method.object().is_some() && method.function().is_none();
    call.arguments().nth(usize::from(is_borrowed)).filter(|_| is_built_in)?.function()
}

fn is_mistake<'a>(call: Node<'a>, callback: Node<'a>) -> bool {
    let owner = call.owner();
    let has_waiter = owner.is_async() || owner.parent().is_link();
    if callback.is_async() {
        let is_wait = |node: Node<'_>| {
            node.awaited().is_some() || node.kind().as_for_of_statement().is_some_and(|it| it.r#await)
        };
        let waits = callback.own_nodes().any(is_wait)
            || callback.results().any(|it| it.callee().is_some() && it.is_promise());
        let is_detached = callback.catches_own_errors() && call.is_last() && !has_waiter;
        return waits && !is_detached;
    }
    // A plain callback that starts promises is often meant to, unless its caller then finishes as if they had.
    let waits_later = owner.own_nodes().any(|it| it.awaited().is_some() && it.span().start > call.span().end);
    has_waiter && !waits_later && callback.results().any(|it| it.is_promise() && !it.is_link())
}

fn describe<'a>(code: &Code, index: &Index<'a>, call: Node<'a>, callback: Node<'a>) -> Finding {
    let extent = call.method().site()..call.extent().end;
    let inside = callback.extent();
    let mut waits = index.waits_under(&extent);
    waits.retain(|wait| wait.via == Via::Await && wait.began.is_at(&inside) && wait.began.frames.len() > 1);
    let step = waits.first().map(|wait| wait.began.step);
    waits.retain(|wait| Some(wait.began.step.id) == step.map(|step| step.id));
    let ends: Option<Vec<_>> =
        waits.iter().map(|wait| Some(index.waits_from(wait).last()?.resumed?.time_ms)).collect();
    let name = if call.called_name() == Some("map") { "map" } else { "forEach" };
    let mut message = say!(code, "async-for-each", name);
    if let Some(last) = waits.last() {
        let returned = last.began.action.time_ms;
        message += &say!(code, "async-for-each-unfinished", time = ms(returned), count = waits.len());
        if let Some(end) =
            ends.and_then(|ends| ends.into_iter().reduce(f64::max)).filter(|end| *end >= returned + 1.0)
        {
            message += &say!(code, "async-for-each-ended", time = ms(end));
        }
    }
    let help = say!(code, "async-for-each-help");
    let elsewhere = (!call.contains(callback)).then(|| callback.label(say!(code, "async-for-each-label")));
    Finding::new(call.method().site(), message, help).with_related(elsewhere).in_step(step)
}
