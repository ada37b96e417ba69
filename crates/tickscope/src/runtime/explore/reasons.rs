//! Makes outcomes short to tell: as few departures as still produce each, and the race behind it.

use std::time::Duration;

use tickscope_core::{EventId, Plan};

use super::pool::Pool;
use super::tally::{Group, Tally};
use super::{Report, race};

const MOST_EXPLAINED: usize = 5;

/// Shrinking has `time`, and so has the search for races. That for the first race always goes to its end.
pub(super) fn explain(report: &mut Report, mut tally: Tally, pool: &mut Pool, time: Duration) {
    let targets = worth_explaining(report, &tally);
    pool.deadline = pool.now().checked_add(time);
    let mut neighbours = vec![None; tally.groups.len()];
    for index in &targets {
        while drop_some_departures(&mut tally.groups[*index], pool, &mut neighbours[*index]) {}
        shorten_the_stall(&mut tally.groups[*index], pool);
        report.outcomes[*index] = tally.groups[*index].outcome();
    }
    let some_pass = report.outcomes.iter().find(|outcome| !outcome.failed()).map(|it| it.schedule.clone());
    pool.deadline = None;
    for index in targets.into_iter().filter(|_| some_pass.is_some() || !report.exhausted) {
        let contrast = race::Contrast::between(&tally.groups[index].simplest, &tally.groups[0].simplest);
        // An outcome that passes is shown beside the default order's, so its reason should tell those two apart.
        let is_compared = |group: usize| group == 0 || report.outcomes[index].failed();
        let others = tally.passing_orders.iter();
        let others = others
            .filter(|(group, _)| is_compared(*group) && contrast.sets_apart(&tally.groups[*group].simplest))
            .map(|(_, order)| order.clone());
        let others: Vec<_> = neighbours[index].take().into_iter().chain(others).collect();
        let outcome = &mut report.outcomes[index];
        outcome.race = race::find(&contrast, &others, pool);
        let passes = outcome.race.as_ref().map(|race| race.passes.clone()).or(some_pass.clone());
        outcome.nearest_pass = passes.filter(|_| outcome.failed());
        pool.deadline = pool.deadline.or(pool.now().checked_add(time));
    }
    let unexplained = report.outcomes.iter_mut().filter(|outcome| outcome.failed()).take(MOST_EXPLAINED);
    unexplained.for_each(|outcome| outcome.nearest_pass = outcome.nearest_pass.take().or(some_pass.clone()));
}

/// The failures. If there are none, the outcomes that leave the page otherwise, and then those that print otherwise.
fn worth_explaining(report: &Report, tally: &Tally) -> Vec<usize> {
    let (all, endings) = (0..tally.groups.len(), report.endings());
    let mut targets: Vec<_> = all.clone().filter(|index| report.outcomes[*index].failed()).collect();
    if targets.is_empty() {
        targets =
            endings.iter().copied().chain(all.filter(|index| !endings.contains(index))).skip(1).collect();
    }
    // Each run of a runaway would take as long again.
    targets.into_iter().take(MOST_EXPLAINED).filter(|index| !tally.groups[*index].was_killed).collect()
}

/// `neighbour` gets the last order that passed for lack of some departures of a failing one.
fn drop_some_departures(group: &mut Group, pool: &Pool, neighbour: &mut Option<Vec<EventId>>) -> bool {
    let mut simpler = Plan::simpler_than(&group.simplest.schedule);
    loop {
        let tried = pool.run(&simpler.by_ref().take(pool.threads).collect::<Vec<_>>());
        if tried.is_empty() {
            return false;
        }
        for seen in tried {
            if let Some(log) = &seen.log
                && seen.failure.is_none()
                && group.simplest.failure.is_some()
            {
                *neighbour = Some(log.order().collect());
            }
            if group.simplify(seen) {
                return true;
            }
        }
    }
}

/// Bisects, to the millisecond, for the shortest stall that still gives the outcome. A failure may say how long it was.
fn shorten_the_stall(group: &mut Group, pool: &Pool) {
    let Some(stall) = group.simplest.schedule.stall() else { return };
    let mut too_short = 0;
    let mut enough = stall.length.as_micros().div_ceil(1000) as u64;
    while too_short + 1 < enough {
        let length = too_short.midpoint(enough);
        let plan = group.simplest.schedule.clone().with_stall_of(Duration::from_millis(length));
        let Some(seen) = pool.run(&[plan.into()]).pop() else { return };
        if seen.log.is_some() && seen.key() == group.simplest.key() {
            enough = length;
            group.adopt(seen);
        } else {
            too_short = length;
        }
    }
}
