//! Relays: tasks that only queue the one that carries on, as `r => r.json()` does for a response.
//!
//! An order that puts a task X between a relay R and its sequel S ends as X R S does, provided that R is still only a
//! relay there. So R X S is set aside, and comes back if any run shows R doing more, or being cancelled.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::EventId;
use crate::log::{Fate, RunLog};

/// The relay whose sequel is event number `sequel`. Behind a long task, an early relay's sequel is ready while a late
/// one's is not, so a run with such a task has no relays.
pub(super) fn relay_of(log: &RunLog, sequel: usize) -> Option<usize> {
    let event = &log.events[sequel];
    let relay =
        event.parent.filter(|parent| log.events[*parent].fate == Fate::Relayed && log.long_tasks == 0)?;
    // A task's children are queued one after another.
    let is_sibling = |other: Option<usize>| {
        other.and_then(|it| log.events.get(it)).is_some_and(|it| it.parent == Some(relay))
    };
    let is_only_child = !is_sibling(sequel.checked_sub(1)) && !is_sibling(Some(sequel + 1));
    (is_only_child && event.is_prompt()).then_some(relay)
}

/// Each relay of `log`, with its sequel.
pub(super) fn sequels(log: &RunLog) -> FxHashMap<usize, usize> {
    (0..log.events.len()).filter_map(|sequel| Some((relay_of(log, sequel)?, sequel))).collect()
}

/// Which tasks have been nothing but relays so far.
#[derive(Debug, Default)]
pub(super) struct Relays {
    relayed: FxHashSet<EventId>,
    did_more: FxHashSet<EventId>,
}

impl Relays {
    /// Takes in a run, and gives the relays that it disproves.
    pub(super) fn record(&mut self, log: &RunLog) -> Vec<EventId> {
        let (sequels, mut disproved) = (sequels(log), Vec::new());
        for (index, event) in log.events.iter().enumerate() {
            if sequels.contains_key(&index) {
                self.relayed.insert(event.name);
            } else if self.did_more.insert(event.name) && self.relayed.contains(&event.name) {
                disproved.push(event.name);
            }
        }
        disproved
    }

    pub(super) fn holds(&self, task: EventId) -> bool {
        !self.did_more.contains(&task)
    }
}
