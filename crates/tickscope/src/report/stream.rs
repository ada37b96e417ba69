use serde::{Deserialize, Serialize};

/// Where the console writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    /// `console.log`, `info` and `debug`.
    Stdout,
    /// `console.warn`, `console.error` and dialogs.
    Stderr,
}
