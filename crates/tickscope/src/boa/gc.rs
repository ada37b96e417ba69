//! Boa collects garbage whenever its heap has grown by two fifths, which for a small heap is all the time.

use std::cell::Cell;
use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace};

const HEADROOM: usize = 2 << 20;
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

/// There is no setting for the threshold. But it never falls, so filling the heap once raises it for this thread.
pub(crate) fn leave_room_for(bytes: usize) {
    thread_local!(static ROOM: Cell<usize> = const { Cell::new(0) });
    if ROOM.get() < bytes {
        ROOM.set(bytes);
        drop(Vec::from_iter((0..bytes / BLOCK).map(|_| Gc::new(Ballast { _bytes: MaybeUninit::uninit() }))));
        boa_gc::force_collect();
    }
}
