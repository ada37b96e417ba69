use serde::{Deserialize, Serialize};

use super::{Label, Site};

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
    /// How to fix it.
    pub help: String,
    /// Other places involved.
    pub related: Vec<Label>,
    /// The step in which it showed, if there is one.
    pub step: Option<usize>,
}
