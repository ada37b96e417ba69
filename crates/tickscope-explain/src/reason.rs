//! The one sentence that says why a step is next. Names in it are quoted with backticks.

use tickscope::Host;
use tickscope::trace::{Step, StepKind};

use crate::ledger::{Ledger, Queued, in_checkpoint};
use crate::words::{capitalised, count, lane, ms};

/// Shorter gaps are only what tasks themselves cost.
const NOTICEABLE_MS: f64 = 0.5;
/// Node's start-up, and a little for the first tasks.
const NODE_STARTED_MS: f64 = 1.0 + NOTICEABLE_MS;
const FRAME_MS: f64 = 1000.0 / 60.0;

pub(crate) fn reason(ledger: &Ledger, step: &Step) -> String {
    let Some(before) = ledger.before(step) else {
        return "The program starts here, and runs to its end before anything that it queues.".to_owned();
    };
    match step.kind {
        StepKind::Microtask => microtask(ledger, step, before),
        StepKind::NextTick => next_tick(ledger, step, before),
        _ if step.turn == before.turn => same_turn(step, before).to_owned(),
        _ => new_turn(ledger, step, before),
    }
}

fn name(ledger: &Ledger, job: Option<usize>) -> Option<String> {
    Some(ledger.name(ledger.job(job?)?))
}

fn microtask(ledger: &Ledger, step: &Step, before: &Step) -> String {
    let rivals = ledger.rivals(step);
    if let Some(tick) = name(ledger, rivals.next_tick) {
        return format!(
            "Node is already running microtasks, and finishes them all before it turns to {tick}."
        );
    }
    let opening = match before.kind {
        StepKind::Microtask => "It is now the oldest microtask, and the loop cannot go on until none is left",
        StepKind::NextTick => "No nextTick callback is left, and microtasks come next, before any task",
        _ => "The call stack is empty, and microtasks run before any task",
    };
    match name(ledger, rivals.task) {
        Some(task) if in_checkpoint(before) => format!("{opening}, so {task} still waits."),
        Some(task) => format!("{opening}, so {task} has to wait."),
        None => format!("{opening}."),
    }
}

fn next_tick(ledger: &Ledger, step: &Step, before: &Step) -> String {
    let rivals = ledger.rivals(step);
    let opening = match before.kind {
        StepKind::NextTick => "It is now the oldest nextTick callback, and Node runs them all in one go",
        StepKind::Microtask => "No microtask is left, and Node looks at its nextTick queue before any task",
        _ => "The call stack is empty, and Node runs nextTick callbacks before microtasks and tasks",
    };
    match name(ledger, rivals.microtask.or(rivals.task)) {
        Some(rival) => format!("{opening}, so {rival} has to wait."),
        None => format!("{opening}."),
    }
}

fn same_turn(step: &Step, before: &Step) -> &'static str {
    match (lane(step), in_checkpoint(before)) {
        ("rendering", _) if step.site.is_none() => {
            "The frame's callbacks are done, so the browser brings the screen up to date."
        }
        ("frame", false) => "One frame runs every callback that was requested before it began, in order.",
        ("frame", true) => "No microtask is left, so the same frame goes on to its next callback.",
        ("script", _) => "The program is still loading, and this is the next script in order.",
        (_, false) => "The same task goes on to its next callback, with no other task in between.",
        (_, true) => {
            "The stack emptied between two callbacks of one task, so microtasks ran; now the task goes on."
        }
    }
}

fn new_turn(ledger: &Ledger, step: &Step, before: &Step) -> String {
    let job = ledger.job_of(step);
    let clause = if let Some(contest) = contest(ledger, step) {
        contest
    } else if is_starting_up(ledger, step)
        && step.time_ms - before.end_ms >= NOTICEABLE_MS
        && before.turn == 0
    {
        format!("start-up takes 1 ms, and then {}", arrival(step))
    } else if step.time_ms - before.end_ms >= NOTICEABLE_MS {
        format!("nothing is ready until, {} later, {}", ms(step.time_ms - before.end_ms), arrival(step))
    } else if let Some(delay) = job.and_then(|job| delay(ledger, step, job)) {
        delay
    } else {
        format!("no microtask is left, and {}", arrival(step))
    };
    match step.phase.as_deref().filter(|_| ledger.trace.host == Host::Node) {
        Some(phase) => format!("Node's loop reaches its {phase} phase: {clause}."),
        None => format!("{}.", capitalised(&clause)),
    }
}

fn is_starting_up(ledger: &Ledger, step: &Step) -> bool {
    ledger.trace.host == Host::Node && step.time_ms < NODE_STARTED_MS
}

/// Who else was ready, and the rule that the first of them lost by.
fn contest(ledger: &Ledger, step: &Step) -> Option<String> {
    let (first, others) = step.overtook.split_first()?;
    let loser = name(ledger, Some(first.job))?;
    let others = match others.iter().filter(|other| other.rule == first.rule).count() {
        0 => String::new(),
        _ => ", and others wait likewise".to_owned(),
    };
    Some(format!("it goes ahead of {loser}, which is ready too but waits because {}{others}", first.rule))
}

fn arrival(step: &Step) -> &'static str {
    match lane(step) {
        "timer" => "this timer is due",
        "network" => "this response arrives",
        "io" => "this operation finishes",
        "user-interaction" => "the user acts",
        "frame" => "a frame is due, which runs its callbacks before it paints",
        "rendering" => "a frame is due, so the browser brings the screen up to date",
        "idle" => "the loop has time to spare",
        _ => "this is the only task that is ready",
    }
}

/// What kept a task waiting after it was ready.
fn delay(ledger: &Ledger, step: &Step, job: &Queued) -> Option<String> {
    let late_ms = step.time_ms - job.ready_ms();
    match lane(step) {
        "frame" if late_ms > FRAME_MS => {
            return Some(format!(
                "this frame was requested {} ago, but nothing interrupts running code",
                ms(late_ms)
            ));
        }
        "frame" | "idle" => return None,
        _ => {}
    }
    if late_ms >= NOTICEABLE_MS && !is_starting_up(ledger, step) {
        return Some(format!("it has been ready for {}, but nothing interrupts running code", ms(late_ms)));
    }
    let earlier = ledger.trace.steps[..step.id].iter().rev();
    let microtasks = earlier
        .take_while(|earlier| in_checkpoint(earlier) && earlier.id > job.queued_by)
        .filter(|earlier| earlier.kind == StepKind::Microtask)
        .count();
    (microtasks > 0).then(|| {
        format!("it waited for {}; none is left, so the loop takes a task", count(microtasks, "microtask"))
    })
}
