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

mod action;
pub(crate) mod event;
pub(crate) mod external_event;
mod index;
mod json;
mod model;
mod note;
mod preview;
mod promises;
mod queue;
mod reactions;
mod redaction;
mod reporter;
mod role;
mod stacks;
mod stream;
mod tracer;
mod waits;
mod whole;

pub use action::{Action, Effect, Maker, Settlement};
pub use index::{Act, Entry, Index, Promise, Rivals, Wait};
pub use model::{Line, Overtaken, SourceFile, Step, StepKind, Trace};
pub(crate) use note::{Note, Opening};
pub use queue::{Queue, Via};
pub(crate) use reactions::Handler;
#[doc(hidden)]
pub use redaction::{PrivateText, PrivateWords, Redactor};
pub(crate) use reporter::{ConsoleSink, Observer, Reporter};
pub use role::{Remark, Role, StepLabel};
pub(crate) use stacks::{Captured, Origin, Stacks};
pub use stream::TraceEvent;
pub use tickscope_core::EventId;
pub(crate) use tracer::Tracer;

pub use crate::report::{Frame, Site};
