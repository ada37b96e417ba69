//! Waits until a page has dealt with an event, and needs another to go on.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use tickscope_process::interrupt;

use crate::browser::{Activity, Refusal};
use crate::monitor;
use crate::page::Page;
use crate::probe::Idle;

/// A request may stop counting as time passes, and no event says so.
const LOOK_AGAIN_AFTER: Duration = Duration::from_millis(25);
/// A page that loads one picture after another is never quiet.
const MOST_ROUNDS: usize = 50;

fn is_quiet(activity: &Activity) -> bool {
    activity.loads > 0 && !activity.is_loading && activity.is_network_idle()
}

impl Page<'_> {
    pub(super) fn settle(&self) -> Result<Idle> {
        let deadline = monitor::after(self.app().settings.timeout);
        let mut rounds = 0;
        loop {
            while !is_quiet(&self.activity.wait(monitor::after(LOOK_AGAIN_AFTER), is_quiet)) {
                if interrupt::happened() {
                    bail!("the browser has closed");
                }
                if Instant::now() > deadline {
                    return Err(self.too_slow().into());
                }
            }
            let changes = self.activity.lock().changes;
            let idle = self.ask::<Idle>("idle", ());
            rounds += 1;
            let activity = self.activity.lock();
            match idle {
                _ if rounds > MOST_ROUNDS => return idle,
                Ok(idle) if activity.changes == changes && is_quiet(&activity) => return Ok(idle),
                // The document went while it was being asked.
                Err(fault) if !fault.is::<Refusal>() => return Err(fault),
                _ => {}
            }
        }
    }
}
