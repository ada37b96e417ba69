//! The record of a run: each step, what queued it, and what it did.
//!
//! ```
//! let mut runtime = tickscope::Runtime::builder().traced().build()?;
//! runtime.eval("setTimeout(() => console.log('late'), 10)")?;
//! runtime.run();
//! let trace = runtime.trace().expect("a traced run");
//! let timer = &trace.steps[1];
//! assert_eq!((&*timer.label, timer.queued_by), ("setTimeout(…, 10)", Some(0)));
//! assert_eq!(timer.output[0].text, "late");
//! # Ok::<(), tickscope::Error>(())
//! ```

pub(crate) mod event;
pub(crate) mod happening;
mod model;
mod note;
mod reactions;
mod reporter;
mod stacks;
mod stream;
mod tracer;
mod waits;
mod whole;

pub use model::{Action, Effect, Line, Overtaken, SourceFile, Step, StepKind, Trace};
pub(crate) use note::{Note, Opening};
pub(crate) use reactions::{Reaction, Reactions};
pub(crate) use reporter::{ConsoleSink, Observer, Reporter};
pub(crate) use stacks::{Captured, Origin, Stacks};
pub use stream::TraceEvent;
pub(crate) use tracer::Tracer;

pub use crate::report::{Frame, Site};
