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

/// The client blocks, so each request has a thread.
#[cfg(feature = "http")]
pub(crate) async fn send_over_http(request: Request) -> Result<Response, String> {
    fn exchange(request: Request) -> Result<Response, ureq::Error> {
        let mut outgoing = ureq::http::Request::builder().method(&*request.method).uri(&request.url);
        for (name, value) in &request.headers {
            outgoing = outgoing.header(name, value);
        }
        let config =
            ureq::Agent::config_builder().http_status_as_error(false).allow_non_standard_methods(true);
        let agent = config.build().new_agent();
        let mut incoming = match request.body {
            body if body.is_empty() => agent.run(outgoing.body(())?)?,
            body => agent.run(outgoing.body(body)?)?,
        };
        let body = incoming.body_mut().with_config().read_to_vec()?;
        let headers = incoming.headers().iter();
        Ok(headers.fold(Response::new(incoming.status().as_u16(), body), |response, (name, value)| {
            response.with_header(name.as_str(), String::from_utf8_lossy(value.as_bytes()))
        }))
    }

    let (answer, answered) = futures_channel::oneshot::channel();
    std::thread::Builder::new()
        .spawn(move || answer.send(exchange(request).map_err(|error| error.to_string())))
        .map_err(|error| error.to_string())?;
    answered.await.map_err(|error| error.to_string())?
}
