//! Boa collects garbage whenever its heap has grown by two fifths, which for a small heap is all the time.

use std::cell::Cell;
use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace};

const HEADROOM: usize = 2 << 20;
/// After so many bytes of code, the heap gets this much room. Making it takes some milliseconds, which a quiz can't spare.
const ROOM_BY_CODE: [(usize, usize); 2] = [(64 << 10, 24 << 20), (1 << 20, 64 << 20)];
const BLOCK: usize = 8 << 10;

#[derive(Trace, Finalize)]
struct Ballast {
    #[unsafe_ignore_trace]
    _bytes: MaybeUninit<[u8; BLOCK]>,
}

/// It is quickest while the heap is still empty.
pub(crate) fn collect_less_often() {
    leave_room_for(HEADROOM);
}

/// Gives the heap more room as more code is compiled.
pub(super) struct Headroom {
    code: Cell<usize>,
    most: usize,
}

impl Headroom {
    /// `max_memory` is the limit that garbage counts against, if there is one.
    pub(super) fn new(max_memory: Option<u64>) -> Self {
        // An object's properties lie outside the collected heap, and take several times as much.
        let most = max_memory.map_or(0, |bytes| usize::try_from(bytes / 32).unwrap_or(usize::MAX));
        Self { code: Cell::new(0), most }
    }

    pub(super) fn note_code(&self, bytes: usize) {
        self.code.update(|so_far| so_far.saturating_add(bytes));
        if let Some((_, room)) = ROOM_BY_CODE.iter().rfind(|(least, _)| *least <= self.code.get()) {
            leave_room_for(self.most.min(*room));
        }
    }
}

/// There is no setting for the threshold. But it never falls, so filling the heap once raises it for this thread.
pub(crate) fn leave_room_for(bytes: usize) {
    thread_local!(static ROOM: Cell<usize> = const { Cell::new(0) });
    if ROOM.get() < bytes {
        ROOM.set(bytes);
        drop(Vec::from_iter((0..bytes / BLOCK).map(|_| Gc::new(Ballast { _bytes: MaybeUninit::uninit() }))));
        boa_gc::force_collect();
    }
}
