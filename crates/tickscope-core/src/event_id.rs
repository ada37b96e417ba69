//! Causal ids: which task began an event, its kind, and which one of that kind it was there.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const DIGITS: u32 = 8;
const BITS_PER_DIGIT: u32 = 5;
const RADIX: u32 = 1 << BITS_PER_DIGIT;

/// The identity of a task or a variable delay. It is the same in every order in which it has the same cause.
///
/// It is a digest of the chain of causes. Stored schedules hold names, so the digest must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EventId(pub(crate) u64);

/// SplitMix64's finaliser, over two words.
pub(crate) fn mix(a: u64, b: u64) -> u64 {
    let word = (a.rotate_left(23) ^ b).wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// FNV-1a.
pub(crate) fn digest(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Names what the running task begins. Each kind is counted alone, so that one can't shift another's names.
#[derive(Debug, Default)]
pub struct Namer {
    parent: EventId,
    counts: Vec<(u64, u64)>,
}

impl Namer {
    /// Names things as though the event `cause` began them.
    pub fn after(cause: EventId) -> Self {
        Self { parent: cause, counts: Vec::new() }
    }

    pub(crate) fn begin_task(&mut self, task: EventId) {
        self.parent = task;
        self.counts.clear();
    }

    pub(crate) fn next(&mut self, kind: u64) -> EventId {
        let id = self.peek(kind);
        match self.counts.iter_mut().find(|(known, _)| *known == kind) {
            Some((_, count)) => *count += 1,
            None => self.counts.push((kind, 1)),
        }
        id
    }

    /// What `next` would give.
    pub(crate) fn peek(&self, kind: u64) -> EventId {
        let earlier = self.counts.iter().find(|(known, _)| *known == kind).map_or(0, |(_, count)| *count);
        self.parent.child(kind, earlier)
    }
}

impl EventId {
    /// The id of what this event began, after `earlier` others of the same kind. The default id stands for the outside world.
    pub fn began(self, kind: &str, earlier: usize) -> Self {
        self.child(digest(kind), earlier as u64)
    }

    fn child(self, kind: u64, earlier: u64) -> Self {
        Self(mix(mix(self.0, kind), earlier.wrapping_add(1)) >> (u64::BITS - DIGITS * BITS_PER_DIGIT))
    }
}

impl fmt::Display for EventId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |place: u32| char::from_digit((self.0 >> (place * BITS_PER_DIGIT)) as u32 % RADIX, RADIX);
        let digits: String = (0..DIGITS).rev().filter_map(digit).collect();
        f.write_str(&digits)
    }
}

impl FromStr for EventId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text.len() > DIGITS as usize {
            return Err(());
        }
        u64::from_str_radix(text, RADIX).map(Self).map_err(drop)
    }
}
