//! Why a worker, or a fork of one, has gone.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bytesize::ByteSize;
use tickscope::{Error, ErrorKind, Limit};

/// The exit code of a process that has exceeded `--max-memory`.
pub(crate) const OUT_OF_MEMORY: i32 = 86;
/// The exit code of a process that has already said why it ends.
pub(crate) const EXPLAINED: i32 = 87;

/// Returns only in the first thread that calls it, which must then end the process. Ending takes time, and a second
/// cause given meanwhile would be read as the answer to the supervisor's next request.
pub(crate) fn claim() {
    static CLAIMED: AtomicBool = AtomicBool::new(false);
    while CLAIMED.swap(true, Ordering::SeqCst) {
        std::thread::sleep(Duration::MAX);
    }
}

/// Ends a worker without running destructors. Boa's would free the whole heap, which a fork must first copy.
pub(crate) fn exit(code: i32) -> ! {
    #[cfg(training)]
    {
        unsafe extern "C" {
            safe fn __llvm_profile_write_file() -> std::ffi::c_int;
        }
        __llvm_profile_write_file();
    }
    // SAFETY: it takes no pointer, and the outbox has flushed whatever must be sent.
    unsafe { libc::_exit(code) }
}

/// `stderr` is what Rust's runtime wrote before it aborted.
pub(crate) fn cause(status: Option<ExitStatus>, stderr: &str, max_memory: u64) -> Error {
    if status.and_then(|status| status.code()) == Some(OUT_OF_MEMORY) || stderr.contains("memory allocation")
    {
        out_of_memory("the run", max_memory)
            .with_help("something may be growing without end; if not, raise --max-memory")
    } else if stderr.contains("overflow") {
        Error::new(
            ErrorKind::Limit(Limit::Stack),
            "calls, source or data nested too deeply for the engine's stack",
        )
        .with_help(
            "look for endless recursion or a cycle; this limit is fixed, and lies beyond --max-call-depth",
        )
    } else {
        let how = status.map(|status| format!(" ({status})")).unwrap_or_default();
        Error::new(ErrorKind::Engine, format!("the worker process was stopped from outside{how}"))
            .with_help("if the machine ran out of memory, lower --max-memory")
    }
}

pub(crate) fn out_of_memory(what: &str, max_memory: u64) -> Error {
    let message = format!("{what} needed more than {} of memory", ByteSize(max_memory));
    Error::new(ErrorKind::Limit(Limit::Memory), message)
}
