//! How schedules of version 1 count variable delays, tasks and turns. What has been added since doesn't count.

use super::Scheduler;
use crate::{EventId, WaitKind};

#[derive(Debug, Default)]
pub(super) struct Numbering {
    delays: u64,
    tasks: u32,
    turns: u64,
}

impl Numbering {
    pub(super) fn number_a_delay(&mut self, kind: WaitKind) -> Option<EventId> {
        matches!(kind, WaitKind::Stated | WaitKind::Frame | WaitKind::Idle).then(|| {
            self.delays += 1;
            EventId(self.delays)
        })
    }

    pub(super) fn next_turn(&self) -> EventId {
        EventId(self.turns + 1)
    }

    pub(super) fn begin_turn(&mut self, task_number: u32) {
        self.turns += u64::from(task_number > 0);
    }
}

impl Scheduler {
    pub(crate) fn number_a_task(&mut self) -> u32 {
        self.numbering.tasks = self.numbering.tasks.wrapping_add(1);
        self.numbering.tasks
    }
}
