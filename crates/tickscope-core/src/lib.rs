//! The scheduling model behind [tickscope](https://docs.rs/tickscope), with no JavaScript in it.
//!
//! Depend on `tickscope`, which re-exports the stable types. The rest of this crate serves it alone.
//!
//! An [`EventLoop`] holds tasks. Each turn, the host's policy names its default move and the other legal
//! ones, and the [`Scheduler`] picks. A [`Search`] reads the logs of finished runs and plans the orders that
//! are still untried.

mod clock;
mod delay;
mod display;
mod event_loop;
mod host;
mod log;
mod microtasks;
mod policy;
mod profile;
mod queues;
mod schedule;
mod scheduler;
mod search;
mod task;

pub use clock::{Clock, Moment};
pub use delay::{DelayError, DelayRange};
pub use display::{Display, FRAME_PERIOD};
pub use event_loop::{EventLoop, Next, Turn};
pub use host::{Host, UnknownName};
pub use log::RunLog;
pub use microtasks::Microtasks;
pub use policy::Rule;
pub use profile::{Environment, Profile};
pub use schedule::{DEFAULT_JITTER, Schedule, ScheduleError};
pub use scheduler::Scheduler;
pub use search::{Plan, Search};
pub use task::{Priority, Punctuality, Task, TaskId, TaskSource, TaskSpec};
