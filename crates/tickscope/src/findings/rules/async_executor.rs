//! `new Promise(async …)`.

use std::collections::BTreeSet;

use crate::Finding;
use crate::findings::code::Code;
use crate::findings::history::History;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::Effect;

pub(super) fn check<'a>(code: &'a Code<'a>, history: &History<'a>) -> Vec<Finding> {
    let promises = code.nodes().filter_map(|node| Some((node, node.executor().filter(|it| it.is_async())?)));
    promises.map(|(promise, executor)| describe(history, promise, executor)).collect()
}

fn describe<'a>(history: &History<'a>, promise: Node<'a>, executor: Node<'a>) -> Finding {
    // Where the executor's own promise can be rejected: see `origin_of_rejection`.
    let exits =
        executor.own_nodes().filter(|it| it.awaited().is_some() || it.kind().as_throw_statement().is_some());
    let exits: BTreeSet<_> = exits.chain([promise]).map(Node::site).collect();
    let unhandled = history.deeds().filter_map(|deed| match deed.action.effect {
        Effect::Unhandled { rejection, .. } => Some(rejection),
        _ => None,
    });
    let unhandled: BTreeSet<_> = unhandled.collect();
    let thrown = history.deeds().find(|deed| {
        matches!(deed.action.effect, Effect::Reject { rejection } if unhandled.contains(&rejection))
            && deed.site().is_some_and(|site| exits.contains(site))
    });
    let happened = match thrown {
        Some(thrown) => format!("one was lost at {}", ms(thrown.action.time_ms)),
        None => "none was lost in this run".to_owned(),
    };
    let message = format!("an error thrown in an async executor doesn't reject the promise: {happened}");
    let help = "drop `new Promise`, and make this an async function that returns the value";
    let elsewhere = (!promise.contains(executor)).then(|| executor.label("the executor"));
    Finding::new(promise.site(), message, help).with_related(elsewhere).in_step(thrown.map(|it| it.step))
}
