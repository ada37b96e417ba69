//! The limit on work that never ends.

use std::cell::Cell;
use std::time::Duration;

use tickscope_core::Task;

use super::{Queued, Work};
use crate::trace::Stacks;
use crate::{Error, ErrorKind, Limit};

/// Work counts as endless when it is still being queued after both of these.
const ENDLESS_AFTER: (Duration, u32) = (Duration::from_secs(600), 1000);

#[derive(Default)]
pub(crate) struct EndlessWork {
    pub(crate) is_watched: Cell<bool>,
}

impl EndlessWork {
    pub(super) fn is_suspected(&self, time: Duration, turns: u32) -> bool {
        self.is_watched.get() && time > ENDLESS_AFTER.0 && turns > ENDLESS_AFTER.1
    }

    pub(super) fn check(&self, task: &Task<Queued>, turns: u32, stacks: &Stacks) -> Result<(), Error> {
        // What an embedder sends is its own affair.
        let from_outside = matches!(task.work.work, Work::Host(_));
        if task.spec.silent || from_outside || !self.is_suspected(task.queued_at, turns) {
            return Ok(());
        }
        let note = task.work.note.as_deref().cloned().unwrap_or_default();
        let what = if note.label.is_empty() {
            format!("a {} task", task.spec.source)
        } else {
            note.label.to_string()
        };
        let message = format!("{what} keeps the program running after 10 virtual minutes and 1,000 tasks");
        let error = Error::new(ErrorKind::Limit(Limit::Endless), message)
            .with_label(stacks.label_at(note.origin, "this never stops"))
            .with_help(
                "stop at a virtual time with --until, as in `--until 5s`, or cancel it when it is done",
            );
        Err(error)
    }
}
