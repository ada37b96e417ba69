//! The scheduling model behind [tickscope](https://docs.rs/tickscope), with no JavaScript in it.
//!
//! Depend on `tickscope`, which re-exports the stable types. The rest of this crate serves it alone.
//!
//! A [`World`] holds agents, each with its own tasks. Each turn, they name their default moves and the other
//! legal ones, and the [`Scheduler`] picks. A [`Search`] reads the logs of finished runs and plans the orders that
//! are still untried.

mod agent;
mod clock;
mod delay;
mod display;
mod endpoint;
mod event_id;
mod host;
mod log;
mod microtasks;
mod policy;
mod profile;
mod queues;
mod schedule;
mod scheduler;
mod search;
mod stopwatch;
mod task;
mod wait;
mod world;

pub use agent::AgentId;
pub use clock::{Clock, Moment};
pub use delay::{DelayError, DelayRange};
pub use display::{Display, FRAME_PERIOD};
pub use endpoint::endpoint;
pub use event_id::{EventId, Namer};
pub use host::{Host, UnknownName};
pub use log::{Assumptions, RunLog};
pub use microtasks::Microtasks;
pub use policy::Rule;
pub use profile::{Environment, Profile};
pub use schedule::{DEFAULT_JITTER, NUMBERED_STEPS, Schedule, ScheduleError, Stall};
pub use scheduler::Scheduler;
pub use search::{Coverage, PairKind, Pairs, Plan, Purpose, Search, SearchSettings, Swap, SwapPath};
pub use stopwatch::Instant;
pub use task::{Priority, Punctuality, Task, TaskId, TaskSource, TaskSpec};
pub use wait::{Wait, WaitKind};
pub use world::{Next, Turn, World};
