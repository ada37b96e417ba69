//! Timers fire by deadline, which is stricter than the standard's rule.
//!
//! Node keeps its lists of timers in a heap by expiry, and both browsers sort their delayed tasks.

use std::time::Duration;

use super::World;
use crate::task::LEEWAY;
use crate::{AgentId, Punctuality, Task, TaskSource};

impl<T> World<T> {
    /// Whether no machine fires the timer `task` while the timer `other` is still waiting.
    pub(super) fn must_fire_after(
        &self,
        agent: AgentId,
        task: &Task<T>,
        other: &Task<T>,
        jitter: Duration,
    ) -> bool {
        let are_timers = task.spec.source == TaskSource::Timer && other.spec.source == TaskSource::Timer;
        // A browser posts a timer of no delay as an ordinary task.
        if !are_timers || task.id == other.id || task.delay().is_zero() || task.due.at < other.due.at {
            return false;
        }
        let gap = task.due.at - other.due.at;
        if task.spec.punctuality == Punctuality::Precise && other.spec.punctuality == Punctuality::Lenient {
            return gap >= jitter + LEEWAY;
        }
        // Deadlines this near may change places, unless lateness can only move them further apart.
        gap >= jitter || self.history.pushes_back(agent, other, task, gap)
    }
}
