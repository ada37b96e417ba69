//! What is wrong with a program.

#[cfg(feature = "analysis")]
mod calls;
#[cfg(feature = "analysis")]
mod code;
#[cfg(feature = "analysis")]
mod history;
#[cfg(feature = "analysis")]
mod node;
#[cfg(feature = "analysis")]
mod promises;
#[cfg(feature = "analysis")]
mod rules;
#[cfg(feature = "analysis")]
mod silence;
#[cfg(feature = "analysis")]
mod words;

use serde::{Deserialize, Serialize};

use crate::Label;
use crate::trace::Site;

/// A pitfall that the program fell into.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `async-for-each`.
    pub rule: String,
    /// What happened in this run.
    pub message: String,
    /// Where.
    pub site: Site,
    /// How to mend it.
    pub help: String,
    /// Other places involved.
    pub related: Vec<Label>,
    /// The step in which it showed, if there is one.
    pub step: Option<usize>,
}

#[cfg(feature = "analysis")]
impl crate::Trace {
    /// What is wrong with the program, in source order. The CLI stores it in [`findings`](Self::findings).
    ///
    /// ```
    /// let mut runtime = tickscope::Runtime::builder().traced().build()?;
    /// runtime.eval("new Promise(async (resolve) => resolve(await 1))")?;
    /// runtime.run();
    /// let findings = runtime.trace().expect("a traced run").find_problems();
    /// assert_eq!(findings[0].rule, "async-executor");
    /// # Ok::<(), tickscope::Error>(())
    /// ```
    pub fn find_problems(&self) -> Vec<Finding> {
        rules::check(self)
    }
}
