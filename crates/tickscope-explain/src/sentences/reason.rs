//! Says why a step is next.

use tickscope::trace::{Entry, Queue, Role, Step, StepKind};
use tickscope::{TaskSource, say};

use super::words::ms;
use crate::run::Run;

/// Shorter gaps are only what tasks themselves cost.
const NOTICEABLE_MS: f64 = 0.5;
/// Node's start-up, and a little for the first tasks.
const NODE_STARTED_MS: f64 = 1.0 + NOTICEABLE_MS;
const FRAME_MS: f64 = 1000.0 / 60.0;

pub(crate) fn reason(run: &Run, step: &Step) -> String {
    let Some(before) = run.before(step) else {
        return say!(run, if step.agent.is_some() { "worker-starts" } else { "program-starts" });
    };
    match step.kind {
        StepKind::Microtask => microtask(run, step, before),
        StepKind::NextTick => next_tick(run, step, before),
        _ if step.role() == Some(Role::FinalCheck) => {
            say!(run, "final-check")
        }
        _ if step.turn == before.turn => say!(run, same_turn(step, before)),
        _ => new_turn(run, step, before),
    }
}

fn name(run: &Run, job: Option<usize>) -> Option<String> {
    Some(run.name(run.entry(job?)?))
}

fn microtask(run: &Run, step: &Step, before: &Step) -> String {
    let rivals = run.rivals(step);
    if let Some(rival) = name(run, rivals.next_tick) {
        let is_module = before.kind == StepKind::Script;
        return say!(run, if is_module { "module-is-a-microtask" } else { "microtasks-go-on" }, rival);
    }
    let clause = match before.kind {
        StepKind::Microtask => say!(run, "oldest-microtask"),
        StepKind::NextTick => say!(run, "microtask-after-ticks"),
        _ => say!(run, "first-microtask"),
    };
    match name(run, rivals.task) {
        Some(rival) if before.in_checkpoint() => say!(run, "so-it-still-waits", clause, rival),
        Some(rival) => say!(run, "so-it-waits", clause, rival),
        None => run.sentence(&clause),
    }
}

fn next_tick(run: &Run, step: &Step, before: &Step) -> String {
    let rivals = run.rivals(step);
    let clause = match before.kind {
        StepKind::NextTick => say!(run, "oldest-tick"),
        StepKind::Microtask => say!(run, "tick-after-microtasks"),
        _ => say!(run, "first-tick"),
    };
    match name(run, rivals.microtask.or(rivals.task)) {
        Some(rival) => say!(run, "so-it-waits", clause, rival),
        None => run.sentence(&clause),
    }
}

/// A message's id.
fn same_turn(step: &Step, before: &Step) -> &'static str {
    match (step.queue(), before.in_checkpoint()) {
        (Queue::Task(TaskSource::Rendering), _) if step.site.is_none() => "frame-paints",
        (Queue::Frame, false) => "frame-goes-on",
        (Queue::Frame, true) => "frame-resumes",
        (Queue::Script, _) => "next-script",
        (_, false) => "task-goes-on",
        (_, true) => "task-resumes",
    }
}

fn new_turn(run: &Run, step: &Step, before: &Step) -> String {
    let (job, arrival, pause_ms) =
        (run.entry_of(step), say!(run, arrival(run, step)), step.time_ms - before.end_ms);
    let clause = if let Some(contest) = contest(run, step) {
        contest
    } else if is_starting_up(run, step) && pause_ms >= NOTICEABLE_MS && before.turn == 0 {
        say!(run, "after-start-up", arrival)
    } else if pause_ms >= NOTICEABLE_MS {
        say!(run, "after-a-pause", time = ms(pause_ms), arrival)
    } else if let Some(delay) = job.and_then(|job| delay(run, step, job)) {
        delay
    } else {
        say!(run, "after-microtasks", arrival)
    };
    let sentence = match step.phase.as_deref().filter(|_| run.trace.host.is_node()) {
        Some(phase) => say!(run, "in-phase", phase, clause),
        None => run.sentence(&clause),
    };
    let input = job.filter(|_| step.queue().is(TaskSource::UserInteraction));
    let input = input.map(|input| say!(run, "the-input", label = run.input_label(input)));
    [Some(sentence), input, race(run, step)].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// A host's habit is no rule: says so if another task could have had this turn.
fn race(run: &Run, step: &Step) -> Option<String> {
    let rival = *step.races.first()?;
    Some(match step.overtook.first() {
        Some(loser) if step.races.contains(&loser.job) => say!(run, "race-of-two"),
        _ => say!(run, "race-with", rival = name(run, Some(rival))?),
    })
}

fn is_starting_up(run: &Run, step: &Step) -> bool {
    run.trace.host.is_node() && step.time_ms < NODE_STARTED_MS
}

/// Who else was ready, and the rule that the first of them lost by.
fn contest(run: &Run, step: &Step) -> Option<String> {
    let (first, others) = step.overtook.split_first()?;
    let clause = say!(run, "overtakes", loser = name(run, Some(first.job))?, rule = run.rule(first.rule));
    let has_company = others.iter().any(|other| other.rule == first.rule);
    Some(if has_company { say!(run, "overtakes-others", clause) } else { clause })
}

/// A message's id.
fn arrival(run: &Run, step: &Step) -> &'static str {
    // The parser's next step, for one, is a network task that waits for nothing.
    let was_awaited = run.entry_of(step).is_none_or(|entry| entry.ready_ms > entry.queued_ms());
    match step.queue() {
        Queue::Task(TaskSource::Timer) => "timer-is-due",
        Queue::Task(TaskSource::Network) if was_awaited => "response-arrives",
        Queue::Task(TaskSource::Io) => "operation-finishes",
        Queue::Task(TaskSource::UserInteraction) => "user-acts",
        Queue::Frame => "frame-is-due",
        Queue::Task(TaskSource::Rendering) => "paint-is-due",
        Queue::Task(TaskSource::Idle) => "loop-is-idle",
        _ => "only-task",
    }
}

/// What kept a task waiting after it was ready.
fn delay(run: &Run, step: &Step, job: &Entry) -> Option<String> {
    let late_ms = step.time_ms - job.ready_ms;
    match step.queue() {
        Queue::Frame if late_ms > FRAME_MS => return Some(say!(run, "late-frame", time = ms(late_ms))),
        Queue::Frame | Queue::Task(TaskSource::Idle) => return None,
        _ => {}
    }
    if late_ms >= NOTICEABLE_MS && !is_starting_up(run, step) {
        return Some(say!(run, "late-task", time = ms(late_ms)));
    }
    let earlier = std::iter::successors(run.before(step), |step| run.before(step));
    let microtasks = earlier
        .take_while(|earlier| earlier.in_checkpoint() && earlier.id > job.queued.step.id)
        .filter(|earlier| earlier.kind == StepKind::Microtask)
        .count();
    (microtasks > 0).then(|| say!(run, "waited-for-microtasks", count = microtasks))
}
