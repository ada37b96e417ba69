//! Runtimes share nothing, and give their memory back.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::thread;

use tickscope::Runtime;

use crate::started;

thread_local! {
    static BYTES_IN_USE: Cell<isize> = const { Cell::new(0) };
}

struct Counted;

#[global_allocator]
static ALLOCATOR: Counted = Counted;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.set(BYTES_IN_USE.get() + layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_IN_USE.set(BYTES_IN_USE.get() - layout.size() as isize);
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn runtimes_side_by_side_and_on_other_threads_print_the_same() {
    let start = || {
        let code = "localStorage.n = 1 + +(localStorage.n ?? 0); const id = setTimeout(() => console.log(id, localStorage.n, Math.random(), Date.now()), 5)";
        started(Runtime::builder(), code)
    };
    let finish = |mut runtime: Runtime| {
        runtime.run();
        runtime.output()
    };
    let elsewhere = thread::spawn(move || finish(start()));
    let [first, second] = [start(), start()].map(finish);
    assert!(first.starts_with("1 1 0."), "{first}");
    assert_eq!([second, elsewhere.join().unwrap()], [first.clone(), first]);
}

#[test]
fn a_dropped_runtime_gives_its_memory_back() {
    let code = "
        const big = new Array(50_000).fill({});
        setInterval(() => big, 1000);
        requestAnimationFrame(() => big);
        addEventListener('message', () => big);
        Promise.reject(big);
        new Promise(() => {}).then(() => big);
        new MessageChannel().port1.onmessage = () => big;";
    let use_one = |traced| {
        let builder = if traced { Runtime::builder().traced() } else { Runtime::builder() };
        started(builder, code).step();
    };
    [false, true].into_iter().for_each(use_one);
    let before = BYTES_IN_USE.get();
    [false, true, false, true].into_iter().for_each(use_one);
    let kept = BYTES_IN_USE.get() - before;
    assert!(kept < 50_000, "{kept} bytes were kept");
}
