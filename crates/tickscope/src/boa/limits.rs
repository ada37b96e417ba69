//! Boa's limits, and the disguises in which it reports them.

use boa_engine::error::{EngineError, PanicError};
use boa_engine::{Context, JsError};

/// Values on Boa's own stack that one call may take, on average.
const VM_STACK_PER_CALL: usize = 1024;

pub(crate) fn set_call_depth(context: &mut Context, depth: usize) {
    context.runtime_limits_mut().set_recursion_limit(depth);
    context.runtime_limits_mut().set_stack_size_limit(depth.saturating_mul(VM_STACK_PER_CALL));
}

/// For a workaround that stands between two calls of the program's, and so makes each level of a recursion take more
/// of the thread's stack than the limit on call depth allows for.
pub(super) fn with_room_to_call<T>(call: impl FnOnce() -> T) -> T {
    with_room(256 << 10, call)
}

pub(super) fn with_room<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    // WebAssembly's stack is the browser's, and can't grow.
    if cfg!(target_family = "wasm") { work() } else { stacker::maybe_grow(bytes, 2 * bytes, work) }
}

/// An error that no `catch` or `finally` sees, to leave JavaScript after a halt.
pub(crate) fn unwind() -> JsError {
    EngineError::Panic(PanicError::new("the run has ended")).into()
}

/// Boa asserts that an async function can make its promise, and that an async generator's step can't fail.
/// Exceeding the limit on call depth breaks both.
pub(crate) fn panic_means_too_deep(text: &str) -> bool {
    ["cannot fail per spec", "is_throw_completion", "RuntimeLimit"].iter().any(|sign| text.contains(sign))
}
