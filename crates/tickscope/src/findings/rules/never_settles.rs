//! The run ended with an `await` that can't resume.

use std::collections::BTreeMap;

use oxc::ast::AstKind;

use crate::findings::calls::{MAX_HOPS, only};
use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::{mentions, ms};
use crate::trace::{Act, Entry, Index, Site, Via, Wait};
use crate::{Finding, say};

/// How the names of events begin that come from outside the program, and so may come after any run's end.
#[rustfmt::skip]
const OUTSIDE_EVENTS: &[&str] = &[
    "animation", "before", "blur", "cancel", "change", "click", "close", "contextmenu", "copy", "dblclick", "drag",
    "drop", "focus", "hashchange", "input", "key", "message", "mouse", "offline", "online", "page", "paste",
    "pointer", "popstate", "resize", "scroll", "select", "sighup", "sigint", "sigterm", "storage", "submit",
    "toggle", "touch", "transition", "visibilitychange", "wheel",
];

/// An `await` that never resumed.
struct Stuck<'a, 'h> {
    /// An `await` or a `for await`.
    node: Node<'a>,
    wait: &'h Wait<'a>,
    /// The first wait of the same call, whose stack shows the callers.
    entry: Act<'a>,
    times: usize,
}

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    // After `--until`, a limit or `process.exit`, any wait might yet have ended.
    if !index.trace.ran_dry() {
        return Vec::new();
    }
    let all = stuck_waits(code, index);
    let listens = !all.is_empty() && listens_to_outside(code);
    let mut findings = Vec::new();
    for stuck in all.iter().filter(|stuck| !all.iter().any(|inner| stuck.waits_for(inner))) {
        let callers: Vec<_> =
            std::iter::successors(Some(stuck), |inner| all.iter().find(|it| it.waits_for(inner)))
                .take(all.len())
                .collect();
        let executor = stuck.node.awaited().and_then(executor_behind);
        let is_idle = listens || callers.iter().any(|it| serves_for_ever(it.node));
        let is_left_running = stuck.jobs(index).any(|job| job.is_left_over());
        if is_left_running || (is_idle && !executor.is_some_and(keeps_resolve_to_itself)) {
            continue;
        }
        let message = say!(code, "never-settles", time = ms(stuck.wait.began.action.time_ms));
        let help = say!(code, "never-settles-help");
        let cancelled = stuck.jobs(index).find_map(|job| job.cancelled?.site());
        let finding = Finding::new(stuck.node.site(), message, help)
            .with_related(executor.map(|it| it.parent().label(say!(code, "never-settles-promise"))))
            .with_related(cancelled.and_then(|site| code.label(site, say!(code, "never-settles-cancelled"))))
            .with_related(callers.iter().skip(1).map(|it| it.node.label(say!(code, "never-settles-caller"))));
        findings.push(finding.in_step(Some(stuck.wait.began.step)).times(code, stuck.times));
    }
    findings
}

fn stuck_waits<'a, 'h>(code: &'a Code<'a>, index: &'h Index<'a>) -> Vec<Stuck<'a, 'h>> {
    // A race leaves its losers behind on purpose. They were called before it, in the same step.
    let races =
        index.waits().filter(|wait| wait.resumed.is_none() && matches!(wait.via, Via::Race | Via::Any));
    let last_race_of_step: BTreeMap<_, _> = races.map(|wait| (wait.began.step.id, wait.number)).collect();
    let mut by_site = BTreeMap::<&Site, Vec<&Wait<'_>>>::new();
    for wait in index.waits().filter(|wait| wait.via == Via::Await && wait.resumed.is_none()) {
        let entry = index.wait(wait.first).unwrap_or(wait).began;
        let is_loser = last_race_of_step.get(&entry.step.id).is_some_and(|race| *race > wait.first);
        if let Some(frame) = wait.began.frames.first().filter(|_| !is_loser) {
            by_site.entry(&frame.site).or_default().push(wait);
        }
    }
    let locate = |(site, waits): (&Site, Vec<&'h Wait<'a>>)| {
        let inner = code.node_at(site)?;
        let is_wait =
            |node: &Node<'_>| matches!(node.kind(), AstKind::AwaitExpression(_) | AstKind::ForOfStatement(_));
        let node = std::iter::once(inner).chain(inner.ancestors()).find(is_wait)?;
        Some(Stuck { node, wait: waits[0], entry: index.wait(waits[0].first)?.began, times: waits.len() })
    };
    by_site.into_iter().filter_map(locate).collect()
}

