//! The HTML event loop for the [Boa](boa_engine) JavaScript engine.
//!
//! A [`Runtime`] runs a program in the order that Chromium, Firefox or Node does, on a virtual clock unless you
//! ask for a real one.
//!
//! ```
//! let mut runtime = tickscope::Runtime::builder().build()?;
//! runtime.eval("setTimeout(() => console.log('an hour later'), 3_600_000); console.log('now')")?;
//! runtime.run();
//! assert_eq!(runtime.output(), "now\nan hour later\n");
//! # Ok::<(), tickscope::Error>(())
//! ```
//!
//! - [`Builder`] sets the host, the clock, the limits and what the outside world does.
//! - [`Runtime::step`] runs one task. [`Runtime::run`] and its kin repeat that, and say why they [`Stop`].
//! - [`Sender`] queues tasks from other threads, and [`spawn`] turns a future into a promise.
//! - [`trace`] records why each step ran when it did, and [`explore`] searches the other legal orders.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `analysis` | yes | Findings, and the exact place of each `await` in a trace |
//! | `dom` | yes | `document`, HTML pages, clicks and typing |
//! | `node` | yes | [`Host::Node`] |
//! | `packages` | yes | Imports from `node_modules`, and CommonJS |
//! | `typescript` | yes | TypeScript and JSX |
//! | `http` | no | A real HTTP client for requests that no route matches |

#![warn(missing_docs)]

mod builder;
#[cfg(feature = "dom")]
mod dom;
mod drive;
mod engine;
mod error;
mod event;
pub mod explore;
mod findings;
mod inbox;
mod inspect;
mod network;
#[cfg(feature = "node")]
mod node;
#[cfg(feature = "packages")]
mod packages;
mod platform;
mod program;
mod runtime;
mod scenario;
mod source;
mod stop;
pub mod trace;
mod web;

/// Runs the examples of the embedding guide. The file isn't in the published crate, where no doc test runs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct EmbeddingGuide;

pub use boa_engine;
pub use boa_gc;
pub use tickscope_core::{Host, Rule, Schedule, ScheduleError, TaskSource, UnknownName};

pub use builder::{Builder, UnhandledRejections};
pub use error::{Error, ErrorKind, Label, Limit};
pub use event::{Event, Stream};
pub use findings::Finding;
pub use inbox::{Disconnected, Sender, spawn};
pub use network::{Request, Response};
pub use program::{Format, Program};
pub use runtime::{Pending, Runtime};
pub use scenario::Scenario;
pub use stop::Stop;
pub use trace::Trace;
