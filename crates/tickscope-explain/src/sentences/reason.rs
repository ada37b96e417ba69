//! Says why a step is next.

use tickscope::TaskSource;
use tickscope::trace::{Entry, Queue, Role, Step, StepKind};

use super::words::{capitalised, count, ms};
use crate::run::Run;

/// Shorter gaps are only what tasks themselves cost.
const NOTICEABLE_MS: f64 = 0.5;
/// Node's start-up, and a little for the first tasks.
const NODE_STARTED_MS: f64 = 1.0 + NOTICEABLE_MS;
const FRAME_MS: f64 = 1000.0 / 60.0;

pub(crate) fn reason(run: &Run, step: &Step) -> String {
    let Some(before) = run.before(step) else {
        if step.agent.is_some() {
            return "The worker starts here. It has a loop of its own, and nothing else waits for it."
                .to_owned();
        }
        return "The program starts here, and runs to its end before anything that it queues.".to_owned();
    };
    match step.kind {
        StepKind::Microtask => microtask(run, step, before),
        StepKind::NextTick => next_tick(run, step, before),
        _ if step.role == Some(Role::FinalCheck) => {
            "The run is over, so the scenario's `assert` is checked.".to_owned()
        }
        _ if step.turn == before.turn => same_turn(step, before).to_owned(),
        _ => new_turn(run, step, before),
    }
}

fn name(run: &Run, job: Option<usize>) -> Option<String> {
    Some(run.name(run.entry(job?)?))
}

fn microtask(run: &Run, step: &Step, before: &Step) -> String {
    let rivals = run.rivals(step);
    if let Some(tick) = name(run, rivals.next_tick) {
        if before.kind == StepKind::Script {
            return format!(
                "Node runs a module's body as a microtask, and finishes all microtasks before it turns to {tick}."
            );
        }
        return format!(
            "Node is already running microtasks, and finishes them all before it turns to {tick}."
        );
    }
    let opening = match before.kind {
        StepKind::Microtask => "It is now the oldest microtask, and the loop cannot go on until none is left",
        StepKind::NextTick => "No nextTick callback is left, and microtasks come next, before any task",
        _ => "The call stack is empty, and microtasks run before any task",
    };
    match name(run, rivals.task) {
        Some(task) if before.in_checkpoint() => format!("{opening}, so {task} still waits."),
        Some(task) => format!("{opening}, so {task} has to wait."),
        None => format!("{opening}."),
    }
}

fn next_tick(run: &Run, step: &Step, before: &Step) -> String {
    let rivals = run.rivals(step);
    let opening = match before.kind {
        StepKind::NextTick => "It is now the oldest nextTick callback, and Node runs them all in one go",
        StepKind::Microtask => "No microtask is left, and Node looks at its nextTick queue before any task",
        _ => "The call stack is empty, and Node runs nextTick callbacks before microtasks and tasks",
    };
    match name(run, rivals.microtask.or(rivals.task)) {
        Some(rival) => format!("{opening}, so {rival} has to wait."),
        None => format!("{opening}."),
    }
}

fn same_turn(step: &Step, before: &Step) -> &'static str {
    match (step.queue(), before.in_checkpoint()) {
        (Queue::Task(TaskSource::Rendering), _) if step.site.is_none() => {
            "The frame's callbacks are done, so the browser brings the screen up to date."
        }
        (Queue::Frame, false) => {
            "One frame runs every callback that was requested before it began, in order."
        }
        (Queue::Frame, true) => "No microtask is left, so the same frame goes on to its next callback.",
        (Queue::Script, _) => "The program is still loading, and this is the next script in order.",
        (_, false) => "The same task goes on to its next callback, with no other task in between.",
        (_, true) => {
            "The stack emptied between two callbacks of one task, so microtasks ran; now the task goes on."
        }
    }
}