impl<'a, 'h> Stuck<'a, 'h> {
    /// Whether this awaits the call that `inner` is stuck in.
    fn waits_for(&self, inner: &Self) -> bool {
        let head = match self.node.kind() {
            AstKind::ForOfStatement(each) => self.node.child(&each.right),
            _ => self.node.awaited().unwrap_or(self.node),
        };
        let operand = head.value();
        let calls_it = || operand.callee().and_then(Node::function) == Some(inner.node.owner());
        self.node != inner.node && (inner.entry.is_under(&operand.extent()) || calls_it())
    }

    /// The tasks that the awaited expression queued.
    fn jobs(&self, index: &'h Index<'a>) -> impl Iterator<Item = &'h Entry<'a>> {
        let (step, extent) = (self.wait.began.step.id, self.node.extent());
        index.tasks().filter(move |job| job.queued.step.id == step && job.queued.is_under(&extent))
    }
}

/// The executor of the promise that `operand` gives, if there is just one that it can be.
fn executor_behind(operand: Node<'_>) -> Option<Node<'_>> {
    let start = operand.value().chain_start().value();
    let results = std::iter::successors(Some(start), |call| {
        Some(only(call.callee()?.function()?.results())?.value().chain_start())
    });
    results.take(MAX_HOPS).find_map(Node::executor)
}

/// Whether only the executor's own code, or a timer or promise callback of its own, can call `resolve`.
fn keeps_resolve_to_itself(executor: Node<'_>) -> bool {
    let runs_once = |call: Node<'_>| call.is_link() || call.called_name() == Some("setTimeout");
    executor.uses_of_parameter(0).into_iter().all(|resolve| {
        let mut callbacks =
            resolve.ancestors().take_while(|it| *it != executor).filter(|it| it.is_function());
        (resolve.parent().callee() == Some(resolve) || runs_once(resolve.parent()))
            && callbacks.all(|callback| runs_once(callback.parent()))
    })
}

/// Whether `node` is in a loop that takes work as it comes, and so is meant to be found waiting.
fn serves_for_ever(node: Node<'_>) -> bool {
    let is_flag = |test: Node<'_>| {
        let is_plain =
            |it: Node<'_>| !matches!(it.kind(), AstKind::BinaryExpression(_)) && it.name() != Some("length");
        test.descendants().all(is_plain)
    };
    let mut around = std::iter::once(node).chain(node.ancestors()).take_while(|it| !it.is_function());
    around.any(|it| match it.kind() {
        AstKind::WhileStatement(repeat) => is_flag(it.child(&repeat.test)) && it.is_last(),
        AstKind::ForStatement(repeat) => repeat.test.is_none() && it.is_last(),
        AstKind::ForOfStatement(each) => each.r#await && it.is_last(),
        _ => false,
    })
}

fn listens_to_outside<'a>(code: &'a Code<'a>) -> bool {
    let is_outside = |name: &str| OUTSIDE_EVENTS.iter().any(|event| name.to_lowercase().starts_with(event));
    let names_event = |node: Node<'_>| {
        let is_printed =
            node.parent().called_name().is_some_and(|name| mentions(name, &["log", "resolve", "reject"]));
        node.kind().as_string_literal().is_some_and(|it| is_outside(&it.value) && !it.value.contains(' '))
            && !is_printed
    };
    // `onclick` may be a property, or an attribute in HTML or JSX.
    let mut words =
        code.files.iter().flat_map(|file| file.source.text.split(|it: char| !it.is_alphanumeric()));
    code.nodes().any(names_event) || words.any(|word| word.strip_prefix("on").is_some_and(is_outside))
}
