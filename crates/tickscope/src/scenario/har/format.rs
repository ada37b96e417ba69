//! The parts of a HAR file that are read. Names with an underscore are one tool's own.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(expecting = "an object with a `log`")]
pub(super) struct File {
    pub(super) log: Log,
}

#[derive(Deserialize)]
pub(super) struct Log {
    pub(super) entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    pub(super) started_date_time: Option<String>,
    pub(super) request: Request,
    pub(super) response: Response,
    /// In milliseconds; -1 if it isn't known.
    pub(super) time: Option<f64>,
    #[serde(rename = "_webSocketMessages")]
    pub(super) messages: Option<Vec<Message>>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Message {
    /// `send` or `receive`.
    #[serde(rename = "type")]
    pub(super) direction: String,
    time: f64,
    pub(super) opcode: f64,
    #[serde(default)]
    pub(super) data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    pub(super) method: String,
    pub(super) url: String,
    pub(super) post_data: Option<PostData>,
}

#[derive(Deserialize)]
pub(super) struct PostData {
    pub(super) text: Option<String>,
    #[serde(rename = "_file")]
    pub(super) file: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Response {
    /// 0 or -1 if no response came.
    #[serde(default)]
    pub(super) status: f64,
    #[serde(default)]
    pub(super) headers: Vec<Header>,
    #[serde(default)]
    pub(super) content: Content,
    /// Chrome's name, then Playwright's.
    #[serde(rename = "_error", alias = "_failureText")]
    error: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Header {
    pub(super) name: String,
    pub(super) value: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Content {
    pub(super) size: Option<f64>,
    pub(super) mime_type: Option<String>,
    pub(super) text: Option<String>,
    pub(super) encoding: Option<String>,
    #[serde(rename = "_file")]
    pub(super) file: Option<String>,
}

impl Message {
    /// Since the Unix epoch. Chrome writes seconds, and Playwright milliseconds.
    pub(super) fn seconds(&self) -> f64 {
        if self.time > 1e11 { self.time / 1000.0 } else { self.time }
    }
}

impl Response {
    pub(super) fn was_abandoned(&self) -> bool {
        self.status <= 0.0 && matches!(self.error.as_deref(), Some("net::ERR_ABORTED" | "NS_BINDING_ABORTED"))
    }
}

impl Content {
    pub(super) fn is_html(&self) -> bool {
        self.mime_type.as_ref().is_some_and(|kind| kind.starts_with("text/html"))
    }
}
