//! Boa collects garbage whenever its heap has grown by two fifths, which for a small heap is all the time.

use std::cell::Cell;
use std::mem::MaybeUninit;

use boa_gc::{Finalize, Gc, Trace};

const HEADROOM: usize = 2 << 20;
const BLOCK: usize = 16 << 10;

#[derive(Trace, Finalize)]
struct Ballast {
    #[unsafe_ignore_trace]
    _bytes: MaybeUninit<[u8; BLOCK]>,
}

/// There is no setting for the threshold. But it never falls, so filling the heap once raises it for this thread.
pub(super) fn collect_less_often() {
    thread_local!(static DONE: Cell<bool> = const { Cell::new(false) });
    if !DONE.replace(true) {
        drop(Vec::from_iter(
            (0..HEADROOM / BLOCK).map(|_| Gc::new(Ballast { _bytes: MaybeUninit::uninit() })),
        ));
        boa_gc::force_collect();
    }
}
