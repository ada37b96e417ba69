//! What passes between a program and its host's network.

/// A request from `fetch` or `XMLHttpRequest`. See [`Builder::network`](crate::Builder::network).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// Such as `GET`.
    pub method: String,
    /// The absolute URL.
    pub url: String,
    /// Names and values, in order.
    pub headers: Vec<(String, String)>,
    /// Empty if there is none.
    pub body: Vec<u8>,
}

/// The answer to a [`Request`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Response {
    /// Such as 200.
    pub status: u16,
    /// Names and values, in order.
    pub headers: Vec<(String, String)>,
    /// The whole body.
    pub body: Vec<u8>,
}

impl Response {
    /// A response with no headers.
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: Vec::new(), body: body.into() }
    }

    /// Adds a header.
    #[must_use]
    pub fn with_header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
}

/// The pieces of a body that is still coming. An `Err` is a connection that broke.
pub(crate) type Pieces = futures_lite::stream::BoxedLocal<Result<Vec<u8>, String>>;

/// A response whose body may be yet to come.
pub(crate) struct Incoming {
    pub(crate) response: Response,
    pub(crate) status_text: Option<String>,
    pub(crate) rest: Option<Pieces>,
}

impl From<Response> for Incoming {
    fn from(response: Response) -> Self {
        Self { response, status_text: None, rest: None }
    }
}
