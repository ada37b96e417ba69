//! What steps do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tickscope_core::EventId;

use super::queue::Via;
use super::role::Role;
use crate::report::Site;
use crate::{Error, Stream};

/// Something that a step did.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Action {
    /// What happened.
    pub effect: Effect,
    /// The virtual time.
    pub time_ms: f64,
    /// The program's calls that were running, if any, as an index into [`Trace::stacks`](super::Trace::stacks).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stack: Option<usize>,
    /// The stack that it is put down to, if that is another: such as the `fetch` behind a later part of a response.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<usize>,
}

/// The sorts of [`Action`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// Text was printed.
    #[non_exhaustive]
    Print {
        /// Where it went.
        stream: Stream,
        /// One or more lines, without the last line ending.
        text: String,
    },
    /// Work joined a queue, or will when it is due.
    #[non_exhaustive]
    Queue {
        /// The entry's number, counted over all queues.
        job: usize,
        /// `microtask`, `next-tick`, `frame`, or the name of a task source: see [`Queue`](super::Queue).
        queue: Arc<str>,
        /// Its name. A promise job has none until it runs: see the step with this [`job`](super::Step::job).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        label: Option<Arc<str>>,
        /// When it becomes ready, unless it is ready at once.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        due_ms: Option<f64>,
        /// The wait for a promise that it ends, as numbered by [`Effect::Subscribe`].
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reaction: Option<usize>,
        /// What a promise job is for.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        role: Option<Role>,
        /// What a task is called in every order of the run.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        event: Option<EventId>,
    },
    /// Queued work was withdrawn.
    #[non_exhaustive]
    Cancel {
        /// The entry's number.
        job: usize,
    },
    /// The program began to wait for a promise.
    #[non_exhaustive]
    Subscribe {
        /// The reaction's number.
        reaction: usize,
        /// How.
        via: Via,
        /// The promise, as numbered by [`Effect::Promise`], if `then` was called on a pending one.
        #[serde(default)]
        promise: Option<usize>,
    },
    /// A node of the document changed.
    #[non_exhaustive]
    Change {
        /// The node's number.
        node: usize,
        /// The node as a selector would name it.
        target: String,
        /// An attribute's name, `text`, or `parent` for an insertion or removal.
        property: String,
        /// The value before.
        from: Option<String>,
        /// The value after.
        to: Option<String>,
        /// The text inside a node that is inserted or removed.
        #[serde(default)]
        text: Option<String>,
    },
    /// A promise was rejected while it had no handler.
    #[non_exhaustive]
    Reject {
        /// The rejection's number.
        rejection: usize,
    },
    /// The host gave up waiting for a rejection's handler.
    #[non_exhaustive]
    Unhandled {
        /// The rejection's number.
        rejection: usize,
        /// The reason, as the console shows it.
        reason: String,
        /// Where the reason was made, if it is an `Error`.
        thrown_at: Option<Site>,
    },
    /// A rejection got its first handler, in time or not.
    #[non_exhaustive]
    Handle {
        /// The rejection's number.
        rejection: usize,
    },
    /// A promise was made. Only a run's first few thousand are recorded.
    #[non_exhaustive]
    Promise {
        /// The promise's number.
        promise: usize,
        /// How.
        maker: Maker,
        /// The name of the async function or of the method, if any.
        function: Arc<str>,
    },
    /// A recorded promise was resolved or rejected, or something tried to.
    #[non_exhaustive]
    Settle {
        /// The promise's number.
        promise: usize,
        /// What came of it.
        how: Settlement,
        /// The value or the reason, in short.
        value: String,
    },
    /// The program failed. The action before this one prints the message.
    #[non_exhaustive]
    Fail {
        /// What, where, and what to try.
        error: Box<Error>,
    },
    /// tickscope told the user something, such as that a request has no route.
    #[non_exhaustive]
    Notice {
        /// The remark.
        text: String,
    },
    /// The program used an IndexedDB transaction that had stopped being active by itself.
    #[non_exhaustive]
    LateUse {
        /// Where the transaction began.
        began_at: Option<Site>,
    },
    /// The program called `process.exit`.
    #[non_exhaustive]
    Exit {
        /// The exit code.
        code: i32,
    },
}

impl Effect {
    /// The `property` of an [`Effect::Change`] that inserts or removes a node.
    pub const PARENT: &str = "parent";
}

/// How a promise came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Maker {
    /// `new Promise`.
    Constructor,
    /// A call of an async function.
    AsyncFunction,
    /// `.then`, `.catch` or `.finally`.
    Chain,
    /// `Promise.resolve`, `Promise.all` and their kin.
    Static,
    /// A function of the host's or of a package, which may keep the promise to itself.
    Library,
}

/// What a call of a promise's `resolve` or `reject` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Settlement {
    /// It is fulfilled.
    Fulfilled,
    /// It is rejected.
    Rejected,
    /// It stays pending, and will do as the promise or thenable that it was given.
    Follows,
    /// Nothing: `resolve` came after an earlier call of either.
    ResolveIgnored,
    /// Nothing: `reject` came after an earlier call of either.
    RejectIgnored,
}

impl Settlement {
    /// Whether the promise stops being pending.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Fulfilled | Self::Rejected)
    }

    /// Whether the call came too late to matter.
    pub fn is_ignored(self) -> bool {
        matches!(self, Self::ResolveIgnored | Self::RejectIgnored)
    }
}
