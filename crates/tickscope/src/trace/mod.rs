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

mod model;
mod reactions;
mod stream;
mod tracer;
mod whole;

pub use model::{Action, Effect, Frame, Line, Overtaken, Site, SourceFile, Step, StepKind, Trace};
pub(crate) use reactions::{Reaction, Reactions};
pub use stream::TraceEvent;
pub(crate) use tracer::{Opening, Tracer};
