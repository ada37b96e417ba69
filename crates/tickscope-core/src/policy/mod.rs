//! What each host does by default, and what else it could legally do.

mod browser;
mod node;

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use node::Phase;

use crate::queues::Queues;
use crate::task::LEEWAY;
use crate::{Host, Task, TaskSource};

/// Why a ready task had to wait for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// The oldest ready task goes first.
    QueuedLater,
    /// It was set earlier, but fell due later.
    DueLater,
    /// Chromium puts what fell due during a task in line only when that task ends.
    NoticedLater,
    /// Chromium lets a long timer wait for short ones.
    Leeway,
    /// Node finishes the timers of one delay before it turns to another's.
    TimerList,
    /// Firefox runs the timers that are ready in one go.
    TimerBatch,
    /// Real input goes ahead of other tasks.
    InputFirst,
    /// A frame that is due goes ahead of other tasks.
    FrameFirst,
    /// The scheduler's priorities decided.
    LowerPriority,
    /// Idle callbacks wait until there is nothing else to do.
    IdleLast,
    /// `--priority` decided.
    PreferredSource,
    /// `--priority` had passed over the winner for too long.
    Starved,
    /// Node's loop reaches its phase later.
    LaterPhase,
    /// The schedule being replayed decided.
    Schedule,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::QueuedLater => "it was queued later",
            Self::DueLater => "it fell due later",
            Self::NoticedLater => "it fell due during a task, and joined the queue only when that ended",
            Self::Leeway => {
                "Chromium is exact only with timers of under 32 ms, and lets others run up to 8 ms late"
            }
            Self::TimerList => "Node finishes the timers of one delay before it turns to another's",
            Self::TimerBatch => "Firefox runs the timers that are ready in one go",
            Self::InputFirst => "real input goes first",
            Self::FrameFirst => "a frame that is due goes first",
            Self::LowerPriority => "its priority is lower",
            Self::IdleLast => "idle callbacks wait until there is nothing else to do",
            Self::PreferredSource => "--priority prefers the other source",
            Self::Starved => "the other source had been passed over for too long",
            Self::LaterPhase => "the loop reaches its phase later",
            Self::Schedule => "the schedule being replayed says so",
        })
    }
}

#[derive(Debug)]
pub(crate) enum Policy {
    Browser(browser::Browser),
    Node(node::Node),
}

impl Policy {
    pub(crate) fn new(host: Host, preferred: Vec<TaskSource>) -> Self {
        match host.is_node() && preferred.is_empty() {
            true => Self::Node(node::Node::default()),
            false => Self::Browser(browser::Browser::new(host, preferred)),
        }
    }

