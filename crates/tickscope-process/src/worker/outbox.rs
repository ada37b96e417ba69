//! The worker's way to its supervisor.

use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};

use tickscope::Event;

use crate::death::{self, EXPLAINED};
use crate::protocol::{self, Message};

const BATCH_SIZE: usize = 1 << 15;

/// Trace events go in batches. Anything else goes at once, since the process may not live to send it later.
#[derive(Clone, Default)]
pub(super) struct Outbox(Arc<Mutex<Vec<u8>>>);

impl Outbox {
    pub(super) fn send(&self, message: &Message) {
        post(message, &mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }

    /// No other thread gets to send anything after it.
    pub(super) fn send_and_exit(&self, message: &Message) -> ! {
        let mut batch = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        death::claim();
        post(message, &mut batch);
        death::exit(EXPLAINED)
    }
}

fn post(message: &Message, batch: &mut Vec<u8>) {
    let before = batch.len();
    if protocol::append(message, batch).is_err() {
        batch.truncate(before);
    }
    if batch.len() >= BATCH_SIZE || !matches!(message, Message::Event(Event::Trace(_))) {
        let mut stdout = std::io::stdout().lock();
        if stdout.write_all(batch).and_then(|()| stdout.flush()).is_err() {
            // The supervisor is gone.
            death::exit(0);
        }
        batch.clear();
    }
}
