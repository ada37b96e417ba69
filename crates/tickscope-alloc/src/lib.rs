//! The global allocator, for `--max-memory`. Boa can't recover from a failed allocation, so exceeding the limit ends
//! the process. It has a crate of its own so that a debug build can optimise it alone.
//!
//! This crate is internal, and has no stable API.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use mimalloc::MiMalloc;

thread_local! {
    /// A run stays on one thread, and counting there needs no atomics.
    static BYTES_LEFT: Cell<i64> = const { Cell::new(i64::MAX / 2) };
    static GIVE_UP: Cell<fn() -> !> = const { Cell::new(std::process::abort) };
}

/// `give_up` must not allocate.
pub fn limit_this_thread(bytes: u64, give_up: fn() -> !) {
    GIVE_UP.set(give_up);
    BYTES_LEFT.set(bytes.min(i64::MAX as u64 / 2) as i64);
}

/// mimalloc, counting what a run takes.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[inline]
fn take(bytes: usize) {
    let left = BYTES_LEFT.get() - bytes as i64;
    if left < 0 {
        GIVE_UP.get()();
    }
    BYTES_LEFT.set(left);
}

#[inline]
fn give_back(bytes: usize) {
    BYTES_LEFT.set(BYTES_LEFT.get() + bytes as i64);
}

// SAFETY: every call goes on to mimalloc with its arguments unchanged, and the counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        take(layout.size());
        // SAFETY: as above.
        unsafe { MiMalloc.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        take(layout.size());
        // SAFETY: as above.
        unsafe { MiMalloc.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        give_back(layout.size());
        // SAFETY: as above.
        unsafe { MiMalloc.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        give_back(layout.size());
        take(new_size);
        // SAFETY: as above.
        unsafe { MiMalloc.realloc(pointer, layout, new_size) }
    }
}
