//! Finds two I/O events of a program whose order decides whether it fails.
//!
//! Each event in turn is held while all others may overtake it. If that changes the verdict, a bisection finds the
//! first overtaker that does. The two runs on either side of it differ by just that swap.

use tickscope::Schedule;
use tickscope::explore::Racer;

use super::program::{ProgramRun, TEST};
use super::{Change, Kind, Limits, Places, Plan, Point};

/// More than can come while an event is held.
const EVERY_OVERTAKER: usize = 10_000;

#[derive(Debug)]
pub struct ProgramRace {
    /// It comes first in the order that fails.
    pub first: Racer,
    pub second: Racer,
    pub failing: ProgramRun,
    pub passes: Schedule,
}

fn plan(event: &Point, overtakers: usize) -> Plan {
    let change = |point: &str, amount| Change::new(TEST, point, amount);
    Plan(vec![change(&event.id, Limits::IO_MS), change("overtakers:0", overtakers as u32 + 1)])
}

fn held(run: &ProgramRun) -> Option<&Point> {
    run.points().iter().find(|point| point.kind == Kind::Overtaken && point.ms.is_some())
}

/// `run` gives nothing once the search must stop.
pub(super) fn find(
    usual: &ProgramRun,
    places: &Places,
    run: &mut dyn FnMut(Plan) -> Option<ProgramRun>,
) -> Option<ProgramRace> {
    let is_flipped = |seen: &ProgramRun| seen.failure.is_some() != usual.failure.is_some();
    // The latest go first: an earlier event may matter only since it leads to one of them.
    for event in usual.points().iter().rev().filter(|point| point.kind == Kind::Overtaken) {
        let mut flipped = run(plan(event, EVERY_OVERTAKER))?;
        let Some(mut enough) = held(&flipped).filter(|_| is_flipped(&flipped)).map(|it| it.overtakers.len())
        else {
            continue;
        };
        let mut unflipped = run(plan(event, 0))?;
        let mut too_few = 0;
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            match run(plan(event, middle))? {
                seen if is_flipped(&seen) => enough = middle,
                seen => (too_few, unflipped) = (middle, seen),
            }
        }
        // It may have been the time that mattered, and not the last overtaker.
        flipped = run(plan(event, enough))?;
        if is_flipped(&flipped)
            && !is_flipped(&unflipped)
            && let Some(race) = swap_between(unflipped, flipped, places)
        {
            return Some(race);
        }
    }
    None
}

/// The race, if `after` has just one more overtaker than `before`.
fn swap_between(before: ProgramRun, after: ProgramRun, places: &Places) -> Option<ProgramRace> {
    let (event, shared) = (held(&after)?, &held(&before)?.overtakers);
    let (rival, earlier) = event.overtakers.split_last()?;
    if !earlier.iter().map(|it| &it.id).eq(shared.iter().map(|it| &it.id)) {
        return None;
    }
    let times = [event.time, rival.time];
    let mut held = Racer::new(event.label.clone()?, places.site_in(event.stack.as_deref()));
    let mut rival = Racer::new(rival.label.clone(), places.site_in(rival.stack.as_deref()));
    if held == rival {
        for (racer, time) in [&mut held, &mut rival].into_iter().zip(times) {
            racer.label += &format!(", number {}", time + 1);
        }
    }
    let (first, second, failing, passing) = match after.failure {
        Some(_) => (rival, held, after, before),
        None => (held, rival, before, after),
    };
    Some(ProgramRace { first, second, failing, passes: passing.schedule })
}
