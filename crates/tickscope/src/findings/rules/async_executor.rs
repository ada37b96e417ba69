//! `new Promise(async …)`.

use std::collections::BTreeSet;

use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::{Effect, Index};
use crate::{Finding, say};

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let promises = code.nodes().filter_map(|node| Some((node, node.executor().filter(|it| it.is_async())?)));
    promises.map(|(promise, executor)| describe(code, index, promise, executor)).collect()
}

fn describe<'a>(code: &Code, index: &Index<'a>, promise: Node<'a>, executor: Node<'a>) -> Finding {
    // Where the executor's own promise can be rejected: see `origin_of_rejection`.
    let exits =
        executor.own_nodes().filter(|it| it.awaited().is_some() || it.kind().as_throw_statement().is_some());
    let exits: BTreeSet<_> = exits.chain([promise]).map(Node::site).collect();
    let unhandled = index.acts().filter_map(|act| match act.action.effect {
        Effect::Unhandled { rejection, .. } => Some(rejection),
        _ => None,
    });
    let unhandled: BTreeSet<_> = unhandled.collect();
    let thrown = index.acts().find(|act| {
        matches!(act.action.effect, Effect::Reject { rejection } if unhandled.contains(&rejection))
            && act.site().is_some_and(|site| exits.contains(site))
    });
    let message = match thrown {
        Some(thrown) => say!(code, "async-executor-lost", time = ms(thrown.action.time_ms)),
        None => say!(code, "async-executor"),
    };
    let help = say!(code, "async-executor-help");
    let elsewhere = (!promise.contains(executor)).then(|| executor.label(say!(code, "async-executor-label")));
    Finding::new(promise.site(), message, help).with_related(elsewhere).in_step(thrown.map(|it| it.step))
}
