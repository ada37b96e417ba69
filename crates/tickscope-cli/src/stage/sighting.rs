//! What a real browser's page has done so far.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sighting {
    pub(crate) calls: Vec<Call>,
    pub(crate) failures: Vec<Failure>,
    pub(crate) ending: Ending,
    /// CSS changes the case of some of the text.
    pub(crate) is_recased: bool,
}

/// How a page stands.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// The body's `innerText`, and then that of each open shadow root.
    pub(crate) text: String,
    /// Such as `input#q = "cat"`.
    pub(crate) controls: Vec<String>,
    pub(crate) title: String,
    pub(crate) url: String,
}

/// A call of one of the console's methods that print on stdout.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) method: String,
    pub(crate) values: Vec<Logged>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Logged {
    /// JavaScript that rebuilds it, if any can.
    pub(crate) source: Option<String>,
    /// Otherwise, as `String` gives it.
    pub(crate) text: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Failure {
    pub(crate) message: String,
    /// An assertion or a step failed; nothing was thrown.
    pub(crate) is_assertion: bool,
}
