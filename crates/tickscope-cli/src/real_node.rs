//! `explore --host node --engine real` and `confirm --host node`: a program in the `node` on the PATH.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tickscope::explore::Report;
use tickscope::{Error, Event, Schedule, Stop, Stream};
use tickscope_process::{Worker, interrupt};
use tickscope_real::node::Amounts;
use tickscope_real::node::program::{NodeProgram, ProgramOutcome, ProgramRun};
use tickscope_test::suite::{STALL, limits};

use crate::diagnostics;
use crate::status::Status;
use crate::target::Target;
use crate::terminal::{self, GREEN, RED, escape, escape_lines};
use crate::words::{tell, translated};

const BUDGET: Duration = Duration::from_secs(60);
/// How many runs `confirm` may take to find an order that ends as the simulator's does.
const CONFIRMING_RUNS: usize = 60;

fn program(target: &Target) -> Result<NodeProgram> {
    let file = target.file.as_ref().context("real Node needs a file, and not --eval")?;
    NodeProgram::new(file, &target.settings.arguments, target.settings.timeout())
}

fn when(run: &ProgramRun) -> String {
    if run.changes.is_empty() {
        "with no delay".to_owned()
    } else {
        format!("when {}", run.changes.join(", and "))
    }
}

pub(crate) fn explore(
    target: &Target,
    max_runs: usize,
    budget: Option<Duration>,
    stall: Option<Duration>,
) -> Result<Report> {
    let (program, limits) =
        (program(target)?, limits(&target.settings, max_runs, stall.unwrap_or(STALL), Duration::ZERO));
    let deadline = Instant::now().checked_add(budget.unwrap_or(BUDGET));
    interrupt::wind_up_first();
    let (outcomes, was_stopped) =
        interrupt::until(deadline, || (program.search(limits, max_runs), interrupt::happened()));
    let outcomes = outcomes?;
    let runs: usize = outcomes.iter().map(|outcome| outcome.runs).sum();
    let cutoff = match was_stopped {
        true if interrupt::happened() => Some("interrupt"),
        true => Some("budget"),
        false => (runs >= max_runs).then_some("max-runs"),
    };
    let outcome = |ProgramOutcome { simplest, is_explained, runs, race }: &ProgramOutcome| {
        let is_known = *is_explained || simplest.changes.is_empty();
        let help = is_known.then(|| format!("Node did this {}", when(simplest)));
        let failure = simplest.failure.clone().map(|it| help.into_iter().fold(it, Error::with_help));
        let lines: Vec<_> = simplest.stdout.lines().collect();
        let race = race.as_ref().map(
            |it| json!({ "first": it.first, "second": it.second, "passes": it.passes, "control": it.failing.schedule }),
        );
        json!({ "race": race, "lines": lines, "schedule": simplest.schedule, "runs": runs, "failed": failure.is_some(), "failure": failure })
    };
    let assumes = [format!(
        "only the main thread's timers, clock, random numbers, requests and I/O are delayed: by a stall of up to {} ms, or I/O of up to {} ms",
        limits.stall_ms,
        tickscope_real::node::Limits::IO_MS
    )];
    let outcomes: Vec<_> = outcomes.iter().map(outcome).collect();
    Ok(serde_json::from_value(json!({
        "version": 1, "engine": "real", "complete": false, "exhausted": cutoff.is_none(), "cut_short_by": cutoff,
        "assumes": assumes, "runs": runs, "outcomes": outcomes,
    }))?)
}

/// A token of real Node's is replayed. For the simulator's, Node is searched for an order that ends the same way.
pub(crate) fn confirm(target: &Target) -> Result<Status> {
    let (program, schedule) = (program(target)?, target.settings.schedule.as_ref());
    let (run, is_confirmed, verdict) = match schedule.and_then(Amounts::of_token) {
        Some(amounts) => {
            interrupt::wind_up_first();
            let run = program.run(amounts)?.context("it was interrupted")?;
            ensure!(
                !run.changes.is_empty() || schedule.is_some_and(Schedule::is_default),
                "the program never came to the line that this schedule delays; if it has changed, explore it again"
            );
            let verdict = tell!(
                if run.failure.is_some() { "node-fails" } else { "node-passes" },
                when = translated(&when(&run))
            );
            (run, true, verdict)
        }
        None => {
            let (mut printed, mut has_failed) = (String::new(), false);
            let stop = Worker::start(&target.job()?)?.run(false, |event| {
                match event {
                    Event::Print(Stream::Stdout, text) => printed += &text,
                    Event::Failure(_) => has_failed = true,
                    _ => {}
                }
                Ok(())
            })?;
            let status = Status::of_run(&stop, has_failed);
            if let Stop::Halted(error) = stop {
                return Err(error.into());
            }
            let agrees =
                |run: &ProgramRun| run.stdout == printed && run.failure.is_some() == (status != Status::Fine);
            interrupt::wind_up_first();
            let mut run = program.run(Amounts::default())?.context("it was interrupted")?;
            if !agrees(&run) {
                let outcomes = program.search(
                    limits(&target.settings, CONFIRMING_RUNS, STALL, Duration::ZERO),
                    CONFIRMING_RUNS,
                )?;
                run = outcomes.into_iter().map(|outcome| outcome.simplest).find(agrees).unwrap_or(run);
            }
            let is_confirmed = agrees(&run);
            let verdict = match is_confirmed {
                true => tell!("node-agrees", when = translated(&when(&run))),
                false => tell!("node-disagrees"),
            };
            (run, is_confirmed, verdict)
        }
    };
    let mut out = terminal::stdout();
    write!(out, "{}", escape_lines(&run.stdout))?;
    out.flush()?;
    run.failure.iter().for_each(diagnostics::report);
    let (style, word) =
        if is_confirmed { (GREEN, tell!("confirmed")) } else { (RED, tell!("not-confirmed")) };
    writeln!(out, "{style}{word}{style:#}: {}", escape(&verdict))?;
    out.flush()?;
    Ok(if is_confirmed { Status::Fine } else { Status::Failed })
}
