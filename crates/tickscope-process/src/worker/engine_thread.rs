//! The thread on which a job runs.

use std::sync::Arc;
use std::thread;

use tickscope::{Builder, Runtime, Stop};

use crate::death::{self, OUT_OF_MEMORY};
use crate::job::Job;

/// Boa's parser recurses without a limit. Only the part in use takes memory.
pub(crate) const STACK_SIZE: usize = 256 << 20;

/// A thread that is fit to run the job.
pub(super) fn spawn(job: Arc<Job>, work: impl FnOnce(Arc<Job>) + Send + 'static) {
    let limited = move || {
        tickscope_alloc::limit_this_thread(job.settings.max_memory, || {
            death::claim();
            death::exit(OUT_OF_MEMORY)
        });
        work(job);
    };
    if thread::Builder::new().stack_size(STACK_SIZE).spawn(limited).is_err() {
        death::exit(OUT_OF_MEMORY);
    }
}

pub(super) fn run(job: &Job, builder: Builder) -> Stop {
    run_and_then(job, builder, |_| {})
}

/// Outside the run, so that its trace and its schedule see nothing of it.
pub(super) fn evaluate(runtime: &mut Runtime, script: &str) -> Option<String> {
    Some(tickscope_parse::evaluate(script, runtime.context()).ok()?.as_string()?.to_std_string_lossy())
}

pub(super) fn run_and_then(job: &Job, builder: Builder, afterwards: impl FnOnce(&mut Runtime)) -> Stop {
    if let Some(test) = &job.test {
        return test.run(builder, &job.program).unwrap_or_else(Stop::Halted);
    }
    let stop = builder.build().and_then(|runtime| {
        // The process is about to end, which is quicker than freeing a heap.
        let mut runtime = std::mem::ManuallyDrop::new(runtime);
        runtime.start(&job.program)?;
        let stop = runtime.run();
        afterwards(&mut runtime);
        Ok(stop)
    });
    stop.unwrap_or_else(Stop::Halted)
}
