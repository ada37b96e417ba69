//! The thread on which a job runs.

use std::sync::Arc;
use std::thread;

use tickscope::{Builder, Stop};

use super::memory::{self, OUT_OF_MEMORY};
use super::pacing;
use crate::job::Job;

/// Boa's parser recurses without a limit. Only the part in use takes memory.
pub(crate) const STACK_SIZE: usize = 256 << 20;

/// A thread that is fit to run the job.
pub(super) fn spawn(job: Arc<Job>, work: impl FnOnce(Arc<Job>) + Send + 'static) {
    let limited = move || {
        pacing::collect_less_often();
        memory::limit_this_thread(job.settings.max_memory);
        work(job);
    };
    if thread::Builder::new().stack_size(STACK_SIZE).spawn(limited).is_err() {
        std::process::exit(OUT_OF_MEMORY);
    }
}

pub(super) fn run(job: &Job, builder: Builder) -> Stop {
    let stop = builder.build().and_then(|runtime| {
        // The process is about to end, which is quicker than freeing a heap.
        let mut runtime = std::mem::ManuallyDrop::new(runtime);
        runtime.start(&job.program)?;
        Ok(runtime.run())
    });
    stop.unwrap_or_else(Stop::Halted)
}
