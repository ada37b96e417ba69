//! Runs programs in worker processes. Boa can't be interrupted and aborts when an allocation fails, but a process
//! can end.
//!
//! A worker is a second copy of your own binary, so `main` must begin with [`serve_if_worker`]. For the memory limit,
//! this crate sets the global allocator.
//!
//! | To | Use |
//! |---|---|
//! | Hear a run's events as they come | [`Worker`] |
//! | Get a whole trace | [`Run`] |
//! | Search the other orders | [`Pool`] |

mod death;
pub mod interrupt;
mod job;
mod pool;
mod protocol;
mod run;
mod session;
mod shell;
mod spawn;
mod supervisor;
mod worker;

pub use job::{Job, Settings};
pub use pool::Pool;
pub use run::Run;
#[doc(hidden)]
pub use session::TestWorker;
#[doc(hidden)]
pub use shell::{command_line, relative};
pub use supervisor::Worker;
pub use worker::serve_if_worker;
