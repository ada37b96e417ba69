//! What a real browser's page has done so far.

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sighting {
    pub calls: Vec<Call>,
    pub failures: Vec<Failure>,
    pub ending: Ending,
    /// CSS changes the case of some of the text.
    pub is_recased: bool,
}

/// How a page stands.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// The body's `innerText`, and then that of each open shadow root.
    pub text: String,
    /// Such as `input#q = "cat"`.
    pub controls: Vec<String>,
    pub title: String,
    pub url: String,
}

/// A call of one of the console's methods that print on stdout.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Call {
    pub method: String,
    pub values: Vec<Logged>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Logged {
    /// JavaScript that rebuilds it, if any can.
    pub source: Option<String>,
    /// Otherwise, as `String` gives it.
    pub text: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    pub message: String,
    /// An assertion or a step failed; nothing was thrown.
    pub is_assertion: bool,
}
