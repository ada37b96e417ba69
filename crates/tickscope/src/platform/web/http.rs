//! The real network.

use crate::{Request, Response};

/// The client blocks, so each request has a thread.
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
