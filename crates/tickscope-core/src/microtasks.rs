use std::collections::VecDeque;

/// The microtask queue, with Node's `process.nextTick` queue beside it.
///
/// A checkpoint is `begin`, then `pop` until it gives nothing. Each queue is emptied before the other has a turn.
#[derive(Debug)]
pub struct Microtasks<M> {
    microtasks: VecDeque<M>,
    ticks: VecDeque<M>,
    on_ticks: bool,
}

impl<M> Default for Microtasks<M> {
    fn default() -> Self {
        Self { microtasks: VecDeque::new(), ticks: VecDeque::new(), on_ticks: true }
    }
}

impl<M> Microtasks<M> {
    pub fn push(&mut self, microtask: M) {
        self.microtasks.push_back(microtask);
    }

    pub fn push_tick(&mut self, tick: M) {
        self.ticks.push_back(tick);
    }

    /// Ticks go first, unless the code that just ended was itself a microtask, as a Node module's body is.
    pub fn begin(&mut self, after_microtask: bool) {
        self.on_ticks = !after_microtask;
    }

    pub fn pop(&mut self) -> Option<M> {
        self.on_ticks = if self.on_ticks { !self.ticks.is_empty() } else { self.microtasks.is_empty() };
        if self.on_ticks { self.ticks.pop_front() } else { self.microtasks.pop_front() }
    }

    pub fn len(&self) -> usize {
        self.microtasks.len() + self.ticks.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the queue that isn't being emptied holds anything.
    pub fn other_queue_waits(&self) -> bool {
        !if self.on_ticks { self.microtasks.is_empty() } else { self.ticks.is_empty() }
    }
}
