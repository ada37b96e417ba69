//! A task and its microtasks took over 50 ms.
//!
//! <https://w3c.github.io/longtasks/#long-task>

use std::collections::BTreeMap;

use crate::TaskSource;
use crate::findings::calls::only;
use crate::findings::code::Code;
use crate::findings::node::Node;
use crate::findings::words::ms;
use crate::trace::{Effect, Entry, Index, Queue, Role, Site, Step, StepKind};
use crate::{Finding, say};

const LONG_MS: f64 = 50.0;

pub(super) fn check<'a>(code: &'a Code<'a>, index: &Index<'a>) -> Vec<Finding> {
    let mut by_site = BTreeMap::<Option<&Site>, Vec<(&[Step], &Step)>>::new();
    // A slice of work that stops at 50 ms overshoots by a little. A worker is the place for long work.
    for turn in index.turns().filter(|turn| turn[0].agent.is_none() && length(turn).round() > LONG_MS) {
        let slowest = turn.iter().max_by(|a, b| (a.end_ms - a.time_ms).total_cmp(&(b.end_ms - b.time_ms)));
        let slowest = slowest.unwrap_or(&turn[0]);
        by_site.entry(slowest.own_site()).or_default().push((turn, slowest));
    }
    let longest_of = |turns: Vec<(&'a [Step], &'a Step)>| {
        let (turn, slowest) = turns.iter().max_by(|a, b| length(a.0).total_cmp(&length(b.0)))?;
        Some(describe(code, index, turn, slowest)?.times(code, turns.len()))
    };
    by_site.into_values().filter_map(longest_of).collect()
}

fn end(turn: &[Step]) -> f64 {
    turn.iter().map(|step| step.end_ms).fold(turn[0].time_ms, f64::max)
}

fn length(turn: &[Step]) -> f64 {
    end(turn) - turn[0].time_ms
}

fn describe<'a>(code: &'a Code<'a>, index: &Index<'a>, turn: &[Step], slowest: &Step) -> Option<Finding> {
    let registered = slowest.own_site().or_else(|| turn.iter().find_map(Step::own_site));
    let is_script = slowest.kind == StepKind::Script;
    let busy_loop = busy_loop(code, registered, is_script);
    let site = match busy_loop {
        Some(busy_loop) if is_script => busy_loop.site(),
        _ if is_script && registered.is_none() => code.files.first()?.site_at(0),
        _ => registered?.clone(),
    };
    let microtasks = turn.iter().filter(|step| step.in_checkpoint() && step.end_ms > step.time_ms).count();
    let mut message = say!(code, "long-task", time = ms(length(turn)));
    if microtasks > 0 {
        message += &say!(code, "long-task-microtasks", count = microtasks);
    }
    let delayed = most_delayed(index, turn);
    let frame = frame_delay(index, turn);
    message += &match (delayed, frame) {
        (Some(job), _) if job.queue.is(TaskSource::UserInteraction) || frame.is_none() => {
            say!(
                code,
                "long-task-delayed",
                label = job.label,
                time = ms(end(turn) - job.ready_ms.max(turn[0].time_ms))
            )
        }
        (_, Some(delay)) => say!(code, "long-task-frame", time = ms(delay)),
        _ => say!(code, "long-task-harmless"),
    };
    let help = say!(code, "long-task-help");
    let finding = Finding::new(site, message, help)
        .with_related(busy_loop.map(|it| it.label(say!(code, "long-task-loop"))))
        .with_related(delayed.and_then(|job| code.label(job.queued.site()?, say!(code, "long-task-waiter"))));
    Some(finding.in_step(Some(slowest)))
}

/// What became ready before the turn's end and had to wait. Input comes first, then frames.
fn most_delayed<'h, 'a>(index: &'h Index<'a>, turn: &[Step]) -> Option<&'h Entry<'a>> {
    let (last, end) = (turn[turn.len() - 1].id, end(turn));
    let waiting = index.tasks().filter(|job| {
        job.agent.is_none()
            && job.ready_ms + 1.0 < end
            && job.cancelled.is_none()
            && job.ran.is_none_or(|step| step.id > last)
    });
    waiting.min_by_key(|job| {
        (!job.queue.is(TaskSource::UserInteraction), job.queue != Queue::Frame, job.ready_ms as u64)
    })
}

/// How long the turn's first change to the document waited to be painted.
fn frame_delay(index: &Index<'_>, turn: &[Step]) -> Option<f64> {
    let mut actions = turn.iter().flat_map(|step| &step.actions);
    let change = actions.find(|action| matches!(action.effect, Effect::Change { .. }))?;
    let paint = index.trace.steps.get(turn[0].id..)?.iter().find(|step| step.role() == Some(Role::Paint))?;
    Some(paint.time_ms - change.time_ms).filter(|delay| *delay > LONG_MS)
}

/// The loop that watches the clock, if the step's code can reach just one.
fn busy_loop<'a>(code: &'a Code<'a>, registered: Option<&Site>, is_script: bool) -> Option<Node<'a>> {
    let inner = registered.and_then(|site| code.node_at(site));
    let start = match inner {
        Some(inner) if is_script => inner.ancestors().last().unwrap_or(inner),
        Some(inner) if inner.awaited().is_some() => inner.owner(),
        Some(inner) => std::iter::once(inner).chain(inner.ancestors()).find(|it| it.callee().is_some())?,
        None => code.nodes().next()?,
    };
    let reach = start.reach();
    let is_reached = |node: &Node<'a>| reach.iter().any(|it| it.contains(*node));
    let spins = |node: &Node<'_>| {
        let test = node.kind().as_while_statement().map(|it| &it.test);
        let test = test.or(node.kind().as_do_while_statement().map(|it| &it.test));
        let test = test.or(node.kind().as_for_statement().and_then(|it| it.test.as_ref()));
        test.is_some_and(|test| node.child(test).descendants().any(Node::reads_clock))
    };
    only(code.nodes().filter(|node| spins(node) && is_reached(node)))
}