fn new_turn(run: &Run, step: &Step, before: &Step) -> String {
    let job = run.entry_of(step);
    let clause = if let Some(contest) = contest(run, step) {
        contest
    } else if is_starting_up(run, step) && step.time_ms - before.end_ms >= NOTICEABLE_MS && before.turn == 0 {
        format!("start-up takes 1 ms, and then {}", arrival(step))
    } else if step.time_ms - before.end_ms >= NOTICEABLE_MS {
        format!("nothing is ready until, {} later, {}", ms(step.time_ms - before.end_ms), arrival(step))
    } else if let Some(delay) = job.and_then(|job| delay(run, step, job)) {
        delay
    } else {
        format!("no microtask is left, and {}", arrival(step))
    };
    let sentence = match step.phase.as_deref().filter(|_| run.trace.host.is_node()) {
        Some(phase) => format!("Node's loop reaches its {phase} phase: {clause}."),
        None => format!("{}.", capitalised(&clause)),
    };
    let input = run.entry_of(step).filter(|_| step.queue().is(TaskSource::UserInteraction));
    let input = input.map(|input| format!("The input is `{}`.", input.label));
    [Some(sentence), input, race(run, step)].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A host's habit is no rule: says so if another task could have had this turn.
fn race(run: &Run, step: &Step) -> Option<String> {
    let rival = *step.races.first()?;
    Some(match step.overtook.first() {
        Some(loser) if step.races.contains(&loser.job) => "This is a race: either may go first.".to_owned(),
        _ => format!("This is a race: {} may go first instead.", name(run, Some(rival))?),
    })
}

fn is_starting_up(run: &Run, step: &Step) -> bool {
    run.trace.host.is_node() && step.time_ms < NODE_STARTED_MS
}

/// Who else was ready, and the rule that the first of them lost by.
fn contest(run: &Run, step: &Step) -> Option<String> {
    let (first, others) = step.overtook.split_first()?;
    let loser = name(run, Some(first.job))?;
    let others = match others.iter().filter(|other| other.rule == first.rule).count() {
        0 => String::new(),
        _ => ", and others wait likewise".to_owned(),
    };
    Some(format!("it goes ahead of {loser}, which is ready too but waits because {}{others}", first.rule))
}

fn arrival(step: &Step) -> &'static str {
    match step.queue() {
        Queue::Task(TaskSource::Timer) => "this timer is due",
        Queue::Task(TaskSource::Network) => "this response arrives",
        Queue::Task(TaskSource::Io) => "this operation finishes",
        Queue::Task(TaskSource::UserInteraction) => "the user acts",
        Queue::Frame => "a frame is due, which runs its callbacks before it paints",
        Queue::Task(TaskSource::Rendering) => "a frame is due, so the browser brings the screen up to date",
        Queue::Task(TaskSource::Idle) => "the loop has time to spare",
        _ => "this is the only task that is ready",
    }
}

/// What kept a task waiting after it was ready.
fn delay(run: &Run, step: &Step, job: &Entry) -> Option<String> {
    let late_ms = step.time_ms - job.ready_ms;
    match step.queue() {
        Queue::Frame if late_ms > FRAME_MS => {
            return Some(format!(
                "this frame was requested {} ago, but nothing interrupts running code",
                ms(late_ms)
            ));
        }
        Queue::Frame | Queue::Task(TaskSource::Idle) => return None,
        _ => {}
    }
    if late_ms >= NOTICEABLE_MS && !is_starting_up(run, step) {
        return Some(format!("it has been ready for {}, but nothing interrupts running code", ms(late_ms)));
    }
    let earlier = std::iter::successors(run.before(step), |step| run.before(step));
    let microtasks = earlier
        .take_while(|earlier| earlier.in_checkpoint() && earlier.id > job.queued.step.id)
        .filter(|earlier| earlier.kind == StepKind::Microtask)
        .count();
    (microtasks > 0).then(|| {
        format!("it waited for {}; none is left, so the loop takes a task", count(microtasks, "microtask"))
    })
}