    /// The task that the host runs next. It may lie in the future.
    pub(crate) fn default_move<'q, T>(&self, queues: &'q Queues<T>) -> Option<&'q Task<T>> {
        match self {
            Self::Browser(browser) => browser.default_move(queues),
            Self::Node(node) => node.default_move(queues),
        }
    }

    /// The observable tasks that could plausibly run next, oldest first. No lateness counts from before `stall_end`.
    pub(crate) fn legal_moves<'q, T>(
        &self,
        queues: &'q Queues<T>,
        now: Duration,
        stall_end: Duration,
        jitter: Duration,
    ) -> Vec<&'q Task<T>> {
        let observable = |task: &&Task<T>| !task.spec.silent;
        let mut near: Vec<_> = queues.ready().filter(observable).collect();
        let deadline = |task: &Task<T>| task.due.at.max(stall_end).saturating_add(jitter);
        let mut horizon = near.iter().map(|task| deadline(task)).min().unwrap_or(Duration::MAX);
        for task in queues.waiting().filter(observable) {
            // A task that is held back stands up to its leeway behind its due time.
            if task.due.at >= horizon.saturating_add(LEEWAY) {
                break;
            }
            if task.due.at < horizon {
                horizon = horizon.min(deadline(task));
                near.push(task);
            }
        }
        let in_list =
            near.iter().copied().filter(|task| self.may_go_on_to(task, jitter)).min_by_key(|it| it.id);
        let mut free = first_in_their_lanes(near);
        if let Some(task) = in_list
            && let Err(place) = free.binary_search_by_key(&task.id, |it| it.id)
        {
            free.insert(place, task);
        }
        match self {
            Self::Browser(_) => browser::legal_moves(free),
            Self::Node(node) => node.legal_moves(free, now, jitter),
        }
    }

    /// Whether the host's rule for its ports keeps `task` from going next.
    pub(crate) fn reads_another_port_first<T>(&self, task: &Task<T>, queues: &Queues<T>) -> bool {
        matches!(self, Self::Node(node) if node.reads_another_port_first(task, queues))
    }

    /// Whether the host may fire the timer `task` next, whatever the deadlines of others.
    pub(crate) fn may_go_on_to<T>(&self, task: &Task<T>, jitter: Duration) -> bool {
        matches!(self, Self::Node(node) if node.may_go_on_to(task, jitter))
    }

    /// Moves on past `task`, which is about to run and is still in `queues`.
    pub(crate) fn advance<T>(
        &mut self,
        task: &Task<T>,
        queues: &Queues<T>,
        now: Duration,
        jitter: Duration,
        next_id: u64,
    ) {
        match self {
            Self::Browser(browser) => browser.advance(task, queues, next_id),
            Self::Node(node) => node.advance(task, queues, now, jitter, next_id),
        }
    }

    /// Why the host runs `winner` before `loser`.
    pub(crate) fn rule<T>(&self, winner: &Task<T>, loser: &Task<T>) -> Rule {
        let decisive = match self {
            Self::Browser(browser) => browser.rule(winner, loser),
            Self::Node(_) => (winner.spec.source != loser.spec.source).then_some(Rule::LaterPhase),
        };
        decisive.unwrap_or(match (loser.id < winner.id, loser.due.at < winner.due.at) {
            _ if loser.held_until > 0 && loser.due.at < winner.due.at => Rule::Leeway,
            (_, true) if matches!(self, Self::Node(_)) && winner.spec.source == TaskSource::Timer => {
                Rule::TimerList
            }
            (false, _) => Rule::QueuedLater,
            (true, false) => Rule::DueLater,
            (true, true) => Rule::NoticedLater,
        })
    }

    /// Node reads a module's file asynchronously, so its body runs in the poll phase.
    pub(crate) fn begin_in_poll_phase(&mut self) {
        if let Self::Node(node) = self {
            *node = node::Node::polling();
        }
    }

    pub(crate) fn note_stall(&mut self, start: Duration) {
        if let Self::Node(node) = self {
            node.stalled_at = Some(start);
        }
    }

    /// Whether `task` still runs when nothing keeps the loop alive.
    pub(crate) fn ends_the_lap_with<T>(&self, task: &Task<T>) -> bool {
        matches!(self, Self::Node(node) if node.ends_the_lap_with(task))
    }

    pub(crate) fn phase_goes_on<T>(&self, queues: &Queues<T>) -> bool {
        matches!(self, Self::Node(node) if node.phase_goes_on(queues))
    }

    /// The phase of Node's loop that the running task belongs to.
    pub(crate) fn phase(&self) -> Option<Phase> {
        match self {
            Self::Browser(_) => None,
            Self::Node(node) => Some(node.phase),
        }
    }
}

/// Drops each task that a standard puts after another of `tasks`. The rest come oldest first.
pub(crate) fn first_in_their_lanes<T>(mut tasks: Vec<&Task<T>>) -> Vec<&Task<T>> {
    // A posted task with a delay joins its queue only when that has passed, behind those that are there.
    let place =
        |task: &Task<T>| (task.spec.source == TaskSource::Scheduler).then(|| task.ticket.unwrap_or(u64::MAX));
    tasks.sort_by_key(|task| (task.spec.priority, place(task), task.id));
    let mut shortest_in_lane = BTreeMap::new();
    tasks.retain(|task| {
        let Some(lane) = task.spec.lane else { return true };
        // A timer waits only for older ones whose timeout is no longer than its own:
        // <https://html.spec.whatwg.org/#run-steps-after-a-timeout>
        let timeout = match task.spec.source {
            TaskSource::Timer => task.delay(),
            TaskSource::Scheduler if task.ticket.is_none() => task.delay(),
            _ => Duration::ZERO,
        };
        let shortest = shortest_in_lane.entry((task.spec.source, lane)).or_insert(Duration::MAX);
        let first = timeout < *shortest;
        *shortest = timeout.min(*shortest);
        first
    });
    tasks.sort_by_key(|task| task.id);
    tasks
}
