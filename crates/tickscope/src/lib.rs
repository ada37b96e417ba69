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
//! | `analysis` | yes | Findings |
//! | `dom` | yes | `document`, HTML pages, clicks and typing |
//! | `node` | yes | [`Host::Node`] |
//! | `packages` | yes | Imports from `node_modules`, and CommonJS |
//! | `typescript` | yes | TypeScript and JSX |
//! | `intl` | yes | `Intl` and the locale methods, with the data of every locale |
//! | `http` | no | A real HTTP client for requests that no route matches |

#![warn(missing_docs)]

// Each folder imports only from those before it in `docs/architecture.md`, which a test holds.
mod agent;
mod boa;
#[cfg(feature = "analysis")]
mod findings;
mod platform;
mod report;
mod runtime;
#[doc(hidden)]
pub mod scenario;
mod source;
pub mod trace;

/// Runs the examples of the embedding guide. The file isn't in the published crate, where no doc test runs.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct EmbeddingGuide;

pub use boa_engine;
pub use boa_gc;
pub use tickscope_core::{Host, Rule, Schedule, ScheduleError, TaskSource, UnknownName};

pub use agent::{Disconnected, Sender, UnhandledRejections, spawn};
#[cfg(feature = "analysis")]
#[doc(hidden)]
pub use report::catalogue;
pub use report::{Error, ErrorKind, Finding, Label, Language, Limit, Stop, Stream};
#[cfg(feature = "testing")]
#[doc(hidden)]
pub use runtime::testing;
pub use runtime::{Builder, Pending, Runtime, explore};
pub use scenario::{Request, Response, Scenario};
pub use source::{Format, Program};
pub use trace::Trace;
pub use trace::event::Event;

#[cfg(feature = "analysis")]
static MESSAGES: catalogue::Catalogue =
    catalogue::Catalogue::new(include_str!("../messages/en.ftl"), include_str!("../messages/zh.ftl"));
