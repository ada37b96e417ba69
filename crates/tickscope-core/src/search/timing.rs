//! What the variable delays must satisfy for a task to go next.

use super::zone::{Bound, Zone, anchor_times};
use crate::log::{Candidate, Choice, Point, RunLog};

/// Logged times leave out the little that a task starts late, so a plan stays this far inside the jitter.
pub(super) const TOLERANCE: i64 = 200;
/// Gaps to leave between events, where there is room: a wide one reproduces in a real browser.
pub(super) const MARGINS: [i64; 3] = [TOLERANCE, 5_000, 20_000];

/// How a task comes to go next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    /// No rival is due more than the jitter before it.
    Earliest,
    /// It falls due just as the last task ends, and the loop may take any task that is ready.
    Ready,
    /// It fell due well before the last task ended.
    Overdue,
}

/// The timing of one run.
pub(super) struct Timing {
    jitter: i64,
    /// When each anchor lay.
    times: Vec<i64>,
}

impl Timing {
    pub(super) fn of(log: &RunLog) -> Self {
        Self {
            jitter: log.jitter(),
            times: anchor_times(&log.delays, log.delays.iter().map(|delay| delay.taken)),
        }
    }

    /// What must hold for `task` to win `choice` in this `way`. Each bound involves the moment at which it starts.
    pub(super) fn conditions(&self, choice: &Choice, task: &Candidate, way: Way) -> Vec<Bound> {
        let slack = self.jitter - TOLERANCE;
        let rivals = choice.candidates.iter().filter(|rival| rival.name != task.name);
        let (beside, elsewhere): (Vec<_>, Vec<_>) = rivals.partition(|rival| rival.agent == task.agent);
        let not_overdue = Bound::by(task.free, task.due, self.jitter);
        let (start, mut bounds) = match way {
            Way::Earliest => {
                let before_rivals = beside.iter().map(|rival| Bound::by(task.due, rival.due, slack));
                (task.due, before_rivals.chain([not_overdue]).collect())
            }
            Way::Ready => (task.free, vec![Bound::by(task.due, task.free, 0), not_overdue]),
            Way::Overdue => (task.free, vec![Bound::by(task.due, task.free, -self.jitter - TOLERANCE)]),
        };
        if way != Way::Earliest && task.has_deadline {
            let timers = beside.iter().filter(|rival| rival.has_deadline);
            bounds.extend(timers.map(|rival| Bound::by(task.due, rival.due, slack)));
        }
        let start_of = |rival: &Candidate| if rival.overdue { rival.free } else { rival.due };
        bounds.extend(elsewhere.iter().map(|rival| Bound::by(start, start_of(rival), slack)));
        bounds
    }

    /// Whether this run's delays let `task` win `choice` in this `way`.
    pub(super) fn allows(&self, choice: &Choice, task: &Candidate, way: Way) -> bool {
        self.conditions(choice, task, way).into_iter().all(|bound| bound.holds(&self.times))
    }

    /// How `task` would go with this run's delays.
    pub(super) fn way_of(&self, choice: &Choice, task: &Candidate) -> Way {
        match task.overdue {
            true => Way::Overdue,
            false if !self.allows(choice, task, Way::Earliest) && self.allows(choice, task, Way::Ready) => {
                Way::Ready
            }
            false => Way::Earliest,
        }
    }

    /// Whether `zone` still lets the winner of `choice` fall due when it did.
    pub(super) fn is_in(&self, zone: &Zone, choice: &Choice) -> bool {
        let due = Point::at_anchor(choice.winner().due.anchor);
        let (earliest, latest) = zone.span(due, Point::default());
        (earliest..=latest).contains(&self.times[due.anchor])
    }

    /// Leaves in `zone` the delays under which `choice` goes as it did. The run's own always stay.
    pub(super) fn follow(&self, choice: &Choice, zone: &mut Zone) {
        let bounds = self.conditions(choice, choice.winner(), self.way_of(choice, choice.winner()));
        bounds.into_iter().for_each(|bound| zone.narrow(bound.stretched_to(&self.times)));
    }
}
