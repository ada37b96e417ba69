//! A handler starts a promise that its chain doesn't wait for.

use oxc::ast::AstKind;

use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::{Index, Step, Via};
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let links = code.nodes().filter(|node| node.is_link() && node.called_name() != Some("finally"));
    links.filter_map(|link| Some(describe(code, index, link, forgotten_in(index, link)?))).collect()
}

/// The promise that `link`'s handler should have returned.
pub(super) fn forgotten_in<'a>(index: &Index<'a>, link: Node<'a>) -> Option<Node<'a>> {
    let handler = link.arguments().next()?.function()?;
    // A handler that returns something has chosen what the chain waits for.
    if handler.results().any(|result| result.parent().is_last()) {
        return None;
    }
    let end = link.later_links().last().unwrap_or(link);
    let next = link.later_links().find(|later| later.called_name() != Some("catch"));
    let is_awaited = next.is_some() || is_passed_on(end);
    let wants_value = next.and_then(|next| next.arguments().next()?.function()?.parameter(0)).is_some();
    if !is_awaited && end == link {
        return None;
    }
    let dropped =
        handler.own_nodes().filter(|node| node.is_discarded() && starts_promise(index, *node, handler));
    let mistaken = dropped.filter(|promise| {
        let function = promise.callee().and_then(Node::function);
        let is_detached =
            promise.links().any(Node::catches) || function.is_some_and(Node::catches_own_errors);
        let starts_next_round = end.is_discarded() && function.is_some_and(|it| it.contains(link));
        match promise.is_last() {
            true => wants_value || !(is_detached || starts_next_round),
            false => next.is_some() && !is_detached && !starts_next_round,
        }
    });
    mistaken.last()
}

/// Whether the chain that ends in `end` goes to someone who can wait for it.
fn is_passed_on(end: Node<'_>) -> bool {
    let parent = end.parent();
    let is_callback_result = parent.concise_body().is_some() && {
        let call = parent.parent();
        call.callee().is_some() && !call.is_link() && call.called_name() != Some("map")
    };
    !end.is_discarded() && !is_callback_result && !matches!(parent.kind(), AstKind::UnaryExpression(_))
}

fn starts_promise<'a>(index: &Index<'a>, node: Node<'a>, handler: Node<'a>) -> bool {
    let reads_response = node.reads_body() && node.receiver().is_some_and(|it| it.uses_variable_of(handler));
    // Where the source doesn't say, the run may: the called function's own frame was at an `await`.
    let ran_async_function = || {
        let extent = node.extent();
        index.waits_under(&extent).iter().any(|wait| {
            wait.via == Via::Await
                && wait.began.frames.get(1).is_some_and(|caller| extent.contains(&caller.site))
        })
    };
    let is_plain_call = node.callee().is_some()
        && !node.arguments().any(|it| it.callee().is_some() || it.function().is_some());
    !node.only_defers() && (node.is_promise() || reads_response || (is_plain_call && ran_async_function()))
}

fn describe<'a>(code: &Code, index: &Index<'a>, link: Node<'a>, promise: Node<'a>) -> Finding {
    let next = link.later_links().find(|later| later.called_name() != Some("catch"));
    let (ran, went_on) = (first_run(index, link), next.and_then(|next| first_run(index, next)));
    let extent = promise.extent();
    let job = index.tasks().find(|job| job.queued.is_under(&extent));
    let happened = match (ran, went_on.or(ran), job.and_then(|job| job.ran)) {
        (Some(_), Some(went_on), Some(done)) if went_on.time_ms.round() < done.time_ms.round() => {
            say!(code, "forgotten-return-early", time = ms(went_on.time_ms), done = ms(done.time_ms))
        }
        (Some(_), Some(went_on), _) => say!(code, "forgotten-return-undefined", time = ms(went_on.time_ms)),
        _ => say!(code, "forgotten-return-uncalled"),
    };
    let message = say!(code, "forgotten-return", happened);
    let help = say!(code, "forgotten-return-help");
    let misses_it = next.map(|next| next.method().label(say!(code, "forgotten-return-next")));
    let catch = || Some(link.later_links().next()?.method().label(say!(code, "forgotten-return-catch")));
    Finding::new(promise.site(), message, help).with_related(misses_it.or_else(catch)).in_step(ran)
}

/// The step in which `link`'s handler first ran.
pub(super) fn first_run<'a>(index: &Index<'a>, link: Node<'a>) -> Option<&'a Step> {
    let extent = link.method().site()..link.arguments().next()?.site();
    index.waits_under(&extent).iter().filter(|wait| wait.began.is_at(&extent)).find_map(|wait| wait.resumed)
}
