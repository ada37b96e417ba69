//! Makes a failure short to tell: as few departures as still produce it, and the nearest order that passes.

use tickscope_core::Plan;

use super::pool::Pool;
use super::{Outcome, Report};

const MOST_FAILURES: usize = 5;
const AT_ONCE: usize = 8;

pub(super) fn failures(report: &mut Report, pool: &Pool) {
    let some_pass = report.outcomes.iter().find(|outcome| !outcome.failed).map(|it| it.schedule.clone());
    for outcome in report.outcomes.iter_mut().filter(|outcome| outcome.failed).take(MOST_FAILURES) {
        while drop_a_departure(outcome, pool) {}
        if some_pass.is_some() {
            outcome.nearest_pass = some_pass.clone();
        }
    }
}

fn drop_a_departure(outcome: &mut Outcome, pool: &Pool) -> bool {
    let simpler = Plan::simpler_than(&outcome.schedule).collect::<Vec<_>>();
    let mut tried = simpler.chunks(AT_ONCE).flat_map(|plans| pool.run(plans));
    tried.any(|seen| outcome.is_that_of(&seen) && outcome.simplify(seen))
}
